#include "opencl/workload/compact.h"

#include "opencl/program.h"

extern const char workload_compact_cl[];

struct compactor compactor_create(struct session *session)
{
    cl_program program = program_build(session, workload_compact_cl, "");
    struct compactor compactor = {.session = session};
    compactor.scanner = scanner_create(session, (struct scan_operation){.type = I32});
    compactor.rank_in_block = kernel_create(session, program, "rank_in_block");
    compactor.scatter = kernel_create(session, program, "scatter");
    compactor.limits = limits_of_both(session, compactor.rank_in_block, compactor.scatter, sizeof(cl_int));
    return compactor;
}

void compactor_reserve(struct compactor *compactor, size_t group_size, size_t capacity)
{
    struct session *session = compactor->session;
    if (capacity > INT32_MAX)
        session_leave(session, TROUBLE_OURS, "cannot compact %zu entries: the limit is 2^31 - 1", capacity);
    size_t blocks = scan_block_count(capacity, group_size);
    compactor->group_size = group_size;
    compactor->capacity = capacity;
    compactor->mask = buffer_create_with(session, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR, NULL, capacity);
    compactor->ranks = buffer_create(session, NULL, blocks * group_size * sizeof(cl_int));
    compactor->counts = buffer_create(session, NULL, blocks * sizeof(cl_int));
    compactor->indices = buffer_create_with(session, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR, NULL,
                                            capacity * sizeof(cl_uint));
    scanner_reserve(&compactor->scanner, usual_group_size(compactor->scanner.limits), blocks);
}

/* `host` is read for CL_MAP_WRITE, and written for CL_MAP_READ. */
static void copy_mapped(struct chain *chain, const struct buffer *buffer, cl_map_flags access, void *host,
                        size_t size)
{
    if (size == 0)
        return;
    cl_int status;
    cl_event event;
    void *mapped = CL_TRY(clEnqueueMapBuffer(chain->queue, buffer->memory, CL_TRUE, access, 0, size,
                                             CHAIN_LINK(chain, NULL), &status));
    session_check(chain->session, "clEnqueueMapBuffer", status);
    memcpy(access == CL_MAP_WRITE ? mapped : host, access == CL_MAP_WRITE ? host : mapped, size);
    CL_CHECK(chain->session, clEnqueueUnmapMemObject(chain->queue, buffer->memory, mapped, 0, NULL, &event));
    chain_append(chain, event);
    chain_wait(chain);
}

void compactor_write(struct compactor *compactor, struct chain *chain, const uint8_t *mask, size_t length)
{
    if (length > compactor->capacity)
        session_leave(chain->session, TROUBLE_OURS, "cannot compact %zu entries with buffers for %zu", length,
                      compactor->capacity);
    compactor->length = length;
    copy_mapped(chain, compactor->mask, CL_MAP_WRITE, (void *)mask, length);
}

void compactor_enqueue(const struct compactor *compactor, struct chain *chain)
{
    size_t group_size = compactor->group_size, blocks = scan_block_count(compactor->length, group_size);
    struct range range = range_covering(blocks * group_size, group_size);
    cl_uint length = (cl_uint)compactor->length;
    cl_mem mask = compactor->mask->memory, ranks = compactor->ranks->memory,
           counts = compactor->counts->memory;
    KERNEL_SET(chain->session, compactor->rank_in_block, ARG(mask), ARG(length), ARG(ranks), ARG(counts),
               ARG_LOCAL(group_size * sizeof(cl_int)));
    chain_launch(chain, compactor->rank_in_block, range);
    scanner_enqueue(&compactor->scanner, chain, counts, blocks);
    KERNEL_SET(chain->session, compactor->scatter, ARG(mask), ARG(length), ARG(ranks), ARG(counts),
               ARG(compactor->indices->memory));
    chain_launch(chain, compactor->scatter, range);
}

uint32_t compactor_read(const struct compactor *compactor, struct chain *chain, uint32_t *indices)
{
    uint32_t count = 0;
    copy_mapped(chain, compactor->scanner.total, CL_MAP_READ, &count, sizeof count);
    size_t copied = count < compactor->length ? count : compactor->length;
    copy_mapped(chain, compactor->indices, CL_MAP_READ, indices, copied * sizeof *indices);
    return count;
}
