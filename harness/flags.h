/* A command's options as a table, which both parses them and writes --help. */
#ifndef HARNESS_FLAGS_H
#define HARNESS_FLAGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct words {
    char **items;
    size_t count;
};

/* Exactly one of the five targets is set. */
struct flag {
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;
    bool *on;
    const char **text;
    struct words *texts; /* may be given several times */
    uint64_t *whole;     /* from `least` to `most` */
    double *seconds;     /* positive */
    uint64_t least, most;
};

/* Returns the operands. Ends the process after --help or a mistake. `usage` follows "usage: clcheck ". */
struct words flags_parse(int argc, char **argv, const char *usage, const struct flag *flags, size_t count);

#endif
