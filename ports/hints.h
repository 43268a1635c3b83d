/* Hints to the optimiser. None changes what the code does. */
#ifndef ROUSE_PORTS_HINTS_H
#define ROUSE_PORTS_HINTS_H

#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
#define NOT_INLINED __attribute__((noinline))
#define INLINED inline __attribute__((always_inline))

#endif
