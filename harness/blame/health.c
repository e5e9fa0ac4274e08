/* What a death does to its device: a health check follows, other cases may have suffered from it, and a
 * device that fails the check gets no further blame. */
#include "harness/blame/inquest.h"

#include "harness/process.h"

/* What a case sees when another one has brought the device down. */
static bool may_be_consequence(const json_t *result)
{
    return result_is_death(result) || json_get_flag(result, "refused");
}

/* Resetting a GPU takes the work of other processes with it. */
static bool harms_bystanders(const struct inquest *inquest)
{
    return !json_text_is(plan_device(inquest->queue->plan, inquest->job->device), "type", "cpu");
}

void health_note_death(struct inquest *inquest, const json_t *result)
{
    const struct job *job = inquest->job;
    json_array_append_new(inquest->device->deaths,
                          json_pack("[f, I]", seconds_now(),
                                    (json_int_t)(job->units[job->next] - inquest->queue->plan->units)));
    if (result_blames_driver(result))
        queue_push(inquest->queue, (struct job){.kind = JOB_HEALTH, .device = job->device});
}

bool health_may_explain(const struct inquest *inquest, const json_t *result)
{
    return harms_bystanders(inquest) && may_be_consequence(result);
}

bool health_was_bystander(const struct inquest *inquest, const struct unit *unit)
{
    const struct plan *plan = inquest->queue->plan;
    if (!health_may_explain(inquest, unit->held))
        return false;
    for (size_t i = 0; i < json_array_size(inquest->device->deaths); i++) {
        const json_t *death = json_array_get(inquest->device->deaths, i);
        double apart = json_real_value(json_array_get(death, 0)) - unit->held_since;
        if (json_integer_value(json_array_get(death, 1)) != unit - plan->units &&
            apart > -plan->options->timeout)
            return true;
    }
    return false;
}

/* A device without a compiler skips the kernel, but has answered. A check that fails among other work may be
 * a bystander itself, and one that is killed says nothing. */
void health_weigh(struct inquest *inquest, const json_t *event)
{
    const json_t *result = json_object_get(event, "result");
    if (json_text_is(event, "event", "done") || result_is(result, "pass") || result_is(result, "skip"))
        return;
    if (inquest->job->exclusive || !(harms_bystanders(inquest) || process_was_killed(event)))
        inquest->device->lost = true;
    else
        queue_push(inquest->queue,
                   (struct job){.kind = JOB_HEALTH, .device = inquest->job->device, .exclusive = true});
}

json_t *health_lost_result(void)
{
    return json_pack(
        "{s:s, s:s}", "status", "error", "reason",
        "not run: the device stopped working after a crash or a hang; reset it and run the rest");
}

/* Only the first death can be told from its consequences. */
void health_abandon_jobs(struct inquest *inquest)
{
    struct unit *units = inquest->queue->plan->units;
    const json_t *deaths = inquest->device->deaths;
    const struct unit *culprit = NULL;
    for (size_t i = 0; !culprit && i < json_array_size(deaths); i++) {
        culprit = &units[json_integer_value(json_array_get(json_array_get(deaths, i), 1))];
        culprit = culprit->finished ? NULL : culprit;
    }
    for (struct job *job; (job = inquest->device->waiting); inquest->queue->pending--) {
        inquest->device->waiting = job->later;
        for (size_t i = job->next; i < job->count && (i == job->next || job->kind == JOB_FIRST); i++) {
            struct unit *unit = job->units[i];
            json_t *own = unit->held ? unit->held : incident_result(unit);
            bool blamed = own && (unit == culprit || !may_be_consequence(own));
            if (!blamed && own != unit->held)
                json_decref(own);
            inquest_settle(inquest, unit, blamed ? own : health_lost_result(),
                           inquest->queue->plan->options->at);
        }
    }
}
