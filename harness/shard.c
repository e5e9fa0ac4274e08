#include "harness/shard.h"

#include <stdlib.h>
#include <string.h>

/* With this many parcels a shard, the last one dealt upsets the balance little, and every shard gets some of
 * each large family, so that a family's wrong estimate costs all shards alike. */
enum { PARCELS_PER_SHARD = 16 };

/* Neighbours that stay together, because they compile the same programs. */
struct parcel {
    struct unit *units;
    size_t count;
    double cost;
};

static bool shares_work(const struct unit *a, const struct unit *b)
{
    return a->test == b->test ||
           (a->test->batch && b->test->batch && strcmp(a->test->batch, b->test->batch) == 0);
}

static int dearest_first(const void *left, const void *right)
{
    const struct parcel *a = left, *b = right;
    return a->cost != b->cost ? (a->cost < b->cost) - (a->cost > b->cost)
                              : (a->units > b->units) - (a->units < b->units);
}

static size_t make_parcels(struct unit *units, size_t count, unsigned shards, struct parcel *parcels)
{
    double total = 0;
    size_t made = 0;
    for (size_t i = 0; i < count; i++)
        total += units[i].cost;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !shares_work(&units[i - 1], &units[i]) ||
            parcels[made - 1].cost + units[i].cost > total / shards / PARCELS_PER_SHARD)
            parcels[made++].units = &units[i];
        parcels[made - 1].count++;
        parcels[made - 1].cost += units[i].cost;
    }
    return made;
}

void shard_assign(struct unit *units, size_t count, unsigned shards)
{
    struct arena arena = {0};
    struct parcel *parcels = arena_alloc(&arena, count, sizeof *parcels);
    double *loads = arena_alloc(&arena, shards, sizeof *loads);
    size_t parcel_count = make_parcels(units, count, shards, parcels);
    qsort(parcels, parcel_count, sizeof *parcels, dearest_first);
    for (const struct parcel *parcel = parcels; parcel < parcels + parcel_count; parcel++) {
        unsigned lightest = 0;
        for (unsigned shard = 1; shard < shards; shard++)
            lightest = loads[shard] < loads[lightest] ? shard : lightest;
        loads[lightest] += parcel->cost;
        for (size_t i = 0; i < parcel->count; i++)
            parcel->units[i].shard = lightest + 1;
    }
    arena_free(&arena);
}
