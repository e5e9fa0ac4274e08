/* The folder of a run and its results.jsonl. Trouble with either is fatal. */
#ifndef HARNESS_JOURNAL_H
#define HARNESS_JOURNAL_H

#include "harness/json.h"
#include "reference/arena.h"

enum { JOURNAL_FORMAT = 1 };

struct journal {
    struct arena arena;
    const char *folder, *path;
    int fd;
};

/* In `folder`, which must hold no earlier run; or, if that is NULL, in a new results/<time>. */
struct journal journal_create(const char *folder);
void journal_append(struct journal *journal, const json_t *record);
/* The same, and gives up the reference. */
void journal_append_new(struct journal *journal, json_t *record);
void journal_close(struct journal *journal);
/* The present time, as the journal writes it. */
json_t *journal_time(void);
/* Makes a folder and its parents. */
void folder_create(const char *path);

#endif
