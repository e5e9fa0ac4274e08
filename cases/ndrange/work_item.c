/* The work-item functions in ranges of every form, and that each work-item runs exactly once. */
#include "cases/ndrange/ndrange.h"

extern const char ndrange_work_item_cl[];

static const char functions_rule[] = "OpenCL C \"Work-Item Functions\"";
static const char mapping_rule[] = "OpenCL API \"Mapping Work-items Onto an ND-range\"";

struct probe {
    cl_kernel kernel;
    struct grid grid;
    cl_uint first;    /* of the three dimensions that are asked about */
    bool automatic;   /* the driver chooses the local size */
    bool from_device; /* a kernel enqueues the range */
    bool as_task;
};

static enum scalar word_type(const struct device *device)
{
    return device->address_bits == 64 && !device_lacks_type(device, U64) ? U64 : U32;
}

static cl_kernel probe_kernel(struct trial *trial, const char *name, const char *first, const char *more)
{
    const char *source =
        arena_printf(trial->arena, "#define WORD %s\n#define FIRST %s\n%s\n%s",
                     scalar_types[word_type(trial->device)].name, first, more, ndrange_work_item_cl);
    return kernel_create(trial->session, program_build(trial->session, source, ""), name);
}

static struct probe usual_probe(struct trial *trial)
{
    return (struct probe){.kernel = probe_kernel(trial, "work_item", "0", "")};
}

static struct shapes probe_shapes(struct trial *trial, const struct probe *probe, unsigned dimensions,
                                  size_t count)
{
    return shapes_of(trial, kernel_limits(trial->session, probe->kernel), dimensions, count);
}

static void expect_one_visit_each(struct trial *trial, const struct buffer *visits, size_t items)
{
    cl_uint *once = arena_alloc(trial->arena, items + 1, sizeof *once);
    for (size_t i = 0; i < items; i++)
        once[i] = 1;
    const char *what = "runs of work-item";
    expect_values(trial, (struct comparison){.what = what,
                                             .rule = mapping_rule,
                                             .type = U32,
                                             .count = items + 1,
                                             .got = expect_guarded(trial, what, visits),
                                             .expected = once});
}

/* Takes the local size from the record of the first work-item, if the driver may have chosen it. */
static bool adopt_local_size(struct trial *trial, struct probe *probe, const void *record)
{
    const struct device *device = trial->device;
    struct grid *grid = &probe->grid;
    size_t *size = grid->local, row = device->language >= 200 ? ENQUEUED_LOCAL_SIZE : LOCAL_SIZE;
    bool legal = true;
    for (unsigned axis = 0; axis < 3; axis++) {
        size[axis] = scalar_load(word_type(device), record, (3 * row + axis) * volume(grid->global));
        legal &=
            size[axis] >= 1 && size[axis] <= (axis < grid->dimensions ? device->max_item_sizes[axis] : 1);
    }
    legal = legal && volume(size) <= device->max_group_size &&
            (grid_is_uniform(grid) || allows_non_uniform_groups(trial->session));
    return expect_that(
        trial, legal,
        &(struct mismatch){.input = "the local size that the driver chose",
                           .got = arena_printf(trial->arena, "%zux%zux%zu", size[0], size[1], size[2]),
                           .accepted = "one that the caller could have given",
                           .rule = "OpenCL API \"Executing Kernels\""});
}

static void expect_record(struct trial *trial, const struct probe *probe, const char *record)
{
    enum scalar word = word_type(trial->device);
    size_t items = volume(probe->grid.global), row_size = items * scalar_types[word].size;
    void *expected = arena_alloc(trial->arena, row_size, 1);
    for (enum item_function function = 0; function < ITEM_FUNCTION_COUNT; function++) {
        const struct item_function_row *row = &item_functions[function];
        for (cl_uint column = 0;
             row->language <= trial->device->language && column < (function < WORK_DIM ? 3 : 1); column++) {
            cl_uint dimension = probe->first + column;
            for (size_t item = 0; item < items; item++)
                scalar_store(word, expected, item, grid_answer(&probe->grid, item, function, dimension));
            const char *what =
                arena_printf(trial->arena, function < WORK_DIM ? "%s(%u) in work-item" : "%s() in work-item",
                             row->name, dimension);
            expect_values(trial, (struct comparison){.what = what,
                                                     .rule = functions_rule,
                                                     .type = word,
                                                     .count = items,
                                                     .got = record + (3 * function + column) * row_size,
                                                     .expected = expected});
        }
    }
}

static void run_probe(struct trial *trial, void *argument)
{
    struct session *session = trial->session;
    struct probe probe = *(struct probe *)argument;
    struct range range = range_of(&probe.grid);
    size_t items = volume(range.global);
    range.local[0] *= !probe.automatic;
    cl_uint box[10] = {[9] = range.dimensions};
    for (unsigned axis = 0; axis < 3; axis++) {
        box[axis] = range.global[axis];
        box[3 + axis] = range.offset[axis];
        box[6 + axis] = range.local[axis];
    }
    struct buffer *out = buffer_create(
        session, NULL, items * 3 * ITEM_FUNCTION_COUNT * scalar_types[word_type(trial->device)].size);
    struct buffer *visits = buffer_of_zeros(session, (items + 1) * sizeof(cl_uint));
    struct buffer *bounds = buffer_create(session, box, sizeof box);
    KERNEL_SET(session, probe.kernel, ARG(out->memory), ARG(visits->memory), ARG(bounds->memory),
               ARG(probe.first));
    if (probe.as_task)
        CL_CHECK(session, clEnqueueTask(session->queue, probe.kernel, 0, NULL, NULL));
    else
        kernel_launch(session, probe.kernel, probe.from_device ? range_covering(1, 1) : range);
    const char *record = expect_guarded(trial, "the record", out);
    expect_one_visit_each(trial, visits, items);
    expect_unchanged(trial, "the bounds", bounds);
    if (!probe.automatic || adopt_local_size(trial, &probe, record))
        expect_record(trial, &probe, record);
}

static void probe_grid(struct trial *trial, struct probe probe, struct grid grid)
{
    probe.grid = grid;
    trial_attempt(trial, run_probe, &probe);
}

static void probe_automatic(struct trial *trial, struct probe probe, unsigned dimensions)
{
    static const size_t sizes[][3] = {{30, 14, 9}, {1021, 3, 2}, {1, 1, 1}, {256, 8, 4}, {7, 127, 5}};
    probe.automatic = true;
    if (trial_at(trial, "local", "auto"))
        for (size_t i = 0; i < (trial->profile == QUICK ? 1 : LENGTH(sizes)); i++) {
            struct grid grid = {dimensions, {1, 1, 1}, {1, 1, 1}, {0}};
            memcpy(grid.global, sizes[i], dimensions * sizeof(size_t));
            if (trial_at(trial, "items", "%zu", volume(grid.global)))
                probe_grid(trial, probe, grid);
        }
    trial_leave(trial, "local");
}

static unsigned dimensions_of(const struct trial *trial)
{
    return *(const unsigned *)trial->data;
}

static void whole_groups(struct trial *trial)
{
    struct probe probe = usual_probe(trial);
    for (struct shapes shapes = probe_shapes(trial, &probe, dimensions_of(trial), 3); shapes_next(&shapes);)
        probe_grid(trial, probe, shape_repeated(shapes.grid, 3));
    probe_automatic(trial, probe, dimensions_of(trial));
}

static void offsets(struct trial *trial)
{
    struct probe probe = usual_probe(trial);
    for (struct shapes shapes = probe_shapes(trial, &probe, dimensions_of(trial), 1); shapes_next(&shapes);)
        for (unsigned axes = 1; axes < 1u << shapes.grid.dimensions; axes++) {
            if (!trial_at(trial, "axes", "%u", axes))
                continue;
            struct random random = trial_random(trial);
            struct grid grid = shape_repeated(shapes.grid, 3);
            for (unsigned axis = 0; axis < grid.dimensions; axis++)
                grid.offset[axis] = axes >> axis & 1 ? random_between(&random, 1, 100000) : 0;
            probe_grid(trial, probe, grid);
        }
}

/* Ranges that straddle a power of two at which a narrow or signed id would wrap. */
static void far_offsets(struct trial *trial)
{
    static const unsigned powers[] = {16, 24, 31, 32, 40};
    struct probe probe = usual_probe(trial);
    for (struct shapes shapes = probe_shapes(trial, &probe, 3, 1); shapes_next(&shapes);)
        for (size_t i = 0; i < LENGTH(powers) && powers[i] < scalar_types[word_type(trial->device)].bits;
             i++) {
            struct grid grid = shape_repeated(shapes.grid, 1);
            for (unsigned axis = 0; axis < 3; axis++)
                grid.offset[axis] = ((size_t)1 << powers[i]) - 1 - axis;
            if (trial_at(trial, "power", "%u", powers[i]))
                probe_grid(trial, probe, grid);
        }
}

static void short_groups(struct trial *trial)
{
    if (!allows_non_uniform_groups(trial->session))
        trial_skip(trial, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT");
    struct probe probe = usual_probe(trial);
    for (struct shapes shapes = probe_shapes(trial, &probe, dimensions_of(trial), 2); shapes_next(&shapes);)
        for (unsigned axes = 1; axes < 1u << shapes.grid.dimensions; axes++) {
            if (!trial_at(trial, "axes", "%u", axes))
                continue;
            struct grid grid = shape_repeated(shapes.grid, 3);
            grid.offset[0] = axes - 1;
            if (trial_at(trial, "groups", "several"))
                probe_grid(trial, probe, grid_cut_short(grid, axes));
            if (trial_at(trial, "groups", "one"))
                probe_grid(trial, probe, grid_cut_short(shapes.grid, axes));
        }
}

static void required_shape(struct trial *trial, void *argument)
{
    const struct grid *shape = argument;
    const size_t *size = shape->local;
    const char *attribute =
        arena_printf(trial->arena, "#define REQUIRED_SIZE %zu, %zu, %zu", size[0], size[1], size[2]);
    struct probe probe = {.kernel = probe_kernel(trial, "work_item", "0", attribute)};
    size_t *reported = arena_alloc(trial->arena, 3, sizeof *reported);
    CL_CHECK(trial->session,
             clGetKernelWorkGroupInfo(probe.kernel, trial->device->id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                      3 * sizeof *reported, reported, NULL));
    expect_values(trial, (struct comparison){.what = "CL_KERNEL_COMPILE_WORK_GROUP_SIZE",
                                             .rule = "OpenCL API \"Kernel Object Queries\"",
                                             .type = scalar_integer_type(sizeof *size, false),
                                             .count = 3,
                                             .got = reported,
                                             .expected = size});
    struct grid grid = shape_repeated(*shape, 3);
    if (trial_at(trial, "groups", "whole"))
        probe_grid(trial, probe, grid);
    /* The attribute does not promise the compiler that every group is whole. */
    if (allows_non_uniform_groups(trial->session) && trial_at(trial, "groups", "short"))
        probe_grid(trial, probe, grid_cut_short(grid, 7));
}

static void required_size(struct trial *trial)
{
    struct probe usual = usual_probe(trial);
    for (struct shapes shapes = probe_shapes(trial, &usual, dimensions_of(trial), 1); shapes_next(&shapes);)
        trial_attempt(trial, required_shape, &shapes.grid);
}

/* `data` says whether the compiler can see the dimension. */
static void dimension_index(struct trial *trial)
{
    static const cl_uint firsts[] = {0, 3, 255, 65535, 0x7fffffff, 0xfffffffd};
    bool is_constant = *(const unsigned *)trial->data;
    for (size_t i = is_constant; i < (is_constant && trial->profile == QUICK ? 2 : LENGTH(firsts)); i++) {
        if (!trial_at(trial, "dimension", "%u", firsts[i]))
            continue;
        const char *first = is_constant ? arena_printf(trial->arena, "%uu", firsts[i]) : "first";
        struct probe probe = {.kernel = probe_kernel(trial, "work_item", first, ""), .first = firsts[i]};
        for (struct shapes shapes = probe_shapes(trial, &probe, ANY_DIMENSIONS, 2 - is_constant);
             shapes_next(&shapes);)
            probe_grid(trial, probe, shape_repeated(shapes.grid, 3));
    }
}

static void task(struct trial *trial)
{
    struct probe probe = usual_probe(trial);
    probe.as_task = true;
    probe_grid(trial, probe, (struct grid){1, {1, 1, 1}, {1, 1, 1}, {0}});
}

static void from_device(struct trial *trial)
{
    trial_require(trial, "__opencl_c_device_enqueue");
    device_queue_create(trial->session);
    struct probe probe = {.kernel = probe_kernel(trial, "work_item", "0", "#define FROM_DEVICE"),
                          .from_device = true};
    struct kernel_limits limits = kernel_limits(trial->session, probe.kernel);
    /* The host cannot ask for the child's limit, which may be lower than the parent's. */
    limits.max_group_size = (limits.max_group_size + 3) / 4;
    for (struct shapes shapes = shapes_of(trial, limits, dimensions_of(trial), 2); shapes_next(&shapes);) {
        struct grid grid = shape_repeated(shapes.grid, 3);
        if (trial_at(trial, "offset", "none"))
            probe_grid(trial, probe, grid);
        for (unsigned axis = 0; axis < grid.dimensions; axis++)
            grid.offset[axis] = 11 + 6 * axis;
        if (trial_at(trial, "offset", "each"))
            probe_grid(trial, probe, grid);
    }
    probe_automatic(trial, probe, dimensions_of(trial));
}

static void run_line(struct trial *trial, void *argument)
{
    struct session *session = trial->session;
    const struct probe *probe = argument;
    const struct grid *grid = &probe->grid;
    size_t items = volume(grid->global), groups = grid_groups(grid);
    struct buffer *out = buffer_create(session, NULL, 2 * items * sizeof(cl_uint));
    struct buffer *visits = buffer_of_zeros(session, (items + 1) * sizeof(cl_uint));
    KERNEL_SET(session, probe->kernel, ARG(out->memory), ARG(visits->memory), ARG_AS(cl_uint, items));
    kernel_launch(session, probe->kernel, range_of(grid));
    expect_one_visit_each(trial, visits, items);
    cl_uint *expected = arena_alloc(trial->arena, 2 * items, sizeof *expected);
    for (size_t i = 0; i < items; i++) {
        expected[i] = grid_answer(grid, i, GROUP_ID, grid->dimensions - 1);
        expected[items + i] = groups;
    }
    const char *what = "get_group_id of each work-item, then get_num_groups";
    expect_values(trial, (struct comparison){.what = what,
                                             .rule = functions_rule,
                                             .type = U32,
                                             .count = 2 * items,
                                             .got = expect_guarded(trial, what, out),
                                             .expected = expected});
}

/* Hardware often counts groups in 16 bits, and the driver has to split longer ranges. */
static void many_groups(struct trial *trial)
{
    static const size_t counts[] = {65537, 65535, 65536, 131075, 1048583};
    unsigned axis = dimensions_of(trial) - 1;
    struct probe probe = {.kernel = probe_kernel(trial, "along", "0", ""),
                          .grid = {axis + 1, {1, 1, 1}, {1, 1, 1}, {0}}};
    bool pairs = kernel_limits(trial->session, probe.kernel).max_group_size > 1 &&
                 trial->device->max_item_sizes[axis] > 1;
    probe.grid.local[axis] += pairs;
    for (size_t i = 0; i < (trial->profile == QUICK ? 1 : LENGTH(counts)); i++) {
        probe.grid.global[axis] = counts[i] * probe.grid.local[axis];
        if (2 * sizeof(cl_uint) * probe.grid.global[axis] < trial->device->max_allocation / 2 &&
            trial_at(trial, "groups", "%zu", counts[i]))
            trial_attempt(trial, run_line, &probe);
    }
}

static void empty_range(struct trial *trial)
{
    struct session *session = trial->session;
    if (trial->device->version < 210)
        trial_skip(trial, "OpenCL 2.1");
    cl_kernel kernel = probe_kernel(trial, "along", "0", "");
    struct buffer *out = buffer_create(session, NULL, 0), *visits = buffer_of_zeros(session, sizeof(cl_uint));
    KERNEL_SET(session, kernel, ARG(out->memory), ARG(visits->memory), ARG_AS(cl_uint, 0));
    for (struct sweep axis = sweep_over(trial, "axis", NULL, 3); sweep_next(&axis);) {
        struct range range = {axis.value + 1, {4, 4, 4}, {1, 1, 1}, {0}};
        range.global[axis.value] = 0;
        kernel_launch(session, kernel, range);
        expect_one_visit_each(trial, visits, 0);
    }
}

void work_item_cases(struct catalogue *catalogue)
{
    static const unsigned numbers[] = {0, 1, 2, 3};
    static const struct {
        const char *name;
        void (*body)(struct trial *);
        const char *variants[4]; /* the body's data is the index here */
        double cost;
    } rows[] = {
        {"work-item", whole_groups, {NULL, "1d", "2d", "3d"}, 0.7},
        {"work-item", task, {"task"}, 0.05},
        {"offset", offsets, {NULL, "1d", "2d", "3d"}, 0.2},
        {"offset", far_offsets, {"far"}, 0.05},
        {"non-uniform", short_groups, {NULL, "1d", "2d", "3d"}, 0.05},
        {"required-size", required_size, {NULL, "1d", "2d", "3d"}, 0.3},
        {"groups", many_groups, {NULL, "many-x", "many-y", "many-z"}, 0.1},
        {"groups", empty_range, {"none"}, 0.05},
        {"dimension", dimension_index, {"variable", "constant"}, 0.4},
        {"enqueue", from_device, {NULL, "1d", "2d", "3d"}, 0.05},
    };
    for (size_t i = 0; i < LENGTH(rows); i++)
        for (size_t j = 0; j < LENGTH(numbers); j++)
            if (rows[i].variants[j])
                catalogue_add(catalogue,
                              (struct test_case){.id = arena_printf(&catalogue->arena, "ndrange/%s/%s",
                                                                    rows[i].name, rows[i].variants[j]),
                                                 .body = rows[i].body,
                                                 .data = &numbers[j],
                                                 .batch = "ndrange",
                                                 .cost = rows[i].cost});
}
