#include "reference/floating.h"
#include "reference/group/collective.h"
#include "reference/group/partition.h"

#include <criterion/criterion.h>
#include <math.h>

enum { OPEN = -1 };

Test(collective, known_answers)
{
    static const uint64_t values[] = {3, 1, 7, 0, 4, 1};
    static const struct {
        enum collective_kind kind;
        enum fold fold;
        unsigned cluster;
        int64_t results[6]; /* lane 1 is inactive; a team could have 8 lanes; every index is 2 */
    } rows[] = {
        {INCLUSIVE_SCAN, FOLD_ADD, 0, {3, OPEN, 10, 10, 14, 15}},
        {EXCLUSIVE_SCAN, FOLD_MIN, 0, {UINT32_MAX, OPEN, 3, 3, 0, 0}},
        {REDUCE, FOLD_MAX, 4, {7, OPEN, 7, 7, 4, 4}},
        {REDUCE, FOLD_ADD, 16, {OPEN, OPEN, OPEN, OPEN, OPEN, OPEN}},
        {INCLUSIVE_SCAN, FOLD_PARITY, 0, {1, OPEN, 0, 0, 1, 0}},
        {BROADCAST, 0, 0, {7, OPEN, 7, 7, 7, 7}},
        {SHUFFLE_XOR, 0, 0, {7, OPEN, 3, OPEN, OPEN, OPEN}},
        {SHUFFLE_UP, 0, 0, {OPEN, OPEN, 3, OPEN, 7, 0}},
        {ROTATE, 0, 0, {7, OPEN, 4, 1, OPEN, OPEN}},
        {ROTATE, 0, 4, {7, OPEN, 3, OPEN, OPEN, OPEN}},
        {ELECT, 0, 0, {1, OPEN, 0, 0, 0, 0}},
        {BALLOT, 0, 0, {0x35, OPEN, 0x35, 0x35, 0x35, 0x35}},
        {BIT_EXCLUSIVE_SCAN, 0, 0, {0, OPEN, 2, 0, 1, 1}},
        {FIND_MSB, 0, 0, {1, OPEN, 2, OPEN, 2, 0}},
        {GT_MASK, 0, 0, {0xfe, OPEN, 0xf8, 0xf0, 0xe0, 0xc0}},
    };
    for (size_t i = 0; i < LENGTH(rows); i++) {
        struct lane lanes[6];
        for (size_t me = 0; me < 6; me++)
            lanes[me] = (struct lane){.active = me != 1, .own = 2, .value = {values[me]}};
        collective_apply(&(struct collective){rows[i].kind, rows[i].fold, U32, 1, rows[i].cluster},
                         &(struct team){lanes, 6, 8, 2});
        for (size_t me = 0; me < 6; me++)
            cr_expect_eq(lanes[me].defined ? (int64_t)lanes[me].result[0] : OPEN, rows[i].results[me],
                         "row %zu, lane %zu", i, me);
    }
}

static double magnitude(enum scalar type, uint64_t bits)
{
    return fabs(type == F16 ? float_to_double(type, bits) : (double)scalar_integer(type, bits));
}

Test(collective, no_part_of_a_drawn_group_overflows_or_rounds)
{
    static const struct {
        enum scalar type;
        double largest_sum, largest_product;
    } rows[] = {{I8, 127, 127}, {I32, INT32_MAX, INT32_MAX}, {F16, 2048 / 4.0, 2048}};
    static uint32_t values[8192];
    struct random random = {1};
    for (size_t i = 0; i < LENGTH(rows); i++)
        for (size_t count = 1; count <= LENGTH(values); count *= 2) {
            double sum = 0, product = 1;
            collective_draw(&(struct collective){REDUCE, FOLD_ADD, rows[i].type, 1, 0}, &random, 0, values, 1,
                            count);
            for (size_t j = 0; j < count; j++)
                sum += magnitude(rows[i].type, scalar_load(rows[i].type, values, j));
            collective_draw(&(struct collective){REDUCE, FOLD_MUL, rows[i].type, 1, 0}, &random, 0, values, 1,
                            count);
            for (size_t j = 0; j < count; j++)
                product *= magnitude(rows[i].type, scalar_load(rows[i].type, values, j));
            cr_expect(sum > 0 && sum <= rows[i].largest_sum && product > 1 &&
                          product <= rows[i].largest_product,
                      "row %zu, %zu values", i, count);
        }
}

Test(partition, any_mapping_will_do_if_it_is_one)
{
    struct arena arena = {0};
    struct seat seats[] = {{0, 1, 2, 2, 2, 2}, {1, 0, 1, 2, 2, 2}, {0, 0, 2, 2, 2, 2}};
    size_t order[3];
    cr_assert_null(partition_flaw(&arena, seats, 3, order));
    cr_expect(order[0] == 2 && order[1] == 0 && order[2] == 1);
    cr_expect_null(partition_unevenness(&arena, seats, 3, order));
    for (size_t i = 0; i < 3; i++)
        seats[i].team ^= 1;
    cr_assert_null(partition_flaw(&arena, seats, 3, order));
    cr_expect_not_null(partition_unevenness(&arena, seats, 3, order), "the small one is not last");
    seats[0].lane = 0;
    cr_expect_not_null(partition_flaw(&arena, seats, 3, order), "two in one lane");
    seats[0].lane = 1;
    seats[1].size = 2;
    cr_expect_not_null(partition_flaw(&arena, seats, 3, order), "a lane that nobody has");
    arena_free(&arena);
}
