#include "harness/journal.h"

#include "harness/command.h"
#include "opencl/clock.h"
#include "reference/random.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

static const char draft_name[] = ".results.jsonl.new";
static const double seconds_between_syncs = 5;

struct mark {
    uint32_t number;      /* counts units from 1, so that zeros on a disk mean nothing */
    struct deaths before; /* this attempt */
    uint32_t host, boot;
};

json_t *journal_time(void)
{
    struct arena arena = {0};
    json_t *now = json_string(format_now(&arena, "%Y-%m-%dT%H:%M:%SZ"));
    arena_free(&arena);
    return now;
}

static const char *in_folder(struct journal *journal, const char *name)
{
    return arena_printf(&journal->arena, "%s/%s", journal->folder, name);
}

static void lock_folder(struct journal *journal, bool resume)
{
    const char *path = in_folder(journal, ".running");
    bool refused = !resume && access(journal->path, F_OK) == 0;
    journal->marks = open(path, O_RDWR | O_APPEND | O_CLOEXEC | (refused ? 0 : O_CREAT), 0666);
    /* Some cluster file systems have no locks; that is no reason not to run. */
    if (journal->marks >= 0 && flock(journal->marks, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        fatal("%s is in use by another run; wait for it, or choose another folder with --out",
              journal->folder);
    if (journal->marks < 0 && !refused)
        folder_cannot_create(path);
    bool earlier = access(journal->path, F_OK) == 0;
    if (earlier && !resume)
        fatal(
            "%s holds an earlier run; choose another folder with --out, or go on with 'clcheck run --resume'",
            journal->folder);
    off_t size = earlier ? lseek(journal->marks, 0, SEEK_END) : 0;
    journal->earlier_marks = size - size % (off_t)sizeof(struct mark);
    if (ftruncate(journal->marks, journal->earlier_marks) != 0)
        folder_cannot_create(path);
}

static uint32_t this_boot(void)
{
    char id[9] = "";
    FILE *file = fopen("/proc/sys/kernel/random/boot_id", "r");
    bool known = file && fgets(id, sizeof id, file);
    if (file)
        fclose(file);
    return known ? (uint32_t)strtoul(id, NULL, 16) : 0;
}

static uint32_t this_host(void)
{
    struct utsname host;
    uname(&host);
    return (uint32_t)random_named((struct random){0}, host.nodename).state;
}

struct journal journal_claim(const char *folder, bool resume)
{
    struct journal journal = {.fd = -1, .host = this_host(), .boot = this_boot()};
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then reads as a full disk */
    signal(SIGPIPE, SIG_IGN); /* and a reader of the console may leave */
    journal.folder = folder_for_run(&journal.arena, folder, resume);
    journal.path = in_folder(&journal, "results.jsonl");
    lock_folder(&journal, resume);
    return journal;
}

/* This attempt is ending in good order, so it makes no case a suspect. */
static void forget_marks(const struct journal *journal)
{
    if (ftruncate(journal->marks, journal->earlier_marks) != 0)
        warn_user("cannot shorten %s/.running: %s", journal->folder, strerror(errno));
}

void journal_give_up(struct journal *journal, const char *path)
{
    const char *cause = strerror(errno);
    forget_marks(journal);
    unlink(in_folder(journal, draft_name));
    fatal("cannot write %s: %s; make room, and go on with --resume", path, cause);
}

static _Noreturn void cannot_write(struct journal *journal)
{
    journal_give_up(journal, journal->path);
}

static int descriptor(struct journal *journal)
{
    if (journal->fd < 0)
        journal->fd = open(in_folder(journal, draft_name), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (journal->fd < 0)
        cannot_write(journal);
    return journal->fd;
}

void journal_publish(struct journal *journal)
{
    if (fdatasync(descriptor(journal)) != 0 || rename(in_folder(journal, draft_name), journal->path) != 0)
        cannot_write(journal);
    int folder = open(journal->folder, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder); /* where this is not supported, nothing better can be done */
        close(folder);
    }
    journal->synced = seconds_now();
}

struct journal journal_create(const char *folder)
{
    struct journal journal = journal_claim(folder, false);
    journal_publish(&journal);
    return journal;
}

void journal_append(struct journal *journal, const json_t *record)
{
    if (!json_write_line(descriptor(journal), record))
        cannot_write(journal);
}

void journal_append_new(struct journal *journal, json_t *record)
{
    journal_append(journal, record);
    json_decref(record);
}

void journal_mark(struct journal *journal, size_t unit)
{
    struct mark mark = {(uint32_t)unit + 1, journal->deaths[unit], journal->host, journal->boot};
    errno = ENOSPC; /* what a short write means */
    if (write(journal->marks, &mark, sizeof mark) != sizeof mark)
        cannot_write(journal);
}

void journal_sync(struct journal *journal, bool urgent)
{
    if (!urgent && seconds_now() - journal->synced < seconds_between_syncs)
        return;
    if (fdatasync(journal->fd) != 0 || fdatasync(journal->marks) != 0)
        cannot_write(journal);
    journal->synced = seconds_now();
}

struct deaths *journal_deaths(struct journal *journal, size_t count)
{
    journal->deaths = arena_alloc(&journal->arena, count, sizeof *journal->deaths);
    struct mark mark;
    for (off_t at = 0; pread(journal->marks, &mark, sizeof mark, at) == sizeof mark; at += sizeof mark)
        if (mark.number >= 1 && mark.number <= count)
            journal->deaths[mark.number - 1] =
                (struct deaths){mark.before.count + 1, mark.before.of_machine + (mark.host == journal->host &&
                                                                                 mark.boot != journal->boot)};
    return journal->deaths;
}

void journal_suspend(struct journal *journal)
{
    if (fdatasync(journal->fd) != 0 || close(journal->fd) != 0)
        cannot_write(journal);
    forget_marks(journal);
    close(journal->marks);
}

void journal_close(struct journal *journal)
{
    unlink(in_folder(journal, ".running"));
    journal_suspend(journal);
}
