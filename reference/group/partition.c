#include "reference/group/partition.h"

#include <stdbool.h>

static const char *describe(struct arena *arena, const struct seat *seats, size_t item, const char *flaw)
{
    const struct seat *seat = &seats[item];
    return arena_printf(arena, "work-item %zu is lane %u of %u (at most %u) in sub-group %u of %u: %s", item,
                        seat->lane, seat->size, seat->max_size, seat->team, seat->teams, flaw);
}

const char *partition_flaw(struct arena *arena, const struct seat *seats, size_t count, size_t *order)
{
    size_t *members = arena_alloc(arena, count, sizeof *members),
           *starts = arena_alloc(arena, count, sizeof *starts);
    bool *taken = arena_alloc(arena, count, sizeof *taken);
    for (size_t item = 0; item < count; item++) {
        const struct seat *seat = &seats[item];
        if (seat->team >= seat->teams || seat->teams > count || seat->lane >= seat->size ||
            seat->size > seat->max_size)
            return describe(arena, seats, item, "out of range");
        if (seat->teams != seats->teams || seat->max_size != seats->max_size ||
            seat->enqueued_teams != seats->enqueued_teams)
            return describe(arena, seats, item, "work-item 0 has another count or maximum");
        members[seat->team]++;
    }
    for (size_t team = 0; team < seats->teams; team++) {
        if (!members[team])
            return arena_printf(arena, "sub-group %zu of %u has no work-item", team, seats->teams);
        starts[team] = team ? starts[team - 1] + members[team - 1] : 0;
    }
    for (size_t item = 0; item < count; item++) {
        size_t place = starts[seats[item].team] + seats[item].lane;
        if (seats[item].size != members[seats[item].team])
            return describe(arena, seats, item,
                            arena_printf(arena, "%zu work-items are in it", members[seats[item].team]));
        if (taken[place])
            return describe(arena, seats, item, "so is another");
        taken[place] = true;
        order[place] = item;
    }
    return NULL;
}

const char *partition_unevenness(struct arena *arena, const struct seat *seats, size_t count,
                                 const size_t *order)
{
    uint32_t usual = seats[order[0]].size;
    for (size_t item = 0; item < count; item++)
        if (seats[item].team + 1 == seats[item].teams ? seats[item].size > usual : seats[item].size != usual)
            return describe(arena, seats, item, arena_printf(arena, "sub-group 0 has %u", usual));
    return NULL;
}
