/* Text from drivers and users stays text on a terminal and in a shell command. */
#ifndef HARNESS_TERMINAL_H
#define HARNESS_TERMINAL_H

#include "reference/arena.h"

#include <stdio.h>

/* Prints with every control character but tab and newline spelled out. */
void terminal_print(FILE *stream, const char *format, ...) PRINTF_LIKE(2);
/* `word`, quoted if a POSIX shell would change it. */
const char *shell_quote(struct arena *arena, const char *word);

#endif
