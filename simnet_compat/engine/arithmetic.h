/* What the operations make of plain numbers. The reader uses the same for constants. */
#ifndef SIMNET_ARITHMETIC_H
#define SIMNET_ARITHMETIC_H

#include "simnet_compat/engine/network.h"

/* For the operations from OP_NEGATE up to the draws. The result need not be finite. */
double simnet_calculate(operation what, double a, double b);

/* What is wrong with the values of a draw, with the remedy; NULL if nothing is, or if it is no draw. */
const char *simnet_draw_fault(operation what, const double *values);

double simnet_draw(operation what, const double *values, devs_random *stream);

#endif
