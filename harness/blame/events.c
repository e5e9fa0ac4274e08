/* Takes each event to the part that weighs it, and puts the rest of its job back in line. */
#include "harness/blame/inquest.h"

#include "harness/watch.h"

static void weigh(struct inquest *inquest, json_t *result)
{
    struct job *job = inquest->job;
    struct unit **link = &job->units[job->next++], *unit = *link;
    const struct options *options = inquest->queue->plan->options;
    if (chase_has_begun(unit)) {
        job->next = job->count;
        chase_weigh(inquest, link, result);
    } else if (job->kind == JOB_BEYOND) {
        beyond_weigh(inquest, unit, result);
    } else if (inquest->device->lost && result_blames_driver(result)) {
        inquest_settle(inquest, unit, health_lost_result(), NULL);
    } else if (job->kind != JOB_FIRST) {
        retry_weigh(inquest, link, result);
    } else if (!result_blames_driver(result) || options->no_fork) {
        inquest_settle(inquest, unit, json_incref(result), inquest_point(inquest, result));
    } else {
        inquest_hold(link, json_incref(result), job->units, job->count);
        retry_push(inquest, link, *result_point(result) ? JOB_AT_POINT : JOB_ALONE);
    }
}

static void split(struct inquest *inquest)
{
    struct job half = *inquest->job;
    struct unit **rest = half.units + half.next;
    size_t count = half.count - half.next, middle = count / 2;
    half.next = 0;
    half.units = rest + middle;
    half.count = count - middle;
    queue_push(inquest->queue, half);
    half.units = rest;
    half.count = middle;
    if (middle)
        queue_push(inquest->queue, half);
}

static void handle_death(struct inquest *inquest, json_t *event)
{
    struct job *job = inquest->job;
    json_t *result = result_of_death(event);
    health_note_death(inquest, result);
    if (json_get_integer(event, "liable") == LIABLE_BATCH && job->kind == JOB_FIRST) {
        incident_open(inquest, result);
        split(inquest);
        job->next = job->count;
    } else {
        weigh(inquest, result);
    }
    json_decref(result);
}

bool blame_event(struct queue *queue, struct ledger *ledger, struct job *job, json_t *event)
{
    struct inquest inquest = {queue, ledger, job, &queue->devices[job->device]};
    json_t *result = json_object_get(event, "result");
    if (job->kind == JOB_HEALTH)
        health_weigh(&inquest, event);
    else if (result)
        weigh(&inquest, result);
    else if (json_text_is(event, "event", "died") && job->next < job->count)
        handle_death(&inquest, event);
    if (result)
        return false;
    if (job->next < job->count && chase_has_begun(job->units[job->next]))
        weigh(&inquest, NULL);
    else if (json_get_flag(event, "split"))
        split(&inquest);
    else if (job->next < job->count)
        queue_push(queue, *job);
    if (inquest.device->lost)
        health_abandon_jobs(&inquest);
    queue_done(queue, job);
    return true;
}
