/* Which steps have to wait for which. */
#include "reference/sequence/sequence.h"

static uint32_t root_bit(const struct sequence *sequence, const struct place *place)
{
    return place->store == HOST ? 0 : 1U << sequence->stores[place->store].root;
}

/* Using a buffer and its sub-buffers at once is undefined even where the bytes differ, so whole roots count.
 */
static uint32_t roots_used(const struct sequence *sequence, const struct step *step)
{
    return root_bit(sequence, &step->from) | root_bit(sequence, &step->to);
}

/* Mapping for reading may update the host's copy, and counts as writing. */
static uint32_t roots_written(const struct sequence *sequence, const struct step *step)
{
    return step_is_map(step) ? roots_used(sequence, step) : root_bit(sequence, &step->to);
}

step_set sequence_conflicts(const struct sequence *sequence, unsigned step)
{
    uint32_t used = roots_used(sequence, &sequence->steps[step]);
    uint32_t written = roots_written(sequence, &sequence->steps[step]);
    step_set conflicts = 0;
    for (unsigned i = 0; i < step; i++)
        if ((roots_written(sequence, &sequence->steps[i]) & used) ||
            (roots_used(sequence, &sequence->steps[i]) & written))
            conflicts |= (step_set)1 << i;
    return conflicts & sequence->kept;
}

static step_set earlier_in_queue(const struct sequence *sequence, unsigned step)
{
    step_set earlier = 0;
    unsigned queue = sequence->steps[step].queue;
    for (unsigned i = 0; i < step && !sequence->out_of_order[queue]; i++)
        earlier |= (step_set)(sequence->steps[i].queue == queue) << i;
    return earlier & sequence->kept;
}

step_set sequence_predecessors(const struct sequence *sequence, unsigned step)
{
    step_set found = sequence_conflicts(sequence, step) | earlier_in_queue(sequence, step);
    for (unsigned i = MOST_STEPS; i-- > 0;)
        if (step_in(found, i))
            found |= sequence_conflicts(sequence, i) | earlier_in_queue(sequence, i);
    return found;
}

step_set sequence_waits(const struct sequence *sequence, unsigned step)
{
    step_set waits = sequence_conflicts(sequence, step) & ~earlier_in_queue(sequence, step);
    for (unsigned i = MOST_STEPS; i-- > 0;)
        if (step_in(waits, i))
            waits &= ~sequence_conflicts(sequence, i);
    return waits;
}
