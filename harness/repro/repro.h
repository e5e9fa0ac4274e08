/* Reproducers. When a failure is tried again, the worker writes each OpenCL call to a tape as a C statement,
 * before it makes the call, and ends with a check for the first mismatch. The supervisor turns the tape into
 * a program, also when the worker has died.
 *
 * A tape is JSON lines. The first is {"id"}. A step is {"call", "declare", "setup", "role", "thread",
 * "needs", "state", "problem"}, where "needs" lists the earlier steps that made or prepared its arguments and
 * "state" those of them whose objects commands change. {"done": step, "status", "begun"} follows when the
 * call has returned, with the number of steps begun by then. The check is {"check", "seeds", "from",
 * "unchecked", "before", "after", "problem"}. */
#ifndef HARNESS_REPRO_REPRO_H
#define HARNESS_REPRO_REPRO_H

#include "harness/trial.h"

enum { LONGEST_REPRODUCER = 2 << 20 };

/* In the worker. `tape` is empty, and `connection` keeps nothing from before but its context. */
void recorder_start(int tape, const struct connection *connection, const char *id);
void recorder_stop(void);
/* These do nothing unless a recording is under way. */
void recorder_note_point(void);
void recorder_note_pass(void);
void recorder_note_mismatch(const struct mismatch *mismatch);

/* In the supervisor: gives a failure or a death its "reproducer", or says why not in "no_reproducer". */
void reproducer_attach(json_t *result, int tape, const json_t *device, double timeout);

#endif
