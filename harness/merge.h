/* Joins the journals of shards, or of runs on different devices, into the plan that one run would have had.
 */
#ifndef HARNESS_MERGE_H
#define HARNESS_MERGE_H

#include "harness/plan.h"

struct merge {
    struct options options;
    struct plan plan;
    json_t **results; /* for each unit of the plan; NULL where no journal has it */
    json_t *missing;  /* a sentence for each shard that is absent or unfinished */
};

/* A repeated or mismatched journal is fatal. */
void merge_read(struct merge *merge, struct words folders);
void merge_free(struct merge *merge);

#endif
