/* What a run prints: progress, failures as they are settled, and the summary. */
#ifndef HARNESS_CONSOLE_H
#define HARNESS_CONSOLE_H

#include "harness/plan.h"

struct console {
    const struct plan *plan;
    const char *folder;
    bool terminal, colour, bar_shown;
    double start, last_progress, cost_done, cost_total;
    size_t cases_done, cases_total, cases_wrong;
    json_t *devices; /* for each: a count by status and by verdict, and "uses", the set of extensions that
                        cases used */
};

struct console console_open(const struct plan *plan, const char *folder);
void console_result(struct console *console, size_t device, const json_t *record);
/* Call it often; it prints only now and then. */
void console_progress(struct console *console);
/* Prints the summary. */
void console_close(struct console *console);

#endif
