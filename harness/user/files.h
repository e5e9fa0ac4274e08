/* Finds and reads users' kernel files. */
#ifndef HARNESS_USER_FILES_H
#define HARNESS_USER_FILES_H

#include "harness/trial.h"

struct kernel_file {
    const char *path, *real_path;
    const char *id; /* without the number that tells namesakes apart */
    struct kernel_file *next;
};

/* Reads text without its byte-order mark, and with \n ending each line. Returns NULL, or what is wrong. */
const char *file_read(struct arena *arena, const char *path, const char **text);
/* The same for an open file. */
const char *file_read_open(struct arena *arena, int fd, const char **text);
bool file_has_extension(const char *path, const char *extension);
/* `name`, taken from the folder that `path` is in. */
const char *file_beside(struct arena *arena, const char *path, const char *name);
/* Adds a case with `body` for the file, or for each test file under the folder; its data is a
 * struct kernel_file. A folder with none is fatal. */
void files_add(struct catalogue *catalogue, const char *path, void (*body)(struct trial *));

#endif
