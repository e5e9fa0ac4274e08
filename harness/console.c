#include "harness/console.h"

#include "harness/result.h"
#include "harness/terminal.h"
#include "opencl/clock.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, MOST_LINES = 24, RED = 31, GREEN = 32, YELLOW = 33 };

struct console console_open(const struct plan *plan, const char *folder)
{
    const char *no_colour = getenv("NO_COLOR"), *term = getenv("TERM");
    struct console console = {
        .plan = plan, .folder = folder, .start = seconds_now(), .devices = json_array()};
    console.last_progress = console.start;
    console.terminal = isatty(STDOUT_FILENO) && !(term && strcmp(term, "dumb") == 0);
    console.colour = console.terminal && !(no_colour && *no_colour);
    for (const struct unit *unit = plan->units, *counted = NULL; unit < plan->units + plan->count; unit++)
        if (plan_owns(plan, unit)) {
            console.cost_total += unit->cost;
            console.cases_total += counted != unit - unit->piece;
            counted = unit - unit->piece;
        }
    for (size_t i = 0; i < plan_device_count(plan); i++) {
        const json_t *device = plan_device(plan, i);
        json_array_append_new(console.devices, json_pack("{s:{}}", "uses"));
        terminal_print(stdout, "device %lld: %s (%s, driver %s)\n", json_get_integer(device, "index"),
                       json_get_text(device, "device"), json_get_text(device, "platform"),
                       json_get_text(device, "driver_version"));
    }
    printf("%zu case%s, %s profile, seed %llu", plan->catalogue.count, plan->catalogue.count == 1 ? "" : "s",
           profile_names[plan->options->profile], (unsigned long long)plan->options->seed);
    if (plan->options->shards)
        printf(", shard %u/%u", plan->options->shard, plan->options->shards);
    puts(json_get_integer(plan->run, "resumed") ? ", resumed" : "");
    fflush(stdout);
    return console;
}

static void erase_bar(struct console *console)
{
    if (console->bar_shown)
        fputs("\r\033[K", stdout);
    console->bar_shown = false;
}

static const char *duration(struct arena *arena, double seconds)
{
    long whole = (long)(seconds + 0.5);
    return seconds < 10   ? arena_printf(arena, "%.1f s", seconds)
           : whole < 120  ? arena_printf(arena, "%ld s", whole)
           : whole < 3600 ? arena_printf(arena, "%ld min %02ld s", whole / 60, whole % 60)
                          : arena_printf(arena, "%ld h %02ld min", whole / 3600, whole / 60 % 60);
}

void console_progress(struct console *console)
{
    double now = seconds_now(),
           share = console->cost_total > 0 ? console->cost_done / console->cost_total : 1;
    if (now - console->last_progress < (console->terminal ? 0.1 : 15))
        return;
    console->last_progress = now;
    struct arena arena = {0};
    struct text line = {.arena = &arena};
    for (int i = -1; console->terminal && i <= BAR_WIDTH; i++)
        text_append(&line, "%s", i < 0 ? "[" : i == BAR_WIDTH ? "] " : i < share * BAR_WIDTH ? "#" : ".");
    text_append(&line, "%zu/%zu cases, %zu unexpected, %s left", console->cases_done, console->cases_total,
                console->cases_wrong,
                share > 0 ? duration(&arena, (now - console->start) * (share < 1 ? 1 - share : 0) / share)
                          : "unknown time");
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    erase_bar(console);
    printf("%.*s%s", window.ws_col > 1 ? window.ws_col - 1 : (int)line.length, line.data,
           console->terminal ? "" : "\n");
    console->bar_shown = console->terminal;
    fflush(stdout);
    arena_free(&arena);
}

static void print_coloured(const struct console *console, int colour, const char *text)
{
    if (console->colour)
        printf("\033[1;%dm%s\033[0m", colour, text);
    else
        fputs(text, stdout);
}

static void print_field(const char *label, const char *text)
{
    for (int lines = 0; *text; lines++, label = "") {
        int length = (int)strcspn(text, "\n");
        if (lines == MOST_LINES) {
            printf("  %-9s [the report has the rest]\n", "");
            return;
        }
        terminal_print(stdout, "  %-9s %.*s\n", label, length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_verdict(struct arena *arena, const json_t *record)
{
    const json_t *baseline = json_object_get(record, "baseline"),
                 *points = json_object_get(baseline, "new_points");
    struct text line = {.arena = arena};
    if (json_text_is(baseline, "verdict", "fixed") || json_text_is(baseline, "verdict", "changed"))
        text_append(&line, "expected %s; update the baseline", json_get_text(baseline, "expected"));
    for (size_t i = 0; i < json_array_size(points); i++)
        text_append(&line, "%s %s", i ? "," : "a known failure has spread to",
                    json_string_value(json_array_get(points, i)));
    print_field("baseline", line.data ? line.data : "");
    print_field("listed as", json_get_text(baseline, "reason"));
}

static void print_details(const struct console *console, struct arena *arena, const json_t *record)
{
    const json_t *failure = json_array_get(json_object_get(record, "failures"), 0);
    if (result_is_death(record))
        print_field("also at", json_get_text(failure, "at"));
    print_field("input", json_get_text(failure, "input"));
    print_field("got", json_get_text(failure, "got"));
    if (failure)
        print_field("accepted", arena_printf(arena, "%s   %s", json_get_text(failure, "accepted"),
                                             json_get_text(failure, "rule")));
    print_field("log", json_get_text(failure ? failure : record, "log"));
    if (!json_object_get(failure, "log"))
        print_field("source", json_get_text(failure, "source"));
    print_field("output", json_get_text(json_object_get(record, "crash"), "output"));
    print_field("flaky",
                json_get_flag(record, "flaky") ? "it did not happen again when the case ran alone" : "");
    print_field("rerun", json_get_text(record, "rerun"));
    if (json_object_get(record, "reproducer_file"))
        print_field("repro",
                    arena_printf(arena, "%s/%s", console->folder, json_get_text(record, "reproducer_file")));
    else if (json_object_get(record, "no_reproducer"))
        print_field("repro", arena_printf(arena, "none: %s", json_get_text(record, "no_reproducer")));
    print_verdict(arena, record);
}

static void tally(struct console *console, size_t device, const json_t *record)
{
    json_t *counts = json_array_get(console->devices, device);
    const char *status = json_get_text(record, "status");
    json_set_integer(counts, status, json_get_integer(counts, status) + 1);
    json_set_integer(counts, result_verdict(record), json_get_integer(counts, result_verdict(record)) + 1);
    const json_t *uses = json_object_get(record, "uses");
    for (size_t i = 0; !result_is(record, "skip") && i < json_array_size(uses); i++)
        json_object_set_new(json_object_get(counts, "uses"), json_string_value(json_array_get(uses, i)),
                            json_true());
    console->cases_done++;
    console->cases_wrong += result_is_unexpected(record);
}

void console_result(struct console *console, size_t device, const json_t *record)
{
    tally(console, device, record);
    bool unexpected = result_is_unexpected(record), verbose = console->plan->options->verbose;
    if (!unexpected && !result_blames_driver(record) && !verbose)
        return;
    struct arena arena = {0};
    const char *lead = strcmp(result_verdict(record), "known") == 0   ? "known "
                       : strcmp(result_verdict(record), "fixed") == 0 ? "unexpected "
                                                                      : "";
    char *status = arena_printf(&arena, "%s%s", lead, json_get_text(record, "status"));
    for (char *letter = status; *letter; letter++)
        *letter = (char)toupper(*letter);
    erase_bar(console);
    print_coloured(console, unexpected ? RED : result_is(record, "pass") ? GREEN : YELLOW, status);
    terminal_print(stdout, " %s on %s: %s\n", json_get_text(record, "id"), json_get_text(record, "device"),
                   result_summary(&arena, record));
    if (unexpected || verbose)
        print_details(console, &arena, record);
    fflush(stdout);
    arena_free(&arena);
}

/* A selection of cases leaves extensions untested by choice, so only a whole run lists them. */
static void print_untested(const struct console *console, const json_t *device, const json_t *counts)
{
    const json_t *extensions = json_object_get(device, "extensions");
    const struct plan *plan = console->plan;
    if (plan->catalogue.count < plan->catalogue.built_in_count ||
        json_array_size(json_object_get(plan->run, "patterns")) || plan->options->at ||
        plan->options->shards || console->cases_done < console->cases_total)
        return;
    const char *lead = "  claimed but not tested:";
    for (size_t i = 0; i < json_array_size(extensions); i++) {
        const char *name = json_string_value(json_array_get(extensions, i));
        if (!json_object_get(json_object_get(counts, "uses"), name)) {
            terminal_print(stdout, "%s %s", lead, name);
            lead = "";
        }
    }
    if (!*lead)
        putchar('\n');
}

static void print_baseline(const struct console *console, const json_t *device, const json_t *counts)
{
    static const char *const verdicts[][2] = {{"known", "known"},
                                              {"spread", "spread to new points"},
                                              {"changed", "failing in another way"},
                                              {"fixed", "no longer failing"},
                                              {"skipped", "left out"}};
    const json_t *baseline = json_object_get(console->plan->baselines, json_get_text(device, "device"));
    const char *file = json_string_value(json_array_get(json_object_get(baseline, "files"), 0));
    if (!file)
        return;
    terminal_print(stdout, "  against %s:", file);
    for (size_t i = 0; i < LENGTH(verdicts); i++)
        if (i == 0 || json_get_integer(counts, verdicts[i][0]))
            printf("%s %lld %s", i ? "," : "", json_get_integer(counts, verdicts[i][0]), verdicts[i][1]);
    putchar('\n');
    if (json_get_flag(baseline, "shipped") && json_get_integer(counts, "known")) {
        print_coloured(console, YELLOW, "  This driver has known faults.");
        puts(" They are real, and only the exit status excuses them; plain 'clcheck run' does not.");
    }
}

void console_close(struct console *console)
{
    struct arena arena = {0};
    erase_bar(console);
    putchar('\n');
    for (size_t i = 0; i < plan_device_count(console->plan); i++) {
        const json_t *counts = json_array_get(console->devices, i), *device = plan_device(console->plan, i);
        terminal_print(stdout, "%s: %lld pass", json_get_text(device, "device"),
                       json_get_integer(counts, "pass"));
        for (size_t j = 2; j <= LENGTH(result_statuses); j++) {
            const char *status = result_statuses[j % LENGTH(result_statuses)]; /* skips come last */
            if (json_get_integer(counts, status))
                printf(", %lld %s", json_get_integer(counts, status), status);
        }
        putchar('\n');
        print_baseline(console, device, counts);
        print_untested(console, device, counts);
    }
    printf("%zu of %zu cases in %s\n", console->cases_done, console->cases_total,
           duration(&arena, seconds_now() - console->start));
    fflush(stdout);
    json_decref(console->devices);
    arena_free(&arena);
}
