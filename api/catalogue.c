#include "api/catalogue.h"

#include "pilgrim_compat/driver/kind.h"
#include "study/improve/improve.h"
#include "study/jams/jams.h"
#include "study/storage/storage.h"

#include <rouse/conveyor_model.h>
#include <rouse/rouse.h>
#include <rouse/simnet.h>
#include <rouse/system_model.h>
#include <rouse/traffic_model.h>

const rouse_kind *const rouse_kinds[] = {&system_kind,  &conveyor_kind, &traffic_kind,
                                         &pilgrim_kind, &simnet_kind,   NULL};

const experiment *const all_experiments[] = {&study_experiment,
                                             &compare_experiment,
                                             &fill_experiment,
                                             &drain_experiment,
                                             &jams_experiment,
                                             &improve_experiment,
                                             NULL};
