/* A result's "sources": the user's files that its verdict rests on, so that --resume can tell a stale one. */
#ifndef HARNESS_USER_SOURCES_H
#define HARNESS_USER_SOURCES_H

#include "harness/trial.h"

/* The same as file_read, and lists the file. */
const char *sources_read(struct trial *trial, const char *path, const char **text);
/* Lists each header that `text`, from `path`, may include when it is compiled with `options`. */
void sources_add_headers(struct trial *trial, const char *path, const char *text, const char *options);
/* That list itself. A header that was not found or read has an empty digest. */
json_t *sources_headers(struct arena *arena, const char *path, const char *text, const char *options);
/* The folder of the first -I in `options`, without its quotes, or NULL. */
const char *sources_next_folder(const char *options, size_t *length);
/* Whether a result lists its sources, and they still have the same text. */
bool sources_are_unchanged(const json_t *result);

#endif
