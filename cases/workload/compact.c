/* workload/compact: each kind of mask, and the lengths at which compaction goes wrong. */
#include "cases/workload/workload.h"

#include "opencl/workload/compact.h"
#include "reference/workload/compact.h"

static const char rule[] =
    "local memory is consistent after a barrier: OpenCL C \"Synchronization Functions\"; a "
    "mapped region holds the latest bits: OpenCL API \"Mapping Buffer Objects\"";

struct job {
    struct compactor compactor;
    size_t group_size, length;
    enum mask_kind kind;
    bool fresh; /* no earlier run has written to the indices */
};

struct variant {
    const char *name;
    void (*sweep)(struct trial *trial, struct job *job); /* within one work-group size */
    enum mask_kind kind;
    bool thorough;
    double cost;
};

static void check_compaction(struct trial *trial, void *argument)
{
    struct job *job = argument;
    struct compactor *compactor = &job->compactor;
    struct random random = trial_random(trial);
    uint8_t *mask = arena_alloc(trial->arena, job->length, 1);
    uint32_t *expected = arena_alloc(trial->arena, job->length, sizeof *expected);
    uint32_t *got = arena_alloc(trial->arena, job->length, sizeof *got);
    compact_draw_mask(job->kind, &random, mask, job->length);
    uint32_t count = compact_reference(mask, job->length, expected);

    struct chain chain = chain_start(trial->session);
    compactor_write(compactor, &chain, mask, job->length);
    compactor_enqueue(compactor, &chain);
    uint32_t got_count = compactor_read(compactor, &chain, got);

    expect_values(trial, (struct comparison){"count", rule, U32, 1, &got_count, .expected = &count});
    expect_values(trial, (struct comparison){"index", rule, U32, count, got, .expected = expected});
    const uint32_t *indices = expect_guarded(trial, "the indices", compactor->indices);
    if (job->fresh)
        expect_untouched(trial, "the bytes after the last index", indices + count, NULL,
                         (job->length - count) * sizeof *indices);
    expect_untouched(trial, "the mask", expect_guarded(trial, "the mask", compactor->mask), mask,
                     job->length);
    expect_guarded(trial, "the ranks", compactor->ranks);
    expect_guarded(trial, "the blocks' counts", compactor->counts);
    expect_scratch_guarded(trial, &compactor->scanner);
}

static void reserve_and_check(struct trial *trial, void *argument)
{
    struct job *job = argument;
    compactor_reserve(&job->compactor, job->group_size, job->length);
    job->fresh = true;
    check_compaction(trial, job);
}

static void check_lengths(struct trial *trial, struct job *job, struct sweep lengths)
{
    while (sweep_next(&lengths)) {
        job->length = lengths.value;
        trial_attempt(trial, reserve_and_check, job);
    }
}

static struct sweep lengths_up_to(struct trial *trial, const struct job *job, size_t quick_limit)
{
    return sweep_sizes(trial, job->group_size,
                       workload_limit(trial, quick_limit, 16 * quick_limit, sizeof(cl_uint)));
}

static void sweep_mask(struct trial *trial, struct job *job)
{
    check_lengths(trial, job, lengths_up_to(trial, job, 20000));
}

static void sweep_typical(struct trial *trial, struct job *job)
{
    struct sweep lengths = lengths_up_to(trial, job, 20000);
    sweep_add(&lengths, COMPACT_TYPICAL_LENGTH);
    check_lengths(trial, job, lengths);
}

/* The last block is nearly all padding, or nearly none, and the bytes beyond the mask are not zero. */
static void sweep_padding(struct trial *trial, struct job *job)
{
    struct sweep lengths = {.trial = trial, .axis = "size"};
    sweep_add(&lengths, 0);
    for (size_t blocks = 1; blocks <= 3; blocks++) {
        sweep_add(&lengths, (blocks - 1) * job->group_size + 1);
        sweep_add(&lengths, blocks * job->group_size - 1);
    }
    check_lengths(trial, job, lengths);
}

/* As many blocks as one group can scan, and more. */
static void sweep_many_blocks(struct trial *trial, struct job *job)
{
    size_t limit = workload_limit(trial, 1100000, 1 << 23, sizeof(cl_uint));
    size_t fitting = 2 * usual_group_size(job->compactor.scanner.limits);
    const size_t blocks[] = {fitting, fitting + 1, 8 * fitting + 1, fitting * fitting + 1};
    struct sweep lengths = {.trial = trial, .axis = "size"};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        if (blocks[i] * job->group_size <= limit)
            sweep_add(&lengths, blocks[i] * job->group_size);
    check_lengths(trial, job, lengths);
}

/* The lengths descend, so set entries and indices of the run before lie beyond each. */
static void sweep_reuse(struct trial *trial, struct job *job)
{
    struct sweep lengths = lengths_up_to(trial, job, 70000);
    compactor_reserve(&job->compactor, job->group_size, lengths.values[lengths.count - 1]);
    for (size_t i = lengths.count; i-- > 0;) {
        job->length = lengths.values[i];
        if (trial_at(trial, "size", "%zu", job->length))
            trial_attempt(trial, check_compaction, job);
    }
}

static void run_variant(struct trial *trial)
{
    const struct variant *variant = trial->data;
    struct job job = {.compactor = compactor_create(trial->session), .kind = variant->kind};
    for (struct sweep local =
             workload_local_sizes(trial, job.compactor.limits, KNOWN_SIZE, variant->thorough);
         sweep_next(&local);) {
        job.group_size = local.value;
        variant->sweep(trial, &job);
    }
}

static const struct variant variants[] = {
    {"typical", sweep_typical, MASK_SPARSE, .thorough = true, .cost = 2.5},
    {"empty", sweep_mask, .kind = MASK_EMPTY},
    {"full", sweep_mask, MASK_FULL, .thorough = true},
    {"first", sweep_mask, .kind = MASK_FIRST},
    {"last", sweep_mask, .kind = MASK_LAST},
    {"single", sweep_mask, .kind = MASK_SINGLE},
    {"alternating", sweep_mask, .kind = MASK_ALTERNATING},
    {"clustered", sweep_mask, MASK_CLUSTERED, .thorough = true},
    {"bytes", sweep_mask, .kind = MASK_BYTES},
    {"padding", sweep_padding, MASK_FULL, .thorough = true},
    {"many-blocks", sweep_many_blocks, MASK_CLUSTERED, .thorough = true, .cost = 0.5},
    {"reuse", sweep_reuse, .kind = MASK_BYTES},
};

void compact_cases(struct catalogue *catalogue)
{
    for (const struct variant *variant = variants; variant < variants + LENGTH(variants); variant++)
        workload_add(catalogue, "compact", variant->name, run_variant, variant, variant->cost);
}
