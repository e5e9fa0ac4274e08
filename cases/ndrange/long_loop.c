/* Loops with more trips than a narrow counter, or a driver's guard against endless loops, would allow. */
#include "cases/ndrange/ndrange.h"
#include "reference/ndrange/steps.h"

extern const char ndrange_step_cl[], ndrange_loop_cl[];

enum { ITEMS = 2 };

static const struct form {
    const char *id, *kernel;
    bool divergent;
} forms[] = {
    {"ndrange/long-loop/flat", "flat", false},
    {"ndrange/long-loop/divergent", "flat", true},
    {"ndrange/long-loop/nested", "nested", false},
    {"ndrange/long-loop/barrier", "with_barrier", false},
};

static void run_loop(struct trial *trial, cl_kernel kernel, cl_uint count)
{
    struct session *session = trial->session;
    const struct form *form = trial->data;
    struct random random = trial_random(trial);
    cl_uint start[ITEMS], trips[ITEMS], expected[ITEMS];
    for (size_t i = 0; i < ITEMS; i++) {
        start[i] = random_bits(&random);
        trips[i] = form->divergent && i == 0 ? 3 : count;
        expected[i] = after_steps(start[i], trips[i]);
    }
    struct buffer *state = buffer_create(session, start, sizeof start),
                  *counts = buffer_create(session, trips, sizeof trips);
    KERNEL_SET(session, kernel, ARG(state->memory), ARG(counts->memory));
    kernel_launch(session, kernel,
                  range_covering(ITEMS, kernel_limits(session, kernel).max_line_size < ITEMS ? 1 : ITEMS));
    const char *what = "the state after the loop in work-item";
    expect_values(trial,
                  (struct comparison){.what = what,
                                      .type = U32,
                                      .count = ITEMS,
                                      .rule = "a loop runs until its condition fails: C99 6.8.5, by OpenCL C "
                                              "\"The OpenCL C Programming Language\"",
                                      .got = expect_guarded(trial, what, state),
                                      .expected = expected});
    expect_unchanged(trial, "the trip counts", counts);
}

static void long_loop(struct trial *trial)
{
    static const cl_uint counts[] = {0, 257, 32769, 100003, 65535, 65536, 1048579};
    const struct form *form = trial->data;
    const char *source = arena_printf(trial->arena, "%s%s", ndrange_step_cl, ndrange_loop_cl);
    cl_kernel kernel = kernel_create(trial->session, program_build(trial->session, source, ""), form->kernel);
    for (size_t i = 0; i < (trial->profile == QUICK ? 4 : LENGTH(counts)); i++)
        if (trial_at(trial, "trips", "%u", counts[i]))
            run_loop(trial, kernel, counts[i]);
}

void long_loop_cases(struct catalogue *catalogue)
{
    for (const struct form *form = forms; form < forms + LENGTH(forms); form++)
        catalogue_add(catalogue, (struct test_case){
                                     .id = form->id, .body = long_loop, .data = form, .batch = "ndrange"});
}
