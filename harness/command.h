/* Subcommands, and the way that they give up. */
#ifndef HARNESS_COMMAND_H
#define HARNESS_COMMAND_H

#include "reference/arena.h"

enum { EXIT_CASE_FAILED = 1, EXIT_TROUBLE = 2 };

struct command {
    const char *name;
    const char *summary;               /* NULL for one that only clcheck itself calls */
    int (*run)(int argc, char **argv); /* argv[0] is the command's name */
};

/* Prints one line, which names the cause and what to do, and exits with EXIT_TROUBLE. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);
/* The same, and needs no memory. */
_Noreturn void fatal_lack_of_memory(void);
void warn_user(const char *format, ...) PRINTF_LIKE(1);

#endif
