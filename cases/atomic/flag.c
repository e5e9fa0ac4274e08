/* atomic_flag as an election and as a lock, and atomic objects that are initialised at program scope. */
#include "cases/atomic/atomic.h"

extern const char atomic_flag_cl[];

enum { FIRST_TICKET = 42 };

static const char rule[] = "OpenCL C \"Atomic Flag Type and Operations\"";

static const struct flag_case {
    const char *id, *flag, *with, *needs[2];
} rows[] = {
    {"atomic/flag/global", "far + group", "FENCES", {NULL}},
    {"atomic/flag/local", "near", "FENCES", {NULL}},
    {"atomic/flag/acquire-release", "far + group", "ORDERS", {"__opencl_c_atomic_order_acq_rel"}},
    {"atomic/flag/seq-cst",
     "far + group",
     "DEFAULTS",
     {"__opencl_c_atomic_order_seq_cst", "__opencl_c_atomic_scope_device"}},
    {"atomic/flag/generic",
     "(group % 2 ? (atomic_flag *)near : (atomic_flag *)far + group)",
     "FENCES",
     {"__opencl_c_generic_address_space"}},
    {"atomic/flag/program-scope", NULL, "PROGRAM_SCOPE", {"__opencl_c_program_scope_global_variables"}},
};

static void judge_group(struct trial *trial, size_t size, const cl_uint *was_set, const cl_uint *tickets,
                        cl_uint total)
{
    struct history election = {
        ATOMIC_EXCHANGE, U32, 0, 1, arena_alloc(trial->arena, size, sizeof *election.calls), size};
    struct history queue = {
        ATOMIC_INC, U32, FIRST_TICKET, total, arena_alloc(trial->arena, size, sizeof *queue.calls), 0};
    for (size_t i = 0; i < size; i++) {
        election.calls[i] = (struct atomic_call){.operand = 1, .returned = was_set[i]};
        if (tickets[i] != CL_UINT_MAX)
            queue.calls[queue.count++].returned = tickets[i];
    }
    expect_history(trial, "atomic_flag_test_and_set", &election, rule, (struct witness){0});
    expect_history(trial, "the tickets", &queue, rule, (struct witness){0});
    expect_that(trial, queue.count > 0,
                &(struct mismatch){.input = "a flag that was cleared",
                                   .got = "no work-item found it clear",
                                   .accepted = "the first does",
                                   .rule = rule});
}

static void flag(struct trial *trial)
{
    struct session *session = trial->session;
    const struct flag_case *row = trial->data;
    if (trial->device->language < 200)
        trial_skip(trial, "OpenCL C 2.0");
    for (size_t i = 0; i < LENGTH(row->needs) && row->needs[i]; i++)
        trial_require(trial, row->needs[i]);
    const char *source =
        arena_printf(trial->arena, "#define FIRST_TICKET %d\n#define WITH_%s\n#define FLAG %s\n%s",
                     FIRST_TICKET, row->with, row->flag ? row->flag : "", atomic_flag_cl);
    cl_kernel kernel = kernel_create(session, program_build(session, source, ""), "flag");
    for (struct shapes shapes = shapes_of(trial, kernel_limits(session, kernel), 1, 1);
         shapes_next(&shapes);) {
        if (!row->flag) /* a new program has new variables */
            kernel = kernel_create(
                session, program_build_verbatim(session, source, program_options(session, "")), "flag");
        size_t size = shapes.grid.local[0], groups = row->flag ? 16 : 1;
        struct buffer *was_set = buffer_create(session, NULL, groups * size * sizeof(cl_uint));
        struct buffer *tickets = buffer_create(session, NULL, was_set->size);
        struct buffer *totals = buffer_create(session, NULL, groups * sizeof(cl_uint)),
                      *flags = buffer_create(session, NULL, totals->size);
        KERNEL_SET(session, kernel, ARG(was_set->memory), ARG(tickets->memory), ARG(totals->memory),
                   ARG(flags->memory), ARG_LOCAL(sizeof(cl_uint)));
        kernel_launch(session, kernel, range_covering(groups * size, size));
        const cl_uint *set = expect_guarded(trial, "the results", was_set),
                      *drawn = expect_guarded(trial, "the tickets", tickets);
        const cl_uint *total = expect_guarded(trial, "the counters", totals);
        expect_guarded(trial, "the flags", flags);
        for (size_t group = 0; group < groups; group++)
            judge_group(trial, size, set + group * size, drawn + group * size, total[group]);
    }
}

void flag_cases(struct catalogue *catalogue)
{
    for (const struct flag_case *row = rows; row < rows + LENGTH(rows); row++)
        catalogue_add(catalogue,
                      (struct test_case){
                          .id = row->id, .body = flag, .data = row, .batch = "atomic-flag", .cost = 0.3});
}
