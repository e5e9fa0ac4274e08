/* The screen against MPFR: whatever it passes, the last word allows. */
#include "reference/builtin/decide.h"
#include "reference/builtin/inputs.h"
#include "tests/unit/exercise.h"

#include <criterion/criterion.h>
#include <stdlib.h>

/* SCREEN_EFFORT=1 tries every directed input. */
static size_t thinning(void)
{
    return getenv("SCREEN_EFFORT") ? 1 : 41;
}

/* Answers at the ends of what is allowed, and just beyond them. */
enum { CANDIDATES = 6 };

static uint64_t candidate(const struct accepted *accepted, int which)
{
    uint64_t low = accepted->count ? accepted->ranges[0].low : 0,
             high = accepted->count ? accepted->ranges[0].high : 0;
    uint64_t nearest =
        accepted->ulp
            ? float_from_double(accepted->type, accepted->base + accepted->offset * accepted->ulp, RTE)
            : low;
    wide_int ranks[CANDIDATES] = {scalar_rank(accepted->type, nearest),
                                  scalar_rank(accepted->type, low) - 1,
                                  scalar_rank(accepted->type, high) + 1,
                                  0,
                                  -1,
                                  scalar_rank(accepted->type, high)};
    if (scalar_types[accepted->type].is_float &&
        (which == CANDIDATES - 1 || (which == 0 && !accepted->count)))
        return float_nan(accepted->type);
    return scalar_at_rank(accepted->type, ranks[which]);
}

struct score {
    size_t tried, doubted, wrong;
};

static void try_block(const char *id, struct estimate *estimate, const struct columns *block,
                      struct accepted (*accepted)[MOST_RESULTS], struct score *score)
{
    const struct operation *operation = estimate->operation;
    estimate_block(estimate, block);
    for (unsigned result = 0; result < operation->result_count; result++)
        for (int which = 0; which < CANDIDATES; which++) {
            uint64_t got[8];
            double error[8] = {0};
            enum scalar type = operation->results[result].type;
            for (size_t i = 0; i < block->count; i++)
                scalar_store(type, got, i, candidate(&accepted[i][result], which));
            estimate_compare(estimate, result, got, error);
            for (size_t i = 0; i < block->count; i++) {
                score->tried += which == 0;
                score->doubted += which == 0 && error[i] == SCREEN_DOUBT && !accepted[i][result].undefined;
                if (error[i] != SCREEN_DOUBT &&
                    !accepted_holds(&accepted[i][result], scalar_load(type, got, i)) && score->wrong++ == 0) {
                    struct arena arena = {0};
                    uint64_t in[MOST_ARGUMENTS];
                    columns_load(operation, block, i, in);
                    cr_expect_fail("%s(%s): the screen passes %s, but only %s is allowed", id,
                                   tuple_text(&arena, operation, in),
                                   scalar_text(&arena, type, scalar_load(type, got, i)),
                                   accepted_text(&arena, &accepted[i][result]));
                    arena_free(&arena);
                }
            }
        }
}

static void try_rules(const char *id, const struct operation *operation, struct columns inputs, size_t step)
{
    struct arena arena = {0};
    struct estimate *estimate = arena_alloc(&arena, 1, sizeof *estimate);
    struct accepted(*accepted)[MOST_RESULTS] = arena_alloc(&arena, BLOCK, sizeof *accepted);
    struct columns block = columns_make(&arena, operation, BLOCK);
    struct score score = {0};
    for (size_t next = 0; next < inputs.count && estimate_prepare(estimate, operation, screen_for(0));) {
        for (block.count = 0; block.count < BLOCK && next < inputs.count;
             block.count++, next += next < 53 ? 1 : step) {
            uint64_t in[MOST_ARGUMENTS];
            columns_load(operation, &inputs, next, in);
            columns_store(operation, &block, block.count, in);
            decide(operation, in, accepted[block.count]);
        }
        for (unsigned lanes = 2; lanes <= 8; lanes *= 2) {
            estimate_prepare(estimate, operation, screen_for(lanes));
            for (size_t first = 0; first < block.count;
                 first += lanes) { /* short blocks reach the plain path too */
                struct columns part = columns_slice(operation, block, first, lanes);
                try_block(id, estimate, &part, accepted + first, &score);
            }
        }
    }
    if (!operation->rules.embedded)
        cr_expect_leq(score.doubted, score.tried / 4, "%s: the screen doubts %zu of %zu right answers", id,
                      score.doubted, score.tried);
    arena_free(&arena);
}

static void try_form(const char *id, const struct form *form)
{
    struct arena arena = {0};
    struct operation operation = form->operation;
    if (form->secondary || operation.length ||
        !(operation_is_real(&operation) || operation.function->converts))
        return;
    struct columns inputs = inputs_directed(&arena, &operation, (struct random){1}, 1);
    try_rules(id, &operation, inputs, thinning());
    operation.rules = (struct rules){.embedded = true,
                                     .flushes = {[F16] = true, [F32] = true, [F64] = true},
                                     .rounding = {[F16] = RTZ, [F32] = RTZ}};
    try_rules(id, &operation, inputs, 2 * thinning() + 1);
    arena_free(&arena);
}

Test(screen, passes_only_allowed_halves)
{
    each_form("@(math|common)/*/f16", try_form);
}

Test(screen, passes_only_allowed_floats)
{
    each_form("@(math|common)/*/f32", try_form);
}

Test(screen, passes_only_allowed_doubles)
{
    each_form("@(math|common)/*/f64", try_form);
}

Test(screen, passes_only_allowed_conversions)
{
    each_form("@(convert/@(f*|i32|u32|i8)/*|half/*)", try_form);
}

static void expect_a_screen(const char *id, const struct form *form)
{
    static struct estimate estimate;
    cr_expect(!form_is_swept(form) || estimate_prepare(&estimate, &form->operation, screen_for(0)), "%s", id);
}

Test(screen, serves_every_exhaustive_sweep)
{
    each_form("*", expect_a_screen);
}
