/* A case that went wrong runs again where it did so, and then whole. If neither repeats the fault it is flaky
 * and keeps its status, unless the first result is doubtful. */
#include "harness/blame/inquest.h"

void retry_push(struct inquest *inquest, struct unit **link, enum job_kind kind)
{
    const json_t *held = (*link)->held;
    queue_push(inquest->queue,
               (struct job){.kind = kind,
                            .device = (*link)->device,
                            .units = link,
                            .count = 1,
                            .at = kind == JOB_AT_POINT ? inquest_point(inquest, held)
                                                       : inquest->queue->plan->options->at,
                            .fresh = kind == JOB_ALONE,
                            .exclusive = result_was_killed(held) || health_may_explain(inquest, held)});
}

/* The first run saw the whole case, unless it died and this one got to the end. */
static void confirm(struct inquest *inquest, struct unit **link, json_t *again)
{
    struct unit *unit = *link;
    const struct job *job = inquest->job;
    if (job->kind == JOB_ALONE && result_is_death(unit->held)) {
        inquest_settle(inquest, unit, json_incref(again), job->at);
    } else if (job->kind == JOB_ALONE || !beyond_push(inquest, link, again)) {
        result_copy_reproducer(unit->held, again);
        inquest_settle(inquest, unit, unit->held, job->at);
    }
}

/* Whether the held result counts only if it comes again: the process may have been killed from outside, it
 * only missed the short deadline of trial_brief, or another case's death on the same GPU explains it. */
static bool is_doubtful(const struct inquest *inquest, const struct unit *unit)
{
    return result_was_killed(unit->held) || json_get_flag(json_object_get(unit->held, "crash"), "early") ||
           health_was_bystander(inquest, unit);
}

void retry_weigh(struct inquest *inquest, struct unit **link, json_t *result)
{
    struct unit *unit = *link;
    const struct job *job = inquest->job;
    if (result_blames_driver(result) &&
        (result_ended_alike(result, unit->held) || (job->kind == JOB_ALONE && !result_was_killed(result)))) {
        confirm(inquest, link, result);
    } else if (job->kind == JOB_AT_POINT) {
        retry_push(inquest, link, JOB_ALONE);
    } else if (!is_doubtful(inquest, unit)) {
        chase_push(inquest, link);
    } else if (result_was_killed(result)) {
        inquest_hold(link, json_incref(result), link, 1);
        retry_push(inquest, link, JOB_ALONE);
    } else {
        inquest_settle(inquest, unit, json_incref(result), job->at);
    }
}
