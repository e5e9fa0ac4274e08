/* A crash in a program that several cases shared, which one of them should repeat when it is alone. */
#include "harness/blame/inquest.h"

struct incident {
    json_t *result;
    struct unit **units;
    size_t count, unsettled;
    bool explained;
};

void incident_open(struct inquest *inquest, json_t *result)
{
    const struct job *job = inquest->job;
    struct incident *incident = arena_alloc(&inquest->queue->arena, 1, sizeof *incident);
    *incident = (struct incident){.result = json_incref(result),
                                  .units = job->units,
                                  .count = job->count,
                                  .unsettled = job->count - job->next,
                                  /* A shared program may just be too large to compile in time. */
                                  .explained = result_is(result, "timeout") || result_was_killed(result)};
    for (size_t i = job->next; i < job->count; i++) {
        struct incident *outer = job->units[i]->incident;
        if (outer) {
            outer->explained = true;
            if (--outer->unsettled == 0)
                json_decref(outer->result);
        }
        job->units[i]->incident = incident;
    }
}

json_t *incident_result(const struct unit *unit)
{
    return unit->incident ? json_copy(unit->incident->result) : NULL;
}

void incident_settle(struct inquest *inquest, struct unit *unit, json_t *result, struct rerun rerun)
{
    struct incident *incident = unit->incident;
    unit->incident = NULL;
    if (incident)
        incident->explained |= result_is_death(result) || inquest->device->lost;
    bool is_last = incident && --incident->unsettled == 0;
    if (is_last && !incident->explained) {
        struct unit **link = incident->units;
        while (*link != unit)
            link++;
        json_object_update(result, incident->result);
        json_object_del(result, "chases");
        inquest_hold(link, result, incident->units, incident->count);
        chase_push(inquest, link);
    } else {
        inquest_enter(inquest->ledger, unit, result, rerun);
    }
    if (is_last)
        json_decref(incident->result);
}
