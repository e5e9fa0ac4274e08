/* A crash that is certain must not hide what else is wrong in its case, so the rest of the case runs too. */
#include "harness/blame/inquest.h"

/* The user's selection without the innermost value of the point where the case died; NULL if there is no such
 * value, or if it hung, because another hang would be dear. */
static const char *selection_beyond(struct inquest *inquest, const json_t *death)
{
    const char *asked = inquest->queue->plan->options->at;
    struct arena *arena = &inquest->queue->arena;
    struct point point = {0}, selection = {0};
    if (!result_is_death(death) || !result_is(death, "crash") || !point_parse(&point, result_point(death)) ||
        (asked && !point_parse(&selection, asked)))
        return NULL;
    const struct coordinate *last = &point.coordinates[point.count - 1];
    return !point_get(&selection, last->axis) &&
                   point_set(&selection, last->axis, arena_printf(arena, "%c%s", POINT_NOT, last->value))
               ? point_text(&selection, arena)
               : NULL;
}

bool beyond_push(struct inquest *inquest, struct unit **link, json_t *death)
{
    const char *rest = selection_beyond(inquest, death);
    if (!rest)
        return false;
    inquest_hold(link, json_incref(death), link, 1); /* it may name the point more closely */
    struct job job = *inquest->job;
    job.kind = JOB_BEYOND;
    job.next = 0;
    job.at = rest;
    queue_push(inquest->queue, job);
    return true;
}

void beyond_weigh(struct inquest *inquest, struct unit *unit, const json_t *result)
{
    if (!result_is_death(result) && result_gravity(result) < result_gravity(unit->held))
        result_fold(unit->held, result);
    inquest_settle(inquest, unit, unit->held, inquest_point(inquest, unit->held));
}
