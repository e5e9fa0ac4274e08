/* Exchanges between the work-items of a group, inside each form of control flow. reference/barrier/flow.h
 * explains the programs. */
#include "cases/barrier/barrier.h"
#include "opencl/barrier/flow.h"

static const char exchange[] = "g b mp b g b p b g";

static const struct flow_case {
    const char *id;
    const char *program; /* NULL: drawn from the seed */
    enum cell_home home;
    unsigned dimensions, quick_shapes;
    bool all_shapes;
    const char *call, *needs;
} rows[] = {
    {.id = "local/1d", .program = exchange, .dimensions = 1, .all_shapes = true},
    {.id = "local/2d", .program = exchange, .dimensions = 2, .all_shapes = true},
    {.id = "local/3d", .program = exchange, .dimensions = 3, .all_shapes = true},
    {.id = "local/variable", .program = exchange, .home = IN_VARIABLE, .quick_shapes = 3},
    {.id = "local/bytes", .program = exchange, .home = IN_BYTES},
    {.id = "global/1d", .program = exchange, .home = IN_GLOBAL, .dimensions = 1, .quick_shapes = 2},
    {.id = "global/2d", .program = exchange, .home = IN_GLOBAL, .dimensions = 2, .quick_shapes = 2},
    {.id = "global/3d", .program = exchange, .home = IN_GLOBAL, .dimensions = 3, .quick_shapes = 2},
    {.id = "image/2d",
     .program = exchange,
     .home = IN_IMAGE,
     .call = "work_group_barrier(FENCE)",
     .needs = "__opencl_c_read_write_images"},
    {.id = "scope/both-fences",
     .program = exchange,
     .home = IN_GLOBAL,
     .call = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"},
    {.id = "scope/default", .program = exchange, .call = "work_group_barrier(FENCE)"},
    {.id = "scope/work-group",
     .program = exchange,
     .home = IN_GLOBAL,
     .call = "work_group_barrier(FENCE, memory_scope_work_group)"},
    {.id = "scope/device",
     .program = exchange,
     .home = IN_GLOBAL,
     .call = "work_group_barrier(FENCE, memory_scope_device)",
     .needs = "__opencl_c_atomic_scope_device"},

    {.id = "branch/if", .program = "U(mpb gb) m U(pb g:m)"},
    {.id = "branch/else", .program = "U(mpb gb : m U(pb gb : gb mpb)) g", .dimensions = 2},
    {.id = "branch/shared-value", .program = "mpb Q(b mpb g : gb) g"},
    {.id = "branch/switch", .program = "S(mpb gb : m : gb pb) g", .home = IN_GLOBAL},
    {.id = "branch/goto", .program = "G(mpb gb) m G(pb) g"},
    {.id = "branch/divergent", .program = "T(mp : D(mp)) b D(g : V(g)) b V(mp) b T(g)", .quick_shapes = 2},
    {.id = "branch/unreached", .program = "mp N(b) b T(N(b) g) b D(mp : N(b)) b g"},

    {.id = "loop/for", .program = "L(mpb gb) m", .quick_shapes = 3},
    {.id = "loop/do", .program = "W(gb mpb) g", .dimensions = 3},
    {.id = "loop/nested", .program = "W(m L(pb gb) g b) m", .dimensions = 2},
    {.id = "loop/conditional", .program = "W(U(mpb gb : m)) g"},
    {.id = "loop/break", .program = "W(mpb U(k) gb U(k) m) g"},
    {.id = "loop/continue", .program = "W(U(c) mpb gb D(c) m) g"},
    {.id = "loop/divergent-inside", .program = "W(V(mp) b V(g D(k) m) b) m"},

    {.id = "return/uniform", .program = "U(r) mpb W(g U(r) b mpb) g"},
    {.id = "return/last", .program = "mpb T(r) g D(r) m"},
    {.id = "return/untaken", .program = "T(N(r) mp) b g b D(mp : N(r)) b g", .quick_shapes = 2},

    {.id = "call/nested", .program = "F(mpb F(gb) pb) g"},
    {.id = "call/in-loop", .program = "W(F(U(r) mpb gb) m) F(D(r) g)", .home = IN_GLOBAL},

    {.id = "kept/scalar", .program = "0(m 5(pb g) b) 5(W(0(pb g) b))", .quick_shapes = 2},
    {.id = "kept/vector", .program = "1(mpb 1(gb) pb) g", .quick_shapes = 3},
    {.id = "kept/array", .program = "2(mpb gb) W(2(pb g) b)", .quick_shapes = 3},
    {.id = "kept/pointer", .program = "3(mpb 3(gb)) m", .dimensions = 2},
    {.id = "kept/struct", .program = "4(mpb F(4(gb)))", .dimensions = 3},

    {.id = "random/local"},
    {.id = "random/global", .home = IN_GLOBAL, .dimensions = 2},
};

struct flow_run {
    const char *text;
    const struct statement *program;
    struct flow_kernel kernel;
    struct grid grid;
};

static void run_grid(struct trial *trial, void *argument)
{
    const struct flow_run *run = argument;
    size_t room = volume(run->grid.local), groups = grid_groups(&run->grid);
    struct random random = trial_random(trial);
    uint32_t *seeds = arena_alloc(trial->arena, groups, sizeof *seeds);
    uint32_t *expected = arena_alloc(trial->arena, room, sizeof *expected);
    random_fill(&random, seeds, groups * sizeof *seeds);
    /* The launch may still compile, so only the second try, which gets all of --timeout, proves a hang. */
    trial_brief(trial, trial->recorded ? -1 : 0.2);
    const uint32_t *got =
        expect_guarded(trial, "the values", flow_launch(trial->session, &run->kernel, &run->grid, seeds));
    for (size_t group = 0; group < groups; group++, got += room) {
        size_t size[3];
        grid_group_size(&run->grid, group, size);
        if (!flow_run(trial->arena, run->program, seeds[group], volume(size), expected))
            trial_error(trial, "the program \"%s\" is not legal", run->text);
        const char *what = arena_printf(trial->arena, "after \"%s\", group %zu, work-item", run->text, group);
        expect_values(trial, (struct comparison){.what = what,
                                                 .rule = "OpenCL C \"Synchronization Functions\"",
                                                 .type = U32,
                                                 .count = volume(size),
                                                 .got = got,
                                                 .expected = expected});
    }
}

static void run_program(struct trial *trial, void *argument)
{
    const struct flow_case *row = trial->data;
    struct flow_run *run = argument;
    run->program = flow_parse(trial->arena, run->text);
    run->kernel =
        flow_build(trial->session, run->program, row->home, row->call ? row->call : "barrier(FENCE)");
    struct shapes shapes = row->all_shapes ? shapes_all(trial, run->kernel.limits, row->dimensions)
                                           : shapes_up_to(trial, run->kernel.limits, row->dimensions,
                                                          row->quick_shapes ? row->quick_shapes : 1,
                                                          row->program ? SIZE_MAX : 4);
    while (shapes_next(&shapes)) {
        /* Each group takes a path of its own. */
        run->grid = shape_repeated(shapes.grid, volume(shapes.grid.local) > 256 ? 4 : 32);
        if (trial_at(trial, "groups", "whole"))
            trial_attempt(trial, run_grid, run);
        run->grid = grid_cut_short(run->grid, 7);
        if (allows_non_uniform_groups(trial->session) && trial_at(trial, "groups", "short"))
            trial_attempt(trial, run_grid, run);
    }
}

static void flow(struct trial *trial)
{
    static const size_t draws[] = {[QUICK] = 4, [FULL] = 32, [EXHAUSTIVE] = 128};
    const struct flow_case *row = trial->data;
    if (row->call && strstr(row->call, "work_group_barrier") && trial->device->language < 200)
        trial_skip(trial, "OpenCL C 2.0");
    if (row->needs)
        trial_require(trial, row->needs);
    if (row->program) {
        run_program(trial, &(struct flow_run){.text = row->program});
        return;
    }
    for (struct sweep draw = sweep_over(trial, "draw", NULL, draws[trial->profile]); sweep_next(&draw);) {
        struct random random = trial_random(trial);
        trial_attempt(trial, run_program, &(struct flow_run){.text = flow_draw(trial->arena, &random)});
    }
}

void barrier_cases(struct catalogue *catalogue)
{
    for (const struct flow_case *row = rows; row < rows + LENGTH(rows); row++)
        catalogue_add(catalogue,
                      (struct test_case){
                          .id = arena_printf(&catalogue->arena, "barrier/%s", row->id),
                          .body = flow,
                          .data = row,
                          .batch = row->program == exchange ? "barrier" : "barrier-flow",
                          .cost = row->program && !row->all_shapes ? 0.35 + 0.1 * row->quick_shapes : 2});
    async_copy_cases(catalogue);
}
