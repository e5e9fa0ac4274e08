#include "harness/shard.h"

#include "reference/random.h"

#include <criterion/criterion.h>

Test(shard, every_unit_has_one_and_no_shard_is_much_dearer_than_another)
{
    enum { CASES = 300, PIECES = 16, MOST = 1000 };
    static struct test_case cases[CASES];
    static struct unit units[CASES * PIECES];
    struct random random = {1};
    double total = 0, dearest = 8;
    for (size_t i = 0; i < LENGTH(units); i++) {
        cases[i / PIECES].batch = i / PIECES % 7 ? "shared" : NULL;
        units[i] = (struct unit){.test = &cases[i / PIECES], .cost = dearest * random_unit(&random)};
        total += units[i].cost;
    }
    for (unsigned shards = 1; shards <= MOST; shards *= 10) {
        double loads[MOST + 1] = {0}, mean = total / shards,
                            slack = mean / 16 > dearest ? mean / 16 : dearest;
        shard_assign(units, LENGTH(units), shards);
        for (size_t i = 0; i < LENGTH(units); i++) {
            cr_assert(units[i].shard >= 1 && units[i].shard <= shards);
            loads[units[i].shard] += units[i].cost;
        }
        for (unsigned shard = 1; shard <= shards; shard++)
            cr_assert(loads[shard] > mean - slack && loads[shard] < mean + slack, "shard %u/%u", shard,
                      shards);
    }
}
