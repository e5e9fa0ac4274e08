/* Runs tests that are made at run time on Criterion. All that depends on its internals is in this file. */
#ifndef HARNESS_CRITERION_H
#define HARNESS_CRITERION_H

#include <stddef.h>
#include <sys/types.h>

/* A test runs in a new image of this program: it gets an integer and the environment, and nothing else. */
struct runtime_test {
    const char *suite, *name;
    long argument;
};

enum test_body { BODY_SUPERVISE, BODY_ASSERT_VERDICT };

struct criterion_run {
    enum test_body body;
    const struct runtime_test *tests;
    size_t count, jobs;
    const char *tap, *xml; /* files to write, or NULL */
};

/* Criterion leaves the process group and sets the locale, so it runs in a child. That exits with 0 once
 * every test has run, whatever their results. */
pid_t criterion_start(const struct criterion_run *run);

#endif
