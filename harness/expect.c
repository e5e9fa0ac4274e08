#include "harness/expect.h"

#include "reference/range.h"

const char *expect_got_text(struct arena *arena, enum scalar type, uint64_t got)
{
    bool unwritten = scalar_types[type].size > 1 && got == scalar_wrap(type, UINT64_MAX / 255 * POISON);
    return arena_printf(arena, "%s%s", scalar_text(arena, type, got), unwritten ? " (never written)" : "");
}

static void report_element(struct trial *trial, const struct comparison *comparison, size_t index,
                           struct witness witness)
{
    struct arena *arena = trial->arena;
    enum scalar type = comparison->type;
    uint64_t got = scalar_load(type, comparison->got, index);
    const char *low = scalar_text(arena, type, witness.low), *high = scalar_text(arena, type, witness.high);
    trial_report(trial, &(struct mismatch){.input = arena_printf(arena, "%s[%zu]", comparison->what, index),
                                           .got = expect_got_text(arena, type, got),
                                           .accepted = witness.low == witness.high
                                                           ? low
                                                           : arena_printf(arena, "[%s, %s]", low, high),
                                           .rule = comparison->rule,
                                           .witness = witness});
}

bool expect_values(struct trial *trial, struct comparison comparison)
{
    enum scalar type = comparison.type;
    size_t size = scalar_types[type].size, wrong = 0;
    bool identical =
        !comparison.count || memcmp(comparison.got, comparison.expected, comparison.count * size) == 0;
    for (size_t i = 0; !identical && i < comparison.count; i++) {
        uint64_t low = scalar_load(type, comparison.expected, i);
        uint64_t high = comparison.highest ? scalar_load(type, comparison.highest, i) : low;
        if (!range_holds(type, low, high, scalar_load(type, comparison.got, i)) && wrong++ == 0)
            report_element(trial, &comparison, i,
                           (struct witness){(const char *)comparison.got + i * size, type, low, high, false});
    }
    trial_count(trial, comparison.count, wrong);
    return wrong == 0;
}

bool expect_that(struct trial *trial, bool holds, const struct mismatch *otherwise)
{
    trial_count(trial, 1, !holds);
    if (!holds)
        trial_report(trial, otherwise);
    return holds;
}

bool expect_status(struct trial *trial, const char *what, cl_int got, cl_int expected, const char *rule)
{
    return expect_that(trial, got == expected,
                       &(struct mismatch){.input = what,
                                          .got = arena_printf(trial->arena, "%s (%d)", status_name(got), got),
                                          .accepted = status_name(expected),
                                          .rule = rule,
                                          .status = {got, expected}});
}

bool expect_untouched(struct trial *trial, const char *what, const void *got, const void *before, size_t size)
{
    if (before && memcmp(got, before, size) == 0)
        return true;
    const struct comparison comparison = {
        .what = what,
        .type = U8,
        .got = got,
        .rule = "no command wrote here, so it keeps its value: OpenCL API \"Memory Model\""};
    const unsigned char *bytes = got;
    size_t wrong = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char expected = before ? ((const unsigned char *)before)[i] : POISON;
        if (bytes[i] != expected && wrong++ == 0)
            report_element(trial, &comparison, i, (struct witness){bytes + i, U8, expected, expected, false});
    }
    if (wrong)
        trial_count(trial, 0, wrong);
    trial->tainted |= wrong; /* a stray write may have hit more than we can see */
    return wrong == 0;
}

void expect_guards(struct trial *trial, const char *what, const void *contents, size_t size, size_t guard)
{
    const unsigned char *bytes = contents;
    expect_untouched(trial, arena_printf(trial->arena, "the guard before %s", what), bytes - guard, NULL,
                     guard);
    expect_untouched(trial, arena_printf(trial->arena, "the guard after %s", what), bytes + size, NULL,
                     guard);
}

void *expect_guarded(struct trial *trial, const char *what, const struct buffer *buffer)
{
    void *contents = buffer_read(trial->session, buffer);
    expect_guards(trial, what, contents, buffer->size, buffer->guard);
    return contents;
}

bool expect_unchanged(struct trial *trial, const char *what, const struct buffer *buffer)
{
    uint64_t before = trial->mismatches;
    const char *bytes = arena_printf(trial->arena, "the bytes of %s", what);
    expect_untouched(trial, bytes, expect_guarded(trial, what, buffer), buffer->initial, buffer->size);
    return trial->mismatches == before;
}
