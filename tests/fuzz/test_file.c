/* Any text is refused at a line that it has, or gives launches whose expected values accept themselves. */
#include "reference/user/test_file.h"
#include "reference/user/tolerance.h"

#include <assert.h>

static void check_recipe(struct arena *arena, const struct recipe *recipe)
{
    struct launch launch;
    unsigned line;
    struct sizes sizes = recipe->is_swept ? (struct sizes){24, 8} : (struct sizes){0};
    if (recipe_make(arena, recipe, sizes, (struct random){1}, &launch, &line))
        return;
    launch_uneven(arena, &launch);
    for (size_t i = 0; i < launch.count; i++) {
        struct array expected = launch.operands[i].expected;
        if (!expected.data)
            continue;
        struct bounds bounds = bounds_of(arena, expected, launch.operands[i].tolerance, i % 2);
        assert(bounds_first_miss(bounds, array_packed(arena, expected)) == bounds.count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    const char *text = memcpy(arena_alloc(&arena, size + 1, 1), data, size);
    unsigned lines = 1, line;
    for (const char *letter = text; *letter; letter++)
        lines += *letter == '\n';
    for (int is_program = 0; is_program < 2; is_program++) {
        struct test_file file;
        if (test_file_parse(&arena, text, is_program, &file, &line))
            assert(line >= 1 && line <= lines);
        else
            for (size_t i = 0; i < file.count; i++)
                check_recipe(&arena, &file.recipes[i]);
    }
    arena_free(&arena);
    return 0;
}
