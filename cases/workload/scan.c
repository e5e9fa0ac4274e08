/* workload/scan: every type and operator over the sweeps, and one case for each way that scans go wrong. */
#include "cases/workload/workload.h"

static const char exact_rule[] =
    "the sum is exact in any order: OpenCL C \"Arithmetic Operators\"; local memory "
    "is consistent after a barrier: \"Synchronization Functions\"";
static const char bound_rule[] = "each addition is correctly rounded: OpenCL C \"Relative Error as ULPs\", "
                                 "summed over the depth of the tree";

enum pattern { RANDOM, ONES, ZEROS, FIRST, LAST, RAMP, ONE_A_BLOCK, PATTERN_COUNT, INEXACT };

static const char *const pattern_names[] = {"random", "ones", "zeros",      "first",
                                            "last",   "ramp", "one-a-block"};

struct job {
    struct scan_operation operation;
    struct scanner scanner;
    size_t group_size, length;
    enum pattern pattern;
};

struct variant {
    const char *name;
    void (*sweep)(struct trial *trial, struct job *job); /* within one work-group size */
    struct scan_operation operation;
    bool thorough;
    size_t quick_limit;
    double cost;
};

void expect_scratch_guarded(struct trial *trial, const struct scanner *scanner)
{
    for (size_t level = 0; scanner->block_totals[level]; level++)
        expect_guarded(trial, arena_printf(trial->arena, "the block totals of level %zu", level),
                       scanner->block_totals[level]);
}

static uint64_t pattern_element(const struct job *job, size_t i)
{
    size_t block = 2 * job->group_size;
    switch (job->pattern) {
    case ONES:
        return 1;
    case FIRST:
        return i == 0;
    case LAST:
        return i + 1 == job->length;
    case RAMP:
        return i % 1021;
    case ONE_A_BLOCK:
        return i % block == i / block % block ? i / block % 1021 + 1 : 0;
    default:
        return 0;
    }
}

static void *make_input(struct trial *trial, const struct job *job)
{
    struct random random = trial_random(trial);
    void *input = arena_alloc(trial->arena, job->length, job->scanner.element_size);
    if (job->pattern == RANDOM)
        scan_draw_exact(job->operation, &random, input, job->length);
    else if (job->pattern == INEXACT)
        scan_draw_inexact(job->operation.type, &random, input, job->length);
    else
        for (size_t i = 0; i < job->length; i++)
            scalar_store(job->operation.type, input, i, pattern_element(job, i));
    return input;
}

/* Scans with the scratch buffers that the scanner has. */
static void check_scan(struct trial *trial, void *argument)
{
    const struct job *job = argument;
    enum scalar type = job->operation.type;
    size_t size = job->scanner.element_size, length = job->length;
    const void *input = make_input(trial, job);
    struct buffer *data = buffer_create(trial->session, input, length * size);
    struct chain chain = chain_start(trial->session);
    scanner_enqueue(&job->scanner, &chain, data->memory, length);

    char *lowest = arena_alloc(trial->arena, length + 1, size), *highest = NULL;
    if (job->pattern == INEXACT) {
        highest = arena_alloc(trial->arena, length + 1, size);
        scan_bounds(type, workload_rounding(trial, type), scan_depth(length, 2 * job->group_size), input,
                    length, lowest, highest);
    } else {
        scan_reference(job->operation, input, length, lowest);
    }
    const char *rule = highest ? bound_rule : exact_rule;
    expect_values(trial, (struct comparison){"prefix", rule, type, length,
                                             expect_guarded(trial, "the array", data), lowest, highest});
    expect_values(trial, (struct comparison){
                             "total", rule, type, 1, expect_guarded(trial, "the total", job->scanner.total),
                             lowest + length * size, highest ? highest + length * size : NULL});
    expect_scratch_guarded(trial, &job->scanner);
}

static void reserve_and_check(struct trial *trial, void *argument)
{
    struct job *job = argument;
    scanner_reserve(&job->scanner, job->group_size, job->length);
    check_scan(trial, job);
}

static void check_lengths(struct trial *trial, struct job *job, struct sweep lengths)
{
    while (sweep_next(&lengths)) {
        job->length = lengths.value;
        trial_attempt(trial, reserve_and_check, job);
    }
}

/* Small groups reach many levels early, and are slow. */
static size_t longest(struct trial *trial, const struct job *job)
{
    const struct variant *variant = trial->data;
    size_t limit =
        workload_limit(trial, variant->quick_limit, 4 * variant->quick_limit, job->scanner.element_size);
    size_t for_group = job->group_size * (trial->profile == QUICK ? 1 << 14 : 1 << 18) + 1;
    return limit < for_group ? limit : for_group;
}

static struct sweep all_lengths(struct trial *trial, const struct job *job)
{
    return sweep_sizes(trial, 2 * job->group_size, longest(trial, job));
}

static void sweep_exact(struct trial *trial, struct job *job)
{
    check_lengths(trial, job, all_lengths(trial, job));
}

static void sweep_inexact(struct trial *trial, struct job *job)
{
    enum scalar type = job->operation.type;
    size_t block = 2 * job->group_size, limit = longest(trial, job);
    while (!scan_bounds_bite(type, workload_rounding(trial, type), scan_depth(limit, block), limit))
        limit -= limit / 8;
    struct sweep lengths = sweep_sizes(trial, block, limit);
    sweep_add(&lengths, limit);
    job->pattern = INEXACT;
    check_lengths(trial, job, lengths);
}

/* Each block holds one value, so nearly all of every prefix comes from the scan of the block totals. */
static void sweep_block_totals(struct trial *trial, struct job *job)
{
    struct sweep lengths = {.trial = trial, .axis = "size"};
    for (size_t blocks = 2; blocks * 2 * job->group_size <= longest(trial, job); blocks = 3 * blocks - 1)
        sweep_add(&lengths, blocks * 2 * job->group_size);
    job->pattern = ONE_A_BLOCK;
    check_lengths(trial, job, lengths);
}

/* The last element shows in no prefix, only in the total: of nothing, of one group and of several. */
static void sweep_total(struct trial *trial, struct job *job)
{
    struct sweep lengths = all_lengths(trial, job);
    sweep_add(&lengths, 0);
    job->pattern = LAST;
    check_lengths(trial, job, lengths);
}

/* A floating-point logarithm misjudges the levels, or the padding of one group, beside a power of two. */
static void sweep_levels(struct trial *trial, struct job *job)
{
    check_lengths(trial, job, sweep_sizes(trial, 2, longest(trial, job)));
}

/* Each level of the capacity ends in a partial block. The lengths descend, so the scratch is stale. */
static void sweep_reuse(struct trial *trial, struct job *job)
{
    size_t block = 2 * job->group_size, capacity = block;
    while (capacity * block < longest(trial, job))
        capacity *= block;
    scanner_reserve(&job->scanner, job->group_size, ++capacity);
    struct sweep lengths = sweep_sizes(trial, block, capacity);
    for (size_t i = lengths.count; i-- > 0;) {
        job->length = lengths.values[i];
        if (trial_at(trial, "size", "%zu", job->length))
            trial_attempt(trial, check_scan, job);
    }
}

static void sweep_patterns(struct trial *trial, struct job *job)
{
    for (struct sweep pattern = sweep_over(trial, "pattern", pattern_names, PATTERN_COUNT);
         sweep_next(&pattern);) {
        job->pattern = pattern.value;
        sweep_exact(trial, job);
    }
}

static void sweep_tiles(struct trial *trial, struct job *job)
{
    struct sweep lengths = {.trial = trial, .axis = "size"};
    for (size_t image = 0; image < LENGTH(scan_images); image++)
        for (size_t side = 0; side < LENGTH(scan_tile_sides); side++)
            sweep_add(&lengths, scan_tile_count(scan_images[image], scan_tile_sides[side]));
    check_lengths(trial, job, lengths);
}

static void run_variant(struct trial *trial)
{
    const struct variant *variant = trial->data;
    trial_require_type(trial, variant->operation.type);
    struct job job = {.operation = variant->operation,
                      .scanner = scanner_create(trial->session, variant->operation)};
    for (struct sweep local =
             workload_local_sizes(trial, job.scanner.limits, POWER_OF_TWO, variant->thorough);
         sweep_next(&local);) {
        job.group_size = local.value;
        variant->sweep(trial, &job);
    }
}

static const struct variant variants[] = {
    {"i32", sweep_exact, {.type = I32}, .thorough = true, .quick_limit = 2200000, .cost = 2.5},
    {"block-totals", sweep_block_totals, {.type = I32}, .thorough = true, .quick_limit = 70000},
    {"total", sweep_total, {.type = I32}, .thorough = true, .quick_limit = 20000},
    {"levels", sweep_levels, {.type = I32}, .thorough = true, .quick_limit = 10000},
    {"reuse", sweep_reuse, {.type = I32}, .thorough = true, .quick_limit = 300000},
    {"patterns", sweep_patterns, {.type = I32}, .quick_limit = 10000},
    {"tiles", sweep_tiles, {.type = I32}, .cost = 0.1},
    {"u32", sweep_exact, {.type = U32}, .quick_limit = 300000, .cost = 0.7},
    {"compose", sweep_exact, {U32, .composes = true}, .thorough = true, .quick_limit = 300000, .cost = 2},
    {"i64", sweep_exact, {.type = I64}, .quick_limit = 300000, .cost = 0.7},
    {"u64", sweep_exact, {.type = U64}, .quick_limit = 300000, .cost = 0.7},
    {"f32", sweep_exact, {.type = F32}, .quick_limit = 1100000, .cost = 0.8},
    {"f32-inexact", sweep_inexact, {.type = F32}, .quick_limit = 300000},
    {"f64", sweep_exact, {.type = F64}, .quick_limit = 300000, .cost = 0.7},
    {"f64-inexact", sweep_inexact, {.type = F64}, .quick_limit = 70000},
};

void scan_cases(struct catalogue *catalogue)
{
    for (const struct variant *variant = variants; variant < variants + LENGTH(variants); variant++)
        workload_add(catalogue, "scan", variant->name, run_variant, variant, variant->cost);
}
