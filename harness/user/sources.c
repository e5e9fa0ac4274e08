#include "harness/user/sources.h"

#include "harness/file.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

struct source {
    const char *path, *text;
};

/* Only the driver knows its macros and its order of folders, so every #include counts, whatever #if surrounds
 * it, and so does every folder that has the header. */
struct search {
    struct arena *arena;
    json_t *list;
    struct words folders;
    struct source *found;
    size_t count;
    json_t *seen; /* by real path */
};

static const char *digest_of(struct arena *arena, const char *text)
{
    return arena_printf(arena, "%016" PRIx64, random_named((struct random){0}, text).state);
}

static void list(json_t *sources, const char *path, const char *digest)
{
    json_array_append_new(sources, json_pack("{s:o, s:s}", "file", json_text(path), "digest", digest));
}

const char *sources_read(struct trial *trial, const char *path, const char **text)
{
    const char *problem = file_read(trial->arena, path, text);
    if (!problem)
        list(json_get_array(trial->result, "sources"), path, digest_of(trial->arena, *text));
    return problem;
}

const char *sources_next_folder(const char *options, size_t *length)
{
    const char *next = strstr(options, "-I");
    if (!next)
        return NULL;
    next += 2 + strspn(next + 2, " \t");
    *length = *next == '"' ? strcspn(++next, "\"") : strcspn(next, " \t");
    return next;
}

/* Those that -I names, and the working folder, which some drivers search unasked. */
static struct words folders_in(struct arena *arena, const char *options)
{
    struct words folders = {0};
    size_t length;
    for (const char *next = arena_printf(arena, "-I. %s", options);
         (next = sources_next_folder(next, &length));) {
        folders.items = arena_grow(arena, folders.items, folders.count, sizeof *folders.items);
        folders.items[folders.count++] = arena_printf(arena, "%.*s", (int)length, next);
        next += length;
    }
    return folders;
}

static void add_found(struct search *search, struct source source)
{
    search->found = arena_grow(search->arena, search->found, search->count, sizeof source);
    search->found[search->count++] = source;
}

/* Returns whether there is such a file. */
static bool visit(struct search *search, const char *path)
{
    char real[PATH_MAX];
    struct source header = {.path = path};
    if (!realpath(path, real))
        return false;
    if (json_object_get(search->seen, real))
        return true;
    json_object_set_new_nocheck(search->seen, real, json_true());
    const char *problem = file_read(search->arena, path, &header.text);
    list(search->list, path, problem ? "" : digest_of(search->arena, header.text));
    if (!problem)
        add_found(search, header);
    return true;
}

/* `operand` is what follows #include. A <header> that is in none of the folders is the compiler's own. */
static void follow(struct search *search, const char *from, const char *operand)
{
    struct arena *arena = search->arena;
    bool is_named = *operand == '"' || *operand == '<';
    const char *start = operand + is_named,
               *name = arena_printf(arena, "%.*s", (int)strcspn(start, "\">\n"), start);
    bool found = is_named && visit(search, file_beside(arena, from, name));
    for (size_t i = 0; is_named && i < search->folders.count; i++)
        found |= visit(search, arena_printf(arena, "%s/%s", search->folders.items[i], name));
    if (!found && *operand != '<')
        list(search->list, name, "");
}

json_t *sources_headers(struct arena *arena, const char *path, const char *text, const char *options)
{
    static const char directive[] = "include";
    struct search search = {arena, json_array(), folders_in(arena, options), .seen = json_object()};
    add_found(&search, (struct source){path, text});
    for (size_t i = 0; i < search.count; i++)
        for (const char *next = search.found[i].text; (next = strchr(next, '#'));) {
            next += 1 + strspn(next + 1, " \t");
            if (strncmp(next, directive, strlen(directive)) != 0)
                continue;
            next += strlen(directive);
            follow(&search, search.found[i].path, next + strspn(next, " \t"));
            next += strcspn(next, "\n");
        }
    json_decref(search.seen);
    return search.list;
}

void sources_add_headers(struct trial *trial, const char *path, const char *text, const char *options)
{
    json_t *headers = sources_headers(trial->arena, path, text, options);
    json_array_extend(json_get_array(trial->result, "sources"), headers);
    json_decref(headers);
}

bool sources_are_unchanged(const json_t *result)
{
    const json_t *sources = json_object_get(result, "sources");
    bool unchanged = json_array_size(sources);
    for (size_t i = 0; unchanged && i < json_array_size(sources); i++) {
        const json_t *source = json_array_get(sources, i);
        struct arena arena = {0};
        const char *text = "";
        unchanged = !file_read(&arena, json_get_text(source, "file"), &text) &&
                    json_text_is(source, "digest", digest_of(&arena, text));
        arena_free(&arena);
    }
    return unchanged;
}
