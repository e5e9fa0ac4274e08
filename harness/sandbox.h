/* Runs kernels in a process of the worker's own, so that a case can go on after a crash or a hang, and can
 * provoke one again and again. The process serves later cases too. */
#ifndef HARNESS_SANDBOX_H
#define HARNESS_SANDBOX_H

#include "harness/trial.h"
#include "opencl/compiler/launch.h"

/* `patience` is the time that one OpenCL call may take. With --no-fork it is launch_run. */
struct outcome sandbox_run(struct trial *trial, const struct launch *launch, double patience);
/* Makes the next launch start a new process. */
void sandbox_discard(struct trial *trial);
/* The other end. */
_Noreturn void sandbox_serve(void);

#endif
