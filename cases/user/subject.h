/* A user's test file while it is being run, on a device or on a board. */
#ifndef CASES_USER_SUBJECT_H
#define CASES_USER_SUBJECT_H

#include "harness/user/oracle.h"
#include "opencl/user/stopwatch.h"
#include "reference/user/test_file.h"

struct subject {
    const char *path, *source;
    struct test_file file;
    cl_program program; /* NULL on a board */
    bool is_timed;
    char lack[512]; /* what the device lacked for a launch that was left out */
    size_t launches;
};

/* One launch of one section. */
struct errand {
    struct subject *subject;
    const struct recipe *recipe;
    struct sizes sizes; /* zeros in a [test] */
    size_t required_local[3];
    cl_kernel kernel;
    struct launch launch;
};

/* Ends the case as an error, with "path:line: " before the cause. */
_Noreturn void subject_mistake(struct trial *trial, const struct subject *subject, unsigned line,
                               const char *format, ...) PRINTF_LIKE(4);
/* Reads the file, checks what it requires, and builds it. Returns whether there is a program to run. */
bool subject_open(struct trial *trial, struct subject *subject);
cl_kernel subject_kernel(struct trial *trial, const struct subject *subject, const char *name, unsigned line);

/* For trial_attempt: makes the launch of a struct errand, then judges or times it. */
void errand_run(struct trial *trial, void *errand);

#endif
