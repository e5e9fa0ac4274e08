/* Device-side enqueue: captured values, the three flags, events, descendants, local arguments, profiling. */
#include "cases/ndrange/ndrange.h"
#include "reference/ndrange/steps.h"

extern const char ndrange_step_cl[], ndrange_enqueue_cl[];

enum { ITEMS = 128 };

static const char rule[] = "OpenCL C \"Enqueuing Kernels\"";

static const struct scenario {
    const char *id, *kernel, *needs;
    unsigned steps;
    bool timed;
} scenarios[] = {
    {.id = "ndrange/enqueue/capture", .kernel = "capture", .steps = 2},
    {.id = "ndrange/enqueue/wait-kernel", .kernel = "wait_kernel", .steps = 2},
    {.id = "ndrange/enqueue/wait-work-group", .kernel = "wait_work_group", .steps = 2},
    {.id = "ndrange/enqueue/events", .kernel = "events", .steps = 3},
    {.id = "ndrange/enqueue/generations", .kernel = "generations", .steps = 5},
    {.id = "ndrange/enqueue/local", .kernel = "local_arguments", .steps = 1},
    {.id = "ndrange/enqueue/null-event", .kernel = "null_event"},
    {.id = "ndrange/enqueue/sub-groups",
     .kernel = "sub_group_queries",
     .steps = 1,
     .needs = "__opencl_c_subgroups"},
    {.id = "ndrange/enqueue/profiling", .kernel = "profiling", .steps = 2, .timed = true},
};

static void expect_times(struct trial *trial, const struct buffer *buffer)
{
    const cl_ulong *times = expect_guarded(trial, "the times", buffer);
    expect_that(trial, times[0] <= times[1] && times[1] != scalar_load(U64, buffer->initial, 1),
                &(struct mismatch){.input = "capture_event_profiling_info",
                                   .got = arena_printf(trial->arena, "%s ns to the end, %s ns to completion",
                                                       scalar_text(trial->arena, U64, times[0]),
                                                       scalar_text(trial->arena, U64, times[1])),
                                   .accepted = "both written, and the end no later than completion",
                                   .rule = rule});
}

static void run_scenario(struct trial *trial, cl_kernel kernel, cl_command_queue queue)
{
    struct session *session = trial->session;
    const struct scenario *scenario = trial->data;
    struct random random = trial_random(trial);
    cl_uint values[ITEMS];
    random_fill(&random, values, sizeof values);
    struct buffer *data = buffer_create(session, values, sizeof values),
                  *faults = buffer_of_zeros(session, sizeof(cl_uint));
    struct buffer *times = buffer_create(session, NULL, 2 * sizeof(cl_ulong));
    KERNEL_SET(session, kernel, ARG(data->memory), ARG(faults->memory), ARG(times->memory), ARG(queue));
    kernel_launch(session, kernel,
                  range_covering(ITEMS, kernel_limits(session, kernel).max_line_size < 16 ? 1 : 16));
    for (size_t i = 0; i < ITEMS; i++)
        values[i] = after_steps(values[i], scenario->steps);
    const char *what = "refused commands and impossible answers";
    expect_values(trial, (struct comparison){.what = what,
                                             .rule = rule,
                                             .type = U32,
                                             .count = 1,
                                             .got = expect_guarded(trial, what, faults),
                                             .expected = faults->initial});
    expect_values(trial, (struct comparison){.what = "data",
                                             .rule = rule,
                                             .type = U32,
                                             .count = ITEMS,
                                             .got = expect_guarded(trial, "data", data),
                                             .expected = values});
    if (scenario->timed)
        expect_times(trial, times);
}

static void enqueue(struct trial *trial)
{
    const struct scenario *scenario = trial->data;
    trial_require(trial, "__opencl_c_device_enqueue");
    trial_require_type(trial, U64);
    if (scenario->needs)
        trial_require(trial, scenario->needs);
    cl_command_queue queue = device_queue_create(trial->session);
    const char *source =
        arena_printf(trial->arena, "#define WITH_%s\n#define MAX_GROUP_SIZE %zu\n%s%s", scenario->kernel,
                     trial->device->max_group_size, ndrange_step_cl, ndrange_enqueue_cl);
    cl_kernel kernel =
        kernel_create(trial->session, program_build(trial->session, source, ""), scenario->kernel);
    for (struct sweep round = sweep_over(trial, "round", NULL, trial->profile == QUICK ? 4 : 64);
         sweep_next(&round);)
        run_scenario(trial, kernel, queue);
}

void device_enqueue_cases(struct catalogue *catalogue)
{
    for (const struct scenario *row = scenarios; row < scenarios + LENGTH(scenarios); row++)
        catalogue_add(
            catalogue,
            (struct test_case){
                .id = row->id, .body = enqueue, .data = row, .batch = "ndrange-argument", .cost = 0.05});
}
