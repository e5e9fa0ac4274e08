#include "opencl/user/stopwatch.h"

#include "opencl/clock.h"

struct stopwatch stopwatch_start(struct session *session, cl_command_queue queue)
{
    return (struct stopwatch){.chain = {.session = session, .queue = queue}, .start = seconds_now()};
}

/* Negative if there is no usable profile; some drivers answer every query with zero. */
static double profiled_seconds(const cl_event *events, size_t count)
{
    cl_ulong sum = 0, start, end;
    for (size_t i = 0; i < count; i++) {
        if (CL_TRY(
                clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_START, sizeof start, &start, NULL)) ||
            CL_TRY(clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_END, sizeof end, &end, NULL)) ||
            end == 0 || end < start)
            return -1;
        sum += end - start;
    }
    return 1e-9 * (double)sum;
}

void stopwatch_lap(struct stopwatch *stopwatch, enum phase phase)
{
    struct chain *chain = &stopwatch->chain;
    bool enqueued = chain->last != stopwatch->counted;
    if (enqueued)
        chain_wait(chain);
    double total = seconds_now() - stopwatch->start, seconds = -1;
    size_t kernels = chain->kernel_count - stopwatch->kernels_counted;
    if (enqueued && chain->queue != chain->session->queue)
        seconds = kernels ? profiled_seconds(chain->kernels + stopwatch->kernels_counted, kernels)
                          : profiled_seconds(&chain->last, 1);
    stopwatch->by_host |= enqueued && seconds < 0;
    stopwatch->seconds[phase] += seconds < 0 ? total - stopwatch->total : seconds;
    stopwatch->total = total;
    stopwatch->kernels_counted = chain->kernel_count;
    stopwatch->counted = chain->last;
}

void stopwatch_lap_on_host(struct stopwatch *stopwatch, enum phase phase)
{
    chain_wait(&stopwatch->chain);
    stopwatch->counted = stopwatch->chain.last;
    stopwatch_lap(stopwatch, phase);
}

void stopwatch_read(struct stopwatch *stopwatch, cl_mem memory, void *data, size_t size)
{
    struct chain *chain = &stopwatch->chain;
    cl_event event;
    CL_CHECK(chain->session,
             clEnqueueReadBuffer(chain->queue, memory, CL_TRUE, 0, size, data, CHAIN_LINK(chain, &event)));
    chain_append(chain, event);
    stopwatch_lap(stopwatch, PHASE_READ);
}
