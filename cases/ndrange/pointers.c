/* Kernel arguments that stand for memory and samplers, and the moment at which arguments are taken. */
#include "cases/ndrange/ndrange.h"

extern const char ndrange_pointers_cl[], ndrange_opaque_cl[];

enum { COUNT = 37, FOR_NULL = 0xff };

static cl_kernel pointer_kernel(struct trial *trial, const char *name)
{
    return kernel_create(trial->session, program_build(trial->session, ndrange_pointers_cl, ""), name);
}

static cl_uint *random_words(struct trial *trial, const char *name, size_t count)
{
    struct random random = random_named(trial_random(trial), name);
    cl_uint *words = arena_alloc(trial->arena, count, sizeof *words);
    random_fill(&random, words, count * sizeof *words);
    return words;
}

static struct buffer *random_buffer(struct trial *trial, const char *name, size_t words)
{
    return buffer_create(trial->session, random_words(trial, name, words), words * sizeof(cl_uint));
}

static void expect_words(struct trial *trial, const char *what, const struct buffer *buffer,
                         const cl_uint *expected)
{
    expect_values(trial, (struct comparison){.what = what,
                                             .rule = "OpenCL API \"Setting Kernel Arguments\"",
                                             .type = U32,
                                             .count = buffer->size / sizeof *expected,
                                             .got = expect_guarded(trial, what, buffer),
                                             .expected = expected});
}

/* A pointer argument is null if its value is, or if it has no value. Each is set over a buffer. */
static const char *const presences[] = {"buffer", "null-object", "no-value"};

static struct argument optional_argument(const struct buffer *buffer, size_t presence)
{
    static const cl_mem none = NULL;
    return (struct argument){sizeof(cl_mem), presence == 0 ? &buffer->memory : presence == 1 ? &none : NULL};
}

static void global_pointers(struct trial *trial)
{
    static const char *const sharing[] = {"apart", "aliased"};
    cl_kernel kernel = pointer_kernel(trial, "global_pointers");
    for (struct sweep aliased = sweep_over(trial, "buffers", sharing, 2); sweep_next(&aliased);)
        for (struct sweep absent = sweep_over(trial, "optional", presences, 3); sweep_next(&absent);) {
            struct buffer *first = random_buffer(trial, "first", COUNT),
                          *optional = random_buffer(trial, "optional", COUNT);
            struct buffer *second = aliased.value ? first : random_buffer(trial, "second", COUNT);
            KERNEL_SET(trial->session, kernel, ARG(second->memory), ARG(first->memory), ARG(first->memory));
            KERNEL_SET(trial->session, kernel, ARG(first->memory), ARG(second->memory),
                       optional_argument(optional, absent.value));
            kernel_launch(trial->session, kernel, range_covering(COUNT, 1));
            cl_uint *a = random_words(trial, "first", COUNT),
                    *b = aliased.value ? a : random_words(trial, "second", COUNT);
            for (size_t i = 0; i < COUNT; i++) {
                a[i] += 1;
                b[i] *= 3;
                a[i] ^= absent.value ? FOR_NULL : scalar_load(U32, optional->initial, i);
            }
            expect_words(trial, "first", first, a);
            expect_words(trial, "second", second, b);
            expect_unchanged(trial, "optional", optional);
        }
}

static void constant_pointers(struct trial *trial)
{
    cl_kernel kernel = pointer_kernel(trial, "constant_pointers");
    for (struct sweep absent = sweep_over(trial, "optional", presences, 3); sweep_next(&absent);) {
        struct buffer *a = random_buffer(trial, "a", COUNT), *b = random_buffer(trial, "b", COUNT);
        struct buffer *d = random_buffer(trial, "d", 4 * COUNT);
        cl_uint expected[4][COUNT];
        struct buffer *out = buffer_create(trial->session, NULL, sizeof expected);
        KERNEL_SET(trial->session, kernel, ARG(out->memory), ARG(b->memory), ARG(a->memory), ARG(b->memory),
                   ARG(d->memory));
        KERNEL_SET(trial->session, kernel, ARG(out->memory), ARG(a->memory), ARG(b->memory), ARG(a->memory),
                   optional_argument(d, absent.value));
        kernel_launch(trial->session, kernel, range_covering(COUNT, 1));
        for (size_t i = 0; i < COUNT; i++) {
            expected[0][i] = scalar_load(U8, a->initial, i);
            expected[1][i] = scalar_load(U32, b->initial, i);
            expected[2][i] = scalar_load(U16, a->initial, i);
            expected[3][i] = absent.value ? FOR_NULL : scalar_load(U32, d->initial, 4 * i + 3);
        }
        expect_words(trial, "out", out, (const cl_uint *)expected);
    }
}

static void run_local_pointers(struct trial *trial, cl_kernel kernel, cl_uint n, struct grid shape)
{
    struct buffer *in = random_buffer(trial, "in", 4 * n + 3);
    struct buffer *out = buffer_create(trial->session, NULL, in->size + sizeof(cl_uint));
    KERNEL_SET(trial->session, kernel, ARG(out->memory), ARG(in->memory), ARG_LOCAL(n), ARG_LOCAL(64 * n),
               ARG_LOCAL(2 * n), ARG(n), ARG_LOCAL(4 * n));
    kernel_launch(trial->session, kernel, range_of(&shape));
    cl_uint *expected = random_words(trial, "in", 4 * n + 4);
    for (size_t i = 0; i < 4 * n + 3; i++)
        expected[i] &= i < n || i >= 4 * n ? 0xff : i / n == 2 ? 0xffff : UINT32_MAX;
    expected[4 * n + 3] = 0;
    expect_words(trial, "the four arrays, the variable, then their misalignment", out, expected);
}

static void local_pointers(struct trial *trial)
{
    enum { BYTES_AN_ELEMENT = 1 + 64 + 2 + 4, PADDING = 512 };
    cl_kernel kernel = pointer_kernel(trial, "local_pointers");
    struct kernel_limits limits = kernel_limits(trial->session, kernel);
    size_t most =
        limits.free_local_memory > PADDING ? (limits.free_local_memory - PADDING) / BYTES_AN_ELEMENT : 1;
    for (struct shapes shapes = shapes_of(trial, limits, 1, 1); shapes_next(&shapes);) {
        struct sweep size = sweep_sizes(trial, 0, most < 128 ? most : 128);
        sweep_add(&size, most < 4096 ? most : 4096);
        while (sweep_next(&size))
            run_local_pointers(trial, kernel, size.value, shapes.grid);
    }
}

/* Setting an argument copies its value, a launch copies all of them, and they stay set for later launches. */
static void snapshot(struct trial *trial)
{
    struct session *session = trial->session;
    cl_kernel kernel = pointer_kernel(trial, "store");
    struct buffer *outs[] = {random_buffer(trial, "even", COUNT), random_buffer(trial, "odd", COUNT)};
    cl_uint *expected[] = {random_words(trial, "even", COUNT), random_words(trial, "odd", COUNT)};
    const cl_uint *values = random_words(trial, "values", COUNT);
    cl_uint *variable = arena_alloc(trial->arena, 1, sizeof *variable);
    for (cl_uint place = 0; place < COUNT; place++) {
        size_t target = place / 2 % 2;
        *variable = expected[target][place] = values[place / 3];
        if (place % 3 == 0)
            CL_CHECK(session, clSetKernelArg(kernel, 2, sizeof *variable, variable));
        *variable = place;
        CL_CHECK(session, clSetKernelArg(kernel, 1, sizeof *variable, variable));
        *variable = 0;
        if (place % 2 == 0)
            CL_CHECK(session, clSetKernelArg(kernel, 0, sizeof(cl_mem), &outs[target]->memory));
        kernel_launch(session, kernel, range_covering(1, 1));
    }
    expect_words(trial, "the first buffer", outs[0], expected[0]);
    expect_words(trial, "the second buffer", outs[1], expected[1]);
}

static void images_and_samplers(struct trial *trial)
{
    struct session *session = trial->session;
    if (!trial->device->images)
        trial_skip(trial, "CL_DEVICE_IMAGE_SUPPORT");
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    const cl_image_desc pixel = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
    cl_uint *expected = random_words(trial, "pixels", 16), *scalars = expected + 12;
    cl_mem images[2];
    cl_sampler samplers[2];
    for (size_t i = 0; i < 2; i++) {
        images[i] = CL_CREATE(session, OWN_MEMORY,
                              clCreateImage(session->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                            &format, &pixel, expected + 4 * i, &session->status));
        samplers[i] = CL_CREATE(session, OWN_SAMPLER,
                                clCreateSampler(session->context, CL_FALSE,
                                                i ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE,
                                                CL_FILTER_NEAREST, &session->status));
    }
    memset(expected + 8, 0, 4 * sizeof *expected); /* the border colour */
    scalars[0] &= 0xff;
    scalars[1] &= 0xffff;
    scalars[3] = 0;
    cl_kernel kernel = kernel_create(session, program_build(session, ndrange_opaque_cl, ""), "opaque");
    struct buffer *out = buffer_create(session, NULL, 16 * sizeof *expected);
    KERNEL_SET(session, kernel, ARG_AS(cl_uchar, scalars[0]), ARG(images[0]), ARG(samplers[0]),
               ARG_AS(cl_ushort, scalars[1]), ARG(images[1]), ARG(out->memory), ARG(samplers[1]),
               ARG(scalars[2]));
    kernel_launch(session, kernel, range_covering(1, 1));
    expect_words(trial, "out", out, expected);

    /* Each launch follows a change of one argument: the first image, then the last sampler. */
    CL_CHECK(session, clSetKernelArg(kernel, 1, sizeof images[1], &images[1]));
    kernel_launch(session, kernel, range_covering(1, 1));
    memcpy(expected, expected + 4, 4 * sizeof *expected);
    expect_words(trial, "out, with another image", out, expected);
    CL_CHECK(session, clSetKernelArg(kernel, 6, sizeof samplers[0], &samplers[0]));
    kernel_launch(session, kernel, range_covering(1, 1));
    memcpy(expected + 8, expected + 4, 4 * sizeof *expected);
    expect_words(trial, "out, with another sampler", out, expected);
}

void pointer_argument_cases(struct catalogue *catalogue)
{
    static const struct test_case rows[] = {
        {.id = "ndrange/argument/global", .body = global_pointers},
        {.id = "ndrange/argument/constant", .body = constant_pointers},
        {.id = "ndrange/argument/local", .body = local_pointers},
        {.id = "ndrange/argument/snapshot", .body = snapshot},
        {.id = "ndrange/argument/image", .body = images_and_samplers},
    };
    for (size_t i = 0; i < LENGTH(rows); i++)
        catalogue_add(catalogue,
                      (struct test_case){
                          .id = rows[i].id, .body = rows[i].body, .batch = "ndrange-argument", .cost = 0.2});
}
