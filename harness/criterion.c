#include "harness/criterion.h"

#include "harness/command.h"
#include "harness/supervisor.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/options.h>
#include <criterion/output.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A test runs in a new image of this program: it gets an integer and the environment, and nothing else. */
static void run_body(void)
{
    struct criterion_test test;
    struct criterion_test_extra_data extra;
    /* Criterion hands these over unaligned. */
    memcpy(&test, (const void *)criterion_current_test, sizeof test);
    memcpy(&extra, (const void *)test.data, sizeof extra);
    unsetenv("BXFI_MAP"); /* or each worker would start as one of Criterion's */
    supervise((long)extra.data);
}

static void enter_test(void)
{
    criterion_internal_test_setup();
    criterion_internal_test_main(run_body);
    criterion_internal_test_teardown();
}

static pid_t start_child(void)
{
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0)
        fatal("cannot start a process: %s", strerror(errno));
    return pid;
}

/* Criterion calls setsid for each test. Linux shares the processors equally among sessions (sched(7), "The
 * autogroup feature"), so the workers would escape `nice`. The call does nothing in the leader of a group. */
static void lead_group(void)
{
    setpgid(0, 0);
}

pid_t criterion_start_supervisors(size_t count, long dispatcher)
{
    pid_t pid = start_child();
    if (pid > 0)
        return pid;
    lead_group();
    pthread_atfork(NULL, NULL, lead_group);
    closefrom(STDERR_FILENO + 1);
    signal(SIGTTOU, SIG_IGN);
    struct arena arena = {0};
    struct criterion_test_set *set = criterion_initialize();
    for (size_t i = 0; i < count; i++) {
        const char *name = arena_printf(&arena, "%zu", i);
        struct criterion_test_extra_data extra = {.lang_ = CR_LANG_C,
                                                  .kind_ = CR_TEST_NORMAL,
                                                  .identifier_ = name,
                                                  .file_ = "clcheck",
                                                  .data = (void *)dispatcher};
        struct criterion_test test = {name, "supervisor", enter_test,
                                      arena_copy(&arena, &extra, sizeof extra)};
        criterion_register_test(set, arena_copy(&arena, &test, sizeof test));
    }
    criterion_options.jobs = count;
    criterion_options.logger = &(struct criterion_logger){0};
    criterion_run_all_tests(set);
    _exit(0);
}

/* Criterion would start a process for each test, which takes longer than most cases do. So it runs none, and
 * gets the results in the hook that comes just before its writers. */
static const struct criterion_global_stats *stand_in;

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    if (stand_in)
        *stats = *stand_in;
}

/* This comes after the writers, and before Criterion frees what it takes for its own. */
static void withdraw(struct criterion_global_stats *stats)
{
    if (stats->suites == stand_in->suites)
        stand_in = NULL;
    *stats = (struct criterion_global_stats){0};
}

bool criterion_write(const char *format, int fd, const struct criterion_global_stats *results)
{
    int status = 1;
    pid_t pid = start_child();
    if (pid > 0)
        return waitpid(pid, &status, 0) == pid && status == 0;
    dup2(fd, STDOUT_FILENO);
    stand_in = results;
    struct criterion_test_set *set = criterion_initialize();
    criterion_options.logger = &(struct criterion_logger){.log_post_all = withdraw};
    criterion_options.measure_time = true;
    criterion_add_output(format, "-");
    criterion_run_all_tests(set);
    _exit(stand_in || fflush(stdout) != 0 || ferror(stdout));
}
