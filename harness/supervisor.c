#include "harness/supervisor.h"

#include "harness/command.h"
#include "harness/process.h"
#include "harness/repro/repro.h"
#include "harness/result.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* unix(7), "Autobind feature": the kernel chooses a free name of five hexadecimal digits in the abstract
 * namespace. That leaves no file behind, and unlike a pid it is unique among containers that share a network.
 */
int supervisor_listen(long *number)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(fd, (struct sockaddr *)&address, sizeof address.sun_family) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0)
        fatal("cannot open a local socket: %s", strerror(errno));
    *number = strtol(address.sun_path + 1, NULL, 16);
    return fd;
}

static int reach_dispatcher(long number)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int digits = snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "%05lx", number);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(connect(fd, (struct sockaddr *)&address, sizeof address.sun_family + 1 + digits) == 0,
              "the run is over");
    return fd;
}

static void relay(struct process *worker, int dispatcher, const json_t *request, double timeout)
{
    int tape = json_get_flag(request, "record") ? dup(worker->tape_fd) : -1;
    for (bool done = false; !done;) {
        /* The dispatcher says nothing during a batch, so a readable socket means that it has gone. */
        json_t *event = process_receive(worker, timeout, dispatcher);
        json_t *result = json_object_get(event, "result");
        bool died = !event;
        if (died) {
            event = process_end(worker);
            json_set_text(event, "event", "died");
        }
        if (tape >= 0 && (died || result_blames_driver(result)))
            reproducer_attach(died ? event : result, tape, json_object_get(request, "device"), timeout);
        done = !json_text_is(event, "event", "verdict");
        if (json_get_flag(event, "tainted"))
            process_stop(worker);
        json_send(dispatcher, event);
    }
    if (tape >= 0)
        close(tape);
}

void supervise(long number)
{
    struct channel dispatcher = {.fd = reach_dispatcher(number)};
    json_t *greeting = channel_receive(&dispatcher);
    struct process worker = {0};
    json_int_t device_index = -1;
    for (json_t *request; (request = channel_receive(&dispatcher)); json_decref(request)) {
        const json_t *device = json_object_get(request, "device");
        if (json_get_flag(request, "fresh") || device_index != json_get_integer(device, "index"))
            process_stop(&worker);
        device_index = json_get_integer(device, "index");
        if (!worker.pid) {
            process_start(&worker, "worker", json_get_text(device, "icd"));
            process_send(&worker, json_incref(greeting));
        }
        if (ftruncate(worker.tape_fd, 0) == 0)
            lseek(worker.tape_fd, 0, SEEK_SET);
        process_send(&worker, json_incref(request));
        relay(&worker, dispatcher.fd, request, json_get_number(greeting, "timeout"));
    }
    process_stop(&worker);
    json_decref(greeting);
    channel_close(&dispatcher);
}
