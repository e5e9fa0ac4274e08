/* What a run has to do: every selected case on every selected device, and each piece of a long sweep. */
#ifndef HARNESS_PLAN_H
#define HARNESS_PLAN_H

#include "harness/catalogue.h"
#include "harness/discovery.h"
#include "harness/options.h"

/* The smallest thing that runs and is journalled. The pieces of a case follow each other in the plan. */
struct unit {
    const struct test_case *test;
    size_t device;
    unsigned piece, pieces; /* 0 to `pieces`; a case that is not split has piece 0 of 0 */
    double cost;
    json_t *result; /* of a piece, until its case is complete */
    bool finished;

    /* For harness/blame.c. */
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
};

struct plan plan_make(const struct options *options);
json_t *plan_device(const struct plan *plan, size_t device);
size_t plan_device_count(const struct plan *plan);
/* The records that open the journal, as an array. */
json_t *plan_records(const struct plan *plan);
void plan_free(struct plan *plan);

#endif
