/* The series that a model asks to watch. Each has a fixed number of points, however long the run. */
#ifndef PILGRIM_SERIES_H
#define PILGRIM_SERIES_H

#include "pilgrim_compat/engine/state.h"

/* Node 0 is none. */
void series_ask(int number, series_kind kind);

/* Hands what was asked for to the nodes, once all of them exist. */
void series_settle(void);

void series_note_delay(node *self, double delay);
void series_note_arrival(node *self);
void series_note_location(node *self, location at);
void series_note_balance(node *self, double balance);

/* Fills in the findings' series. False if memory is short. */
bool series_gather(pilgrim_findings *findings, arena *memory);

void series_release(void);

#endif
