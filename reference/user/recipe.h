/* A launch as a file states it, with sizes and inputs that are still to be chosen. */
#ifndef REFERENCE_USER_RECIPE_H
#define REFERENCE_USER_RECIPE_H

#include "reference/floating.h"
#include "reference/random.h"
#include "reference/user/launch.h"
#include "reference/user/scanner.h"

/* The variables of a formula such as "n/local+1". */
struct sizes {
    size_t n, local;
};

enum filling { FILL_NONE, FILL_LIST, FILL_RANDOM, FILL_RANGE, FILL_FORMULA };

/* One arg_in or arg_out line. */
struct ingredient {
    size_t index;
    struct operand operand; /* `given` has the type alone */
    const char *length;     /* a formula */
    enum filling filling;
    const void *list; /* scalars without padding, which repeat to fill the array */
    size_t listed;
    uint64_t low, high;  /* of a range */
    const char *formula; /* of a value */
};

struct recipe {
    const char *name;
    unsigned line;
    struct launch launch;  /* without operands or a global size */
    const char *global[3]; /* formulas */
    struct ingredient *ingredients;
    size_t count;
    bool expect_failure;

    /* For a [reference] section, where n and the local size are swept. */
    bool is_swept;
    const char *source_file, *function; /* NULL for the defaults */
    enum rounding rounding;             /* ROUNDING_COUNT if it is not stated */
    size_t sizes[32], size_count;       /* the values of n, if they are stated */
    size_t max_size;
    bool uses_local, power_of_two, padded;
};

/* Reads whole numbers, n and local, joined by + - * / without spaces. `*uses` gains a 1 for each variable
 * that occurs. A value out of range is SIZE_MAX. */
size_t formula_scan(struct scanner *scanner, struct sizes sizes, struct sizes *uses);

/* Makes the launch. Returns NULL, or a mistake and its line. */
const char *recipe_make(struct arena *arena, const struct recipe *recipe, struct sizes sizes,
                        struct random random, struct launch *launch, unsigned *line);

#endif
