#include "harness/criterion.h"

#include "harness/command.h"
#include "harness/export.h"
#include "harness/supervisor.h"

#include <criterion/criterion.h>
#include <criterion/options.h>
#include <criterion/output.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Only an integer reaches a test, so the body's number rides in its lowest bit. */
static void run_body(void)
{
    struct criterion_test test;
    struct criterion_test_extra_data extra;
    /* Criterion hands these over unaligned. */
    memcpy(&test, (const void *)criterion_current_test, sizeof test);
    memcpy(&extra, (const void *)test.data, sizeof extra);
    long packed = (long)extra.data;
    (packed % 2 == BODY_SUPERVISE ? supervise : export_assert_verdict)(packed / 2);
}

static void enter_test(void)
{
    criterion_internal_test_setup();
    criterion_internal_test_main(run_body);
    criterion_internal_test_teardown();
}

static void register_tests(struct criterion_test_set *set, struct arena *arena,
                           const struct criterion_run *run)
{
    for (const struct runtime_test *test = run->tests; test < run->tests + run->count; test++) {
        struct criterion_test_extra_data extra = {.lang_ = CR_LANG_C,
                                                  .kind_ = CR_TEST_NORMAL,
                                                  .identifier_ = test->name,
                                                  .file_ = "clcheck",
                                                  .data = (void *)(test->argument * 2 + run->body)};
        struct criterion_test made = {test->name, test->suite, enter_test,
                                      arena_copy(arena, &extra, sizeof extra)};
        criterion_register_test(set, arena_copy(arena, &made, sizeof made));
    }
}

pid_t criterion_start(const struct criterion_run *run)
{
    static struct criterion_logger silent;
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0)
        fatal("cannot start a process: %s", strerror(errno));
    if (pid > 0)
        return pid;

    setpgid(0, 0);
    if (run->body == BODY_ASSERT_VERDICT) /* supervisors end with their socket; these would go on */
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    closefrom(STDERR_FILENO + 1);
    signal(SIGTTOU, SIG_IGN);
    struct arena arena = {0};
    struct criterion_test_set *set = criterion_initialize();
    register_tests(set, &arena, run);
    criterion_options.jobs = run->jobs;
    criterion_options.logger = &silent;
    if (run->tap)
        criterion_add_output("tap", run->tap);
    if (run->xml)
        criterion_add_output("xml", run->xml);
    criterion_run_all_tests(set);
    fflush(NULL);
    _exit(0);
}
