/* Ending the run, and saying why. The first ending stands. */
#ifndef PILGRIM_FAULTS_H
#define PILGRIM_FAULTS_H

#include "pilgrim_compat/engine/state.h"

typedef struct node_label {
    char text[160];
} node_label;

/* `serv 3 'Repair'`. Use it in place. */
node_label label_of(const node *subject);

void end_run(pilgrim_ending ending);

/* These return false. The message names `subject`, unless that is NULL. */
bool end_run_at(pilgrim_ending ending, const node *subject, const char *format, ...) DEVS_PRINTF(3, 4);
#define fault_at(subject, ...) end_run_at(ENDING_FAULT, subject, __VA_ARGS__)
bool end_for_want_of_memory(void);

/* The node whose text is running, or NULL. */
static inline node *speaking_node(void)
{
    return WORLD->stage >= STAGE_TRYING && WORLD->stage <= STAGE_CONTINUOUS ? WORLD->target : NULL;
}

#endif
