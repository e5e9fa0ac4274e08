/* A baseline, or a list of flakes or skips, as lines: `#` starts a comment, the comments before the first
 * entry may name a device, and those above an entry give its reason. A file that cannot be read is fatal. */
#ifndef HARNESS_LIST_FILE_H
#define HARNESS_LIST_FILE_H

#include "reference/arena.h"

struct list_line {
    char *text; /* trimmed, and never empty */
    const char *reason;
    size_t number;
};

struct list_file {
    const char *path;
    const char *device, *platform, *driver; /* NULL where the file does not say */
    struct list_line *lines;
    size_t count;
};

struct list_file list_file_read(struct arena *arena, const char *path);
/* The next field of a line, without the spaces and quotes around it; NULL after the last. */
char *list_field(char **rest);
/* A driver's text for a comment: it stays on its line, and starts no formula in a spreadsheet. */
const char *list_harmless(struct arena *arena, const char *text);
_Noreturn void list_refuse(const struct list_file *file, size_t line, const char *format, ...) PRINTF_LIKE(3);

#endif
