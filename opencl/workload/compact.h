/* Stream compaction: from a byte mask, the ascending indices of its set entries. Call the functions in the
 * order in which they stand here; the last three can be repeated. */
#ifndef OPENCL_WORKLOAD_COMPACT_H
#define OPENCL_WORKLOAD_COMPACT_H

#include "opencl/workload/scan.h"

struct compactor {
    struct session *session;
    cl_kernel rank_in_block, scatter;
    struct kernel_limits limits;
    struct scanner scanner; /* of the blocks' counts; its total is the number of indices */
    /* Set by compactor_reserve. */
    size_t group_size, capacity;
    struct buffer *mask, *ranks, *counts, *indices;
    size_t length; /* set by compactor_write */
};

struct compactor compactor_create(struct session *session);
/* Makes the buffers for any length up to `capacity`, which is below 2^31. `group_size` is not zero. */
void compactor_reserve(struct compactor *compactor, size_t group_size, size_t capacity);
void compactor_write(struct compactor *compactor, struct chain *chain, const uint8_t *mask, size_t length);
/* Does not block. */
void compactor_enqueue(const struct compactor *compactor, struct chain *chain);
/* Returns the device's count, and copies that many indices, but no more than the mask had entries. */
uint32_t compactor_read(const struct compactor *compactor, struct chain *chain, uint32_t *indices);

#endif
