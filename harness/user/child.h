/* Other people's programs, run with a time limit. */
#ifndef HARNESS_USER_CHILD_H
#define HARNESS_USER_CHILD_H

#include "reference/arena.h"

#include <sys/types.h>

enum { CHILD_COMPILE_SECONDS = 120 }; /* that a compiler gets beyond --timeout */

/* These return NULL if it exited with 0, or else how it ended: "exited with status 1". */
const char *child_wait(struct arena *arena, pid_t pid, double timeout);
/* `fds[i]` becomes its descriptor i. */
const char *child_run(struct arena *arena, const char *const *argv, const int *fds, int count,
                      double timeout);

#endif
