/* Asynchronous copies between global and local memory. Every byte of both sides is compared. */
#include "cases/barrier/barrier.h"
#include "reference/barrier/copy.h"

extern const char barrier_copy_cl[];

/* A window is the local memory of a group. A short one holds at least SHORT_ELEMENTS, if there is room. */
enum { SHORT_GROUPS = 32, SHORT_WINDOW = 1024, SHORT_ELEMENTS = 144, LONG_GROUPS = 8, LONG_WINDOW = 20480 };

struct copy_case {
    const char *name, *macro, *needs;
    enum scalar type;
    unsigned box_dimensions; /* 0 for plain and strided copies */
    unsigned dimensions;     /* in the quick profile; three odd ones bring out most faults */
    size_t quick_shapes;     /* the types of 4 bytes also take a turn */
    size_t turn;
    bool every_width;
    bool fourth_lane; /* only vectors of three, with their padding */
};

struct copy_run {
    cl_kernel kernel;
    struct grid shape, grid;
    size_t window, largest_window;
    bool is_long;
    cl_uint width, outward, strided;
};

static size_t element_size(const struct copy_case *test, unsigned width)
{
    return (size_t)scalar_types[test->type].size * (width == 3 ? 4 : width);
}

static struct box_copy draw_plan(struct random *random, const struct copy_case *test,
                                 const struct copy_run *run, size_t group)
{
    if (test->box_dimensions)
        return box_copy_draw(random, test->box_dimensions, run->window);
    return line_copy_draw(random,
                          (struct line_wish){.element_size = element_size(test, run->width),
                                             .window = run->window,
                                             .group_size = volume(run->grid.local),
                                             .strided = run->strided,
                                             .outward = run->outward,
                                             .is_long = run->is_long},
                          group);
}

/* A vector of three is copied as one of four. One case judges that, so that it hides no other fault. */
static void excuse_fourth_lanes(const struct box_copy *plan, unsigned char *expected,
                                const unsigned char *got)
{
    size_t lane = plan->element_size / 4;
    for (size_t line = 0; line < plan->lines; line++) {
        size_t start = box_byte(plan, plan->to, line, 0) + 3 * lane;
        memcpy(expected + start, got + start, lane);
    }
}

static void expect_side(struct trial *trial, const char *name, const struct buffer *buffer,
                        unsigned char *expected, const struct box_copy *plans, size_t window,
                        bool any_fourth_lane)
{
    const unsigned char *got = expect_guarded(trial, name, buffer);
    for (const struct box_copy *plan = plans; plan < plans + buffer->size / window;
         plan++, got += window, expected += window) {
        if (any_fourth_lane)
            excuse_fourth_lanes(plan, expected, got);
        const char *what = arena_printf(
            trial->arena, "after a copy of %ux%ux%u elements from %u (pitch %u) to %u (pitch %u), %s byte",
            plan->columns, plan->lines, plan->planes, plan->from.offset, plan->from.line_pitch,
            plan->to.offset, plan->to.line_pitch, name);
        expect_values(trial, (struct comparison){
                                 .what = what,
                                 .type = U8,
                                 .count = window,
                                 .got = got,
                                 .expected = expected,
                                 .rule = "OpenCL C \"Async Copies From Global to Local Memory, Local to "
                                         "Global Memory, and Prefetch\""});
    }
}

/* A copy may pass floats through registers, so they are kept normal. */
static unsigned char *draw_bytes(struct trial *trial, struct random *random, size_t size)
{
    const struct scalar_type *type = &scalar_types[((const struct copy_case *)trial->data)->type];
    unsigned char *bytes = arena_alloc(trial->arena, size, 1);
    random_fill(random, bytes, size);
    for (size_t top = type->size - 1; type->is_float && top < size; top += type->size)
        bytes[top] = (bytes[top] & ~0x20) | 0x40;
    return bytes;
}

static void run_copies(struct trial *trial, void *argument)
{
    struct session *session = trial->session;
    const struct copy_run *run = argument;
    size_t groups = grid_groups(&run->grid), size = groups * run->window;
    struct random random = trial_random(trial);
    unsigned char *far = draw_bytes(trial, &random, size), *near = draw_bytes(trial, &random, size);
    struct buffer *global = buffer_create(session, far, size), *local = buffer_create(session, near, size);
    struct box_copy *plans = arena_alloc(trial->arena, groups, sizeof *plans);
    for (size_t group = 0, start = 0; group < groups; group++, start += run->window) {
        plans[group] = draw_plan(&random, trial->data, run, group);
        box_copy_apply(&plans[group], (run->outward ? far : near) + start,
                       (run->outward ? near : far) + start);
    }
    struct buffer *orders = buffer_create(session, plans, groups * sizeof *plans);
    KERNEL_SET(session, run->kernel, ARG(global->memory), ARG(local->memory), ARG_LOCAL(run->window),
               ARG(orders->memory), ARG_AS(cl_uint, run->window / sizeof(cl_uint)), ARG(run->width),
               ARG(run->outward), ARG(run->strided));
    kernel_launch(session, run->kernel, range_of(&run->grid));
    bool padded = run->width == 3 && !((const struct copy_case *)trial->data)->fourth_lane;
    expect_side(trial, "global", global, far, plans, run->window, padded && run->outward);
    expect_side(trial, "local", local, near, plans, run->window, padded && !run->outward);
}

static void sweep_windows(struct trial *trial, struct copy_run run)
{
    static const char *const windows[] = {"short", "long"};
    const struct copy_case *test = trial->data;
    for (struct sweep window = sweep_over(trial, "window", windows, test->box_dimensions ? 1 : 2);
         sweep_next(&window);) {
        size_t bytes = window.value ? LONG_WINDOW : SHORT_ELEMENTS * element_size(test, run.width);
        bytes = bytes > SHORT_WINDOW ? bytes : SHORT_WINDOW;
        run.window = bytes < run.largest_window ? bytes : run.largest_window;
        run.is_long = window.value;
        run.grid = shape_repeated(run.shape, run.is_long ? LONG_GROUPS : SHORT_GROUPS);
        if (allows_non_uniform_groups(trial->session))
            run.grid = grid_cut_short(run.grid, 1);
        trial_attempt(trial, run_copies, &run);
    }
}

static void sweep_forms(struct trial *trial, struct copy_run run)
{
    static const char *const directions[] = {"to-local", "to-global"}, *const kinds[] = {"plain", "strided"};
    static const cl_uint widths[] = {1, 2, 3, 4, 8, 16};
    const struct copy_case *test = trial->data;
    for (size_t i = 0; i < (test->every_width ? LENGTH(widths) : 1); i++) {
        if ((test->fourth_lane && widths[i] != 3) || !trial_at(trial, "width", "%u", run.width = widths[i]))
            continue;
        for (struct sweep kind = sweep_over(trial, "copy", kinds, 1 + test->every_width); sweep_next(&kind);)
            for (struct sweep direction = sweep_over(trial, "direction", directions, 2);
                 sweep_next(&direction);) {
                run.strided = kind.value;
                run.outward = direction.value;
                sweep_windows(trial, run);
            }
    }
}

static void async_copy(struct trial *trial)
{
    struct session *session = trial->session;
    const struct copy_case *test = trial->data;
    trial_require_type(trial, test->type);
    if (test->needs)
        trial_require(trial, test->needs);
    const char *source = arena_printf(trial->arena, "%s#define T %s\n#define %s\n%s", type_pragma(test->type),
                                      scalar_types[test->type].name, test->macro, barrier_copy_cl);
    struct copy_run run = {.kernel = kernel_create(session, program_build(session, source, ""), "copy")};
    struct kernel_limits limits = kernel_limits(session, run.kernel);
    /* Whole elements of the widest type, and room for the driver to align them. */
    run.largest_window = limits.free_local_memory / 2 / sizeof(cl_long16) * sizeof(cl_long16);
    if (run.largest_window < 2 * sizeof(cl_long16))
        trial_skip(trial, "%zu bytes of free local memory", 4 * sizeof(cl_long16));
    struct shapes shapes = shapes_of(
        trial, limits,
        trial->profile == QUICK && !trial_selected(trial, "local") ? test->dimensions : ANY_DIMENSIONS,
        test->quick_shapes);
    if (scalar_types[test->type].size == 4)
        shapes_take_turn(&shapes, test->turn);
    while (shapes_next(&shapes)) {
        run.shape = shapes.grid;
        sweep_forms(trial, run);
    }
}

static void add(struct catalogue *catalogue, struct copy_case test, size_t turn)
{
    test.turn = turn;
    catalogue_add(catalogue, (struct test_case){
                                 .id = arena_printf(&catalogue->arena, "barrier/async-copy/%s", test.name),
                                 .body = async_copy,
                                 .data = arena_copy(&catalogue->arena, &test, sizeof test),
                                 .batch = "barrier-copy",
                                 .cost = test.every_width ? 0.7 : 0.3});
}

void async_copy_cases(struct catalogue *catalogue)
{
    static const struct copy_case rows[] = {
        {.name = "fourth-lane",
         .macro = "EVERY_WIDTH",
         .type = U32,
         .every_width = true,
         .fourth_lane = true},
        {.name = "shared-event", .macro = "SHARED_EVENT", .type = U32, .dimensions = 1, .quick_shapes = 3},
        {.name = "event-list", .macro = "EVENT_LIST", .type = U32},
        {.name = "loop", .macro = "IN_A_LOOP", .type = U32},
        {.name = "fence", .macro = "FENCED", .type = U32, .needs = "cl_khr_async_work_group_copy_fence"},
        {.name = "2d",
         .macro = "PLANES",
         .type = U32,
         .needs = "cl_khr_extended_async_copies",
         .box_dimensions = 2},
        {.name = "3d",
         .macro = "BOXES",
         .type = U32,
         .needs = "cl_khr_extended_async_copies",
         .box_dimensions = 3},
        {.name = "literal-length", .macro = "LITERAL_LENGTH", .type = U32},
    };
    for (enum scalar type = 0; type < SCALAR_COUNT; type++)
        add(catalogue,
            (struct copy_case){.name = scalar_types[type].id,
                               .dimensions = 3,
                               .quick_shapes = 1,
                               .macro = "EVERY_WIDTH",
                               .type = type,
                               .every_width = true},
            type);
    for (size_t i = 0; i < LENGTH(rows); i++)
        add(catalogue, rows[i], i);
}
