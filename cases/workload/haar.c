/* workload/haar: the transform and its inverse under derived bounds, and its coefficients stored narrowly. */
#include "cases/workload/workload.h"

#include "opencl/workload/haar.h"
#include "reference/workload/haar.h"

static const char bound_rule[] =
    "the limits of +, -, *, / and sqrt in OpenCL C \"Relative Error as ULPs\", carried through every level";

struct job {
    struct haar haar;
    struct haar_arithmetic arithmetic;
    size_t group_size, length;
    enum signal_kind kind;
};

struct variant {
    const char *name;
    void (*check)(struct trial *trial, void *job); /* of one length */
    enum scalar type;
    size_t shortest, quick_limit;
    bool thorough, every_signal;
    double cost;
};

static void *draw_signal(struct trial *trial, const struct job *job)
{
    struct random random = trial_random(trial);
    void *signal = arena_alloc(trial->arena, job->length, scalar_types[job->haar.type].size);
    haar_draw_signal(job->haar.type, job->kind, &random, signal, job->length);
    return signal;
}

/* Transforms `input` in either direction and checks the output, which it returns. */
static struct buffer *check_transform(struct trial *trial, struct job *job, const void *input, bool inverse)
{
    enum scalar type = job->haar.type;
    size_t size = job->length * scalar_types[type].size;
    struct buffer *from =
        buffer_create_with(trial->session, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, input, size);
    struct buffer *to = buffer_create(trial->session, NULL, size);
    struct chain chain = chain_start(trial->session);
    haar_reserve(&job->haar, job->group_size, job->length);
    (inverse ? haar_enqueue_inverse : haar_enqueue_forward)(&job->haar, &chain, from->memory, to->memory);

    void *lowest = arena_alloc(trial->arena, size, 1), *highest = arena_alloc(trial->arena, size, 1);
    (inverse ? haar_inverse_bounds : haar_forward_bounds)(job->arithmetic, input, job->length, lowest,
                                                          highest);
    expect_values(trial,
                  (struct comparison){inverse ? "sample" : "coefficient", bound_rule, type, job->length,
                                      expect_guarded(trial, "the output", to), lowest, highest});
    expect_unchanged(trial, "the input", from);
    for (size_t pass = 0; job->haar.approximations[pass]; pass++)
        expect_guarded(trial, "the partial approximations", job->haar.approximations[pass]);
    return to;
}

static void check_forward(struct trial *trial, void *job)
{
    check_transform(trial, job, draw_signal(trial, job), false);
}

/* The coefficients come from the host, so that a fault of the forward kernel is not counted twice. */
static void check_inverse(struct trial *trial, void *argument)
{
    struct job *job = argument;
    size_t size = scalar_types[job->haar.type].size;
    void *lowest = arena_alloc(trial->arena, job->length, size),
         *highest = arena_alloc(trial->arena, job->length, size);
    haar_forward_bounds(job->arithmetic, draw_signal(trial, job), job->length, lowest, highest);
    check_transform(trial, job, highest, true);
}

/* OpenCL API "OpenCL Embedded Profile" lets vstore_half flush subnormal results. */
static void allow_flushed_halves(const uint16_t *got, uint16_t *expected, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (float_is_subnormal(F16, expected[i]) && float_magnitude(F16, got[i]) == 0)
            expected[i] = got[i];
}

/* Each gain is relative to the size of the coefficients, which is about 1 / sqrt(length). */
static void check_stores(struct trial *trial, struct job *job, enum scalar stored_type, const int gains[3])
{
    uint64_t before = trial->mismatches;
    struct buffer *coefficients = check_transform(trial, job, draw_signal(trial, job), false);
    if (trial->mismatches > before)
        return;
    const void *held = buffer_read(trial->session, coefficients);
    size_t size = job->length * scalar_types[stored_type].size;
    void *expected = arena_alloc(trial->arena, size, 1);
    for (struct sweep rounding = sweep_roundings(trial); sweep_next(&rounding);)
        for (size_t i = 0; i < 3; i++) {
            int gain = gains[i] + __builtin_ctzll(job->length) / 2;
            if (!trial_at(trial, "gain", "%d", gain))
                continue;
            struct buffer *stored = buffer_create(trial->session, NULL, size);
            struct chain chain = chain_start(trial->session);
            haar_enqueue_store(&job->haar, &chain, coefficients->memory, gain, stored_type, rounding.value,
                               stored->memory);
            const void *got = expect_guarded(trial, "the stored coefficients", stored);
            haar_store_reference(job->haar.type, held, job->length, gain, stored_type, rounding.value,
                                 expected);
            if (stored_type == F16 && trial->device->embedded)
                allow_flushed_halves(got, expected, job->length);
            const char *rule = stored_type == F16
                                   ? "correctly rounded: OpenCL C \"Vector Data Load and Store Functions\""
                                   : "rounded, then clamped: OpenCL C \"Explicit Conversions\"";
            expect_values(trial,
                          (struct comparison){"stored", rule, stored_type, job->length, got, expected, NULL});
        }
}

/* Subnormal, normal and overflowing. */
static void check_halves(struct trial *trial, void *job)
{
    check_stores(trial, job, F16, (const int[]){-18, 0, 16});
}

/* Around zero, with so few bits of fraction that ties abound in a float, and saturating. */
static void check_integers(struct trial *trial, void *job)
{
    check_stores(trial, job, I32, (const int[]){1, 22, 32});
}

/* Every power of two up to two passes; beyond that, those that end a pass or start one, and the longest. */
static struct sweep lengths(struct trial *trial, const struct job *job)
{
    const struct variant *variant = trial->data;
    size_t full_limit = variant->quick_limit < HAAR_LONGEST / 16 ? 16 * variant->quick_limit : HAAR_LONGEST;
    size_t limit = workload_limit(trial, variant->quick_limit, full_limit, scalar_types[variant->type].size);
    unsigned levels_a_pass = (unsigned)__builtin_ctzll(job->group_size) + 1;
    bool every = trial->profile != QUICK || trial_selected(trial, "size");
    struct sweep sweep = {.trial = trial, .axis = "size"};
    for (size_t levels = 0, length = 1; length <= limit; levels++, length *= 2)
        if (length >= variant->shortest &&
            (every || length <= 1 << 16 || levels % levels_a_pass <= 1 || 2 * length > limit))
            sweep_add(&sweep, length);
    return sweep;
}

static void check_lengths(struct trial *trial, struct job *job)
{
    const struct variant *variant = trial->data;
    for (struct sweep length = lengths(trial, job); sweep_next(&length);) {
        job->length = length.value;
        trial_attempt(trial, variant->check, job);
    }
}

static void run_variant(struct trial *trial)
{
    const struct variant *variant = trial->data;
    trial_require_type(trial, variant->type);
    struct job job = {
        .haar = haar_create(trial->session, variant->type),
        .arithmetic = {variant->type, workload_rounding(trial, variant->type), trial->device->embedded}};
    size_t kinds = variant->every_signal ? SIGNAL_KIND_COUNT : 1;
    for (struct sweep local = workload_local_sizes(trial, job.haar.limits, POWER_OF_TWO, variant->thorough);
         sweep_next(&local);)
        for (struct sweep kind = sweep_over(trial, "signal", signal_kind_names, kinds); sweep_next(&kind);) {
            job.group_size = local.value;
            job.kind = kind.value;
            check_lengths(trial, &job);
        }
}

static const struct variant variants[] = {
    {"f32", check_forward, F32, .quick_limit = 1 << 15, .thorough = true, .cost = 1.5},
    {"signals", check_forward, F32, .quick_limit = 1 << 12, .every_signal = true},
    /* From here on the fine coefficients are below 0.01, so a fixed tolerance would accept anything. */
    {"fine-details", check_forward, F32, .shortest = 1 << 16, .quick_limit = HAAR_LONGEST, .cost = 2},
    {"inverse-f32", check_inverse, F32, .quick_limit = 1 << 15, .thorough = true, .cost = 1.2},
    {"half-f32", check_halves, F32, HAAR_DEFAULT_LENGTH, .quick_limit = 1 << 14, .cost = 0.3},
    {"int-f32", check_integers, F32, HAAR_DEFAULT_LENGTH, .quick_limit = 1 << 12, .cost = 0.3},
    {"f64", check_forward, F64, .quick_limit = 1 << 19, .cost = 0.7},
    {"inverse-f64", check_inverse, F64, .quick_limit = 1 << 19, .cost = 0.6},
    {"half-f64", check_halves, F64, HAAR_DEFAULT_LENGTH, .quick_limit = 1 << 14, .cost = 0.3},
    {"int-f64", check_integers, F64, HAAR_DEFAULT_LENGTH, .quick_limit = 1 << 12, .cost = 0.3},
};

void haar_cases(struct catalogue *catalogue)
{
    for (const struct variant *variant = variants; variant < variants + LENGTH(variants); variant++)
        workload_add(catalogue, "haar", variant->name, run_variant, variant, variant->cost);
}
