#include "harness/journal.h"

#include "harness/command.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static _Noreturn void cannot_create(const char *path)
{
    fatal("cannot create %s: %s; choose another folder with --out", path, strerror(errno));
}

void folder_create(const char *path)
{
    struct arena arena = {0};
    char *partial = arena_printf(&arena, "%s/", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            cannot_create(partial);
    }
    arena_free(&arena);
}

static const char *format_now(struct arena *arena, const char *format)
{
    enum { SIZE = 32 };
    char *text = arena_alloc(arena, SIZE, 1);
    time_t now = time(NULL);
    strftime(text, SIZE, format, gmtime_r(&now, &(struct tm){0}));
    return text;
}

json_t *journal_time(void)
{
    struct arena arena = {0};
    json_t *now = json_string(format_now(&arena, "%Y-%m-%dT%H:%M:%SZ"));
    arena_free(&arena);
    return now;
}

static const char *create_dated_folder(struct arena *arena)
{
    const char *now = format_now(arena, "%Y%m%d-%H%M%S"), *name = now;
    folder_create("results");
    for (unsigned copy = 2; mkdir(arena_printf(arena, "results/%s", name), 0777) != 0; copy++) {
        if (errno != EEXIST)
            cannot_create(arena_printf(arena, "results/%s", name));
        name = arena_printf(arena, "%s-%u", now, copy);
    }
    const char *link = arena_printf(arena, "results/%s/latest", name);
    if (symlink(name, link) != 0 || rename(link, "results/latest") != 0) {
        warn_user("cannot point results/latest to this run: %s", strerror(errno));
        unlink(link);
    }
    return arena_printf(arena, "results/%s", name);
}

struct journal journal_create(const char *folder)
{
    struct journal journal = {0};
    if (folder)
        folder_create(folder);
    journal.folder = folder ? folder : create_dated_folder(&journal.arena);
    journal.path = arena_printf(&journal.arena, "%s/results.jsonl", journal.folder);
    journal.fd = open(journal.path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    if (journal.fd < 0 && errno == EEXIST)
        fatal("%s holds an earlier run; choose another folder with --out", journal.folder);
    if (journal.fd < 0)
        cannot_create(journal.path);
    return journal;
}

static _Noreturn void cannot_write(const struct journal *journal)
{
    fatal("cannot write %s: %s; make room, or choose another folder with --out", journal->path,
          strerror(errno));
}

void journal_append(struct journal *journal, const json_t *record)
{
    if (!json_write_line(journal->fd, record))
        cannot_write(journal);
}

void journal_append_new(struct journal *journal, json_t *record)
{
    journal_append(journal, record);
    json_decref(record);
}

void journal_close(struct journal *journal)
{
    if (fdatasync(journal->fd) != 0 || close(journal->fd) != 0)
        cannot_write(journal);
}
