/* How a work-group is divided into sub-groups is the implementation's choice. This checks that what the
 * work-items say about it is a division at all: OpenCL API "Mapping Work-items Onto an ND-range". */
#ifndef REFERENCE_GROUP_PARTITION_H
#define REFERENCE_GROUP_PARTITION_H

#include "reference/arena.h"

#include <stdint.h>

/* What one work-item says. opencl/group/collective.cl writes it. */
struct seat {
    uint32_t team, lane, size, max_size, teams, enqueued_teams;
};

/* Returns NULL and lists the work-items in `order`, by team and then by lane; or says what is wrong. */
const char *partition_flaw(struct arena *arena, const struct seat *seats, size_t count, size_t *order);
/* For a sound division: NULL if only the last team differs in size, and is smaller. */
const char *partition_unevenness(struct arena *arena, const struct seat *seats, size_t count,
                                 const size_t *order);

#endif
