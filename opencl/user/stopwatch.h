/* Times the phases of a piece of work: by event profiling where the driver gives it, else on the host. */
#ifndef OPENCL_USER_STOPWATCH_H
#define OPENCL_USER_STOPWATCH_H

#include "opencl/workload/chain.h"
#include "reference/user/launch.h"

struct stopwatch {
    struct chain chain; /* to enqueue on */
    double seconds[PHASE_COUNT];
    double total; /* on the host, from the start to the last lap */
    bool by_host; /* a command had no usable profile */
    double start;
    size_t kernels_counted;
    cl_event counted;
};

/* `queue` has CL_QUEUE_PROFILING_ENABLE, or is the session's own. */
struct stopwatch stopwatch_start(struct session *session, cl_command_queue queue);
/* Waits for the chain, and adds to `phase` what it did since the last lap: the kernels, or if there were
 * none the one other command, or if there was none the host's own time. */
void stopwatch_lap(struct stopwatch *stopwatch, enum phase phase);
/* For a phase whose events miss the work, such as copying through a mapping. */
void stopwatch_lap_on_host(struct stopwatch *stopwatch, enum phase phase);
/* Reads the start of a buffer, as a lap of PHASE_READ. */
void stopwatch_read(struct stopwatch *stopwatch, cl_mem memory, void *data, size_t size);

#endif
