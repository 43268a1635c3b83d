/* Expressions, conditions and assignments, by recursive descent. After a problem each function returns NULL. */
#include "base/array.h"
#include "base/text.h"
#include "simnet_compat/engine/arithmetic.h"
#include "simnet_compat/reader/reading.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEEPEST_NESTING 100

typedef struct parser {
    reading *reading;
    phrase rest;
    unsigned settings;
} parser;

typedef struct function {
    const char *name;
    operation operation;
    int arguments;
    setting needs;
} function;

static const function functions[] = {{"A", OP_ATTRIBUTE, 1, WITH_TRANSACTION},
                                     {"TRANSIT", OP_TRANSIT, 1, WITH_TRANSACTION},
                                     {"CUR.TIME", OP_TIME, 0, WITH_STATE},
                                     {"LEN", OP_LEN, 1, WITH_STATE},
                                     {"COUNT", OP_COUNT, 1, WITH_STATE},
                                     {"ABS", OP_ABS, 1, IN_CONSTANT},
                                     {"INT", OP_INT, 1, IN_CONSTANT},
                                     {"MOD", OP_MOD, 2, IN_CONSTANT},
                                     {"MIN", OP_MIN, 2, IN_CONSTANT},
                                     {"MAX", OP_MAX, 2, IN_CONSTANT},
                                     {"SQRT", OP_SQRT, 1, IN_CONSTANT},
                                     {"EXP", OP_EXP, 1, IN_CONSTANT},
                                     {"LOG", OP_LOG, 1, IN_CONSTANT},
                                     {"LOG10", OP_LOG10, 1, IN_CONSTANT},
                                     {"SIN", OP_SIN, 1, IN_CONSTANT},
                                     {"COS", OP_COS, 1, IN_CONSTANT},
                                     {"RND", OP_RND, 0, WITH_DRAWS},
                                     {"EX", OP_EX, 1, WITH_DRAWS},
                                     {"UN", OP_UN, 2, WITH_DRAWS},
                                     {"NO", OP_NO, 2, WITH_DRAWS},
                                     {"LN", OP_LN, 2, WITH_DRAWS},
                                     {"TR", OP_TR, 3, WITH_DRAWS},
                                     {"PO", OP_PO, 1, WITH_DRAWS},
                                     {"BI", OP_BI, 2, WITH_DRAWS},
                                     {0}};

static const char *const reserved_words[] = {"IF", "THEN", "ELSE", "ENDIF", "AND", "OR", "SIM", "STOP", "TERM", NULL};

static const expression *parse_condition(parser *self);
static const expression *parse_sum(parser *self);
static const expression *parse_signed(parser *self);

static const expression *expect(parser *self, const char *what)
{
    if (self->rest.length == 0)
        simnet_refuse(self->reading, self->rest, "%s is missing here; add it", what);
    else
        simnet_refuse(self->reading, self->rest, "%s must stand here, and not '%.*s'; correct it", what,
                      self->rest.length > 20 ? 20 : (int)self->rest.length, self->rest.text);
    return NULL;
}

/* Arithmetic on numbers is done at once. */
static const expression *make(parser *self, phrase at, expression value)
{
    double numbers[MOST_ARGUMENTS] = {0};
    bool is_constant = value.operation >= OP_NEGATE && value.operation < OP_RND;
    for (int rank = 0; rank < MOST_ARGUMENTS && value.arguments[rank]; rank++) {
        is_constant &= value.arguments[rank]->operation == OP_NUMBER;
        numbers[rank] = value.arguments[rank]->number;
    }
    if (is_constant)
        value = (expression){.number = simnet_calculate(value.operation, numbers[0], numbers[1])};
    if (!isfinite(value.number))
        simnet_refuse(self->reading, at, "this has no finite value; look for a division by 0, or too large a number");
    expression *made = has_failed(self->reading) ? NULL : simnet_take(self->reading, 1, sizeof *made);
    if (made) {
        *made = value;
        made->place = phrase_place(at);
    }
    return made;
}

static const expression *parse_number(parser *self)
{
    phrase start = self->rest;
    const char *end = text_skip_digits(start.text);
    end = *end == '.' ? text_skip_digits(end + 1) : end;
    const char *exponent = *end == 'E' ? end + 1 + (end[1] == '+' || end[1] == '-') : end;
    end = exponent != end && text_is_digit(*exponent) ? text_skip_digits(exponent) : end;
    self->rest = phrase_part(start, (size_t)(end - start.text), start.length);
    phrase digits = phrase_part(start, 0, (size_t)(end - start.text));
    return make(self, start, (expression){.number = strtod(phrase_text(self->reading, digits), NULL)});
}

void simnet_use_attribute(reading *self, phrase at, int64_t number)
{
    int most = self->declared_attributes >= 0 ? self->declared_attributes : MOST_ATTRIBUTES;
    if (number < 1 || number > most)
        simnet_refuse(self, at, "there is no attribute %" PRId64 "; they count from 1 to %s%d", number,
                      self->declared_attributes >= 0 ? "the A(n) of $DIMENSION, which is " : "the limit of ", most);
    else if (number > self->network->attribute_count)
        self->network->attribute_count = (int)number;
}

static void check_call(parser *self, phrase name, const expression *call)
{
    const expression *first = call->arguments[0];
    double numbers[MOST_ARGUMENTS] = {0};
    for (int rank = 0; rank < MOST_ARGUMENTS && call->arguments[rank]; rank++) {
        if (call->arguments[rank]->operation != OP_NUMBER) {
            if (call->operation <= OP_TRANSIT && self->reading->declared_attributes < 0)
                simnet_refuse(self->reading, name,
                              "the number of this attribute is worked out; give A(n) in $DIMENSION");
            return;
        }
        numbers[rank] = call->arguments[rank]->number;
    }
    if (first && call->operation <= OP_TRANSIT)
        simnet_use_attribute(self->reading, name,
                             first->number == floor(first->number) && fabs(first->number) < 1e9 ? (int64_t)first->number
                                                                                                : 0);
    if (simnet_draw_fault(call->operation, numbers))
        simnet_refuse(self->reading, name, "%s", simnet_draw_fault(call->operation, numbers));
}

static bool check_setting(parser *self, phrase name, setting needs)
{
    const char *why = needs == WITH_TRANSACTION       ? "no transaction is at hand here"
                      : self->settings == IN_CONSTANT ? "this field is a constant"
                                                      : "nothing is drawn here";
    return (self->settings & needs) == needs ||
           simnet_refuse(self->reading, name, "%.*s cannot be used, since %s; remove it", (int)name.length, name.text,
                         why);
}

static const expression *parse_call(parser *self, phrase name, const function *called)
{
    bool is_cut = called->operation == OP_NO && (self->settings & AS_TIME);
    expression call = {.operation = is_cut ? OP_NO_ABOVE_ZERO : called->operation};
    if (!check_setting(self, name, called->needs))
        return NULL;
    for (int rank = 0; rank < called->arguments && !has_failed(self->reading); rank++) {
        if (!phrase_skip(&self->rest, rank == 0 ? "(" : ","))
            break;
        if (called->operation == OP_LEN || called->operation == OP_COUNT)
            call.index =
                simnet_find(self->reading, &self->reading->node_numbers, phrase_take_name(&self->rest), "node");
        else
            call.arguments[rank] = parse_sum(self);
        if (rank + 1 == called->arguments && phrase_skip(&self->rest, ")") && !has_failed(self->reading)) {
            check_call(self, name, &call);
            return make(self, name, call);
        }
    }
    if (called->arguments == 0)
        return make(self, name, call);
    simnet_refuse(self->reading, self->rest, "%s takes %d value%s in brackets; write that many, and close the bracket",
                  called->name, called->arguments, called->arguments > 1 ? "s, with commas between," : "");
    return NULL;
}

static int scalar_named(reading *self, const char *name)
{
    network_plan *network = self->network;
    int number = name_map_find(&self->scalar_numbers, name);
    if (number >= 0)
        return number;
    if (!ARRAY_RESERVE(network->scalars, self->scalar_capacity, network->scalar_count + 1) ||
        !name_map_put(&self->scalar_numbers, name, network->scalar_count)) {
        rouse_fail_no_memory(self->problem);
        return 0;
    }
    network->scalars[network->scalar_count] = (scalar_plan){.name = name};
    return network->scalar_count++;
}

static const expression *parse_name(parser *self)
{
    phrase name = phrase_take_name(&self->rest);
    reading *reader = self->reading;
    if (name.length == 0 || phrase_among(name, reserved_words) >= 0) {
        self->rest = phrase_part(name, 0, name.length + self->rest.length);
        return expect(self, "a number, a name or a bracket");
    }
    bool has_bracket = self->rest.length > 0 && *self->rest.text == '(';
    for (const function *known = functions; known->name; known++)
        if (phrase_is(name, known->name) && (has_bracket || known->arguments == 0))
            return parse_call(self, name, known);
    const char *text = phrase_text(reader, name);
    if (has_bracket || strchr(text, '.'))
        simnet_refuse(reader, name,
                      "%s is not supported; arrays, tables, and functions other than those of the manual are not",
                      text);
    else if (name_map_find(&reader->node_numbers, text) >= 0)
        simnet_refuse(reader, name, "%s is a node; write LEN(%s) or COUNT(%s)", text, text, text);
    else if (name_map_find(&reader->variable_numbers, text) >= 0)
        simnet_refuse(reader, name,
                      "%s is a statistic of $VARIABLES, which has no value to use; give this another name", text);
    if (has_failed(reader) || !check_setting(self, name, WITH_STATE))
        return NULL;
    return make(self, name, (expression){.operation = OP_SCALAR, .index = scalar_named(reader, text)});
}

static const expression *parse_primary(parser *self)
{
    const char *text = self->rest.text;
    if (self->rest.length > 0 && (text_is_digit(*text) || (*text == '.' && text_is_digit(text[1]))))
        return parse_number(self);
    if (!phrase_skip(&self->rest, "("))
        return parse_name(self);
    const expression *inner = parse_condition(self);
    return !inner || phrase_skip(&self->rest, ")") ? inner : expect(self, "a closing bracket");
}

static bool may_nest(parser *self)
{
    return ++self->reading->depth <= DEEPEST_NESTING ||
           simnet_refuse(self->reading, self->rest, "this passes the limit of %d levels of nesting; simplify it",
                         DEEPEST_NESTING);
}

static const expression *parse_power(parser *self)
{
    phrase start = self->rest;
    const expression *base = parse_primary(self);
    if (!base || !phrase_skip(&self->rest, "**"))
        return base;
    return make(self, start, (expression){.operation = OP_POWER, .arguments = {base, parse_signed(self)}});
}

static const expression *parse_signed(parser *self)
{
    phrase start = self->rest;
    if (!may_nest(self))
        return NULL;
    const expression *value =
        phrase_skip(&self->rest, "-")
            ? make(self, start, (expression){.operation = OP_NEGATE, .arguments = {parse_signed(self)}})
        : phrase_skip(&self->rest, "+") ? parse_signed(self)
                                        : parse_power(self);
    self->reading->depth--;
    return value;
}

typedef struct sign {
    const char *text;
    operation operation;
} sign;

/* Parts that `parse` reads, joined from the left by any of `signs`, which ends with a zero entry. */
static const expression *parse_chain(parser *self, const expression *(*parse)(parser *), const sign *signs)
{
    const expression *left = parse(self);
    for (const sign *each = signs; left && each->text;) {
        phrase start = self->rest;
        if (!phrase_skip(&self->rest, each->text)) {
            each++;
            continue;
        }
        left = make(self, start, (expression){.operation = each->operation, .arguments = {left, parse(self)}});
        each = signs;
    }
    return left;
}

static const expression *parse_product(parser *self)
{
    return parse_chain(self, parse_signed, (const sign[]){{"*", OP_MULTIPLY}, {"/", OP_DIVIDE}, {0}});
}

static const expression *parse_sum(parser *self)
{
    return parse_chain(self, parse_product, (const sign[]){{"+", OP_ADD}, {"-", OP_SUBTRACT}, {0}});
}

static const expression *parse_comparison(parser *self)
{
    static const sign signs[] = {{"<>", OP_UNEQUAL},
                                 {"<=", OP_AT_MOST},
                                 {">=", OP_AT_LEAST},
                                 {"<", OP_LESS},
                                 {">", OP_GREATER},
                                 {"=", OP_EQUAL},
                                 {0}};
    const expression *left = parse_sum(self);
    phrase start = self->rest;
    for (const sign *each = signs; left && each->text; each++)
        if (phrase_skip(&self->rest, each->text))
            return make(self, start, (expression){.operation = each->operation, .arguments = {left, parse_sum(self)}});
    return left;
}

static const expression *parse_conjunction(parser *self)
{
    return parse_chain(self, parse_comparison, (const sign[]){{",AND,", OP_AND}, {0}});
}

static const expression *parse_condition(parser *self)
{
    return parse_chain(self, parse_conjunction, (const sign[]){{",OR,", OP_OR}, {0}});
}

static const expression *whole_of(parser *self, const expression *value)
{
    return value && self->rest.length > 0 ? expect(self, "a sign or the end of the field") : value;
}

const expression *simnet_expression(reading *self, phrase text, unsigned settings)
{
    parser state = {self, text, settings};
    return whole_of(&state, parse_sum(&state));
}

const expression *simnet_condition(reading *self, phrase text)
{
    parser state = {self, text, WITH_STATE | WITH_DRAWS | WITH_TRANSACTION};
    if (text.length > 0 && strcspn(text.text, "=<>") >= text.length)
        simnet_refuse(self, text,
                      "a condition compares, as in A(1)>0; a probability follows the destination, as in NODE/0.3");
    return whole_of(&state, parse_condition(&state));
}

double simnet_constant(reading *self, phrase text)
{
    const expression *value = simnet_expression(self, text, IN_CONSTANT);
    return value ? value->number : 0;
}

int64_t simnet_whole(reading *self, phrase text, const char *noun, int64_t least, int64_t most)
{
    double value = simnet_constant(self, text);
    if (value == floor(value) && value >= (double)least && value <= (double)most)
        return (int64_t)value;
    simnet_refuse(self, text, "%s is %g; give a whole number from %" PRId64 " to the limit of %" PRId64, noun, value,
                  least, most);
    return least;
}

/* ---- Assignments ---- */

static const action *parse_actions(parser *self);

static void parse_if(parser *self, action *made)
{
    made->kind = ACTION_IF;
    made->value = parse_condition(self);
    if (!phrase_skip(&self->rest, ",THEN,"))
        expect(self, ",THEN,");
    made->then = parse_actions(self);
    made->otherwise = phrase_skip(&self->rest, ",ELSE,") ? parse_actions(self) : NULL;
    if (!phrase_skip(&self->rest, ",ENDIF"))
        expect(self, ",ENDIF");
}

static void parse_assignment(parser *self, action *made)
{
    phrase start = self->rest;
    made->target = parse_name(self);
    if (made->target && made->target->operation != OP_SCALAR && made->target->operation != OP_ATTRIBUTE)
        simnet_refuse(self->reading, start, "this cannot be given a value; assign to a name, or to A(k)");
    else if (made->target && made->target->operation == OP_SCALAR)
        self->reading->network->scalars[made->target->index].is_given = true;
    made->value = phrase_skip(&self->rest, "=") ? parse_sum(self) : expect(self, "'='");
}

static bool ends_actions(phrase rest)
{
    if (!phrase_skip(&rest, ","))
        return true;
    phrase word = phrase_take_name(&rest);
    return phrase_is(word, "ELSE") || phrase_is(word, "ENDIF");
}

static const action *parse_actions(parser *self)
{
    const action *first = NULL;
    if (!may_nest(self))
        return NULL;
    for (const action **end = &first; !has_failed(self->reading); phrase_skip(&self->rest, ",")) {
        action *made = simnet_take(self->reading, 1, sizeof *made);
        if (!made)
            break;
        if (phrase_skip(&self->rest, "IF,")) {
            parse_if(self, made);
        } else if (phrase_skip(&self->rest, "SIM=STOP")) {
            made->kind = ACTION_STOP;
            self->reading->network->can_stop = true;
        } else {
            parse_assignment(self, made);
        }
        *end = made;
        end = &made->next;
        if (ends_actions(self->rest))
            break;
    }
    self->reading->depth--;
    return first;
}

const action *simnet_actions(reading *self, phrase text)
{
    parser state = {self, text, WITH_STATE | WITH_DRAWS | WITH_TRANSACTION};
    const action *first = parse_actions(&state);
    if (state.rest.length > 0)
        expect(&state, "a comma or the end of the field");
    return first;
}
