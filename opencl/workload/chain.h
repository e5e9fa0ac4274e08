/* Where a workload's driver enqueues. Commands are ordered by their wait lists, so any queue will do, and
 * the kernels' events are kept for profiling.
 *
 *     struct chain chain = {.session = session, .queue = session_queue(session, CL_QUEUE_PROFILING_ENABLE)};
 */
#ifndef OPENCL_WORKLOAD_CHAIN_H
#define OPENCL_WORKLOAD_CHAIN_H

#include "opencl/kernel.h"

struct chain {
    struct session *session; /* owns the events, so start a new chain after session_release */
    cl_command_queue queue;
    cl_event last;     /* the next command waits for this; NULL at first */
    cl_event *kernels; /* every launch so far */
    size_t kernel_count;
};

/* The last three arguments of a clEnqueue call; pass the event to chain_append afterwards. */
#define CHAIN_LINK(chain, event) (chain)->last != NULL, (chain)->last ? &(chain)->last : NULL, (event)

/* On the session's own queue. */
struct chain chain_start(struct session *session);
void chain_append(struct chain *chain, cl_event event);
void chain_launch(struct chain *chain, cl_kernel kernel, struct range range);
/* Waits for the listed events in place of the last command. */
void chain_launch_after(struct chain *chain, cl_kernel kernel, struct range range, cl_uint wait_count,
                        const cl_event *wait_list);

/* Submits both chains, leaves the device a moment to start on them, then completes the user event `gate`. */
void chain_flush_then_open(struct chain *first, struct chain *second, cl_event gate);

/* These block. */
void chain_wait(struct chain *chain);
void chain_write(struct chain *chain, cl_mem memory, const void *data, size_t size);
void chain_read(struct chain *chain, cl_mem memory, void *data, size_t size);

/* The limits that suit both kernels, when a work-item of the first needs `local_bytes` of local memory. */
struct kernel_limits limits_of_both(struct session *session, cl_kernel first, cl_kernel second,
                                    size_t local_bytes);
/* 256 work-items, or the largest power of two that the limits allow. */
size_t usual_group_size(struct kernel_limits limits);

#endif
