/* The sub-group work-item functions, against each other and against what the host is told. */
#include "cases/group/group.h"

static const char mapping_rule[] = "OpenCL API \"Mapping Work-items Onto an ND-range\"";

void require_sub_groups(struct trial *trial)
{
    bool extension = trial_uses(trial, "cl_khr_subgroups") && trial->device->language >= 200;
    if (!trial_uses(trial, "__opencl_c_subgroups") && !extension)
        trial_skip(trial, "__opencl_c_subgroups");
}

size_t largest_sub_group(struct trial *trial)
{
    struct collective_kernel kernel = {.type = U32};
    collective_build(trial->session, &kernel, "#define SUB_GROUPS\n");
    size_t size = limits_with_local(trial->session, kernel.kernel, sizeof(cl_uint)).max_line_size;
    struct collective_launch launch =
        collective_prepare(trial->arena, &kernel, (struct grid){1, {size, 1, 1}, {size, 1, 1}, {0}});
    collective_launch(trial->session, &kernel, &launch);
    return ((const struct seat *)expect_guarded(trial, "the ids", launch.seats))->max_size;
}

size_t *expect_partition(struct trial *trial, const struct seat *seats, size_t count)
{
    size_t *order = arena_alloc(trial->arena, count, sizeof *order);
    const char *flaw = partition_flaw(trial->arena, seats, count, order);
    if (!flaw)
        return order;
    expect_that(trial, false,
                &(struct mismatch){.input = "the sub-group ids and sizes",
                                   .got = flaw,
                                   .rule = mapping_rule,
                                   .accepted = "each work-item has one lane of one sub-group"});
    return NULL;
}

static size_t *ask(struct trial *trial, cl_kernel kernel, cl_kernel_sub_group_info name, const size_t *input,
                   size_t inputs, size_t outputs)
{
    size_t *answer = arena_alloc(trial->arena, outputs, sizeof *answer);
    CL_CHECK(trial->session, clGetKernelSubGroupInfo(kernel, trial->device->id, name, inputs * sizeof *input,
                                                     input, outputs * sizeof *answer, answer, NULL));
    return answer;
}

static void expect_answer(struct trial *trial, const char *what, const size_t *got, size_t low, size_t high)
{
    expect_values(trial, (struct comparison){.what = what,
                                             .rule = "OpenCL API \"Kernel Object Queries\"",
                                             .type = scalar_integer_type(sizeof *got, false),
                                             .count = 1,
                                             .got = got,
                                             .expected = &low,
                                             .highest = &high});
}

static void expect_host_agrees(struct trial *trial, cl_kernel kernel, const struct grid *grid,
                               const struct seat *seat)
{
    size_t dimensions = grid->dimensions, teams = seat->teams;
    expect_answer(trial, "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE",
                  ask(trial, kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, grid->local, dimensions, 1),
                  seat->max_size, seat->max_size);
    expect_answer(trial, "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE",
                  ask(trial, kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, grid->local, dimensions, 1),
                  teams, teams);
    expect_answer(trial, "CL_KERNEL_MAX_NUM_SUB_GROUPS",
                  ask(trial, kernel, CL_KERNEL_MAX_NUM_SUB_GROUPS, NULL, 0, 1), teams, SIZE_MAX);
    const size_t *local = ask(trial, kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, &teams, 1, dimensions);
    if (local[0])
        expect_answer(trial, "the count at CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT",
                      ask(trial, kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, local, dimensions, 1), teams,
                      teams);
}

struct query_run {
    struct collective_kernel kernel;
    struct grid grid;
    bool asks_host;
};

static void run_query(struct trial *trial, void *argument)
{
    const struct query_run *run = argument;
    struct collective_launch launch = collective_prepare(trial->arena, &run->kernel, run->grid);
    collective_launch(trial->session, &run->kernel, &launch);
    const struct seat *first = expect_guarded(trial, "the ids", launch.seats);
    if (run->asks_host) {
        expect_host_agrees(trial, run->kernel.kernel, &run->grid, first);
        return;
    }
    for (size_t group = 0, size[3]; group < grid_groups(&run->grid); group++) {
        const struct seat *seats = first + group * launch.room;
        grid_group_size(&run->grid, group, size);
        const size_t *order = expect_partition(trial, seats, volume(size));
        const char *flaw = order ? partition_unevenness(trial->arena, seats, volume(size), order) : NULL;
        expect_that(trial, !flaw,
                    &(struct mismatch){.input = "get_sub_group_size",
                                       .got = flaw,
                                       .rule = mapping_rule,
                                       .accepted = "one size, but for a smaller last sub-group"});
        /* The first group is whole. */
        struct comparison same = {.what = "get_max_sub_group_size, against the first group",
                                  .rule = "OpenCL C \"Work-Item Functions\"",
                                  .type = U32,
                                  .count = 1,
                                  .got = &seats->max_size,
                                  .expected = &first->max_size};
        expect_values(trial, same);
        same.what = "get_enqueued_num_sub_groups";
        same.got = &seats->enqueued_teams;
        same.expected = &first->teams;
        expect_values(trial, same);
    }
}

static void query(struct trial *trial)
{
    unsigned dimensions = *(const unsigned *)trial->data;
    struct query_run run = {.kernel = {.type = U32}, .asks_host = dimensions == ANY_DIMENSIONS};
    require_sub_groups(trial);
    if (run.asks_host && trial->device->version < 210)
        trial_skip(trial, "OpenCL 2.1");
    collective_build(trial->session, &run.kernel, "#define SUB_GROUPS\n");
    struct kernel_limits limits = limits_with_local(trial->session, run.kernel.kernel, sizeof(cl_uint));
    for (struct shapes shapes = shapes_of(trial, limits, dimensions, 4); shapes_next(&shapes);) {
        run.grid = shape_repeated(shapes.grid, 2);
        if (trial_at(trial, "groups", "whole"))
            trial_attempt(trial, run_query, &run);
        run.grid = grid_cut_short(run.grid, 7);
        if (!run.asks_host && allows_non_uniform_groups(trial->session) && trial_at(trial, "groups", "short"))
            trial_attempt(trial, run_query, &run);
    }
}

void sub_group_query_cases(struct catalogue *catalogue)
{
    static const unsigned dimensions[] = {ANY_DIMENSIONS, 1, 2, 3};
    static const char *const variants[] = {"host", "1d", "2d", "3d"};
    for (size_t i = 0; i < LENGTH(variants); i++)
        catalogue_add(
            catalogue,
            (struct test_case){.id = arena_printf(&catalogue->arena, "group/sub-group-query/%s", variants[i]),
                               .body = query,
                               .data = &dimensions[i],
                               .batch = "group"});
}
