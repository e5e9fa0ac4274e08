#include "harness/user/wire.h"

#include "harness/command.h"
#include "harness/process.h"
#include "reference/user/protocol.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LEAST_BYTES_A_SECOND = 4096, BLOCK = 1 << 18 };

static bool await(const struct wire *wire, short event)
{
    double silence = seconds_now() + wire->timeout, end = silence < wire->deadline ? silence : wire->deadline;
    do {
        call_progress();
        if (poll(&(struct pollfd){wire->fd, event, 0}, 1, 50) > 0)
            return seconds_now() < wire->deadline;
    } while (seconds_now() < end);
    errno = ETIMEDOUT;
    return false;
}

static bool attach_as_client(struct wire *wire, const struct addrinfo *address)
{
    int error = 0;
    wire->deadline = seconds_now() + wire->timeout;
    if ((connect(wire->fd, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS) ||
        !await(wire, POLLOUT))
        return false;
    getsockopt(wire->fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    errno = error;
    return !error;
}

static bool attach_as_server(struct wire *wire, const struct addrinfo *address)
{
    setsockopt(wire->fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    return bind(wire->fd, address->ai_addr, address->ai_addrlen) == 0 && listen(wire->fd, SOMAXCONN) == 0;
}

static const char *open_socket(struct arena *arena, struct wire *wire, const char *host, const char *port,
                               bool (*attach)(struct wire *, const struct addrinfo *))
{
    struct addrinfo *addresses;
    int error = getaddrinfo(
        host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, &addresses);
    wire->fd = -1;
    if (error)
        return gai_strerror(error);
    for (const struct addrinfo *address = addresses; address && wire->fd < 0; address = address->ai_next) {
        wire->fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
        if (wire->fd >= 0 && attach(wire, address))
            break;
        error = errno;
        if (wire->fd >= 0)
            close(wire->fd);
        wire->fd = -1;
    }
    freeaddrinfo(addresses);
    return wire->fd < 0 ? arena_printf(arena, "%s", strerror(error)) : NULL;
}

const char *wire_connect(struct arena *arena, struct wire *wire, const char *host, const char *port)
{
    return open_socket(arena, wire, host, port, attach_as_client);
}

const char *wire_listen(struct arena *arena, int *fd, const char *host, const char *port)
{
    struct wire wire;
    const char *problem = open_socket(arena, &wire, host, port, attach_as_server);
    *fd = wire.fd;
    return problem;
}

const char *wire_receive(struct arena *arena, struct wire *wire,
                         bool (*is_complete)(char *text, size_t fresh, size_t length), char **text)
{
    size_t length = 0, capacity = 0;
    *text = NULL;
    wire->deadline = seconds_now() + wire->timeout;
    for (;;) {
        if (length + BLOCK >= capacity) {
            char *larger = realloc(*text, capacity = length + length / 2 + 2 * BLOCK);
            if (!larger)
                return "there is no memory for the message";
            *text = larger;
        }
        if (!await(wire, POLLIN))
            return arena_printf(arena, "the message stalled after %zu bytes; the time limit is %g s", length,
                                wire->timeout);
        ssize_t count = recv(wire->fd, *text + length, BLOCK, MSG_DONTWAIT);
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            continue;
        if (count < 0)
            return strerror(errno);
        if (memchr(*text + length, '\0', (size_t)count))
            return "the message holds a zero byte";
        (*text)[length += (size_t)count] = '\0';
        if (length > LONGEST_MESSAGE)
            return arena_printf(arena, "the message is longer than the limit of %zu GiB",
                                LONGEST_MESSAGE >> 30);
        if (count == 0 || is_complete(*text, length - (size_t)count, length))
            return NULL;
        wire->deadline += (double)count / LEAST_BYTES_A_SECOND;
    }
}

static ssize_t send_all(void *cookie, const char *bytes, size_t size)
{
    struct wire *wire = cookie;
    wire->deadline += (double)size / LEAST_BYTES_A_SECOND;
    for (size_t sent = 0; sent < size;) {
        ssize_t count = send(wire->fd, bytes + sent, size - sent, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count < 0 && !((errno == EAGAIN || errno == EINTR) && await(wire, POLLOUT)))
            return 0;
        sent += count > 0 ? (size_t)count : 0;
    }
    call_progress();
    return (ssize_t)size;
}

FILE *wire_sender(struct wire *wire)
{
    wire->deadline = seconds_now() + wire->timeout;
    FILE *stream = fopencookie(wire, "w", (cookie_io_functions_t){.write = send_all});
    if (!stream)
        fatal_lack_of_memory();
    return stream;
}
