#include "harness/list_file.h"

#include "harness/command.h"
#include "harness/file.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_FILE = 8 << 20, LONGEST_LINE = 1 << 18, LONGEST_REASON = 2000 };

void list_refuse(const struct list_file *file, size_t line, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *problem = arena_vprintf(&arena, format, arguments);
    va_end(arguments);
    fatal("%s:%zu: %s", file->path, line, problem);
}

static char *read_text(struct arena *arena, const char *path)
{
    char *text = arena_alloc(arena, LARGEST_FILE + 2, 1);
    FILE *stream = fopen(path, "r");
    size_t length = stream ? fread(text, 1, LARGEST_FILE + 1, stream) : 0;
    if (!stream || ferror(stream))
        fatal("cannot read %s: %s", path, strerror(errno));
    fclose(stream);
    if (length > LARGEST_FILE)
        fatal("%s is larger than the limit of %d MiB", path, LARGEST_FILE >> 20);
    if (strlen(text) != length)
        fatal("%s is not plain text; save it as UTF-8", path);
    return text + file_mark_length(text);
}

static char *trim(char *text, const char *padding)
{
    text += strspn(text, padding);
    for (size_t length = strlen(text); length && strchr(padding, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

char *list_field(char **rest)
{
    char *field = strsep(rest, ",");
    return field ? trim(field, " \t\"") : NULL;
}

static char *next_line(char **rest)
{
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = !*end ? NULL : end + 1 + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

/* Ends the line where its comment starts, and returns that, or NULL. A spreadsheet quotes a comment. */
static char *cut_comment(char *line)
{
    for (char *mark = line; (mark = strchr(mark, '#')); mark++)
        if (mark == line || strchr(" \t,\"", mark[-1])) {
            bool quoted = mark > line && mark[-1] == '"';
            *mark = '\0';
            return trim(mark + 1, quoted ? " \t,\"" : " \t,");
        }
    return NULL;
}

static bool take_heading(struct list_file *file, char *comment)
{
    const struct {
        const char *key, **value;
    } headings[] = {{"device:", &file->device}, {"platform:", &file->platform}, {"driver:", &file->driver}};
    for (size_t i = 0; i < LENGTH(headings); i++)
        if (!*headings[i].value && strncasecmp(comment, headings[i].key, strlen(headings[i].key)) == 0) {
            *headings[i].value = trim(comment + strlen(headings[i].key), " \t");
            return true;
        }
    return false;
}

struct list_file list_file_read(struct arena *arena, const char *path)
{
    struct list_file file = {.path = path};
    struct text reason = {.arena = arena};
    bool reason_used = false;
    char *rest = read_text(arena, path);
    for (size_t number = 1; rest; number++) {
        char *line = next_line(&rest);
        if (strlen(line) > LONGEST_LINE)
            list_refuse(&file, number, "the line is longer than the limit of %d bytes", LONGEST_LINE);
        char *comment = cut_comment(line), *text = trim(line, " \t,\"");
        if (*text) {
            file.lines = arena_grow(arena, file.lines, file.count, sizeof *file.lines);
            file.lines[file.count++] = (struct list_line){text, comment ? comment : reason.data, number};
            reason_used = true;
            continue;
        }
        if (!comment || reason_used)
            reason = (struct text){.arena = arena};
        reason_used = false;
        if (comment && !(file.count == 0 && take_heading(&file, comment)) && reason.length < LONGEST_REASON)
            text_append(&reason, "%s%.*s", reason.length ? " " : "", LONGEST_REASON, comment);
    }
    return file;
}

const char *list_harmless(struct arena *arena, const char *text)
{
    char *copy = arena_printf(arena, "%s", text);
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f || (strchr(",;", *c) && c[1] && strchr("=+-@\"", c[1])))
            *c = '?';
    return copy;
}
