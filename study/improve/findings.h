/* What `improve` has found, as a summary and as JSON. */
#ifndef IMPROVE_FINDINGS_H
#define IMPROVE_FINDINGS_H

#include "study/improve/proposal.h"

/* Concludes the inquiry. */
bool findings_report(improvement *self);

#endif
