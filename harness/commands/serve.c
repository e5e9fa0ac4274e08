/* `clcheck serve`: listens for the board protocol, and gives each connection a process. */
#include "harness/command.h"
#include "harness/discovery.h"
#include "harness/terminal.h"
#include "harness/user/service.h"
#include "harness/user/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CONNECTIONS = 256, EXIT_END_ASKED = 64, POLL_MILLISECONDS = 50 };

static int listen_on(const char *address, uint64_t port, const json_t *device)
{
    struct arena arena = {0};
    int listener;
    const char *problem = wire_listen(&arena, &listener, address, arena_printf(&arena, "%u", (unsigned)port));
    if (problem)
        fatal("cannot listen on %s, port %u: %s", address, (unsigned)port, problem);
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST] = "", service[NI_MAXSERV] = "";
    getsockname(listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, service, sizeof service,
                NI_NUMERICHOST | NI_NUMERICSERV);
    terminal_print(stdout,
                   strchr(host, ':') ? "listening on [%s]:%s with %s\n" : "listening on %s:%s with %s\n",
                   host, service, json_get_text(device, "device"));
    fflush(stdout);
    arena_free(&arena);
    return listener;
}

/* Returns whether a process took the connection. */
static bool admit(const struct service *service, int listener, size_t connections)
{
    int client = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (client < 0)
        return false;
    pid_t pid = connections < MOST_CONNECTIONS ? fork() : -1;
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(listener);
        _exit(service_answer(service, client) ? EXIT_END_ASKED : 0);
    }
    if (pid < 0)
        service_refuse(client, "the server has too many connections; try again");
    close(client);
    return pid > 0;
}

static void serve(const struct service *service, int listener)
{
    size_t connections = 0;
    for (bool ended = false; !ended;) {
        if (poll(&(struct pollfd){listener, POLLIN, 0}, 1, connections ? POLL_MILLISECONDS : -1) > 0)
            connections += admit(service, listener, connections);
        for (int status; connections && waitpid(-1, &status, WNOHANG) > 0; connections--)
            ended |= WIFEXITED(status) && WEXITSTATUS(status) == EXIT_END_ASKED;
    }
    close(listener);
    service_lock(service, LOCK_WORK, F_WRLCK); /* the requests that have arrived get their replies */
}

static int run(int argc, char **argv)
{
    struct service service = {.timeout = 120, .client_timeout = 30};
    const char *address = "127.0.0.1";
    uint64_t port = 2000;
    struct words devices = {0};
    const struct flag flags[] = {
        {"kernels", "DIR", "the kernel NAME is in DIR/NAME.cl", .text = &service.kernels},
        {"port", "N", "default 2000; 0 takes a free one", .whole = &port, .most = 65535},
        {"address", "HOST", "listen here, not on 127.0.0.1; the protocol has no authentication",
         .text = &address},
        {"device", "INDEX|NAME-PART", "run kernels here (default: the first device)", .texts = &devices},
        {"clock-command", "COMMAND", "runs before each kernel, with the three clock indices appended",
         .text = &service.clock_command},
        {"timeout", "SECONDS", "how long a kernel may take to build and run (default 120)",
         .seconds = &service.timeout},
        {"client-timeout", "SECONDS", "how long a client may be silent (default 30)",
         .seconds = &service.client_timeout},
    };
    struct words operands =
        flags_parse(argc, argv,
                    "serve --kernels DIR [OPTION...]\n\n"
                    "Runs the kernels of DIR for clients of the board protocol, until one sends END.",
                    flags, LENGTH(flags));
    struct stat status;
    if (operands.count)
        fatal("'clcheck serve' takes no operand, but got '%s'", operands.items[0]);
    if (!service.kernels)
        fatal("'clcheck serve' needs --kernels DIR");
    if (stat(service.kernels, &status) != 0 || !S_ISDIR(status.st_mode))
        fatal("--kernels takes a folder, and '%s' is not one", service.kernels);
    if ((service.locks = memfd_create("clcheck-locks", MFD_CLOEXEC)) < 0)
        fatal("cannot make the server's locks: %s", strerror(errno));
    struct discovery discovery = discover(service.timeout > 120 ? service.timeout : 120);
    discovery_select(&discovery, devices);
    service.device = json_array_get(discovery.devices, 0);
    signal(SIGPIPE, SIG_IGN);
    serve(&service, listen_on(address, port, service.device));
    discovery_free(&discovery);
    return 0;
}

const struct command serve_command = {"serve", "run kernels on this machine for remote clients", run};
