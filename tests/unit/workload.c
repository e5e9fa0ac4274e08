#include "reference/workload/bitmatrix.h"
#include "reference/workload/compact.h"
#include "reference/workload/haar.h"
#include "reference/workload/scan.h"

#include <criterion/criterion.h>
#include <math.h>

static struct arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(workload, .fini = free_arena);

Test(workload, scan_known_answers)
{
    int32_t sums[6];
    scan_reference((struct scan_operation){.type = I32}, (int32_t[]){3, 1, -7, 0, 4}, 5, sums);
    cr_expect_arr_eq(sums, ((int32_t[]){0, 3, 4, -3, -3, 1}), sizeof sums);
    double halves[3];
    scan_reference((struct scan_operation){.type = F64}, (double[]){0.5, 2}, 2, halves);
    cr_expect_arr_eq(halves, ((double[]){0, 0.5, 2.5}), sizeof halves);
    uint32_t maps[3]; /* 3x + 1, then 5x + 2, is 15x + 7 */
    scan_reference((struct scan_operation){U32, true}, (uint32_t[]){0x30001, 0x50002}, 2, maps);
    cr_expect_arr_eq(maps, ((uint32_t[]){0x10000, 0x30001, 0xf0007}), sizeof maps);
    cr_expect_eq(scan_tile_count(scan_images[0], 16), 25 * 18);
    cr_expect_eq(scan_block_count(513, 512), 2);
    cr_expect_eq(scan_depth(512, 512), 19);
    cr_expect_eq(scan_depth(513, 512), 38);
}

static uint64_t sum_by_halves(struct scan_operation operation, const void *input, size_t start, size_t count)
{
    if (count == 1)
        return scalar_load(operation.type, input, start);
    return scan_combine(operation, sum_by_halves(operation, input, start, count / 2),
                        sum_by_halves(operation, input, start + count / 2, count - count / 2));
}

Test(workload, exact_scan_inputs_have_one_total_however_they_are_grouped)
{
    const struct scan_operation operations[] = {
        {I32, false}, {U64, false}, {F32, false}, {F64, false}, {U32, true}};
    struct random random = {1};
    uint64_t input[500], prefixes[501];
    for (size_t i = 0; i < 100; i++) {
        struct scan_operation operation = operations[i % LENGTH(operations)];
        size_t length = 1 + random_below(&random, LENGTH(input));
        scan_draw_exact(operation, &random, input, length);
        scan_reference(operation, input, length, prefixes);
        cr_assert_eq(sum_by_halves(operation, input, 0, length),
                     scalar_load(operation.type, prefixes, length));
    }
}

Test(workload, composition_shows_order)
{
    const struct scan_operation compose = {U32, true};
    struct random random = {2};
    uint32_t maps[200];
    scan_draw_exact(compose, &random, maps, LENGTH(maps));
    for (size_t i = 0; i < LENGTH(maps); i += 2)
        cr_assert_neq(scan_combine(compose, maps[i], maps[i + 1]),
                      scan_combine(compose, maps[i + 1], maps[i]));
}

Test(workload, scan_bounds_hold_a_rounded_sum_and_not_one_that_lost_an_input)
{
    enum { COUNT = 4096, DEPTH = 12 };
    static float input[COUNT], lowest[COUNT + 1], highest[COUNT + 1];
    cr_assert(scan_bounds_bite(F32, RTE, DEPTH, COUNT));
    cr_assert_not(scan_bounds_bite(F32, RTE, DEPTH, 1 << 20));
    struct random random = {3};
    for (int i = 0; i < 20; i++) {
        scan_draw_inexact(F32, &random, input, COUNT);
        scan_bounds(F32, RTE, DEPTH, input, COUNT, lowest, highest);
        float total =
            (float)float_to_double(F32, sum_by_halves((struct scan_operation){.type = F32}, input, 0, COUNT));
        float without = total - input[random_below(&random, COUNT)];
        cr_assert(lowest[COUNT] <= total && total <= highest[COUNT]);
        cr_assert(without < lowest[COUNT] || without > highest[COUNT]);
    }
}

Test(workload, compaction_known_answer)
{
    uint32_t indices[3];
    cr_assert_eq(compact_reference((uint8_t[]){0, 1, 0, 0, 128, 2}, 6, indices), 3);
    cr_expect_arr_eq(indices, ((uint32_t[]){1, 4, 5}), sizeof indices);
}

Test(workload, masks_are_what_their_names_say_and_compact_in_order)
{
    enum { COUNT = 100000 };
    const uint32_t counts[MASK_KIND_COUNT][2] = {[MASK_SPARSE] = {4500, 5500},
                                                 [MASK_FULL] = {COUNT, COUNT},
                                                 [MASK_FIRST] = {1, 1},
                                                 [MASK_LAST] = {1, 1},
                                                 [MASK_SINGLE] = {1, 1},
                                                 [MASK_ALTERNATING] = {50000, 50000},
                                                 [MASK_CLUSTERED] = {20000, 80000},
                                                 [MASK_BYTES] = {49000, 51000}};
    static uint8_t mask[COUNT];
    static uint32_t indices[COUNT];
    struct random random = {4};
    for (enum mask_kind kind = 0; kind < MASK_KIND_COUNT; kind++) {
        compact_draw_mask(kind, &random, mask, COUNT);
        cr_assert_eq(memchr(mask, 128, COUNT) != NULL, kind == MASK_BYTES);
        uint32_t count = compact_reference(mask, COUNT, indices), faults = 0;
        cr_assert(counts[kind][0] <= count && count <= counts[kind][1], "%s", mask_kind_names[kind]);
        for (size_t i = 0; i < count; i++) {
            faults += !mask[indices[i]] || (i && indices[i - 1] >= indices[i]);
            mask[indices[i]] = 0;
        }
        cr_assert_eq(faults + compact_reference(mask, COUNT, indices), 0);
    }
}

Test(workload, haar_known_answer)
{
    const double expected[] = {4, 2, sqrt(0.5), -sqrt(0.5)};
    double lowest[4], highest[4];
    haar_forward_bounds((struct haar_arithmetic){.type = F64}, (double[]){7, 5, 1, 3}, 4, lowest, highest);
    for (size_t i = 0; i < 4; i++)
        cr_expect(lowest[i] <= expected[i] && expected[i] <= highest[i] && highest[i] - lowest[i] < 1e-13);
}

/* A device whose every root and quotient is off by `ulps` times the value's least relative unit. */
static void forward_with_error(float *values, size_t length, float *coefficients, double ulps)
{
    double off = 1 + ulps * 0x1p-24;
    float root = (float)(sqrt((double)length) / off);
    for (size_t i = 0; i < length; i++)
        values[i] = (float)(values[i] * off / root);
    for (size_t pairs = length / 2; pairs; pairs /= 2)
        for (size_t i = 0; i < pairs; i++) {
            float a = values[2 * i], b = values[2 * i + 1];
            values[i] = (float)((a + b) * off / (float)M_SQRT2);
            coefficients[pairs + i] = (float)((a - b) * off / (float)M_SQRT2);
        }
    coefficients[0] = values[0];
}

static size_t count_outside(const float *values, const float *lowest, const float *highest, size_t length)
{
    size_t outside = 0;
    for (size_t i = 0; i < length; i++)
        outside += !(lowest[i] <= values[i] && values[i] <= highest[i]);
    return outside;
}

Test(workload, haar_bounds_admit_the_specified_error_and_no_gross_one)
{
    enum { COUNT = 1 << 11 };
    static float signal[COUNT], coefficients[COUNT], lowest[COUNT], highest[COUNT];
    const double errors[] = {-2, 0, 2, 32};
    struct random random = {5};
    for (enum signal_kind kind = 0; kind < SIGNAL_KIND_COUNT; kind++)
        for (size_t i = 0; i < LENGTH(errors); i++) {
            haar_draw_signal(F32, kind, &random, signal, COUNT);
            haar_forward_bounds((struct haar_arithmetic){.type = F32}, signal, COUNT, lowest, highest);
            forward_with_error(signal, COUNT, coefficients, errors[i]);
            cr_assert_eq(count_outside(coefficients, lowest, highest, COUNT) > 0, errors[i] > 2, "%s, %g",
                         signal_kind_names[kind], errors[i]);
        }
}

Test(workload, haar_bounds_reject_lost_fine_details_that_a_fixed_tolerance_accepts)
{
    enum { COUNT = 1 << 16 };
    static float signal[COUNT], lowest[COUNT], highest[COUNT], zeros[COUNT];
    haar_draw_signal(F32, SIGNAL_NOISE, &(struct random){6}, signal, COUNT);
    haar_forward_bounds((struct haar_arithmetic){.type = F32}, signal, COUNT, lowest, highest);
    float largest = 0;
    for (size_t i = COUNT / 2; i < COUNT; i++)
        largest = fmaxf(largest, fabsf(highest[i]));
    cr_expect_lt(largest, 0.01f);
    cr_expect_gt(count_outside(zeros, lowest, highest, COUNT), COUNT * 0.999);
}

Test(workload, the_inverse_undoes_the_haar_transform)
{
    const struct haar_arithmetic arithmetic = {.type = F64};
    static double signal[512], coefficients[512], lowest[512], highest[512];
    struct random random = {7};
    for (size_t length = 1; length <= LENGTH(signal); length *= 2) {
        haar_draw_signal(F64, SIGNAL_NOISE, &random, signal, length);
        haar_forward_bounds(arithmetic, signal, length, lowest, coefficients);
        haar_inverse_bounds(arithmetic, coefficients, length, lowest, highest);
        for (size_t i = 0; i < length; i++)
            cr_assert(fabs(lowest[i] - signal[i]) < 1e-12 && fabs(highest[i] - signal[i]) < 1e-12);
    }
}

Test(workload, coefficients_are_stored_in_each_rounding_mode)
{
    const float coefficients[] = {0.625f, -0.375f, 0x1p30f};
    const int32_t integers[ROUNDING_COUNT][3] = {
        {2, -2, INT32_MAX}, {2, -1, INT32_MAX}, {3, -1, INT32_MAX}, {2, -2, INT32_MAX}};
    const uint16_t overflowed[ROUNDING_COUNT] = {0x7c00, 0x7bff, 0x7c00, 0x7bff};
    for (enum rounding rounding = RTE; rounding < ROUNDING_COUNT; rounding++) {
        int32_t stored[3];
        uint16_t halves[3];
        haar_store_reference(F32, coefficients, 3, 2, I32, rounding, stored);
        haar_store_reference(F32, coefficients, 3, 2, F16, rounding, halves);
        cr_expect_arr_eq(stored, integers[rounding], sizeof stored);
        cr_expect_arr_eq(halves, ((uint16_t[]){0x4100, 0xbe00, overflowed[rounding]}), sizeof halves);
    }
}

Test(workload, bit_matrix_known_answers)
{
    struct bits a = {{2, 2}, (uint8_t[]){0, 1, 0, 1}}, b = {{2, 2}, (uint8_t[]){1, 1, 0, 0}};
    cr_expect_arr_eq(bits_combine(&arena, LOGIC_AND, a, b).cells, ((uint8_t[]){0, 1, 0, 0}), 4);
    cr_expect_arr_eq(bits_combine(&arena, LOGIC_OR, a, b).cells, ((uint8_t[]){1, 1, 0, 1}), 4);
    cr_expect_arr_eq(bits_stack(&arena, a, b).cells, ((uint8_t[]){0, 1, 0, 1, 1, 1, 0, 0}), 8);
    cr_expect_arr_eq(bits_concatenate(&arena, a, b).cells, ((uint8_t[]){0, 1, 1, 1, 0, 1, 0, 0}), 8);
    cr_expect_eq(bits_first_on_diagonal(a), 1);
    cr_expect_eq(bits_first_on_diagonal(bits_combine(&arena, LOGIC_AND, a, b)), -1);
    uint32_t words[32];
    cr_assert_eq(shape_bytes(a.shape), sizeof words);
    bits_pack(a, memset(words, 0xff, sizeof words));
    for (size_t i = 0; i < LENGTH(words); i++)
        cr_expect_eq(words[i], i == 0 || i == 4 ? 0xfffffffe : 0xffffffff);
}

Test(workload, a_block_matrix_is_the_same_by_rows_and_by_columns)
{
    struct random random = {8};
    for (int i = 0; i < 50; i++) {
        size_t sizes[4];
        struct bits blocks[4];
        for (size_t j = 0; j < 4; j++)
            sizes[j] = 1 + random_below(&random, 70);
        for (size_t j = 0; j < 4; j++)
            blocks[j] = bits_draw(&arena, &random, (struct shape){sizes[j / 2], sizes[2 + j % 2]}, 0.5);
        struct bits by_rows = bits_stack(&arena, bits_concatenate(&arena, blocks[0], blocks[1]),
                                         bits_concatenate(&arena, blocks[2], blocks[3]));
        struct bits by_columns = bits_concatenate(&arena, bits_stack(&arena, blocks[0], blocks[2]),
                                                  bits_stack(&arena, blocks[1], blocks[3]));
        cr_assert_arr_eq(by_rows.cells, by_columns.cells, (sizes[0] + sizes[1]) * (sizes[2] + sizes[3]));
    }
}
