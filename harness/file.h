/* Users' text files, and their names. */
#ifndef HARNESS_FILE_H
#define HARNESS_FILE_H

#include "reference/arena.h"

#include <stdbool.h>

/* The length of the byte-order mark that `text` starts with, or 0. */
size_t file_mark_length(const char *text);
/* Reads text without its byte-order mark, and with \n ending each line. Returns NULL, or what is wrong. */
const char *file_read(struct arena *arena, const char *path, const char **text);
/* The same for an open file. */
const char *file_read_open(struct arena *arena, int fd, const char **text);
bool file_has_extension(const char *path, const char *extension);
/* `name`, taken from the folder that `path` is in. */
const char *file_beside(struct arena *arena, const char *path, const char *name);

#endif
