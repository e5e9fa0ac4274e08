#include "harness/blame.h"

#include "harness/process.h"
#include "harness/result.h"

/* A crash in a program that several cases shared, which one of them should repeat when it is alone. */
struct incident {
    json_t *result;
    struct unit **units;
    size_t count, unsettled;
    bool explained;
};

/* A flaky case is tried again for its reproducer: at least so often, and then while that is cheap. */
enum { LEAST_CHASES = 3, MOST_CHASES = 32, CHASE_SECONDS = 2 };

struct inquest {
    struct queue *queue;
    struct ledger *ledger;
    struct job *job;
    struct device_queue *device;
};

static bool is_death(const json_t *result)
{
    return json_object_get(result, "crash");
}

static bool was_killed(const json_t *result)
{
    return process_was_killed(json_object_get(result, "crash"));
}

static bool ended_alike(const json_t *result, const json_t *other)
{
    return is_death(result) == is_death(other) && was_killed(result) == was_killed(other);
}

/* What a case sees when another one has brought the device down. */
static bool may_be_consequence(const json_t *result)
{
    return is_death(result) || json_get_flag(result, "refused");
}

/* Resetting a GPU takes the work of other processes with it. */
static bool harms_bystanders(const struct inquest *inquest)
{
    return !json_text_is(plan_device(inquest->queue->plan, inquest->job->device), "type", "cpu");
}

/* Takes the reference, and drops the members that only this file needs. */
static void enter(struct ledger *ledger, struct unit *unit, json_t *result, struct rerun rerun)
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

/* Where the result went wrong, within what the user selected. */
static const char *point_of(struct inquest *inquest, const json_t *result)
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

/* Takes the reference, and keeps the result back with its place in the batch. */
static void hold(struct unit **link, json_t *result, struct unit **batch, size_t count)
{
    if ((*link)->held != result)
        json_decref((*link)->held);
    (*link)->held = result;
    (*link)->held_since = seconds_now();
    json_object_set_new(result, "batch", json_pack("[II]", (json_int_t)(link - batch), (json_int_t)count));
}

/* The job that a held result came from, with `next` at its unit. */
static struct job batch_of(struct unit **link)
{
    json_int_t position = 0, count = 1;
    json_unpack(json_object_get((*link)->held, "batch"), "[II]", &position, &count);
    return (struct job){.device = (*link)->device,
                        .units = link - position,
                        .count = (size_t)count,
                        .next = (size_t)position};
}

static bool is_chased(const struct unit *unit)
{
    return json_object_get(unit->held, "chases");
}

/* The verdict on a flaky case stands. It runs again with the programs of its batch, first whole and then at
 * its point, in the hope that the fault shows while the calls are recorded. */
static void chase(struct inquest *inquest, struct unit **link)
{
    json_t *held = (*link)->held;
    struct job job = batch_of(link);
    bool is_first = !is_chased(*link);
    if (is_first)
        (*link)->held_since = seconds_now();
    json_object_set_new(held, "flaky", json_true());
    json_set_integer(held, "chases", json_get_integer(held, "chases") + 1);
    job.kind = JOB_AT_POINT;
    job.at = is_first && job.count > 1 ? inquest->queue->plan->options->at : point_of(inquest, held);
    job.exclusive = may_be_consequence(held) && harms_bystanders(inquest);
    queue_push(inquest->queue, job);
}

/* Takes the reference. The last unit of an incident that none has explained gets the blame for it. */
static void settle_with(struct inquest *inquest, struct unit *unit, json_t *result, struct rerun rerun)
{
    struct incident *incident = unit->incident;
    unit->incident = NULL;
    if (incident)
        incident->explained |= is_death(result) || inquest->device->lost;
    bool is_last = incident && --incident->unsettled == 0;
    if (is_last && !incident->explained) {
        struct unit **link = incident->units;
        while (*link != unit)
            link++;
        json_object_update(result, incident->result);
        json_object_del(result, "chases");
        hold(link, result, incident->units, incident->count);
        chase(inquest, link);
    } else {
        enter(inquest->ledger, unit, result, rerun);
    }
    if (is_last)
        json_decref(incident->result);
}

/* Takes the reference. `at` is the point for the rerun line. */
static void settle(struct inquest *inquest, struct unit *unit, json_t *result, const char *at)
{
    settle_with(inquest, unit, result, (struct rerun){&unit, 1, at});
}

/* `result` is NULL if the try gave none. */
static void weigh_chase(struct inquest *inquest, struct unit **link, const json_t *result)
{
    json_t *held = (*link)->held;
    json_int_t chases = json_get_integer(held, "chases");
    if (result_blames_driver(result) && ended_alike(result, held)) {
        result_copy_reproducer(held, result);
    } else if (!inquest->device->lost && chases < MOST_CHASES &&
               (chases < LEAST_CHASES || seconds_now() < (*link)->held_since + CHASE_SECONDS)) {
        chase(inquest, link);
        return;
    } else if (!json_object_get(held, "reproducer")) {
        json_object_set_new(held, "no_reproducer",
                            json_sprintf("the fault did not show in %lld more tries", chases));
    }
    struct job batch = batch_of(link); /* the cases that it went wrong among are the best chance to see it */
    settle_with(inquest, *link, held,
                (struct rerun){batch.units, batch.count, inquest->queue->plan->options->at});
}

static void try_again(struct inquest *inquest, struct unit **unit, enum job_kind kind)
{
    const json_t *held = (*unit)->held;
    queue_push(inquest->queue,
               (struct job){
                   .kind = kind,
                   .device = (*unit)->device,
                   .units = unit,
                   .count = 1,
                   .at = kind == JOB_AT_POINT ? point_of(inquest, held) : inquest->queue->plan->options->at,
                   .fresh = kind == JOB_ALONE,
                   .exclusive = was_killed(held) || (may_be_consequence(held) && harms_bystanders(inquest))});
}

static bool was_bystander(const struct inquest *inquest, const struct unit *unit)
{
    const struct plan *plan = inquest->queue->plan;
    if (!harms_bystanders(inquest) || !may_be_consequence(unit->held))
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

/* The user's selection without the innermost value of the point where the case died; NULL if there is no such
 * value, or if it hung, because another hang would be dear. */
static const char *beyond(struct inquest *inquest, const json_t *death)
{
    const char *asked = inquest->queue->plan->options->at;
    struct arena *arena = &inquest->queue->arena;
    struct point point = {0}, selection = {0};
    if (!is_death(death) || !result_is(death, "crash") || !point_parse(&point, result_point(death)) ||
        (asked && !point_parse(&selection, asked)))
        return NULL;
    const struct coordinate *last = &point.coordinates[point.count - 1];
    return !point_get(&selection, last->axis) &&
                   point_set(&selection, last->axis, arena_printf(arena, "%c%s", POINT_NOT, last->value))
               ? point_text(&selection, arena)
               : NULL;
}

static void keep_first(struct inquest *inquest, struct unit *unit, const json_t *again)
{
    result_copy_reproducer(unit->held, again);
    settle(inquest, unit, unit->held, inquest->job->at);
}

/* A crash that is certain must not hide what else is wrong in its case. */
static void confirm(struct inquest *inquest, struct unit **link, json_t *again)
{
    const char *rest = beyond(inquest, again);
    if (!rest) {
        keep_first(inquest, *link, again);
        return;
    }
    hold(link, json_incref(again), link, 1); /* it may name the point more closely */
    struct job job = *inquest->job;
    job.kind = JOB_BEYOND;
    job.next = 0;
    job.at = rest;
    queue_push(inquest->queue, job);
}

static void weigh_beyond(struct inquest *inquest, struct unit *unit, const json_t *result)
{
    if (!is_death(result) && result_gravity(result) < result_gravity(unit->held))
        result_fold(unit->held, result);
    settle(inquest, unit, unit->held, point_of(inquest, unit->held));
}

/* Whether the held result counts only if it comes again. */
static bool is_doubtful(const struct inquest *inquest, const struct unit *unit)
{
    return was_killed(unit->held) || json_get_flag(json_object_get(unit->held, "crash"), "early") ||
           was_bystander(inquest, unit);
}

static void weigh_second_opinion(struct inquest *inquest, struct unit **link, json_t *result)
{
    struct unit *unit = *link;
    const struct job *job = inquest->job;
    if (result_blames_driver(result) &&
        (ended_alike(result, unit->held) || (job->kind == JOB_ALONE && !was_killed(result)))) {
        /* The first run saw the whole case, unless it died and this one got to the end. */
        if (job->kind == JOB_AT_POINT)
            confirm(inquest, link, result);
        else if (is_death(unit->held))
            settle(inquest, unit, json_incref(result), job->at);
        else
            keep_first(inquest, unit, result);
    } else if (job->kind == JOB_AT_POINT) {
        try_again(inquest, link, JOB_ALONE);
    } else if (!is_doubtful(inquest, unit)) {
        chase(inquest, link);
    } else if (was_killed(result)) {
        hold(link, json_incref(result), link, 1);
        try_again(inquest, link, JOB_ALONE);
    } else {
        settle(inquest, unit, json_incref(result), job->at);
    }
}

static json_t *lost_device_result(void)
{
    return json_pack(
        "{s:s, s:s}", "status", "error", "reason",
        "not run: the device stopped working after a crash or a hang; reset it and run the rest");
}

static void weigh(struct inquest *inquest, json_t *result)
{
    struct job *job = inquest->job;
    struct unit **link = &job->units[job->next++], *unit = *link;
    const struct options *options = inquest->queue->plan->options;
    if (is_chased(unit)) {
        job->next = job->count;
        weigh_chase(inquest, link, result);
    } else if (job->kind == JOB_BEYOND) {
        weigh_beyond(inquest, unit, result);
    } else if (inquest->device->lost && result_blames_driver(result)) {
        settle(inquest, unit, lost_device_result(), NULL);
    } else if (job->kind != JOB_FIRST) {
        weigh_second_opinion(inquest, link, result);
    } else if (!result_blames_driver(result) || options->no_fork) {
        settle(inquest, unit, json_incref(result), point_of(inquest, result));
    } else {
        hold(link, json_incref(result), job->units, job->count);
        try_again(inquest, link, *result_point(result) ? JOB_AT_POINT : JOB_ALONE);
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

static void open_incident(struct inquest *inquest, json_t *result)
{
    const struct job *job = inquest->job;
    struct incident *incident = arena_alloc(&inquest->queue->arena, 1, sizeof *incident);
    *incident = (struct incident){.result = json_incref(result),
                                  .units = job->units,
                                  .count = job->count,
                                  .unsettled = job->count - job->next,
                                  /* A shared program may just be too large to compile in time. */
                                  .explained = result_is(result, "timeout") || was_killed(result)};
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

static void handle_death(struct inquest *inquest, json_t *event)
{
    struct job *job = inquest->job;
    json_t *result = result_of_death(event);
    json_array_append_new(inquest->device->deaths,
                          json_pack("[f, I]", seconds_now(),
                                    (json_int_t)(job->units[job->next] - inquest->queue->plan->units)));
    if (result_blames_driver(result))
        queue_push(inquest->queue, (struct job){.kind = JOB_HEALTH, .device = job->device});
    if (json_get_integer(event, "liable") == LIABLE_BATCH && job->kind == JOB_FIRST) {
        open_incident(inquest, result);
        split(inquest);
        job->next = job->count;
    } else {
        weigh(inquest, result);
    }
    json_decref(result);
}

/* Only the first death can be told from its consequences. */
static void abandon_waiting_jobs(struct inquest *inquest)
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
            json_t *own = unit->held ? unit->held : unit->incident ? json_copy(unit->incident->result) : NULL;
            bool blamed = own && (unit == culprit || !may_be_consequence(own));
            if (!blamed && own != unit->held)
                json_decref(own);
            settle(inquest, unit, blamed ? own : lost_device_result(), inquest->queue->plan->options->at);
        }
    }
}

/* A device without a compiler skips the kernel, but has answered. A check that fails among other work may be
 * a bystander itself, and one that is killed says nothing. */
static void weigh_health(struct inquest *inquest, const json_t *event)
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

bool blame_event(struct queue *queue, struct ledger *ledger, struct job *job, json_t *event)
{
    struct inquest inquest = {queue, ledger, job, &queue->devices[job->device]};
    json_t *result = json_object_get(event, "result");
    if (job->kind == JOB_HEALTH)
        weigh_health(&inquest, event);
    else if (result)
        weigh(&inquest, result);
    else if (json_text_is(event, "event", "died") && job->next < job->count)
        handle_death(&inquest, event);
    if (result)
        return false;
    if (job->next < job->count && is_chased(job->units[job->next]))
        weigh(&inquest, NULL);
    else if (json_get_flag(event, "split"))
        split(&inquest);
    else if (job->next < job->count)
        queue_push(queue, *job);
    if (inquest.device->lost)
        abandon_waiting_jobs(&inquest);
    queue_done(queue, job);
    return true;
}

void blame_flush(const struct plan *plan, struct ledger *ledger)
{
    for (struct unit *unit = plan->units; unit < plan->units + plan->count; unit++)
        if (unit->held && !is_death(unit->held))
            enter(ledger, unit, unit->held, (struct rerun){&unit, 1, result_point(unit->held)});
}
