#include "harness/export.h"

#include "harness/command.h"
#include "harness/criterion.h"
#include "harness/result.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static const char journal_variable[] = "CLCHECK_EXPORTED_JOURNAL";

/* Criterion escapes nothing that it writes, so names and messages keep only what is safe in TAP and XML. */
static const char *harmless(struct arena *arena, const char *text)
{
    char *copy = arena_printf(arena, "%s", text);
    for (char *c = copy; *c; c++)
        if (*c < ' ' || *c > '~' || strchr("<>&\"#", *c))
            *c = '_';
    return copy;
}

void export_assert_verdict(long offset)
{
    static struct arena arena; /* cr_assert does not return */
    static json_t *result;
    FILE *journal = fopen(getenv(journal_variable), "r");
    cr_assert(journal && fseek(journal, offset, SEEK_SET) == 0, "cannot read the journal");
    result = json_loadf(journal, JSON_DISABLE_EOF_CHECK, NULL);
    fclose(journal);
    const char *summary = harmless(&arena, result_summary(&arena, result));
    if (result_is(result, "skip"))
        cr_skip_test("%s", summary);
    cr_assert(result && !result_is_unexpected(result), "%s: %s", json_get_text(result, "status"), summary);
}

void export_prepare(const struct options *options)
{
    const char *paths[] = {options->tap, options->xml};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        FILE *file = paths[i] && strcmp(paths[i], "-") != 0 ? fopen(paths[i], "a") : stdout;
        if (!file)
            fatal("cannot write %s: %s; choose another file", paths[i], strerror(errno));
        if (file != stdout)
            fclose(file);
    }
}

void export_verdicts(const struct options *options, const char *journal_path)
{
    if (!options->tap && !options->xml)
        return;
    struct arena arena = {0};
    struct runtime_test *tests = NULL;
    size_t count = 0;
    FILE *journal = fopen(journal_path, "r");
    if (!journal)
        fatal("cannot read %s: %s", journal_path, strerror(errno));
    long offset = 0;
    for (json_t *record; (record = json_loadf(journal, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(record)) {
        if (json_text_is(record, "record", "case")) {
            tests = arena_grow(&arena, tests, count, sizeof *tests);
            tests[count++] = (struct runtime_test){harmless(&arena, json_get_text(record, "device")),
                                                   harmless(&arena, json_get_text(record, "id")), offset};
        }
        offset = ftell(journal);
    }
    fclose(journal);
    setenv(journal_variable, journal_path, 1);
    int status = 1;
    waitpid(criterion_start(&(struct criterion_run){BODY_ASSERT_VERDICT, tests, count, options->jobs,
                                                    options->tap, options->xml}),
            &status, 0);
    arena_free(&arena);
    if (status != 0)
        fatal("Criterion could not write its output; the results are in %s", journal_path);
}
