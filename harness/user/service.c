#include "harness/user/service.h"

#include "harness/discovery.h"
#include "harness/file.h"
#include "harness/process.h"
#include "harness/terminal.h"
#include "harness/user/child.h"
#include "harness/user/wire.h"
#include "opencl/program.h"
#include "opencl/user/execute.h"
#include "opencl/user/signature.h"
#include "reference/user/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* What the process that calls OpenCL leaves in shared memory. */
struct answer {
    bool finished;
    char error[2048];
    double seconds[PHASE_COUNT];
    unsigned char outputs[]; /* one after the other */
};

struct job {
    struct session session;
    struct request *request;
    const char *source;
    struct answer *answer;
};

void service_lock(const struct service *service, enum service_lock lock, short type)
{
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = lock, .l_len = 1};
    while (fcntl(service->locks, F_SETLKW, &range) != 0 && errno == EINTR)
        continue;
}

static bool is_poison(const unsigned char *bytes, size_t size)
{
    return bytes[0] == POISON && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void hand_over(struct job *job, const struct outcome *outcome)
{
    const struct launch *launch = &job->request->launch;
    unsigned char *next = job->answer->outputs;
    for (size_t i = 0; i < launch->count; i++) {
        const unsigned char *contents = outcome->contents[i];
        size_t bytes = array_bytes(launch->operands[i].given);
        if (contents && !(is_poison(contents - outcome->guard, outcome->guard) &&
                          is_poison(contents + bytes, outcome->guard)))
            session_leave(&job->session, TROUBLE_OURS, "the kernel wrote outside argument %zu", i);
        if (contents && launch->operands[i].is_output)
            next = mempcpy(next, contents, bytes);
    }
    memcpy(job->answer->seconds, outcome->seconds, sizeof outcome->seconds);
}

static void run_kernel(void *argument)
{
    struct job *job = argument;
    struct session *session = &job->session;
    struct launch *launch = &job->request->launch;
    cl_program program = program_build_verbatim(session, job->source, SIGNATURE_OPTION " -I .");
    cl_kernel kernel = signature_find(session, program, job->source, launch->kernel);
    if (!kernel)
        session_leave(session, TROUBLE_OURS, "%s.cl has no kernel of that name", launch->kernel);
    const char *problem = signature_match(session, kernel, launch, true, &(unsigned){0});
    if (problem)
        session_leave(session, TROUBLE_OURS, "%s", problem);
    if ((problem = signature_lack(session, kernel, launch)))
        session_leave(session, TROUBLE_OURS, "the device lacks %s", problem);
    struct stopwatch stopwatch = stopwatch_start(session, session_queue(session, CL_QUEUE_PROFILING_ENABLE));
    struct outcome outcome = execute(&stopwatch, kernel, launch, true);
    hand_over(job, &outcome);
}

static _Noreturn void work(const struct service *service, struct job *job)
{
    struct connection connection = {0};
    struct arena arena = {0};
    const struct trouble *trouble = &job->session.trouble;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    process_choose_driver(json_get_text(service->device, "icd"));
    job->session.connection = &connection;
    const char *problem = discovery_connect(&connection, &arena, service->device);
    if (!problem && chdir(service->kernels) != 0)
        problem = "the folder of kernels is gone";
    if (!problem && !session_try(&job->session, run_kernel, job))
        problem = arena_printf(&arena, "%s%s%s", trouble->message, trouble->log ? ": " : "",
                               trouble->log ? trouble->log : "");
    snprintf(job->answer->error, sizeof job->answer->error, "%s", problem ? problem : "");
    job->answer->finished = true;
    fflush(stdout);
    _exit(0);
}

static const char *set_clocks(const struct service *service, struct arena *arena, const unsigned clocks[3])
{
    if (!service->clock_command)
        return clocks[0] || clocks[1] || clocks[2]
                   ? "this server has no --clock-command, so it takes only the clocks (0,0,0)"
                   : NULL;
    const char *command =
        arena_printf(arena, "%s %u %u %u", service->clock_command, clocks[0], clocks[1], clocks[2]);
    const char *end =
        child_run(arena, (const char *[]){"/bin/sh", "-c", command, NULL}, NULL, 0, service->timeout);
    return end ? arena_printf(arena, "the clock command %s", end) : NULL;
}

static const char *supervise_job(const struct service *service, struct arena *arena, struct job *job,
                                 int client)
{
    const char *problem = set_clocks(service, arena, job->request->launch.clocks);
    if (problem)
        return problem;
    pid_t pid = fork();
    if (pid < 0)
        return arena_printf(arena, "cannot start a process: %s", strerror(errno));
    if (pid == 0) {
        close(client);
        work(service, job);
    }
    const char *end = child_wait(arena, pid, service->timeout);
    if (end || !job->answer->finished)
        return arena_printf(arena, "the kernel's process %s", end ? end : "exited before it had finished");
    job->answer->error[sizeof job->answer->error - 1] = '\0';
    return *job->answer->error ? job->answer->error : NULL;
}

static const char *perform(const struct service *service, struct arena *arena, struct request *request,
                           int client, struct outcome *outcome)
{
    const struct launch *launch = &request->launch;
    struct job job = {.request = request};
    const char *problem =
        file_read(arena, arena_printf(arena, "%s/%s.cl", service->kernels, launch->kernel), &job.source);
    if (problem)
        return arena_printf(arena, "cannot read the kernel %s.cl: %s", launch->kernel, problem);
    size_t bytes = 0;
    for (size_t i = 0; i < launch->count; i++)
        bytes += launch->operands[i].is_output ? array_bytes(launch->operands[i].given) : 0;
    job.answer =
        mmap(NULL, sizeof *job.answer + bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (job.answer == MAP_FAILED)
        return "there is no memory for the outputs";
    service_lock(service, LOCK_DEVICE, F_WRLCK);
    problem = supervise_job(service, arena, &job, client);
    service_lock(service, LOCK_DEVICE, F_UNLCK);
    memcpy(outcome->seconds, job.answer->seconds, sizeof outcome->seconds);
    outcome->contents = arena_alloc(arena, launch->count, sizeof(void *));
    for (size_t i = 0, offset = 0; i < launch->count; i++) {
        outcome->contents[i] = job.answer->outputs + offset;
        offset += launch->operands[i].is_output ? array_bytes(launch->operands[i].given) : 0;
    }
    return problem;
}

/* Some clients send no newline after the last word. */
static bool request_is_complete(char *text, size_t fresh, size_t length)
{
    char *newline = strchr(text + fresh, '\n');
    if (newline)
        *newline = '\0';
    return newline || (length > 11 && strcmp(text + length - 11, ";ENDMESSAGE") == 0);
}

void service_refuse(int client, const char *cause)
{
    struct arena arena = {0};
    char *line = arena_printf(&arena, "error: %s\n", cause);
    for (char *letter = line; letter[1]; letter++)
        *letter = *letter >= ' ' && *letter <= '~' ? *letter : ' ';
    send(client, line, strlen(line), MSG_NOSIGNAL | MSG_DONTWAIT);
    fputs(line, stderr);
    arena_free(&arena);
}

/* Closing with bytes unread would reset the connection, and the client could lose the reply. */
static void take_leave(int client, double timeout)
{
    char rest[1 << 16];
    shutdown(client, SHUT_WR);
    for (double end = seconds_now() + timeout; seconds_now() < end;)
        if (poll(&(struct pollfd){client, POLLIN, 0}, 1, 1000) <= 0 ||
            recv(client, rest, sizeof rest, MSG_DONTWAIT) <= 0)
            break;
}

bool service_answer(const struct service *service, int client)
{
    struct arena arena = {0};
    struct wire wire = {.fd = client, .timeout = service->client_timeout};
    struct request request = {0};
    struct outcome outcome;
    char *line;
    const char *problem = wire_receive(&arena, &wire, request_is_complete, &line);
    service_lock(service, LOCK_WORK, F_RDLCK);
    if (!problem)
        problem = request_parse(&arena, line, &request);
    free(line);
    if (!problem && request.ends_server)
        return true;
    if (!problem)
        problem = perform(service, &arena, &request, client, &outcome);
    if (problem) {
        service_refuse(client, problem);
    } else {
        FILE *out = wire_sender(&wire);
        reply_print(out, &request, &outcome);
        fclose(out);
    }
    service_lock(service, LOCK_WORK, F_UNLCK);
    take_leave(client, service->client_timeout);
    arena_free(&arena);
    return false;
}
