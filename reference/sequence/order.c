/* Which steps have to wait for which. */
#include "reference/sequence/sequence.h"

static uint32_t root_bit(const struct sequence *sequence, const struct place *place)
{
    return place->store == HOST ? 0 : 1U << sequence->stores[place->store].root;
}

/* Using a buffer and its sub-buffers at once is undefined even where the bytes differ, so whole roots count.
 * Mapping for reading may update the host's copy, and counts as writing. */
step_set sequence_conflicts(const struct sequence *sequence, unsigned step)
{
    uint32_t reads[MOST_STEPS], writes[MOST_STEPS];
    step_set conflicts = 0;
    for (unsigned i = step + 1; i-- > 0;) {
        const struct step *other = &sequence->steps[i];
        reads[i] = root_bit(sequence, &other->from);
        writes[i] = root_bit(sequence, &other->to) | (step_is_map(other) ? reads[i] : 0);
        if (i < step && ((writes[i] & (reads[step] | writes[step])) || (reads[i] & writes[step])))
            conflicts |= (step_set)1 << i;
    }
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
    step_set found = (step_set)1 << step;
    for (unsigned i = step + 1; i-- > 0;)
        if (step_in(found, i))
            found |= sequence_conflicts(sequence, i) | earlier_in_queue(sequence, i);
    return found & ~((step_set)1 << step);
}

step_set sequence_waits(const struct sequence *sequence, unsigned step)
{
    step_set waits = sequence_conflicts(sequence, step) & ~earlier_in_queue(sequence, step);
    for (unsigned i = step; i-- > 0;)
        if (step_in(waits, i))
            waits &= ~sequence_conflicts(sequence, i);
    return waits;
}
