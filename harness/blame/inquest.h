/* What the parts of harness/blame.h share. A `link` is a unit's place in its batch. */
#ifndef HARNESS_BLAME_INQUEST_H
#define HARNESS_BLAME_INQUEST_H

#include "harness/blame.h"
#include "harness/point.h"
#include "harness/result.h"

/* Where one event came from. */
struct inquest {
    struct queue *queue;
    struct ledger *ledger;
    struct job *job;
    struct device_queue *device;
};

/* held.c */

/* Where the result went wrong, within what the user selected. */
const char *inquest_point(struct inquest *inquest, const json_t *result);
/* Takes the reference, and keeps the result back with its place in the batch. */
void inquest_hold(struct unit **link, json_t *result, struct unit **batch, size_t count);
/* The job that a held result came from, with `next` at its unit. */
struct job inquest_batch(struct unit **link);
/* Takes the reference. `at` is the point for the rerun line. */
void inquest_settle(struct inquest *inquest, struct unit *unit, json_t *result, const char *at);
/* Takes the reference, and drops the members that only these files need. */
void inquest_enter(struct ledger *ledger, struct unit *unit, json_t *result, struct rerun rerun);

/* retry.c */

void retry_push(struct inquest *inquest, struct unit **link, enum job_kind kind);
void retry_weigh(struct inquest *inquest, struct unit **link, json_t *result);

/* beyond.c */

/* Returns whether `death` leaves a rest to run. If so, it is the held result from now on. */
bool beyond_push(struct inquest *inquest, struct unit **link, json_t *death);
void beyond_weigh(struct inquest *inquest, struct unit *unit, const json_t *result);

/* chase.c */

bool chase_has_begun(const struct unit *unit);
void chase_push(struct inquest *inquest, struct unit **link);
/* `result` is NULL if the try gave none. */
void chase_weigh(struct inquest *inquest, struct unit **link, const json_t *result);

/* incident.c */

/* For the job's units that have not run. */
void incident_open(struct inquest *inquest, json_t *result);
/* A copy of the crash that the unit is suspected of, or NULL. */
json_t *incident_result(const struct unit *unit);
/* Enters a result and takes the reference, but the last unit of an incident that none has explained gets the
 * blame for it. */
void incident_settle(struct inquest *inquest, struct unit *unit, json_t *result, struct rerun rerun);

/* health.c */

/* Notes that the job's running unit has died, and asks for a health check. */
void health_note_death(struct inquest *inquest, const json_t *result);
/* Whether a case may have such a result through another's death. */
bool health_may_explain(const struct inquest *inquest, const json_t *result);
/* Whether there was such a death when the unit got its held result. */
bool health_was_bystander(const struct inquest *inquest, const struct unit *unit);
void health_weigh(struct inquest *inquest, const json_t *event);
json_t *health_lost_result(void);
/* Settles every unit that waits for a lost device. */
void health_abandon_jobs(struct inquest *inquest);

#endif
