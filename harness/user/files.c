#include "harness/user/files.h"

#include "harness/command.h"
#include "harness/file.h"
#include "reference/random.h"
#include "reference/user/test_file.h"

#include <ctype.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 20000 };

/* user/FOLDER/STEM, whichever way the command line reaches the file. */
static char *id_of(struct arena *arena, const char *real_path)
{
    const char *name = basename(real_path), *dot = strrchr(name, '.'), *folder = name - (name > real_path);
    while (folder > real_path && folder[-1] != '/')
        folder--;
    int length = (int)((dot && dot > name ? dot : name + strlen(name)) - folder);
    char *id = arena_printf(arena, "user/%s%.*s", *folder == '/' ? "root" : "", length, folder);
    for (char *letter = id; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) || strchr("/._+", *letter) ? (char)tolower(*letter) : '-';
    return id;
}

/* The link to the file among those whose ids have the same hash, which is NULL if it is new. */
static struct kernel_file **find_file(struct catalogue *catalogue, const struct kernel_file *file,
                                      size_t *namesakes)
{
    if (!catalogue->files)
        catalogue->files = arena_alloc(&catalogue->arena, MOST_FILES, sizeof *catalogue->files);
    struct kernel_file **link =
        &catalogue->files[random_named((struct random){0}, file->id).state % MOST_FILES];
    for (; *link && strcmp((*link)->real_path, file->real_path) != 0; link = &(*link)->next)
        *namesakes += strcmp((*link)->id, file->id) == 0;
    return link;
}

static void add_file(struct catalogue *catalogue, const char *path, size_t bytes,
                     void (*body)(struct trial *))
{
    struct arena *arena = &catalogue->arena;
    char resolved[PATH_MAX];
    struct kernel_file file = {.path = arena_printf(arena, "%s", path),
                               .real_path =
                                   arena_printf(arena, "%s", realpath(path, resolved) ? resolved : path)};
    const char *id = file.id = id_of(arena, file.real_path);
    size_t namesakes = 0;
    struct kernel_file **link = find_file(catalogue, &file, &namesakes);
    if (*link)
        return;
    if (catalogue->count - catalogue->built_in_count == MOST_FILES)
        fatal("one run takes at most %d kernel files", MOST_FILES);
    *link = arena_copy(arena, &file, sizeof file);
    catalogue_add(catalogue,
                  (struct test_case){.id = namesakes ? arena_printf(arena, "%s~%zu", id, namesakes + 1) : id,
                                     .body = body,
                                     .data = *link,
                                     .batch = "user",
                                     .cost = 0.3 + (double)(bytes < 50000 ? bytes : 50000) / 20000,
                                     .operand = file.path});
}

/* A plain program in a folder is there for another file's sake. One that cannot be read gets its error. */
static bool is_test_file(const char *path)
{
    if (!file_has_extension(path, ".cl"))
        return file_has_extension(path, ".program_test");
    struct arena arena = {0};
    const char *text = "";
    bool is_test = file_read(&arena, path, &text) || test_file_has_settings(text);
    arena_free(&arena);
    return is_test;
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

/* The folder of a run may hold dumped kernels, and gains more while workers are reading the same tree. */
static bool is_left_out(const FTSENT *entry)
{
    char journal[PATH_MAX];
    return entry->fts_name[0] == '.' ||
           (entry->fts_info == FTS_D &&
            snprintf(journal, sizeof journal, "%s/results.jsonl", entry->fts_path) > 0 &&
            access(journal, F_OK) == 0);
}

void files_add(struct catalogue *catalogue, const char *path, void (*body)(struct trial *))
{
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    size_t found = 0;
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        bool is_folder = entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC;
        if (entry->fts_level > 0 && is_left_out(entry)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR ||
                   (!is_folder && (entry->fts_level == 0 || is_test_file(entry->fts_path)))) {
            add_file(catalogue, entry->fts_path,
                     entry->fts_info == FTS_F ? (size_t)entry->fts_statp->st_size : 0, body);
            found++;
        }
    }
    if (walk)
        fts_close(walk);
    if (!found)
        fatal("'%s' holds no .program_test file, and no .cl file with a [config] comment", path);
}
