/* A result's "sources": the user's files that its verdict rests on, so that --resume can tell a stale one. */
#ifndef HARNESS_USER_SOURCES_H
#define HARNESS_USER_SOURCES_H

#include "harness/trial.h"

/* The same as file_read, and lists the file. */
const char *sources_read(struct trial *trial, const char *path, const char **text);
/* Lists each header that `text`, from `path`, may include when it is compiled with `options`. */
void sources_add_headers(struct trial *trial, const char *path, const char *text, const char *options);
/* Whether a result lists its sources, and they still have the same text. */
bool sources_are_unchanged(const json_t *result);

#endif
