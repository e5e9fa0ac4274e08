/* Screen and last word together, on whole lists of answers. */
#include "reference/builtin/decide.h"
#include "reference/builtin/inputs.h"
#include "tests/unit/exercise.h"

#include <criterion/criterion.h>
#include <fenv.h>

enum { COUNT = 4 * BLOCK, WRONG_PERIOD = 7 };

/* Two widths: one always at the edge of what is allowed, and one with every seventh answer a step beyond. */
struct exam {
    struct arena arena;
    struct operation operation;
    struct columns inputs;
    struct answer answers[2];
    uint64_t wrong, defined;
};

static void set_exam(struct exam *exam, const char *id)
{
    *exam = (struct exam){.operation = operation_named(id, NULL)};
    struct columns all = inputs_directed(&exam->arena, &exam->operation, (struct random){1}, 1);
    enum scalar type = exam->operation.results[0].type;
    void *right = arena_alloc(&exam->arena, COUNT, 8), *spoilt = arena_alloc(&exam->arena, COUNT, 8);
    exam->inputs = columns_make(&exam->arena, &exam->operation, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t in[MOST_ARGUMENTS];
        struct accepted accepted;
        columns_load(&exam->operation, &all, i * all.count / COUNT, in);
        columns_store(&exam->operation, &exam->inputs, i, in);
        decide(&exam->operation, in, &accepted);
        uint64_t edge = accepted.count                ? accepted.ranges[0].high
                        : scalar_types[type].is_float ? float_nan(type)
                                                      : 0;
        uint64_t other = i % WRONG_PERIOD ? edge : scalar_at_rank(type, scalar_rank(type, edge) + 1);
        scalar_store(type, right, i, edge);
        scalar_store(type, spoilt, i, other);
        exam->wrong += !accepted_holds(&accepted, other);
        exam->defined += !accepted.undefined;
    }
    exam->answers[0].results[0] = right;
    exam->answers[1].results[0] = spoilt;
}

static void spoil_the_host(int mode)
{
    fesetround(mode);
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040); /* flush results and operands */
#elif defined __aarch64__
    __asm__ volatile("mrs x0, fpcr; orr x0, x0, 1 << 24; msr fpcr, x0" ::: "x0");
#endif
}

Test(judge, counts_the_same_in_any_floating_point_state_and_vector_width)
{
    static const char *const ids[] = {"math/exp/f32",    "math/log1p/f64", "math/multiply/f64",
                                      "math/fma/f32",    "math/sin/f16",   "convert/f64/f32",
                                      "convert/f32/i16", "common/mix/f32", "integer/add_sat/i32"};
    static const int modes[] = {FE_UPWARD, FE_TOWARDZERO, FE_DOWNWARD};
    for (size_t i = 0; i < LENGTH(ids); i++) {
        struct exam exam;
        set_exam(&exam, ids[i]);
        cr_assert_gt(exam.wrong, COUNT / WRONG_PERIOD / 8, "%s", ids[i]);
        for (size_t j = 0; j < LENGTH(modes); j++) {
            struct tally tallies[2] = {0};
            struct judge *judge = judge_make(&exam.arena, &exam.operation, screen_for(2U << j));
            spoil_the_host(modes[j]);
            judge_answers(judge, &exam.inputs, 0, exam.answers, tallies, 2);
            cr_expect_eq(tallies[0].mismatches, 0, "%s", ids[i]);
            cr_expect_eq(tallies[1].mismatches, exam.wrong, "%s", ids[i]);
            cr_expect_eq(tallies[1].values, exam.defined, "%s", ids[i]);
            cr_expect_eq(tallies[1].first.index % WRONG_PERIOD, 0, "%s", ids[i]);
        }
        arena_free(&exam.arena);
    }
}

Test(judge, equal_widths_get_equal_verdicts_in_any_order)
{
    struct exam exam;
    set_exam(&exam, "convert/f32/i16");
    const struct answer right = exam.answers[0], spoilt = exam.answers[1],
                        answers[] = {spoilt, right, spoilt, right, right, spoilt};
    struct tally tallies[LENGTH(answers)] = {0};
    judge_answers(judge_make(&exam.arena, &exam.operation, screen_for(8)), &exam.inputs, 0, answers, tallies,
                  LENGTH(answers));
    for (size_t i = 0; i < LENGTH(answers); i++) {
        cr_expect_eq(tallies[i].mismatches, answers[i].results[0] == spoilt.results[0] ? exam.wrong : 0);
        cr_expect_eq(tallies[i].values, exam.defined);
    }
    arena_free(&exam.arena);
}

Test(judge, stops_confirming_when_its_patience_ends)
{
    struct exam exam;
    struct tally tally = {0};
    set_exam(&exam, "math/multiply/f32");
    struct judge *judge = judge_make(&exam.arena, &exam.operation, screen_for(8));
    judge->patience = 5;
    judge_answers(judge, &exam.inputs, 0, exam.answers + 1, &tally, 1);
    cr_expect_eq(tally.mismatches, 5);
    cr_expect_eq(tally.mismatches + tally.unconfirmed, exam.wrong);
    cr_expect_eq(tally.values + tally.unconfirmed, COUNT);
    arena_free(&exam.arena);
}

/* A screen that is wrong in the same way as the driver. */
Test(judge, the_audit_overrules_the_screen)
{
    struct exam exam;
    set_exam(&exam, "math/floor/f32");
    struct function ceiling = *operation_named("math/ceil/f32", NULL).function;
    ceiling.screen = "floor";
    exam.operation.function = &ceiling;
    for (unsigned period = 0; period <= 11; period += 11) {
        struct tally tally = {0};
        struct judge *judge = judge_make(&exam.arena, &exam.operation, screen_for(8));
        judge->audit_period = period;
        judge_answers(judge, &exam.inputs, 0, exam.answers, &tally, 1);
        cr_expect_eq(tally.mismatches > 0, period > 0);
    }
    arena_free(&exam.arena);
}

Test(judge, records_the_worst_error_on_a_pass)
{
    struct exam exam;
    struct tally tally = {0};
    set_exam(&exam, "math/exp/f32");
    struct judge *judge = judge_make(&exam.arena, &exam.operation, screen_for(8));
    judge_answers(judge, &exam.inputs, 0, exam.answers, &tally, 1);
    accuracy_confirm(&judge->accuracy, &exam.operation);
    cr_expect_float_eq(accuracy_worst(&judge->accuracy)->error, 2.995, 0.005001);
    arena_free(&exam.arena);
}

Test(judge, counts_the_wrong_second_results_beside_right_first_ones)
{
    struct arena arena = {0};
    struct operation operation = operation_named("math/lgamma_r/f32", NULL);
    struct columns inputs = inputs_directed(&arena, &operation, (struct random){1}, 1);
    float *values = arena_alloc(&arena, inputs.count, sizeof *values);
    int32_t *signs = arena_alloc(&arena, inputs.count, sizeof *signs);
    uint64_t wrong = 0;
    inputs.count = COUNT;
    for (size_t i = 0; i < inputs.count; i++) {
        uint64_t in[MOST_ARGUMENTS];
        struct accepted accepted[2];
        columns_load(&operation, &inputs, i, in);
        decide(&operation, in, accepted);
        scalar_store(F32, values, i, accepted->count ? accepted->ranges[0].high : float_nan(F32));
        signs[i] = 1;
        wrong += !accepted[1].undefined && !accepted_holds(&accepted[1], 1);
    }
    struct tally tally = {0};
    judge_answers(judge_make(&arena, &operation, screen_for(8)), &inputs, 0,
                  &(struct answer){{values, signs}}, &tally, 1);
    cr_expect_gt(wrong, 0);
    cr_expect_eq(tally.mismatches, wrong);
    arena_free(&arena);
}
