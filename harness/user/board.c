#include "harness/user/board.h"

#include "harness/user/wire.h"
#include "opencl/buffer.h"

#include <stdlib.h>
#include <unistd.h>

/* A server need not close the connection after its last line. */
static bool reply_is_complete(char *text, size_t fresh, size_t length)
{
    const char *last = text[length - 1] == '\n' ? memrchr(text, '\n', length - 1) : NULL;
    return strchr(text + fresh, '*')
               ? text[length - 1] == '\n' || text[length - 1] == '*'
               : text[length - 1] == '\n' && strncmp(last ? last + 1 : text, "error", 5) == 0;
}

static const char *reach(struct arena *arena, struct wire *wire, const char *address)
{
    char *host = arena_printf(arena, "%s", address + (*address == '['));
    char *end = *address == '[' ? strchr(host, ']') : NULL, *colon = strrchr(end ? end : host, ':');
    const char *port = colon ? colon + 1 : "2000";
    if (colon)
        *colon = '\0';
    if (end)
        *end = '\0';
    unsigned long number = strtoul(port, &end, 10);
    return *end || number < 1 || number > 65535 ? "--board takes HOST:PORT, with a port from 1 to 65535"
                                                : wire_connect(arena, wire, host, port);
}

const char *board_ask(struct arena *arena, const char *address, double timeout, const struct request *request,
                      struct outcome *outcome)
{
    struct wire wire = {.timeout = timeout};
    const char *problem = reach(arena, &wire, address);
    if (problem)
        return arena_printf(arena, "cannot reach the board %s: %s", address, problem);
    FILE *out = wire_sender(&wire);
    request_print(out, request, POISON);
    fclose(out); /* if the board stopped listening, its reply says why */
    char *reply;
    problem = wire_receive(arena, &wire, reply_is_complete, &reply);
    close(wire.fd);
    problem = problem ? arena_printf(arena, "no reply from the board %s: %s", address, problem)
                      : reply_parse(arena, reply, request, outcome);
    free(reply);
    return problem;
}
