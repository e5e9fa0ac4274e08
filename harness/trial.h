/* One run of one case on one device: what a case's body gets, and how it tells what it found.
 * Only the thread that entered the body may call these. */
#ifndef HARNESS_TRIAL_H
#define HARNESS_TRIAL_H

#include "harness/catalogue.h"
#include "harness/json.h"
#include "harness/options.h"
#include "harness/watch.h"
#include "opencl/session.h"
#include "reference/random.h"

/* Where a wrong value lies in the memory that an OpenCL call filled, and what was allowed there, so that a
 * reproducer can make the same check. */
struct witness {
    const void *address; /* NULL if there is no such place */
    enum scalar type;
    uint64_t low, high; /* the accepted range, by scalar_rank */
    bool inverted;      /* the range is what is forbidden */
};

struct mismatch {
    const char *input, *got, *accepted;
    const char *rule; /* the limit, if any, and the specification's section */
    const char *source, *log;
    const char *cause; /* equal for failures that are known to be one fault */
    const char *also;  /* coordinates that narrow the rerun beyond the current point: "index=12" */

    /* What a reproducer checks; give one at most. With none, it looks for the very answers of this run. */
    struct witness witness;
    struct times {
        const uint64_t *earlier, *later; /* where two calls left them */
        uint64_t slack;                  /* by which `later` may be the smaller */
    } times;
    struct calls {
        const void *data; /* the user data of one callback */
        unsigned count;   /* how often a right driver has called it */
    } calls;
    const char *printed; /* text that a right driver's kernels print */
    enum { PRINTED_PART, PRINTED_WHOLE, PRINTED_IN_ANY_ORDER } printed_as;
    struct {
        cl_int got, accepted; /* of the latest call that returned `got`, if the two differ */
    } status;
};

struct trial {
    /* For the body to read. */
    struct session *session;
    const struct device *device;
    struct arena *arena; /* the session's */
    const void *data;
    const struct options *options;
    enum profile profile;
    const struct test_case *test;
    const struct test_case *const *batch; /* the cases that run with this one, itself included */
    size_t batch_count;
    unsigned piece, threads;
    bool recorded; /* a failure is being tried again, and this process's calls will be its reproducer */

    /* The harness's own. */
    struct watch *watch;
    struct point selection;
    bool selection_used[LENGTH(((struct point *)0)->coordinates)];
    json_t *result, *points, *tally;
    uint64_t values, mismatches, passed_over;
    const char *death; /* the status, after trial_note_death */
    bool measured, tainted, must_split;
};

/* Moves to a value on one axis of the sweep, and forgets the axes that were set after that axis. Returns
 * false if --at leaves the value out:   if (!trial_at(trial, "size", "%zu", size)) continue; */
bool trial_at(struct trial *trial, const char *axis, const char *format, ...) PRINTF_LIKE(3);
/* Forgets an axis, and those set after it, when its loop is over. */
void trial_leave(struct trial *trial, const char *axis);
/* What --at asks for on an axis that is too long to walk, or NULL. */
const char *trial_selected(struct trial *trial, const char *axis);
/* Whether --at leaves this value of an axis in. It does not move the trial. */
bool trial_admits(struct trial *trial, const char *axis, const char *value);
/* Says that such a value left out all there was to do here. */
void trial_pass_over(struct trial *trial);
/* Depends on the seed, the id and the current point, and on nothing else. */
struct random trial_random(struct trial *trial);

/* Adds compared values, and the wrong ones among them, to the current point. */
void trial_count(struct trial *trial, uint64_t values, uint64_t mismatches);
/* Shows a mismatch that has been counted. The first of each point is kept, for a few points. */
void trial_report(struct trial *trial, const struct mismatch *mismatch);
/* Whether trial_report would keep one now; describing a mismatch can be dear. */
bool trial_wants_report(struct trial *trial);
/* The specification sets no limit: the status will be `measured` unless something fails. */
void trial_measured(struct trial *trial);
/* A process that ran kernels for this case died or hung, and the case counted a mismatch and went on. The
 * status will be `crash` or `timeout`, with the reason of the first crash, or else of the first hang. */
void trial_note_death(struct trial *trial, bool hung, const char *reason);
/* Adds a member to the result, and takes the reference. docs/formats.md lists the members. */
void trial_attach(struct trial *trial, const char *key, json_t *value);

/* These three end the case. */
_Noreturn void trial_skip(struct trial *trial, const char *format, ...) PRINTF_LIKE(2); /* what it lacks */
_Noreturn void trial_error(struct trial *trial, const char *format, ...) PRINTF_LIKE(2);
void trial_require_type(struct trial *trial, enum scalar type);
/* Whether the device claims an extension or feature; if it does, the run counts that as tested. */
bool trial_uses(struct trial *trial, const char *name);
/* The same, and skips the case if it does not. */
void trial_require(struct trial *trial, const char *name);

/* Runs `work`, then frees what it allocated. A refused call or program counts as a mismatch, and the case
 * goes on. Returns whether `work` got to its end. */
bool trial_attempt(struct trial *trial, void (*work)(struct trial *, void *), void *argument);
/* Says who is to blame for a crash, a hang or a refusal from now on. LIABLE_BATCH gets the batch split. */
void trial_liable(struct trial *trial, enum liability liability);
/* From now on nothing is compiled, and each wait should take about `seconds`, so a hang is called long before
 * --timeout. It ends with a negative number, or with the attempt or case. */
void trial_brief(struct trial *trial, double seconds);

/* For the harness: runs `trial->test` and returns its result, or NULL if the batch must be split. */
json_t *trial_run(struct trial *trial, struct connection *connection, const char *at);

#endif
