#include "model/run.h"

#include <criterion/criterion.h>
#include <string.h>

typedef struct shop {
    bool is_open;
    double interval;
    int clerks;
    int64_t stock;
    rouse_distribution service;
} shop;

static const rouse_parameter table[] = {
    {ROUSE_PARAMETER(shop, interval), .initial = "2 min", .dimension = ROUSE_TIME, .above = "0 s", .most = "1 h"},
    {ROUSE_PARAMETER(shop, clerks), .initial = "1", .least = "1", .most = "20", .help = "how many serve"},
    {ROUSE_PARAMETER(shop, stock), .initial = "5000000000"},
    {ROUSE_NAMED_PARAMETER("open", shop, is_open), .initial = "true"},
    {ROUSE_PARAMETER(shop, service), .initial = "exp(1 min)", .dimension = ROUSE_TIME, .most = "1 h"},
    {0}};

static const rouse_kind kind = {.name = "shop", .parameters = table, .until = 100};

static rouse_model model;
static rouse_problem problem;

static const shop *read_with(const rouse_setting *sets, size_t count)
{
    problem = (rouse_problem){0};
    return model_read(&kind, &(rouse_request){.sets = sets, .set_count = count}, &model, &problem) ? model.parameters
                                                                                                   : NULL;
}

Test(parameters, the_defaults_fill_the_struct_in_base_units)
{
    const shop *own = read_with(NULL, 0);
    cr_assert(own, "%s", problem.message);
    cr_expect(own->interval == 120 && own->clerks == 1 && own->stock == 5000000000 && own->is_open);
    cr_expect(own->service.shape == ROUSE_EXPONENTIAL && rouse_mean(&own->service) == 60);
    cr_expect(model.until == 100);
    model_release(&kind, &model);
}

Test(parameters, the_last_setting_of_a_name_counts)
{
    const rouse_setting sets[] = {
        {"clerks", "3"}, {"open", " No "}, {"service", "empirical(1 s @ 3 .. 5 s @ 1)"}, {"clerks", "20"}};
    const shop *own = read_with(sets, 4);
    cr_assert(own, "%s", problem.message);
    cr_expect(own->interval == 120 && own->clerks == 20 && !own->is_open);
    cr_expect(rouse_mean(&own->service) == 2);
    model_release(&kind, &model);
}

Test(parameters, a_refusal_names_the_option_and_the_remedy)
{
    static const struct {
        rouse_setting set;
        const char *message;
    } cases[] = {
        {{"intervall", "1 s"}, "--set intervall: the model has no such parameter; did you mean 'interval'?"},
        {{"interval", "0 s", "--vary"}, "--vary interval is '0 s': give more than 0 s"},
        {{"interval", "61 min"}, "--set interval is '61 min': give at most 1 h"},
        {{"clerks", "21", "--set-b"}, "--set-b clerks is '21': a whole number from 1 to 20 is needed"},
        {{"open", "maybe"}, "--set open is 'maybe': write true or false"},
        {{"service", "uniform(1 s .. 2 h)"}, "--set service is 'uniform(1 s .. 2 h)': every draw must be at most 1 h"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_assert_null(read_with(&cases[i].set, 1));
        cr_expect_str_eq(problem.message, cases[i].message);
    }
}

Test(parameters, one_without_a_default_must_be_set)
{
    const rouse_kind bare = {.name = "bare", .parameters = (rouse_parameter[]){{ROUSE_PARAMETER(shop, clerks)}, {0}}};
    cr_assert_not(model_read(&bare, &(rouse_request){0}, &model, &problem));
    cr_expect_str_eq(problem.message, "clerks has no default; give --set clerks=VALUE");
}

Test(parameters, a_check_lists_the_values)
{
    cr_assert(read_with(&(rouse_setting){"interval", "1.5 min"}, 1));
    outcome checked = {0};
    cr_assert(model_check(&kind, &model, model.until, &checked, &problem));
    json_t *expected = json_pack("{s:{s:f, s:i, s:I, s:b, s:s}}", "parameters", "interval", 90.0, "clerks", 1, "stock",
                                 (json_int_t)5000000000, "open", 1, "service", "exp(1 min)");
    cr_expect(json_equal(json_object_get(checked.document, "results"), expected));
    json_decref(expected);
    outcome_release(&checked);
    model_release(&kind, &model);
}
