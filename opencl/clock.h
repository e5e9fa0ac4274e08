/* The host's clocks, in seconds. */
#ifndef OPENCL_CLOCK_H
#define OPENCL_CLOCK_H

#include <time.h>

double seconds_on(clockid_t clock);
/* It never goes back. */
double seconds_now(void);

#endif
