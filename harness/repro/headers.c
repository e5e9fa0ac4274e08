/* The header files that a build finds through -I. A reproducer writes them to a temporary folder, at their
 * full paths below it, so that each finds the others as it did here. */
#include "harness/file.h"
#include "harness/repro/literal.h"
#include "harness/repro/recording.h"
#include "harness/user/sources.h"

#include <limits.h>
#include <unistd.h>

/* Without "..", which could lead out of the temporary folder. */
static const char *full_path(struct arena *arena, const char *path)
{
    char here[PATH_MAX];
    char *parts = arena_printf(arena, "%s/%s", *path != '/' && getcwd(here, sizeof here) ? here : "", path);
    char *full = arena_alloc(arena, strlen(parts) + 1, 1), *end = full;
    for (const char *part; (part = strsep(&parts, "/"));)
        if (strcmp(part, "..") == 0)
            *(end = end > full ? strrchr(full, '/') : end) = '\0';
        else if (*part && strcmp(part, ".") != 0)
            end = stpcpy(stpcpy(end, "/"), part);
    return full;
}

static const char *string(struct call *call, const char *text)
{
    return literal_string(&call->arena, text, strlen(text));
}

static void write_file(struct call *call, const char *path, const char *text)
{
    text_append(&call->setup, "    write_file(%s,\n        %s);\n", string(call, path), string(call, text));
}

/* The helper puts the temporary folder's name for each \1. */
static const char *moved_options(struct call *call, const char *options)
{
    struct text moved = {.arena = &call->arena};
    size_t length;
    for (const char *folder; (folder = sources_next_folder(options, &length)); options = folder + length) {
        const char *path = full_path(&call->arena, arena_printf(&call->arena, "%.*s", (int)length, folder));
        const char *quote = folder[-1] != '"' && strpbrk(path, " \t") ? "\"" : "";
        text_append(&moved, "%.*s%s\1%s%s", (int)(folder - options), options, quote, path, quote);
        write_file(call, arena_printf(&call->arena, "%s/.folder", path), "");
    }
    text_append(&moved, "%s", options);
    return arena_printf(&call->arena, "in_scratch(%s)", string(call, moved.data));
}

void headers_carry(struct call *call)
{
    const struct object *program = object_find(call->recording, call->arguments[0]);
    const char *options = (const char *)call_argument(call, IS_TEXT), *text;
    if (call->signature->role != ADJUSTS || !program || !program->source || !options ||
        !sources_next_folder(options, &(size_t){0}))
        return;
    json_t *headers = sources_headers(&call->arena, "", program->source, options);
    for (size_t i = 0; i < json_array_size(headers); i++) {
        const char *path = json_get_text(json_array_get(headers, i), "file");
        if (!file_read(&call->arena, path, &text))
            write_file(call, full_path(&call->arena, path), text);
    }
    json_decref(headers);
    call->texts[call_position(call, IS_TEXT)] = moved_options(call, options);
    /* A driver may wrongly remember what a header held for the build before. */
    call_needs(call, call->recording->last_with_headers, false);
    call->recording->last_with_headers = call->step;
}
