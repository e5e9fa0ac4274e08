/* Finds users' kernel files, and makes a case of each. */
#ifndef HARNESS_USER_FILES_H
#define HARNESS_USER_FILES_H

#include "harness/trial.h"

struct kernel_file {
    const char *path, *real_path;
    const char *id; /* without the number that tells namesakes apart */
    struct kernel_file *next;
};

/* Adds a case with `body` for the file, or for each test file under the folder; its data is a
 * struct kernel_file. A folder with none is fatal. */
void files_add(struct catalogue *catalogue, const char *path, void (*body)(struct trial *));

#endif
