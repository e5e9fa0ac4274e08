/* What a run has to do: every selected case on every selected device, and each piece of a long sweep. */
#ifndef HARNESS_PLAN_H
#define HARNESS_PLAN_H

#include "harness/catalogue.h"
#include "harness/discovery.h"
#include "harness/options.h"

enum { DEATHS_TO_SUSPECT = 2 }; /* a unit that has seen this many runs last, and alone */

/* The smallest thing that runs and is journalled. The pieces of a case follow each other in the plan. */
struct unit {
    const struct test_case *test;
    size_t device;
    unsigned piece, pieces; /* 0 to `pieces`; a case that is not split has piece 0 of 0 */
    double cost;
    json_t *result;  /* of a piece, until its case is complete */
    json_t *failure; /* in the first unit of a case: its record, if that blames the driver */
    unsigned shard;  /* 0 without --shard */
    unsigned deaths; /* of the machine or the whole run, while this was running */
    bool finished;   /* or left to another shard */

    /* For harness/blame/. */
    json_t *held; /* a bad result that is being tried again */
    double held_since;
    struct incident *incident;
};

struct plan {
    const struct options *options;
    struct catalogue catalogue;
    struct discovery discovery;
    struct unit *units;
    size_t count;
    json_t *first_units; /* by id: where the case starts among a device's units */
    json_t *run;         /* the journal's first record */
    json_t *baselines;   /* the journal's "baseline" records, by device; may be NULL */
};

/* Takes the catalogue over. */
struct plan plan_make(const struct options *options, struct catalogue catalogue);
/* Makes the units of the catalogue and the devices. */
void plan_add_units(struct plan *plan);
/* The unit that a "case" or "piece" record is about, or NULL. */
struct unit *plan_find(const struct plan *plan, const json_t *record);
/* Whether it is this shard's to run. */
bool plan_owns(const struct plan *plan, const struct unit *unit);
/* What a baseline expects of the unit's case, as in harness/expectation.h; or NULL. */
const json_t *plan_expectation(const struct plan *plan, const struct unit *unit);
json_t *plan_device(const struct plan *plan, size_t device);
size_t plan_device_count(const struct plan *plan);
/* The records that open the journal, as an array. */
json_t *plan_records(const struct plan *plan);
void plan_free(struct plan *plan);

#endif
