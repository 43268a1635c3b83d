#include "study/stopping_rule.h"

#include <math.h>

#define USUAL_RUNS 10
#define USUAL_MOST_RUNS 10000

/* The spread of fewer runs is too uncertain to stop on. */
#define LEAST_RUNS_TO_STOP 10

bool stopping_rule_read(const inquiry *owner, stopping_rule *rule)
{
    rouse_field precision = {"--precision", inquiry_option(owner, "precision"), .problem = owner->problem};
    int64_t most = precision.text ? USUAL_MOST_RUNS : USUAL_RUNS;
    *rule = (stopping_rule){0};
    if (!inquiry_read_whole(owner, "runs", 1, INQUIRY_MOST_RUNS, &most) ||
        (precision.text && !rouse_read_quantity(&precision, ROUSE_NUMBER, &rule->precision)))
        return false;
    rule->most = (uint64_t)most;
    return !precision.text || (rule->precision > 0 && rule->precision < 1) ||
           rouse_refuse_field(&precision, "give a share between 0 and 1, as in 2%% or 0.02");
}

bool stopping_rule_is_met(const stopping_rule *rule, const metric_list *metrics, const sample_row *spread,
                          const sample_row *size)
{
    bool has_any = false;
    for (size_t column = 0; rule->precision > 0 && column < metrics->count; column++) {
        const sample *own = sample_of(spread, column);
        if (!metrics->columns[column].is_chosen || own->count == 0 || !metric_decides(metrics, column))
            continue;
        if (own->count < LEAST_RUNS_TO_STOP ||
            sample_half_width(own) > rule->precision * fabs(sample_of(size, column)->mean))
            return false;
        has_any = true;
    }
    return has_any;
}

void stopping_rule_explain(const stopping_rule *rule, inquiry *owner, uint64_t runs, bool ran_out)
{
    if (runs == 1)
        rouse_add_note(&owner->result.summary, "One run gives no interval; ask for more with --runs.");
    if (ran_out && rule->precision > 0)
        rouse_add_note(&owner->result.summary, "The precision of %g%% is not reached; allow more with --runs.",
                       100 * rule->precision);
}
