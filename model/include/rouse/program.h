/* What a kind's `perform` calls, in the child process that it has to itself. */
#ifndef ROUSE_PROGRAM_H
#define ROUSE_PROGRAM_H

#include <rouse/model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Takes the model's own seed, horizon and tick, and sets run->sim, run->seed and run->until, in which the user's
 * choices prevail. False after a problem. */
bool rouse_begin(rouse_run *run, uint64_t seed, double horizon, int64_t ticks_per_unit);

/* To be asked every few thousand events. A program that has not finished a second after this turned false gets
 * SIGALRM. */
bool rouse_goes_on(rouse_run *run);

/* Shows the summary, empties it, and asks the user whether to go on. False if there is nobody to ask. */
bool rouse_pause(rouse_run *run);

/* Hands over an output once the simulation is over. It is written with the run's other outputs, and replaces an earlier
 * one of the same path. */
void rouse_hand_over(rouse_run *run, const char *path, const char *content, size_t size);

/* Says that the run opens this file. One that it reads is an input: no output may replace it, and saved runs hold only
 * while it is unchanged. One that it also writes is not. */
void rouse_use_file(rouse_run *run, const char *path, bool writes);

/* Ends the process with the problem, if there is one, and otherwise with the summary and these. `status` is "ok",
 * "interrupted", or the word for a model that has stopped by itself. `error` is "" or begins with "at time". `results`
 * is NULL if memory is short. */
__attribute__((noreturn)) void rouse_finish(rouse_run *run, const char *status, const char *error, json_t *results);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
