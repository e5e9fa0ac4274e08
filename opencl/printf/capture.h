/* Collects what a driver writes to the process's standard output. */
#ifndef OPENCL_PRINTF_CAPTURE_H
#define OPENCL_PRINTF_CAPTURE_H

#include "opencl/session.h"

/* Runs `work`, and returns what was printed meanwhile, up to 16 MiB, with "\0" in place of any null byte.
 * Standard output is restored however `work` ends. */
const char *capture_output(struct session *session, void (*work)(void *), void *argument);

#endif
