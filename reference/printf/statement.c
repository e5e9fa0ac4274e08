#include "reference/printf/statement.h"

const char *statement_format(struct arena *arena, const struct statement *statement)
{
    struct text format = {.arena = arena};
    for (size_t i = 0; i < statement->count; i++)
        text_append(&format, "%s%s", i ? "|" : "", directive_format(arena, &statement->directives[i]));
    return format.data;
}

static char separator_after(const struct statement *statement, size_t index, unsigned lane)
{
    return lane + 1 < statement->directives[index].lanes ? ',' : index + 1 < statement->count ? '|' : '\n';
}

const char *statement_print(struct arena *arena, const struct statement *statement,
                            const struct operands *operands)
{
    struct text line = {.arena = arena};
    for (size_t i = 0; i < statement->count; i++)
        for (unsigned lane = 0; lane < statement->directives[i].lanes; lane++)
            text_append(&line, "%s%c",
                        directive_print(arena, &statement->directives[i], operands->lanes[i][lane]),
                        separator_after(statement, i, lane));
    return line.data;
}

bool statement_allows(struct arena *arena, const struct statement *statement, const struct operands *operands,
                      enum rounding rounding, const char *line)
{
    for (size_t i = 0; i < statement->count; i++)
        for (unsigned lane = 0; lane < statement->directives[i].lanes; lane++) {
            const char *end = strchr(line, separator_after(statement, i, lane));
            if (!end || !directive_allows(arena, &statement->directives[i], operands->lanes[i][lane],
                                          rounding, arena_printf(arena, "%.*s", (int)(end - line), line)))
                return false;
            line = end + 1;
        }
    return *line == '\0';
}
