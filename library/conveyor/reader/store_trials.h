/* Layouts as kinds of model that fill or drain their stores. A run lasts until nothing is left to do.
 *
 * Their results have `jam` as a run's do, and otherwise:
 * - of a fill, `stored`; `curve`: by step, the time at which that share of them was in; and `use`: by id, the share
 * that a conveyor has carried of what it could at full speed and the tightest packing, or the share of the time that a
 * station or carrier has worked.
 * - of a drain, `loads`, `left`, `time` and `use`, in which sinks count too. */
#ifndef CONVEYOR_STORE_TRIALS_H
#define CONVEYOR_STORE_TRIALS_H

#include <rouse/conveyor_model.h>

rouse_kind store_trial_kind(conveyor_purpose purpose);

#define FILL_CURVE_STEPS 20

#endif
