/* Finding the fewest steps that still fail. */
#include "reference/sequence/sequence.h"

/* The lowest `count` members of a set. */
static step_set first_of(step_set set, int count)
{
    step_set rest = set;
    while (count-- > 0)
        rest &= rest - 1;
    return set ^ rest;
}

static step_set drop_runs(step_set kept, int length, bool (*fails)(step_set, void *), void *context)
{
    for (step_set untried = kept, run; untried; untried ^= run) {
        run = first_of(untried, length);
        if (fails(kept ^ run, context))
            kept ^= run;
    }
    return kept;
}

static step_set drop_a_pair(step_set kept, bool (*fails)(step_set, void *), void *context)
{
    for (step_set one = kept; one; one &= one - 1)
        for (step_set other = one & (one - 1); other; other &= other - 1) {
            step_set fewer = kept ^ first_of(one, 1) ^ first_of(other, 1);
            if (fails(fewer, context))
                return fewer;
        }
    return kept;
}

step_set sequence_shrink(step_set kept, bool (*fails)(step_set kept, void *context), void *context)
{
    for (step_set before = 0; kept != before;) {
        before = kept;
        for (int length = __builtin_popcountll(kept); length > 0; length /= 2)
            kept = drop_runs(kept, length, fails, context);
        if (kept == before)
            kept = drop_a_pair(kept, fails, context);
    }
    return kept;
}
