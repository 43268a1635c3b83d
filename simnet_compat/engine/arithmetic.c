#include "simnet_compat/engine/arithmetic.h"

#include "base/normal.h"

#include <math.h>
#include <rouse/distribution.h>

/* A count is drawn in time proportional to it. */
static const double largest_count = 1e6;

double simnet_calculate(operation what, double a, double b)
{
    // clang-format off
    switch (what) {
    case OP_NEGATE: return -a;
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_POWER: return pow(a, b);
    case OP_EQUAL: return a == b;
    case OP_UNEQUAL: return a != b;
    case OP_LESS: return a < b;
    case OP_AT_MOST: return a <= b;
    case OP_GREATER: return a > b;
    case OP_AT_LEAST: return a >= b;
    case OP_AND: return a != 0 && b != 0;
    case OP_OR: return a != 0 || b != 0;
    case OP_ABS: return fabs(a);
    case OP_INT: return trunc(a);
    case OP_MOD: return fmod(a, b);
    case OP_MIN: return fmin(a, b);
    case OP_MAX: return fmax(a, b);
    case OP_SQRT: return sqrt(a);
    case OP_EXP: return exp(a);
    case OP_LOG: return log(a);
    case OP_LOG10: return log10(a);
    case OP_SIN: return sin(a);
    case OP_COS: return cos(a);
    default: return NAN;
    }
    // clang-format on
}

const char *simnet_draw_fault(operation what, const double *values)
{
    switch (what) {
    case OP_EX:
        return values[0] >= 0 ? NULL : "the mean of EX is below 0; give 0 or more";
    case OP_UN:
        return values[0] <= values[1] ? NULL : "UN takes its lowest value first; turn the two round";
    case OP_NO:
        return values[1] >= 0 ? NULL : "the deviation of NO is below 0; give 0 or more";
    case OP_NO_ABOVE_ZERO:
        return values[0] >= 0 && values[1] >= 0 ? NULL
                                                : "NO as a time has a mean or a deviation below 0; give 0 or more";
    case OP_LN:
        return values[0] > 0 && values[1] >= 0 ? NULL
                                               : "LN needs a mean above 0 and a deviation of 0 or more; correct them";
    case OP_TR:
        return values[0] <= values[1] && values[1] <= values[2]
                   ? NULL
                   : "TR takes the lowest, the likeliest and the highest value; put them in that order";
    case OP_PO:
        return values[0] >= 0 && values[0] <= largest_count ? NULL : "give PO a mean from 0 to the limit of 1,000,000";
    case OP_BI:
        return values[0] >= 0 && values[0] <= largest_count && values[0] == floor(values[0]) && values[1] >= 0 &&
                       values[1] <= 1
                   ? NULL
                   : "give BI a whole number of trials up to the limit of 1,000,000, and a probability from 0 to 1";
    default:
        return NULL;
    }
}

static double draw_of(rouse_distribution shape, devs_random *stream)
{
    return rouse_draw(&shape, stream);
}

/* The arrivals of a Poisson stream in one unit of time. */
static double draw_poisson(double mean, devs_random *stream)
{
    int count = -1;
    double left = mean;
    for (; left >= 0; count++)
        left -= devs_exponential(stream, 1);
    return count;
}

static double draw_binomial(int trials, double chance, devs_random *stream)
{
    int count = 0;
    for (; trials > 0; trials--)
        count += devs_uniform(stream) < chance;
    return count;
}

double simnet_draw(operation what, const double *values, devs_random *stream)
{
    switch (what) {
    case OP_EX:
        return devs_exponential(stream, values[0]);
    case OP_UN:
        return values[0] + (values[1] - values[0]) * devs_uniform(stream);
    case OP_NO:
        return values[0] + values[1] * normal_draw(stream);
    case OP_NO_ABOVE_ZERO:
        return values[1] == 0 ? values[0] : draw_of(rouse_normal(values[0], values[1]), stream);
    case OP_LN:
        return values[1] == 0 ? values[0] : draw_of(rouse_lognormal(values[0], values[1]), stream);
    case OP_TR:
        return values[0] + (values[2] == values[0]
                                ? 0
                                : draw_of(rouse_triangular(0, values[1] - values[0], values[2] - values[0]), stream));
    case OP_PO:
        return draw_poisson(values[0], stream);
    case OP_BI:
        return draw_binomial((int)values[0], values[1], stream);
    default:
        return devs_uniform(stream);
    }
}
