/* The sentences that end a summary: why the run ended early, and what looks like a slip in the model. */
#ifndef PILGRIM_NOTES_H
#define PILGRIM_NOTES_H

#include "pilgrim_compat/engine/findings.h"

#include <rouse/summary.h>

void notes_add(const pilgrim_findings *findings, rouse_summary *summary);

#endif
