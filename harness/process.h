/* A copy of clcheck that calls OpenCL under supervision: it has its own process group, sees one driver,
 * and is killed when it stops making progress. */
#ifndef HARNESS_PROCESS_H
#define HARNESS_PROCESS_H

#include "harness/json.h"
#include "harness/patience.h"
#include "harness/watch.h"

struct process {
    pid_t pid; /* 0 when there is none */
    struct channel channel;
    struct watch *watch;
    int output_fd, watch_fd;
    int tape_fd;       /* where it records its calls for a reproducer */
    char output[4096]; /* the end of what it has printed since process_send */
    size_t output_length;
    bool timed_out, early; /* `early`: by the shorter deadline of trial_brief */
};

/* Starts `clcheck COMMAND`. `icd` is the one driver library that it sees; "" leaves that to the loader. */
void process_start(struct process *process, const char *command, const char *icd);
/* Takes the reference. */
void process_send(struct process *process, json_t *message);
/* Its next message; NULL if it died, made no progress for `timeout` seconds of patience, or `abandon_fd` (or
 * -1) became readable. */
json_t *process_receive(struct process *process, double timeout, int abandon_fd);
/* Kills its group, and describes its end: "reason", "signal" or "exit", "call", "output", "timeout", "early",
 * "at", and "liable" (an enum liability). */
json_t *process_end(struct process *process);
/* Whether such an end may have come from outside: from a person, or from a system that is short of memory.
 * The driver is to blame for it only if it happens again. */
bool process_was_killed(const json_t *end);
void process_stop(struct process *process);
/* Kills a child, or its group if `target` is negative, and returns the child's wait status. One that is stuck
 * in a kernel driver may outlive SIGKILL, so the wait is bounded. */
int process_kill(pid_t target);

/* In the started process: maps the watch and logs OpenCL calls there. */
struct watch *process_enter(void);
/* Makes this process see one driver. It has to come before any OpenCL call. */
void process_choose_driver(const char *icd);

#endif
