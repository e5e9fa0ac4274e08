#include "harness/user/child.h"

#include "harness/process.h"
#include "opencl/call.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_PAUSE = 5000 }; /* microseconds */

const char *child_wait(struct arena *arena, pid_t pid, double timeout)
{
    int status = 0;
    struct patience patience = patience_start(pid);
    for (unsigned pause = 100; waitpid(pid, &status, WNOHANG) == 0;
         pause += pause < LONGEST_PAUSE ? pause / 4 : 0) {
        if (patience_spend(&patience) > timeout) {
            process_kill(pid);
            return arena_printf(arena, "did not end within %g s", timeout);
        }
        call_progress();
        usleep(pause);
    }
    if (WIFSIGNALED(status))
        return arena_printf(arena, "was ended by signal %d (%s)", WTERMSIG(status),
                            strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) ? arena_printf(arena, "exited with status %d", WEXITSTATUS(status)) : NULL;
}

const char *child_run(struct arena *arena, const char *const *argv, const int *fds, int count, double timeout)
{
    int spare = count; /* above all that are in use here */
    for (int i = 0; i < count; i++)
        spare = fds[i] < spare ? spare : fds[i] + 1;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < count; i++)
        posix_spawn_file_actions_adddup2(&actions, fds[i], spare + i);
    for (int i = 0; i < count; i++) {
        posix_spawn_file_actions_adddup2(&actions, spare + i, i);
        posix_spawn_file_actions_addclose(&actions, spare + i);
    }
    pid_t pid;
    int error = posix_spawn(&pid, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error ? arena_printf(arena, "could not be started: %s", strerror(error))
                 : child_wait(arena, pid, timeout);
}
