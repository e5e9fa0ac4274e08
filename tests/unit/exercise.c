#include "tests/unit/exercise.h"

#include <criterion/criterion.h>
#include <fnmatch.h>

static const struct catalogue *builtins(void)
{
    extern family_function builtin_cases;
    static struct catalogue catalogue;
    if (!catalogue.count)
        builtin_cases(&catalogue);
    return &catalogue;
}

struct operation operation_named(const char *id, const char *form)
{
    for (const struct test_case *test = builtins()->cases; test < builtins()->cases + builtins()->count;
         test++) {
        const struct builtin *builtin = test->data;
        for (size_t i = 0; i < builtin->form_count && strcmp(test->id, id) == 0; i++)
            if (!form || strcmp(builtin->forms[i].name, form) == 0)
                return builtin->forms[i].operation;
    }
    cr_assert_fail("no case %s", id);
    abort();
}

void each_form(const char *pattern, void (*visit)(const char *id, const struct form *form))
{
    size_t visited = 0;
    for (const struct test_case *test = builtins()->cases; test < builtins()->cases + builtins()->count;
         test++) {
        const struct builtin *builtin = test->data;
        for (size_t i = 0; i < builtin->form_count && fnmatch(pattern, test->id, FNM_EXTMATCH) == 0;
             i++, visited++)
            visit(test->id, &builtin->forms[i]);
    }
    cr_assert_gt(visited, 0);
}
