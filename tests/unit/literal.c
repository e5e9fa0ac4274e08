#include "harness/repro/literal.h"

#include "reference/random.h"

#include <criterion/criterion.h>

static const char *spelled(struct arena *arena, const void *data, size_t size, size_t limit)
{
    struct text text = {.arena = arena};
    return !literal_data(&text, "m", 0, data, size, true, limit) ? "too long" : text.data ? text.data : "";
}

Test(literal, regular_data_takes_a_line_for_each_run)
{
    struct arena arena = {0};
    uint32_t *words = arena_alloc(&arena, 4000, sizeof *words);
    cr_expect_str_eq(spelled(&arena, words, 15999, 1000), "");
    random_fill(&(struct random){0x1234}, words, 4000);
    for (uint32_t i = 0; i < 1000; i++) {
        words[1000 + i] = 7 + 2 * i;
        words[3000 + i] = 1 + i % 3 * 4;
    }
    cr_expect_str_eq(spelled(&arena, words, 16000, 1000),
                     "    put_random(m, 0, 4000, 0x1234);\n"
                     "    put_series(m, 4000, 4000, 0x7, 0x2);\n"
                     "    put(m, 12000, 12, (cl_uint[]){0x1, 0x5, 0x9});\n"
                     "    put_again(m, 12012, 3988, 12);\n");
    arena_free(&arena);
}

Test(literal, irregular_data_keeps_its_last_bytes_and_has_a_limit)
{
    struct arena arena = {0};
    cr_expect_str_eq(spelled(&arena, "abcde", 5, 100), "    put(m, 0, 5, (cl_uint[]){0x64636261, 0x65});\n");
    cr_expect_str_eq(spelled(&arena, "abcde", 5, 10), "too long");
    arena_free(&arena);
}

Test(literal, text_cannot_end_its_string)
{
    struct arena arena = {0};
    cr_expect_str_eq(literal_string(&arena, "\"\\?\?/\0\3771", 8), "\"\\\"\\\\?\\?/\\000\\3771\"");
    arena_free(&arena);
}
