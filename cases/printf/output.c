/* printf/output: what printf returns, and that all of its output arrives, in order and in time. */
#include "cases/printf/printf.h"

static const char synchronization[] = "OpenCL C \"printf Output Synchronization\"";

static void expect_printed(struct trial *trial, const char *got, const char *expected, const char *rule)
{
    expect_that(trial, strcmp(got, expected) == 0,
                &(struct mismatch){.input = "the output",
                                   .got = quoted_output(trial, got),
                                   .accepted = quoted_output(trial, expected),
                                   .printed = expected,
                                   .printed_as = PRINTED_WHOLE,
                                   .rule = rule});
}

/* The output of work-items may be intermixed anywhere, so only the number of each character is certain. */
static void expect_same_characters(struct trial *trial, const char *got, const char *expected)
{
    uint32_t counts[2][256] = {0};
    for (const char *next = got; *next; next++)
        counts[0][(unsigned char)*next]++;
    for (const char *next = expected; *next; next++)
        counts[1][(unsigned char)*next]++;
    for (unsigned i = 0; i < 256; i++)
        expect_that(trial, counts[0][i] == counts[1][i],
                    &(struct mismatch){.input = arena_printf(trial->arena, "occurrences of character %u", i),
                                       .got = arena_printf(trial->arena, "%u", counts[0][i]),
                                       .accepted = arena_printf(trial->arena, "%u", counts[1][i]),
                                       .printed = expected,
                                       .printed_as = PRINTED_IN_ANY_ORDER,
                                       .rule = synchronization});
}

/* The buffer holds calls in a form of the driver's own, so allow each far more than its text. */
static size_t most_calls(const struct printer *printer)
{
    size_t calls = printer->buffer_size / 256;
    return calls < 4 ? 4 : calls < 4096 ? calls : 4096;
}

static struct text empty_text(struct trial *trial)
{
    struct text text = {.arena = trial->arena};
    text_append(&text, "%s", "");
    return text;
}

static void append_lines(struct text *text, size_t id, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_append(text, "%zu.%zu\n", id, i);
}

static void check_return_value(struct trial *trial)
{
    struct printer printer = require_printer(trial, NULL, 0);
    const cl_int zeros[PRINTER_RESULTS] = {0};
    const char *rule = "printf returns 0 if it succeeds: OpenCL C \"printf\"";
    expect_values(trial,
                  (struct comparison){"the result of printing plain text", rule, I32, 1,
                                      expect_guarded(trial, "the results", printer.results), zeros, NULL});
    expect_printed(trial, printer_run(&printer, (struct print_job){PRINT_IN_PIECES, .number = 41}), "41+41\n",
                   rule);
    expect_values(trial,
                  (struct comparison){"result", rule, I32, PRINTER_RESULTS,
                                      expect_guarded(trial, "the results", printer.results), zeros, NULL});
}

static void check_excess_arguments(struct trial *trial)
{
    struct printer printer = require_printer(trial, NULL, 0);
    const char *rule = "excess arguments are evaluated and otherwise ignored: OpenCL C \"printf\"";
    expect_printed(trial, printer_run(&printer, (struct print_job){PRINT_EXCESS, .number = 5, .repeats = 1}),
                   "5\n6\n", rule);
    expect_values(trial, (struct comparison){"the side effect", rule, I32, 1,
                                             expect_guarded(trial, "the results", printer.results),
                                             &(cl_int){7}, NULL});
}

/* Directives touch each other, and letters that could be part of one. The call is in a function of its own.
 */
static void check_adjacent(struct trial *trial)
{
    struct printer printer = require_printer(trial, NULL, 0);
    expect_printed(trial, printer_run(&printer, (struct print_job){PRINT_ADJACENT, .number = 26}),
                   "2627-s%%d1ah26l0.5f26v426%\n", "OpenCL C \"printf Format String\"");
}

static void check_many_arguments(struct trial *trial)
{
    struct printer printer = require_printer(trial, NULL, 0);
    struct text expected = {.arena = trial->arena};
    for (int i = 0; i < MANY_ARGUMENTS; i++)
        text_append(&expected, "%d %s", 100 + i, i + 1 < MANY_ARGUMENTS ? "" : "\n");
    expect_printed(trial, printer_run(&printer, (struct print_job){PRINT_MANY, .number = 100}), expected.data,
                   "OpenCL C \"printf Format String\"");
}

static void check_loop(struct trial *trial)
{
    struct printer printer = require_printer(trial, NULL, 0);
    for (struct sweep size = sweep_sizes(trial, 64, most_calls(&printer)); sweep_next(&size);) {
        struct text expected = empty_text(trial);
        append_lines(&expected, 0, size.value);
        expect_printed(trial, printer_run(&printer, (struct print_job){PRINT_LINES, .number = size.value}),
                       expected.data, synchronization);
    }
}

/* Each launch has been flushed by the time that its event is complete, and so before the next one prints. */
static void check_launches(struct trial *trial)
{
    static const char *const waits[] = {"finish", "event"};
    struct printer printer = require_printer(trial, NULL, 0);
    for (struct sweep wait = sweep_over(trial, "wait", waits, LENGTH(waits)); sweep_next(&wait);)
        for (struct sweep size = sweep_sizes(trial, 4, 17); sweep_next(&size);) {
            struct text expected = empty_text(trial);
            for (size_t i = 0; i < size.value; i++)
                text_append(&expected, "%zu+%zu\n", i, i);
            struct print_job job = {PRINT_IN_PIECES, .repeats = size.value - 1, .by_event = wait.value};
            expect_printed(trial, printer_run(&printer, job), expected.data, synchronization);
        }
}

static void check_work_items(struct trial *trial)
{
    struct printer printer = require_printer(trial, NULL, 0);
    size_t most = most_calls(&printer) / 2;
    struct kernel_limits limits = kernel_limits(trial->session, printer.exercise);
    if (limits.max_line_size > (trial->profile == QUICK ? 64 : most))
        limits.max_line_size = trial->profile == QUICK ? 64 : most;
    struct sweep local = sweep_local_sizes(trial, limits, KNOWN_SIZE);
    while (sweep_next(&local)) {
        if (local.value > most)
            continue;
        struct range range = range_covering(most / local.value * local.value, local.value);
        struct text all = empty_text(trial), odd = empty_text(trial);
        for (size_t id = 0; id < range.global[0]; id++) {
            append_lines(&all, id, 2);
            append_lines(&odd, id, id % 2);
        }
        expect_same_characters(
            trial, printer_run(&printer, (struct print_job){PRINT_LINES, 2, .range = range}), all.data);
        expect_same_characters(trial, printer_run(&printer, (struct print_job){PRINT_IF_ODD, .range = range}),
                               odd.data);
    }
}

void printf_output_cases(struct catalogue *catalogue)
{
    static const struct test_case cases[] = {
        {"printf/output/return-value", check_return_value, .cost = 1},
        {"printf/output/excess-arguments", .body = check_excess_arguments},
        {"printf/output/adjacent", .body = check_adjacent},
        {"printf/output/many-arguments", .body = check_many_arguments},
        {"printf/output/loop", .body = check_loop},
        {"printf/output/launches", .body = check_launches},
        {"printf/output/work-items", check_work_items, .cost = 2},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct test_case test = cases[i];
        test.batch = "printf/output";
        catalogue_add(catalogue, test);
    }
}
