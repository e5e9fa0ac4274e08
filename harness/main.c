/* Chooses the subcommand. */
#include "harness/index.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_help(void)
{
    puts("usage: clcheck COMMAND [OPTION...]\n\nChecks OpenCL devices against the specification.\n");
    for (const struct command *const *command = suite_commands; *command; command++)
        if ((*command)->summary)
            printf("  %-9s %s\n", (*command)->name, (*command)->summary);
    puts("\n'clcheck COMMAND --help' lists a command's options; 'clcheck --version' gives the version.\n"
         "Exit status: 0 nothing unexpected; 1 a case failed, crashed or timed out; 2 clcheck could not do "
         "its job.");
}

static int dispatch(int argc, char **argv)
{
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 || strcmp(argv[0], "help") == 0) {
        print_help();
        return 0;
    }
    if (strcmp(argv[0], "--version") == 0) {
        printf("clcheck %s (%s)\n", suite_version, suite_revision);
        return 0;
    }
    for (const struct command *const *command = suite_commands; *command; command++)
        if (strcmp(argv[0], (*command)->name) == 0)
            return (*command)->run(argc, argv);
    fatal("unknown command '%s'; 'clcheck --help' lists the commands", argv[0]);
}

/* What a parent may leave behind. With SIGCHLD ignored no child's status can be had, and a closed standard
 * stream would become the next file that is opened, such as the journal. */
static void mend_inheritance(void)
{
    signal(SIGCHLD, SIG_DFL);
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

int main(int argc, char **argv)
{
    mend_inheritance();
    /* A driver's setlocale must not change how kernels are written and numbers are read. */
    uselocale(newlocale(LC_ALL_MASK, "C", NULL));
    if (argc < 2)
        fatal("no command given; 'clcheck --help' lists the commands");
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 && errno != EPIPE)
        fatal("cannot write to standard output: %s", strerror(errno));
    return status;
}
