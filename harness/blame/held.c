/* A bad result while its case is tried again, and its way into the ledger. */
#include "harness/blame/inquest.h"

#include "opencl/clock.h"

const char *inquest_point(struct inquest *inquest, const json_t *result)
{
    const char *asked = inquest->queue->plan->options->at;
    struct point point = {0}, selection = {0};
    if (!asked || !*result_point(result) || !point_parse(&point, result_point(result)))
        return asked ? asked : result_point(result);
    point_parse(&selection, asked);
    for (size_t i = 0; i < selection.count; i++)
        if (!point_get(&point, selection.coordinates[i].axis))
            point_set(&point, selection.coordinates[i].axis, selection.coordinates[i].value);
    return point_text(&point, &inquest->queue->arena);
}

void inquest_hold(struct unit **link, json_t *result, struct unit **batch, size_t count)
{
    if ((*link)->held != result)
        json_decref((*link)->held);
    (*link)->held = result;
    (*link)->held_since = seconds_now();
    json_object_set_new(result, "batch", json_pack("[II]", (json_int_t)(link - batch), (json_int_t)count));
}

struct job inquest_batch(struct unit **link)
{
    json_int_t position = 0, count = 1;
    json_unpack(json_object_get((*link)->held, "batch"), "[II]", &position, &count);
    return (struct job){.device = (*link)->device,
                        .units = link - position,
                        .count = (size_t)count,
                        .next = (size_t)position};
}

void inquest_enter(struct ledger *ledger, struct unit *unit, json_t *result, struct rerun rerun)
{
    json_object_del(json_object_get(result, "crash"), "early");
    json_object_del(result, "batch");
    json_object_del(result, "chases");
    /* A case takes its reproducer from the first of its gravest pieces. */
    for (const struct unit *earlier = unit - unit->piece; earlier < unit; earlier++)
        if (earlier->result && result_gravity(earlier->result) >= result_gravity(result))
            json_object_del(result, "reproducer");
    if (unit->held != result)
        json_decref(unit->held);
    unit->held = NULL;
    ledger_enter(ledger, unit, result, rerun);
}

void inquest_settle(struct inquest *inquest, struct unit *unit, json_t *result, const char *at)
{
    incident_settle(inquest, unit, result, (struct rerun){&unit, 1, at});
}

void blame_flush(const struct plan *plan, struct ledger *ledger)
{
    for (struct unit *unit = plan->units; unit < plan->units + plan->count; unit++)
        if (unit->held && !result_is_death(unit->held))
            inquest_enter(ledger, unit, unit->held, (struct rerun){&unit, 1, result_point(unit->held)});
}
