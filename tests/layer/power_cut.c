/* A driver that takes the machine down, as far as a test can let it. The process whose id is in the file
 * FAULT_VICTIM is killed when a program that contains FAULT_WHEN is launched. */
#include "tests/layer/layer.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event)
{
    if (fault_concerns_kernel(kernel)) {
        char text[32] = "";
        FILE *file = fopen(fault_setting("VICTIM"), "r");
        long victim = file && fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : 0;
        if (victim <= 1)
            abort();
        kill((pid_t)victim, SIGKILL);
        for (;;)
            pause();
    }
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count,
                                          wait_list, event);
}

FAULT(power_cut)
{
    table->clEnqueueNDRangeKernel = launch;
}
