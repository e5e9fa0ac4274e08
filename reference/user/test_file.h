/* Parses piglit's program-test format, and the [reference] section that clcheck adds to it. */
#ifndef REFERENCE_USER_TEST_FILE_H
#define REFERENCE_USER_TEST_FILE_H

#include "reference/user/recipe.h"

struct test_file {
    const char *source; /* the program, unless `source_file` names it */
    const char *source_file;
    unsigned source_line; /* of either */
    const char *options, *kernel;
    const char *device_pattern, *platform_pattern, *device_extensions, *platform_extensions; /* or NULL */
    unsigned least_language, most_language; /* 120 for OpenCL C 1.2; 0 for no bound */
    bool needs_images, expect_build_failure;
    unsigned line; /* of [config] */
    struct recipe *recipes;
    size_t count;
};

/* `text` is a .program_test file, or if `is_program` a .cl file, whose settings are in a comment. Returns
 * NULL, or a mistake and its line. */
const char *test_file_parse(struct arena *arena, const char *text, bool is_program, struct test_file *file,
                            unsigned *line);
/* Whether a .cl file is more than a program. */
bool test_file_has_settings(const char *text);

#endif
