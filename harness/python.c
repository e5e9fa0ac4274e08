#include "harness/python.h"

#include "harness/home.h"
#include "harness/index.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Unlike -m, this does not let a folder named `reports` in the working directory stand in for ours. */
static char launcher[] = "import importlib.util, runpy, sys\n"
                         "sys.path[0] = sys.argv.pop(1)\n"
                         "if not importlib.util.find_spec('jinja2'): sys.exit(127)\n"
                         "runpy.run_module('reports', run_name='__main__')";

static const char *interpreter(void)
{
    const char *chosen = getenv("CLCHECK_PYTHON");
    return chosen && *chosen ? chosen : access(suite_python, X_OK) == 0 ? suite_python : "python3";
}

int python_run(int argc, char *const *argv)
{
    struct arena arena = {0};
    char *head[] = {(char *)interpreter(), "-c", launcher, home_path(&arena, "")};
    char **words = arena_alloc(&arena, LENGTH(head) + (size_t)argc + 1, sizeof *words);
    memcpy(words, head, sizeof head);
    memcpy(words + LENGTH(head), argv, (size_t)argc * sizeof *argv);
    pid_t pid;
    int status = 0;
    fflush(stdout);
    bool ran =
        posix_spawnp(&pid, words[0], NULL, NULL, words, environ) == 0 && waitpid(pid, &status, 0) == pid;
    arena_free(&arena);
    return !ran ? PYTHON_MISSING : WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_TROUBLE;
}

int python_command(int argc, char **argv)
{
    int status = python_run(argc, argv);
    if (status == PYTHON_MISSING)
        fatal("'clcheck %s' needs Python 3 with Jinja2 (Debian: python3-jinja2); CLCHECK_PYTHON names "
              "another interpreter",
              argv[0]);
    return status;
}
