/* Constant, local, generic and program-scope memory. */
#include "cases/memory/memory.h"

#include "harness/sweep.h"
#include "opencl/memory/programs.h"
#include "reference/memory/spaces.h"

static const char spaces_rule[] = "OpenCL C \"Address Space Qualifiers\"";

void memory_expect_words(struct trial *trial, const char *what, const struct buffer *buffer,
                         const void *expected, const char *rule)
{
    expect_values(trial, (struct comparison){.what = what,
                                             .rule = rule,
                                             .type = U32,
                                             .count = buffer->size / 4,
                                             .got = expect_guarded(trial, what, buffer),
                                             .expected = expected});
}

static struct buffer *output_words(struct trial *trial, size_t count, uint32_t **expected)
{
    *expected = arena_alloc(trial->arena, count, sizeof **expected);
    return buffer_create(trial->session, NULL, count * sizeof **expected);
}

/* The tables together fill the constant memory, up to 1 MiB. */
static void gather_constants(struct trial *trial, void *argument)
{
    struct session *session = trial->session;
    size_t count = *(const size_t *)argument, room = trial->device->constant_memory;
    cl_uint length = (cl_uint)((room < 1 << 20 ? room : 1 << 20) / count / 256 * 64);
    uint32_t *expected, *tables = arena_alloc(trial->arena, count * length, sizeof *tables);
    struct buffer *sums = output_words(trial, length, &expected);
    struct random random = trial_random(trial);
    random_fill(&random, tables, count * length * sizeof *tables);
    cl_kernel kernel = kernel_create(session, constant_program(session, count), "gather");
    KERNEL_SET(session, kernel, ARG(sums->memory), ARG(length));
    for (cl_uint i = 0; i < count; i++) {
        cl_mem table =
            CL_CREATE(session, OWN_MEMORY,
                      clCreateBuffer(session->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                     length * sizeof *tables, tables + i * length, &session->status));
        CL_CHECK(session, clSetKernelArg(kernel, 2 + i, sizeof table, &table));
    }
    kernel_launch(session, kernel, range_covering(256, 0));
    for (size_t i = 0; i < length; i++)
        expected[i] = constant_gathered(tables, count, length, i);
    memory_expect_words(trial, "sums", sums, expected, spaces_rule);
}

void memory_constant_arguments_case(struct trial *trial)
{
    size_t most = device_query_number(trial->session, CL_DEVICE_MAX_CONSTANT_ARGS);
    size_t fitting = trial->device->embedded ? 4 : 64; /* in the least room for parameters and constants */
    struct sweep tables = {.trial = trial, .axis = "tables"};
    sweep_add(&tables, 1);
    sweep_add(&tables, most > fitting ? fitting : most ? most : 1);
    while (sweep_next(&tables))
        trial_attempt(trial, gather_constants, &tables.value);
}

static void inspect_variables(struct trial *trial, cl_program program, uint32_t key, uint32_t updates)
{
    uint32_t *expected;
    struct buffer *rows = output_words(trial, (size_t)VARIABLE_ITEMS * VARIABLE_COLUMNS, &expected);
    cl_kernel kernel = kernel_create(trial->session, program, "inspect");
    KERNEL_SET(trial->session, kernel, ARG(rows->memory));
    kernel_launch(trial->session, kernel, range_covering(VARIABLE_ITEMS, 0));
    for (uint32_t i = 0; i < VARIABLE_ITEMS; i++)
        variables_inspected(key, updates, i, expected + i * VARIABLE_COLUMNS);
    memory_expect_words(trial, arena_printf(trial->arena, "rows after %u updates", updates), rows, expected,
                        "OpenCL C \"Address Space Qualifiers\", on variables at program scope");
}

/* Each variable may count as a constant argument. */
void memory_constant_variables_case(struct trial *trial)
{
    if (device_query_number(trial->session, CL_DEVICE_MAX_CONSTANT_ARGS) < CONSTANT_VARIABLES)
        trial_skip(trial, "room for %d constant variables", CONSTANT_VARIABLES);
    struct random random = trial_random(trial);
    uint32_t key = (uint32_t)random_bits(&random);
    inspect_variables(trial, variables_program(trial->session, key, false), key, 0);
}

/* Two programs from one source have variables of their own, which last from launch to launch. */
void memory_global_variables_case(struct trial *trial)
{
    struct session *session = trial->session;
    trial_require(trial, "__opencl_c_program_scope_global_variables");
    struct random random = trial_random(trial);
    uint32_t key = (uint32_t)random_bits(&random), updates[2] = {0};
    cl_program programs[2];
    for (int i = 0; i < 2; i++)
        programs[i] = variables_program(session, key, true);
    for (int round = 0; round < 9; round++) {
        int which = round % 3 == 2;
        inspect_variables(trial, programs[which], key, updates[which]++);
        kernel_launch(session, kernel_create(session, programs[which], "update"), range_covering(1, 1));
    }
}

static void share_local_memory(struct trial *trial, void *argument)
{
    enum { GROUPS = 9, PADDING = 512 }; /* a driver may align each argument for the widest type */
    struct session *session = trial->session;
    cl_kernel kernel = kernel_create(session, local_program(session), "share");
    cl_ulong available = kernel_limits(session, kernel).free_local_memory;
    uint32_t size = (uint32_t)local_size_up_to(session, kernel, 24), *expected, *zeros;
    size_t room = (available < 1 << 20 ? available : 1 << 20) * (*(const size_t *)argument + 1) / 4;
    size_t third = room > PADDING + 3 * 64 ? (room - PADDING) / 3 : 64;
    struct random random = trial_random(trial);
    uint32_t bytes = (uint32_t)(third - random_below(&random, 64));
    uint32_t lengths[LOCAL_ARRAYS] = {bytes, (uint32_t)third / 64, (uint32_t)third / 2, 13, 7};
    struct buffer *sums = output_words(trial, (size_t)GROUPS * size * LOCAL_ARRAYS, &expected);
    struct buffer *misalignments = output_words(trial, (size_t)GROUPS * size, &zeros);
    cl_uint4 given = {{lengths[0], lengths[1], lengths[2], 0}};
    KERNEL_SET(session, kernel, ARG(sums->memory), ARG(misalignments->memory), ARG(given),
               ARG_LOCAL(lengths[0]), ARG_LOCAL(lengths[1] * sizeof(cl_uint16)),
               ARG_LOCAL(lengths[2] * sizeof(cl_ushort)));
    kernel_launch(session, kernel, range_covering((size_t)GROUPS * size, size));
    for (uint32_t i = 0; i < GROUPS * size; i++)
        for (unsigned array = 0; array < LOCAL_ARRAYS; array++)
            expected[i * LOCAL_ARRAYS + array] =
                local_summed(i / size, i % size, size, array, lengths[array]);
    memory_expect_words(trial, "sums", sums, expected, spaces_rule);
    memory_expect_words(trial, "misalignments", misalignments, zeros, "OpenCL C \"Alignment of Types\"");
}

void memory_local_case(struct trial *trial)
{
    static const char *const names[] = {"quarter", "half", "three-quarters", "all"};
    for (struct sweep used = sweep_over(trial, "used", names, LENGTH(names)); sweep_next(&used);)
        trial_attempt(trial, share_local_memory, &used.value);
}

/* An allocator that aligns too little is often right by luck, so many buffers of odd sizes are alive at once.
 */
void memory_alignment_case(struct trial *trial)
{
    enum { LAUNCHES = 24, WIDEST = sizeof(cl_ulong16) };
    static const char *const places[] = {"global argument",   "constant argument",    "local argument",
                                         "constant variable", "local ushort3",        "wide local variable",
                                         "private ushort3",   "wide private variable"};
    static const cl_mem_flags flags[] = {0, CL_MEM_COPY_HOST_PTR, CL_MEM_ALLOC_HOST_PTR};
    struct session *session = trial->session;
    cl_kernel kernel = kernel_create(session, alignment_program(session), "locate");
    struct random random = trial_random(trial);
    void *host = arena_alloc(trial->arena, 3, WIDEST);
    for (size_t i = 0; i < LAUNCHES; i++) {
        cl_mem buffers[2];
        cl_mem_flags made_with = flags[i % LENGTH(flags)];
        for (size_t j = 0; j < LENGTH(buffers); j++)
            buffers[j] = CL_CREATE(
                session, OWN_MEMORY,
                clCreateBuffer(session->context, made_with, random_between(&random, WIDEST, 3 * WIDEST),
                               made_with & CL_MEM_COPY_HOST_PTR ? host : NULL, &session->status));
        struct buffer *offsets = buffer_create(session, NULL, LENGTH(places) * sizeof(cl_uint));
        KERNEL_SET(session, kernel, ARG(offsets->memory), ARG(buffers[0]), ARG(buffers[1]),
                   ARG_LOCAL(1 + 5 * i), ARG_LOCAL(WIDEST));
        kernel_launch(session, kernel, range_covering(1, 1));
        const uint32_t *got = expect_guarded(trial, "offsets", offsets);
        for (size_t j = 0; j < LENGTH(places); j++)
            expect_values(
                trial, (struct comparison){arena_printf(trial->arena, "the misalignment of a %s", places[j]),
                                           "OpenCL C \"Alignment of Types\"", U32, 1, &got[j], &(uint32_t){0},
                                           NULL});
    }
}

void memory_generic_case(struct trial *trial)
{
    struct session *session = trial->session;
    trial_require(trial, "__opencl_c_generic_address_space");
    cl_kernel kernel = kernel_create(session, generic_program(session), "choose");
    size_t size = local_size_up_to(session, kernel, 40), count = 8 * size;
    uint32_t *expected, *choices = arena_alloc(trial->arena, count, sizeof *choices);
    struct buffer *rows = output_words(trial, count * GENERIC_COLUMNS, &expected);
    struct random random = trial_random(trial);
    for (uint32_t i = 0; i < count; i++) { /* the first three groups are of one mind */
        choices[i] = (uint32_t)(i < 3 * size ? i / size : random_below(&random, 3));
        generic_outcome(i, choices[i], expected + i * GENERIC_COLUMNS);
    }
    struct buffer *chosen = buffer_create(session, choices, count * sizeof *choices);
    KERNEL_SET(session, kernel, ARG(rows->memory), ARG(chosen->memory), ARG_LOCAL(size * sizeof(cl_uint)));
    kernel_launch(session, kernel, range_covering(count, size));
    memory_expect_words(trial, "rows", rows, expected,
                        "OpenCL C \"The Generic Address Space\" and \"Address Space Qualifier Functions\"");
}
