/* The clock by which a process is said to hang. It stands still while the process waits for a processor, so a
 * loaded host makes no case time out. */
#ifndef HARNESS_PATIENCE_H
#define HARNESS_PATIENCE_H

#include "opencl/clock.h"

#include <sys/types.h>

struct patience {
    pid_t pid;    /* the process; if it leads a group, the rest of that counts too */
    double spent; /* seconds */
    double read_at, processor_seconds;
};

struct patience patience_start(pid_t pid);
/* Call it several times a second. Returns `spent`. */
double patience_spend(struct patience *patience);

#endif
