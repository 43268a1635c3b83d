/* The state of a boundary. Each port that is connected has an atomic, its *gateway*, inside the coupled model. */
#ifndef PROCESS_BOUNDARY_H
#define PROCESS_BOUNDARY_H

#include "library/process/entity_queue.h"
#include "library/process/handover.h"
#include "library/process/times.h"

#include <rouse/process_boundary.h>

typedef struct inlet {
    process_boundary *boundary;
    devs_model gateway;
    received_offer first; /* the oldest; later ones are unread messages of the gateway */
    bool has_more;        /* the gateway has yet to be told to read on */
    uint64_t count;
    struct inlet *next_explained;
    devs_model last_sender, barred; /* the latter is the gateway that has been told of a bar, or the zero handle */
} inlet;

typedef struct outlet {
    process_boundary *boundary;
    devs_model gateway;
    entity_queue waiting; /* behind the one on offer */
    bool is_busy;         /* the gateway has made an offer, or has been told to */
    bool has_offer;
    bool is_passage_told;    /* of the entity on offer, by the boundary that has taken it */
    devs_time offer_created; /* of the entity on offer, which its receiver may change */
    durations ages;
} outlet;

struct process_boundary {
    devs_sim *sim;
    devs_model model;
    process_boundary_spec spec; /* without the names, or a type that has no port */
    process_explainer *explain; /* NULL once it is known that no output is coupled */
    inlet *explained;           /* the coupled inputs, if it has `explain` */
    bool keeps_entities;
    inlet *inlets; /* both NULL unless it keeps entities */
    outlet *outlets;
    devs_model herald; /* the gateway of `event` */
    port_spec command_ports[2], event_ports[2];
    devs_class command_class, event_class;
    process_boundary_totals totals;
    const process_boundary_observer *observer; /* or NULL */
    void *observer_data;
    process_boundary *older;
};

/* In gateways.c. The state of each is a pointer to its inlet or outlet. */
extern const devs_class inlet_gateway_class, outlet_gateway_class;
void inlet_explain_waits(process_waits *waits, void *state, int input);

#endif
