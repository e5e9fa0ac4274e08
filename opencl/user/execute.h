/* Runs a launch on the session's device: creates its memory, writes it, runs the kernel and reads it back. */
#ifndef OPENCL_USER_EXECUTE_H
#define OPENCL_USER_EXECUTE_H

#include "opencl/buffer.h"
#include "opencl/user/stopwatch.h"

/* The bytes of poison on each side of a buffer. */
size_t execute_guard(const struct device *device);
/* Reads back the outputs, and with `inspect` the other buffers too, though not on the stopwatch. */
struct outcome execute(struct stopwatch *stopwatch, cl_kernel kernel, const struct launch *launch,
                       bool inspect);

#endif
