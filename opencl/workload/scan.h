/* In-place exclusive scan of a device array.
 *
 *     struct scanner scanner = scanner_create(session, (struct scan_operation){I32});
 *     scanner_reserve(&scanner, usual_group_size(scanner.limits), capacity);
 *     scanner_enqueue(&scanner, &chain, memory, length);
 *     chain_read(&chain, scanner.total->memory, &total, sizeof total);
 */
#ifndef OPENCL_WORKLOAD_SCAN_H
#define OPENCL_WORKLOAD_SCAN_H

#include "opencl/buffer.h"
#include "opencl/workload/chain.h"
#include "reference/workload/scan.h"

struct scanner {
    struct session *session;
    size_t element_size;
    cl_kernel scan_blocks, add_totals;
    struct kernel_limits limits;
    /* Set by scanner_reserve. */
    size_t group_size, capacity;
    struct buffer *total;
    struct buffer *block_totals[32]; /* by level, then NULL */
};

struct scanner scanner_create(struct session *session, struct scan_operation operation);
/* Makes the scratch buffers for any length up to `capacity`, at most 2^31. `group_size` is a power of two. */
void scanner_reserve(struct scanner *scanner, size_t group_size, size_t capacity);
/* Does not block. Leaves the total in `scanner->total`. */
void scanner_enqueue(const struct scanner *scanner, struct chain *chain, cl_mem data, size_t length);

#endif
