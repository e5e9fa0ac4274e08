/* Criterion's part in a run. All that depends on its internals is in this file. It leaves the process group
 * and sets the locale, so it runs in a child. */
#ifndef HARNESS_CRITERION_H
#define HARNESS_CRITERION_H

#include <criterion/stats.h>
#include <stdbool.h>
#include <sys/types.h>

/* Runs `count` tests at once, each a supervisor for the dispatcher whose socket has that number. The child
 * ends when they all have. */
pid_t criterion_start_supervisors(size_t count, long dispatcher);
/* Has the writer of a format, "tap" or "xml", print these results to a descriptor. Returns whether it did. */
bool criterion_write(const char *format, int fd, const struct criterion_global_stats *results);

#endif
