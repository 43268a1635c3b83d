/* Expressions, assignments and statistical variables. */
#include "simnet_compat/engine/arithmetic.h"
#include "simnet_compat/engine/state.h"

#include <stdarg.h>

void simnet_fail(network *self, rouse_place place, const char *format, ...)
{
    char message[400];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (place.line > 0)
        devs_refuse(self->sim, "%s:%d:%d: %s", place.file, place.line, place.column, message);
    else
        devs_refuse(self->sim, "%s: %s", place.file, message);
    self->stopped = self->now;
}

/* -1 after a fault. */
static int attribute_index(network *self, const expression *use, double number)
{
    if (number >= 1 && number <= self->plan->attribute_count && number == floor(number))
        return (int)number - 1;
    simnet_fail(self, use->place, "there is no attribute %g; they count from 1 to %d", number,
                self->plan->attribute_count);
    return -1;
}

static double apply(network *self, const expression *value, const double *numbers, const transaction *item,
                    devs_random *stream)
{
    if (value->operation <= OP_TRANSIT) {
        int index = attribute_index(self, value, numbers[0]);
        double attribute = index >= 0 && item ? item->attributes[index] : 0;
        return value->operation == OP_TRANSIT ? simnet_clock(self) - attribute : attribute;
    }
    const char *fault = value->operation >= OP_RND ? simnet_draw_fault(value->operation, numbers) : NULL;
    double result = fault                        ? NAN
                    : value->operation >= OP_RND ? simnet_draw(value->operation, numbers, stream)
                                                 : simnet_calculate(value->operation, numbers[0], numbers[1]);
    if (isfinite(result) || self->is_over)
        return result;
    simnet_fail(self, value->place, "%s",
                fault ? fault : "this has no finite value; look for a division by 0, or too large a number");
    return 0;
}

double simnet_evaluate(network *self, const expression *value, const transaction *item, devs_random *stream)
{
    switch (value->operation) {
    case OP_NUMBER:
        return value->number;
    case OP_SCALAR:
        return self->scalars[value->index];
    case OP_TIME:
        return simnet_clock(self);
    case OP_LEN:
        return (double)self->nodes[value->index].present.value;
    case OP_COUNT:
        return (double)self->nodes[value->index].passed;
    default:
        break;
    }
    double numbers[MOST_ARGUMENTS] = {0};
    for (int rank = 0; rank < MOST_ARGUMENTS && value->arguments[rank]; rank++) {
        const expression *argument = value->arguments[rank];
        numbers[rank] =
            argument->operation == OP_NUMBER ? argument->number : simnet_evaluate(self, argument, item, stream);
        if (value->operation == (numbers[0] == 0 ? OP_AND : OP_OR))
            return numbers[0] != 0;
    }
    return apply(self, value, numbers, item, stream);
}

devs_time simnet_time_after(network *self, const expression *time, const transaction *item, devs_random *stream)
{
    if (!time)
        return self->now;
    double units = simnet_evaluate(self, time, item, stream);
    devs_time ticks = simnet_ticks(self, units);
    if (ticks < 0)
        simnet_fail(self, time->place, "this time has come out as %g; keep it at 0 or more, as with MAX(0,...)", units);
    return ticks >= 0 && ticks < DEVS_NEVER - self->now ? self->now + ticks : DEVS_NEVER;
}

static void assign(network *self, const expression *target, double value, transaction *item, devs_random *stream)
{
    if (target->operation == OP_SCALAR) {
        self->scalars[target->index] = value;
        return;
    }
    int index = attribute_index(self, target, simnet_evaluate(self, target->arguments[0], item, stream));
    if (index >= 0)
        item->attributes[index] = value;
}

void simnet_perform(network *self, const action *actions, transaction *item, devs_random *stream)
{
    for (const action *each = actions; each; each = each->next) {
        if (each->kind == ACTION_STOP) {
            self->stopped = self->now;
            if (self->is_alone)
                devs_pause(self->sim);
            continue;
        }
        double value = simnet_evaluate(self, each->value, item, stream);
        if (each->kind == ACTION_IF)
            simnet_perform(self, value != 0 ? each->then : each->otherwise, item, stream);
        else
            assign(self, each->target, value, item, stream);
    }
}

static void take_value(variable *own, double value)
{
    own->last = value;
    own->least = fmin(own->least, value);
    own->most = fmax(own->most, value);
}

void simnet_record(network *self, int number, const transaction *item, devs_random *stream)
{
    const expression *recorded = self->plan->variables[number].value;
    variable *own = &self->variables[number];
    if (recorded || own->since >= 0) {
        take_value(own, recorded ? simnet_evaluate(self, recorded, item, stream)
                                 : simnet_units(self, self->now - own->since));
        tally_add(&own->observed, own->last);
    }
    own->since = self->now;
}

/* A value that lasts no time is neither the least nor the greatest. */
void simnet_follow_variables(network *self)
{
    for (int number = 0; number < self->plan->variable_count; number++) {
        variable *own = &self->variables[number];
        if (self->plan->variables[number].kind != VARIABLE_TIMED)
            continue;
        if (own->since >= 0 && own->since < self->now) {
            own->area += own->last * (double)(self->now - own->since);
            take_value(own, own->last);
        }
        own->last = simnet_evaluate(self, self->plan->variables[number].value, NULL, NULL);
        own->since = self->now;
    }
}
