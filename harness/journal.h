/* The folder of a run and its results.jsonl. Trouble with either is fatal. */
#ifndef HARNESS_JOURNAL_H
#define HARNESS_JOURNAL_H

#include "harness/json.h"
#include "reference/arena.h"

#include <stdint.h>
#include <sys/types.h>

enum { JOURNAL_FORMAT = 1 };

struct journal {
    struct arena arena;
    const char *folder, *path;
    int fd;
    /* DIR/.running: its lock keeps other runs out, and it notes what has been started. */
    int marks;
    off_t earlier_marks; /* its size when this attempt began */
    uint32_t boot;       /* changes when the machine restarts */
    double synced;
};

struct deaths {
    unsigned count;
    bool of_machine; /* the last was: it is no longer the same boot */
};

/* In `folder`, which must hold no earlier run; or, if that is NULL, in a new results/<time>. */
struct journal journal_create(const char *folder);
/* The same, but what is appended takes the place of results.jsonl only at journal_publish. To `resume`, the
 * folder may hold a run, and NULL means results/latest. */
struct journal journal_claim(const char *folder, bool resume);
void journal_publish(struct journal *journal);
void journal_append(struct journal *journal, const json_t *record);
/* The same, and gives up the reference. */
void journal_append_new(struct journal *journal, json_t *record);
/* Notes how many deaths a unit will have seen if the run dies before its result. */
void journal_mark(struct journal *journal, size_t unit, unsigned deaths);
/* Gets the results and marks onto the disk: now if `urgent`, and otherwise every few seconds. */
void journal_sync(struct journal *journal, bool urgent);
/* For each of `count` units, what earlier attempts noted. */
struct deaths *journal_deaths(struct journal *journal, size_t count);
/* After the last result. */
void journal_close(struct journal *journal);
/* For a run that is stopped in good order, to be resumed. */
void journal_suspend(struct journal *journal);
/* Ends the run, because a file in its folder cannot be written; errno says why. */
_Noreturn void journal_give_up(struct journal *journal, const char *path);
/* The present time, as the journal writes it. */
json_t *journal_time(void);
/* Makes a folder and its parents. */
void folder_create(const char *path);

#endif
