/* The verdict on a flaky case stands. It runs again with the programs of its batch, first whole and then at
 * its point, in the hope that the fault shows while the calls are recorded. */
#include "harness/blame/inquest.h"

#include "opencl/clock.h"

/* At least so often, and then while that is cheap. */
enum { LEAST_CHASES = 3, MOST_CHASES = 32, CHASE_SECONDS = 2 };

bool chase_has_begun(const struct unit *unit)
{
    return json_object_get(unit->held, "chases");
}

void chase_push(struct inquest *inquest, struct unit **link)
{
    json_t *held = (*link)->held;
    struct job job = inquest_batch(link);
    bool is_first = !chase_has_begun(*link);
    if (is_first)
        (*link)->held_since = seconds_now();
    json_object_set_new(held, "flaky", json_true());
    json_set_integer(held, "chases", json_get_integer(held, "chases") + 1);
    job.kind = JOB_AT_POINT;
    job.at = is_first && job.count > 1 ? inquest->queue->plan->options->at : inquest_point(inquest, held);
    job.exclusive = health_may_explain(inquest, held);
    queue_push(inquest->queue, job);
}

void chase_weigh(struct inquest *inquest, struct unit **link, const json_t *result)
{
    json_t *held = (*link)->held;
    json_int_t chases = json_get_integer(held, "chases");
    if (result_blames_driver(result) && result_ended_alike(result, held)) {
        result_copy_reproducer(held, result);
    } else if (!inquest->device->lost && chases < MOST_CHASES &&
               (chases < LEAST_CHASES || seconds_now() < (*link)->held_since + CHASE_SECONDS)) {
        chase_push(inquest, link);
        return;
    } else if (!json_object_get(held, "reproducer")) {
        json_object_set_new(held, "no_reproducer",
                            json_sprintf("the fault did not show in %lld more tries", chases));
    }
    struct job batch =
        inquest_batch(link); /* the cases that it went wrong among are the best chance to see it */
    incident_settle(inquest, *link, held,
                    (struct rerun){batch.units, batch.count, inquest->queue->plan->options->at});
}
