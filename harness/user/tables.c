/* Prints benchmarks' timings. A table is an array of rows, each an object with the text under each heading.
 */
#include "harness/user/bench.h"

#include "harness/terminal.h"

enum { MOST_COLUMNS = 32 };

static json_t *usual_columns(const json_t *result, const json_t *row, bool csv)
{
    static const char *const statistics[] = {"median", "mean", "min", "max", "deviation"};
    struct arena arena = {0};
    json_t *columns = json_pack("{s:O}", "benchmark", json_object_get(result, "id"));
    if (csv)
        json_object_set(columns, "device", json_object_get(result, "device"));
    json_set_text(columns, "point", arena_replace(&arena, json_get_text(row, "at"), ",", " "));
    json_object_set_new(columns, "items", json_sprintf("%lld", json_get_integer(row, "items")));
    json_object_set_new(columns, "repeats", json_sprintf("%lld", json_get_integer(row, "repeats")));
    json_object_set(columns, "clock", json_object_get(row, "clock"));
    for (size_t phase = 0; phase < LENGTH(phase_names); phase++) {
        const json_t *spread = json_object_get(row, phase_names[phase]);
        for (size_t i = 0; csv && i < LENGTH(statistics); i++)
            json_set_text(columns, arena_printf(&arena, "%s %s ms", phase_names[phase], statistics[i]),
                          spread ? arena_printf(&arena, "%.6f", 1e3 * json_get_number(spread, statistics[i]))
                                 : "");
        if (!csv)
            json_set_text(columns, arena_printf(&arena, "%s ms", phase_names[phase]),
                          spread ? arena_printf(&arena, "%.4f +-%3.0f%%",
                                                1e3 * json_get_number(spread, "median"),
                                                100 * json_get_number(spread, "deviation") /
                                                    json_get_number(spread, "mean"))
                                 : "-");
    }
    arena_free(&arena);
    return columns;
}

/* A spreadsheet would take some texts for formulas. */
static void print_csv_cell(FILE *out, const char *text)
{
    struct arena arena = {0};
    const char *mark = *text && strchr("=+-@\t\r", *text) ? "'" : "";
    terminal_print(out, strpbrk(text, ",\"\n") ? "\"%s%s\"" : "%s%s", mark,
                   arena_replace(&arena, text, "\"", "\"\""));
    arena_free(&arena);
}

/* `widths` is NULL for CSV. */
static void print_line(FILE *out, json_t *row, bool headings, const int *widths)
{
    const char *heading;
    json_t *cell;
    size_t column = 0;
    json_object_foreach(row, heading, cell)
    {
        const char *text = headings ? heading : json_string_value(cell);
        fputs(column == 0 ? "" : widths ? "  " : ",", out);
        if (widths)
            terminal_print(out, column ? "%*s" : "%-*s", widths[column], text);
        else
            print_csv_cell(out, text);
        column++;
    }
    putc('\n', out);
}

static void widen(int *widths, json_t *row)
{
    const char *heading;
    json_t *cell;
    json_object_foreach(row, heading, cell)
    {
        size_t length =
            strlen(heading) > json_string_length(cell) ? strlen(heading) : json_string_length(cell);
        *widths = (int)length > *widths ? (int)length : *widths;
        widths++;
    }
}

static void print_table(FILE *out, const json_t *table, bool csv)
{
    int widths[MOST_COLUMNS] = {0};
    for (size_t i = 0; i < json_array_size(table); i++)
        widen(widths, json_array_get(table, i));
    print_line(out, json_array_get(table, 0), true, csv ? NULL : widths);
    for (size_t i = 0; i < json_array_size(table); i++)
        print_line(out, json_array_get(table, i), false, csv ? NULL : widths);
}

void bench_print(FILE *out, const json_t *results, bool csv)
{
    struct arena arena = {0};
    json_t *tables = json_object(), *table;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i), *rows = json_object_get(result, "timings");
        const char *device = json_get_text(result, "device");
        for (size_t j = 0; j < json_array_size(rows); j++) {
            const json_t *row = json_array_get(rows, j);
            json_t *own = json_incref(json_object_get(row, "columns"));
            const char *title = own ? arena_printf(&arena, "%s on %s", json_get_text(result, "id"), device)
                                : csv
                                    ? ""
                                    : arena_printf(&arena, "%s: medians, and the standard deviation", device);
            json_array_append_new(json_get_array(tables, title), own ? own : usual_columns(result, row, csv));
        }
    }
    const char *title, *gap = "";
    json_object_foreach(tables, title, table)
    {
        terminal_print(out, csv ? "%s" : "%s%s\n", gap, title);
        print_table(out, table, csv);
        gap = "\n";
    }
    json_decref(tables);
    arena_free(&arena);
}
