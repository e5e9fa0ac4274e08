#include "reference/memory/pipe.h"
#include "reference/memory/spaces.h"

#include <criterion/criterion.h>

Test(memory, a_pipe_takes_what_fits_and_a_reservation_all_or_nothing)
{
    struct pipe pipe = {.capacity = 5};
    cr_expect_eq(pipe_write(&pipe, 3, true), 3);
    cr_expect_eq(pipe_write(&pipe, 3, true), 0);
    cr_expect_eq(pipe_write(&pipe, 3, false), 2);
    cr_expect_eq(pipe_read(&pipe, 6, true), 0);
    cr_expect_eq(pipe_read(&pipe, 6, false), 5);
}

Test(memory, runs_may_come_in_any_order_but_only_once_and_whole)
{
    static const uint32_t rows[][2][6] = {{{4, 5, 0, 1, 2, 3}, {4, 5, 0, 1, 2, 3}},
                                          {{4, 5, 4, 5, 0, 1}, {4, 5, 2, 3, 0, 1}},
                                          {{1, 0, 2, 5, 99, 3}, {0, 1, 2, 3, 4, 5}}};
    struct arena arena = {0};
    for (size_t i = 0; i < LENGTH(rows); i++) {
        uint32_t nearest[6];
        pipe_nearest_outcome(&arena, rows[i][0], 6, 2, nearest);
        cr_expect_arr_eq(nearest, rows[i][1], sizeof nearest, "row %zu", i);
    }
    arena_free(&arena);
}

Test(memory, each_constant_table_is_read_one_place_further)
{
    cr_expect_eq(constant_gathered((uint32_t[]){1, 2, 3, 10, 20, 30}, 2, 3, 2), 3 * 31 + 10);
}
