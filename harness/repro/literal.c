#include "harness/repro/literal.h"

#include "reference/random.h"
#include "reference/scalar.h"

#include <inttypes.h>
#include <stdio.h>

enum { SHORTEST_RUN = 16, LONGEST_PERIOD = 32, WORDS_A_LINE = 8 }; /* in 32-bit words */

const char *literal_string(struct arena *arena, const char *text, size_t length)
{
    struct text out = {.arena = arena};
    text_append(&out, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char c = text[i];
        bool needs_backslash = c == '"' || c == '\\' || (c == '?' && i && text[i - 1] == '?');
        if (c == '\n')
            text_append(&out, i + 1 < length ? "\\n\"\n        \"" : "\\n");
        else
            text_append(&out, c < ' ' || c > '~' ? "\\%03o" : needs_backslash ? "\\%c" : "%c", c);
    }
    text_append(&out, "\"");
    return out.data;
}

const char *literal_constant(struct arena *arena, uint64_t value)
{
    for (const struct named_constant *constant = opencl_constants; constant->name; constant++)
        if (constant->value == value)
            return constant->name;
    return arena_printf(arena, value < 10 ? "%" PRIu64 : "0x%" PRIx64, value);
}

struct words32 {
    const unsigned char *bytes;
    size_t count;
};

static uint32_t word_at(struct words32 words, size_t i)
{
    return (uint32_t)scalar_load(U32, words.bytes, i);
}

static size_t series_length(struct words32 words, size_t first)
{
    size_t end = first + 2;
    uint32_t step = word_at(words, first + 1) - word_at(words, first);
    while (end < words.count && word_at(words, end) - word_at(words, end - 1) == step)
        end++;
    return end - first;
}

static size_t repeat_length(struct words32 words, size_t first, size_t period)
{
    size_t end = first;
    while (end < words.count && word_at(words, end) == word_at(words, end - period))
        end++;
    return end - first;
}

/* The generator whose next output is `bits`: random_bits backwards. */
static struct random random_before(uint64_t bits)
{
    bits = (bits ^ bits >> 31 ^ bits >> 62) * 0x319642b2d24d8ec3;
    bits = (bits ^ bits >> 27 ^ bits >> 54) * 0x96de1b173f119089;
    return (struct random){(bits ^ bits >> 30 ^ bits >> 60) - 0x9e3779b97f4a7c15};
}

static size_t random_length(struct words32 words, size_t first, struct random random)
{
    size_t end = first;
    while (end + 2 <= words.count && scalar_load(U64, words.bytes + 4 * end, 0) == random_bits(&random))
        end += 2;
    return end - first;
}

struct run {
    size_t length; /* 0 if none starts here */
    const char *function;
    char arguments[48];
};

static struct run run_at(struct words32 words, size_t first)
{
    struct run run = {0};
    if (first + SHORTEST_RUN > words.count)
        return run;
    struct random random = random_before(scalar_load(U64, words.bytes + 4 * first, 0));
    if ((run.length = series_length(words, first)) >= SHORTEST_RUN) {
        run.function = "put_series";
        snprintf(run.arguments, sizeof run.arguments, "%#x, %#x", word_at(words, first),
                 word_at(words, first + 1) - word_at(words, first));
        return run;
    }
    if ((run.length = random_length(words, first, random)) >= SHORTEST_RUN) {
        run.function = "put_random";
        snprintf(run.arguments, sizeof run.arguments, "%#" PRIx64, random.state);
        return run;
    }
    for (size_t period = 2; period <= LONGEST_PERIOD && period <= first; period++)
        if ((run.length = repeat_length(words, first, period)) >= SHORTEST_RUN) {
            run.function = "put_again";
            snprintf(run.arguments, sizeof run.arguments, "%zu", 4 * period);
            return run;
        }
    return (struct run){0};
}

static void write_words(struct text *out, const char *name, size_t offset, const unsigned char *bytes,
                        size_t size)
{
    if (size == 0)
        return;
    text_append(out, "    put(%s, %zu, %zu, (cl_uint[]){", name, offset, size);
    for (size_t i = 0; i < size; i += 4) {
        uint32_t value = 0;
        memcpy(&value, bytes + i, size - i < 4 ? size - i : 4);
        bool breaks = size > 4 * WORDS_A_LINE / 2 && i / 4 % WORDS_A_LINE == 0;
        text_append(out, "%s%s%#x", i ? "," : "", breaks ? "\n        " : i ? " " : "", value);
    }
    text_append(out, "});\n");
}

bool literal_data(struct text *out, const char *name, size_t offset, const void *data, size_t size,
                  bool zeroed, size_t limit)
{
    struct words32 words = {data, size / 4};
    size_t plain = 0; /* the first word that is not written yet */
    for (size_t i = 0; i < words.count; i++) {
        if (out->length + 3 * (i - plain) > limit)
            return false;
        struct run run = run_at(words, i);
        if (run.length == 0)
            continue;
        write_words(out, name, offset + 4 * plain, words.bytes + 4 * plain, 4 * (i - plain));
        if (!zeroed || strcmp(run.arguments, "0, 0") != 0)
            text_append(out, "    %s(%s, %zu, %zu, %s);\n", run.function, name, offset + 4 * i,
                        4 * run.length, run.arguments);
        plain = i + run.length;
        i = plain - 1;
    }
    bool says_nothing = zeroed;
    for (size_t i = 4 * plain; says_nothing && i < size; i++)
        says_nothing = words.bytes[i] == 0;
    write_words(out, name, offset + 4 * plain, words.bytes + 4 * plain, says_nothing ? 0 : size - 4 * plain);
    return out->length <= limit;
}
