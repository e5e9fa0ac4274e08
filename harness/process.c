#include "harness/process.h"

#include "harness/command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100, EXIT_GAVE_UP = 114 };

void process_choose_driver(const char *icd)
{
    /* ocl-icd loads a library that OCL_ICD_VENDORS names. Khronos's loader finds no folder there, and
     * loads OCL_ICD_FILENAMES. */
    if (*icd) {
        setenv("OCL_ICD_VENDORS", icd, 1);
        setenv("OCL_ICD_FILENAMES", icd, 1);
    }
}

/* A driver's threads may hold any lock at the fork, so with an empty `icd` only async-signal-safe calls may
 * be made here. */
static _Noreturn void become(const char *command, const char *icd, pid_t parent, const int *wanted)
{
    int lifted[WORKER_DESCRIPTORS];
    sigset_t none;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int fd = 0; fd < WORKER_DESCRIPTORS; fd++)
        lifted[fd] = fcntl(wanted[fd], F_DUPFD_CLOEXEC, WORKER_DESCRIPTORS);
    for (int fd = 0; fd < WORKER_DESCRIPTORS; fd++)
        dup2(lifted[fd], fd);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    process_choose_driver(icd);
    if (getppid() == parent)
        execl("/proc/self/exe", "clcheck", command, (char *)NULL);
    _exit(EXIT_GAVE_UP);
}

void process_start(struct process *process, const char *command, const char *icd)
{
    int channel[2], output[2], nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    *process = (struct process){.watch_fd = memfd_create("clcheck-watch", MFD_CLOEXEC),
                                .tape_fd = memfd_create("clcheck-tape", MFD_CLOEXEC)};
    pid_t parent = getpid();
    if (nothing < 0 || process->watch_fd < 0 || process->tape_fd < 0 ||
        ftruncate(process->watch_fd, sizeof(struct watch)) != 0 ||
        !(process->watch = watch_map(process->watch_fd)) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0 || pipe2(output, O_CLOEXEC) != 0 ||
        (process->pid = fork()) < 0)
        fatal("cannot start a worker: %s; try fewer --jobs", strerror(errno));
    if (process->pid == 0)
        become(command, icd, parent,
               (int[]){nothing, output[1], output[1], channel[1], process->watch_fd, process->tape_fd});
    setpgid(process->pid, process->pid);
    close(nothing);
    close(channel[1]);
    close(output[1]);
    process->channel.fd = channel[0];
    process->output_fd = output[0];
    fcntl(process->output_fd, F_SETFL, O_NONBLOCK);
    signal(SIGPIPE, SIG_IGN); /* for process_send */
}

struct watch *process_enter(void)
{
    struct watch *watch = watch_map(WORKER_WATCH);
    if (!watch)
        fatal("this command is only for clcheck's own use");
    giving_up_status = EXIT_GAVE_UP;
    close(WORKER_WATCH);
    fcntl(WORKER_CHANNEL, F_SETFD, FD_CLOEXEC);
    fcntl(WORKER_TAPE, F_SETFD, FD_CLOEXEC);
    call_log_into(&watch->calls);
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a crash does not take the driver's last words with it */
    return watch;
}

/* Reads once; returns what read() did. */
static ssize_t collect_output(struct process *process)
{
    size_t half = sizeof process->output / 2;
    if (process->output_length > half + half / 2) {
        memmove(process->output, process->output + process->output_length - half, half);
        process->output_length = half;
    }
    char *end = process->output + process->output_length;
    ssize_t count = read(process->output_fd, end, sizeof process->output - 1 - process->output_length);
    for (ssize_t i = 0; i < count; i++)
        end[i] = end[i] ? end[i] : ' ';
    process->output_length += count > 0 ? (size_t)count : 0;
    return count;
}

void process_send(struct process *process, json_t *message)
{
    process->output_length = 0;
    json_send(process->channel.fd, message); /* a death shows in process_receive */
}

static bool has_ended(const struct process *process)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

json_t *process_receive(struct process *process, double timeout, int abandon_fd)
{
    struct pollfd fds[] = {
        {process->channel.fd, POLLIN, 0}, {process->output_fd, POLLIN, 0}, {abandon_fd, POLLIN, 0}};
    unsigned progress = process->watch->calls.progress;
    struct patience patience = patience_start(process->pid);
    json_t *message;
    while (!(message = channel_next(&process->channel))) {
        /* Its own children may hold the channel open, so the end of the stream is not the only sign. */
        bool ended = has_ended(process);
        if (poll(fds, LENGTH(fds), ended ? 0 : fds[0].fd < 0 ? 1 : POLL_MILLISECONDS) < 0)
            continue;
        if (fds[2].revents || (ended && !fds[0].revents))
            return NULL;
        if (fds[1].revents && collect_output(process) == 0)
            fds[1].fd = -1;
        if (fds[0].revents && !channel_fill(&process->channel))
            fds[0].fd = -1;
        if (progress != process->watch->calls.progress || fds[0].revents)
            patience = patience_start(process->pid);
        progress = process->watch->calls.progress;
        call_progress(); /* this process may be supervised in its turn */
        double idle = patience_spend(&patience);
        double grace = timeout / (process->watch->second_try ? 20 : 60);
        process->early =
            process->watch->brief && idle > grace + 50 * process->watch->wait_seconds && idle <= timeout;
        if ((process->timed_out = idle > timeout || process->early))
            return NULL;
    }
    return message;
}

int process_kill(pid_t target)
{
    int status = SIGKILL;
    kill(target, SIGKILL);
    for (double deadline = seconds_now() + 5;
         waitpid(abs(target), &status, WNOHANG) == 0 && seconds_now() < deadline;)
        usleep(500);
    return status;
}

static int kill_and_reap(struct process *process)
{
    int status = process_kill(-process->pid);
    for (int i = 0; i < 64 && collect_output(process) > 0; i++)
        continue;
    process->output[process->output_length] = '\0';
    return status;
}

json_t *process_end(struct process *process)
{
    int status = kill_and_reap(process);
    struct arena arena = {0};
    struct watch *watch = process->watch;
    bool ours = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_GAVE_UP;
    json_t *end = json_pack("{s:i}", "liable", ours ? LIABLE_US : watch->liability);
    const char *how = "made no progress";
    if (process->timed_out) {
        json_object_set_new(end, "timeout", json_true());
        if (process->early)
            json_object_set_new(end, "early", json_true());
    } else if (WIFSIGNALED(status)) {
        const char *name = sigabbrev_np(WTERMSIG(status));
        json_set_text(end, "signal",
                      name ? arena_printf(&arena, "SIG%s", name)
                           : arena_printf(&arena, "%d", WTERMSIG(status)));
        how = arena_printf(&arena, "was ended by %s", json_get_text(end, "signal"));
    } else {
        json_set_integer(end, "exit", WEXITSTATUS(status));
        how = arena_printf(&arena, "exited with status %d", WEXITSTATUS(status));
    }
    const char *call = arena_printf(&arena, "%.*s", (int)sizeof watch->calls.last, watch->calls.last);
    json_set_text(
        end, "reason",
        arena_printf(&arena, "the process %s%s%s", how, *call ? "; its last OpenCL call was " : "", call));
    json_set_text(end, "call", call);
    json_set_text(end, "output", process->output);
    json_set_text(end, "at",
                  watch->point.count <= LENGTH(watch->point.coordinates) ? point_text(&watch->point, &arena)
                                                                         : "");
    arena_free(&arena);
    munmap(watch, sizeof *watch);
    close(process->watch_fd);
    close(process->tape_fd);
    close(process->output_fd);
    channel_close(&process->channel);
    process->pid = 0;
    return end;
}

bool process_was_killed(const json_t *end)
{
    return json_text_is(end, "signal", "SIGKILL") || json_text_is(end, "signal", "SIGTERM");
}

void process_stop(struct process *process)
{
    if (process->pid)
        json_decref(process_end(process));
}
