/* The first message is {"position"}, as in a device record. Each later one is a launch, and is answered by
 * its outcome. Buffers travel as text, with a letter for each four bits. */
#include "harness/sandbox.h"

#include "harness/discovery.h"
#include "harness/process.h"
#include "opencl/program.h"

#include <stdlib.h>
#include <unistd.h>

static json_t *pack_bytes(struct arena *arena, const unsigned char *data, size_t size)
{
    char *letters = arena_alloc(arena, size + 1, 2);
    for (size_t i = 0; i < 2 * size; i++)
        letters[i] = (char)('a' + (data[i / 2] >> i % 2 * 4 & 15));
    return json_stringn_nocheck(letters, 2 * size);
}

static struct bytes unpack_bytes(struct arena *arena, const json_t *text)
{
    const char *letters = json_string_value(text);
    struct bytes bytes = {.size = json_string_length(text) / 2};
    bytes.data = arena_alloc(arena, bytes.size, 1);
    for (size_t i = 0; i < 2 * bytes.size; i++)
        bytes.data[i / 2] |= (letters[i] - 'a') << i % 2 * 4;
    return bytes;
}

static json_t *pack_launch(struct arena *arena, const struct launch *launch)
{
    json_t *request = json_pack("{s:s, s:s, s:s, s:o}", "source", launch->source, "options", launch->options,
                                "kernel", launch->kernel, "range",
                                pack_bytes(arena, (const void *)&launch->range, sizeof launch->range));
    for (unsigned i = 0; i < launch->buffer_count; i++)
        json_array_append_new(json_get_array(request, "buffers"),
                              pack_bytes(arena, launch->buffers[i].data, launch->buffers[i].size));
    return request;
}

static struct launch unpack_launch(struct arena *arena, const json_t *request)
{
    const json_t *buffers = json_object_get(request, "buffers");
    struct launch launch = {json_get_text(request, "source"), json_get_text(request, "options"),
                            json_get_text(request, "kernel"), .buffer_count = json_array_size(buffers)};
    memcpy(&launch.range, unpack_bytes(arena, json_object_get(request, "range")).data, sizeof launch.range);
    for (unsigned i = 0; i < launch.buffer_count; i++)
        launch.buffers[i] = unpack_bytes(arena, json_array_get(buffers, i));
    return launch;
}

static json_t *pack_outcome(struct arena *arena, const struct launch *launch, const struct outcome *outcome)
{
    json_t *reply = json_pack("{s:i, s:i, s:o, s:o}", "ending", outcome->ending, "guard", (int)outcome->guard,
                              "message", json_text(outcome->message), "log", json_text(outcome->log));
    for (unsigned i = 0; outcome->ending == RAN && i < launch->buffer_count; i++)
        json_array_append_new(json_get_array(reply, "buffers"),
                              pack_bytes(arena, outcome->buffers[i] - outcome->guard,
                                         launch->buffers[i].size + 2 * outcome->guard));
    return reply;
}

static struct outcome unpack_outcome(struct arena *arena, const json_t *reply)
{
    const json_t *buffers = json_object_get(reply, "buffers");
    struct outcome outcome = {
        json_get_integer(reply, "ending"), arena_printf(arena, "%s", json_get_text(reply, "message")),
        arena_printf(arena, "%s", json_get_text(reply, "log")), .guard = json_get_integer(reply, "guard")};
    for (size_t i = 0; i < json_array_size(buffers) && i < MOST_LAUNCH_BUFFERS; i++)
        outcome.buffers[i] = unpack_bytes(arena, json_array_get(buffers, i)).data + outcome.guard;
    return outcome;
}

void sandbox_serve(void)
{
    struct watch *watch = process_enter();
    struct channel channel = {.fd = WORKER_CHANNEL};
    struct connection connection = {0};
    struct arena arena = {0};
    watch->liability = LIABLE_US;
    if (discovery_connect(&connection, &arena, channel_receive(&channel)))
        _exit(1);
    watch->liability = LIABLE_CASE;
    for (json_t *request; (request = channel_receive(&channel)); json_decref(request)) {
        struct session session = {.connection = &connection};
        struct launch launch = unpack_launch(&session.arena, request);
        struct outcome outcome = launch_run(&session, &launch);
        json_t *reply = pack_outcome(&session.arena, &launch, &outcome);
        session_close(&session); /* first, so that a heap which the kernel has damaged is blamed on it */
        json_send(channel.fd, reply);
    }
    _exit(0);
}

static json_t *position_of(const struct device *device)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_device_id devices[MOST_DEVICES];
    int platform = platforms_list(platforms, LENGTH(platforms)) - 1;
    int index = devices_list(device->platform, devices, LENGTH(devices)) - 1;
    while (platform > 0 && platforms[platform] != device->platform)
        platform--;
    while (index > 0 && devices[index] != device->id)
        index--;
    return json_pack("{s:[ii]}", "position", platform, index);
}

static void release(void *process)
{
    process_stop(process);
    free(process);
}

static struct process *kept_process(struct trial *trial)
{
    struct connection *connection = trial->session->connection;
    struct process *process = connection_find(connection, "sandbox");
    if (process)
        return process;
    if (!(process = calloc(1, sizeof *process)))
        trial_error(trial, "out of memory");
    connection_keep(connection, "sandbox", process, release);
    return process;
}

void sandbox_discard(struct trial *trial)
{
    process_stop(kept_process(trial));
}

/* The reply, or else the end of the process. */
static json_t *ask(struct trial *trial, struct process *process, const struct launch *launch, double patience)
{
    if (!process->pid) {
        process_start(process, "sandbox", "");
        process_send(process, position_of(trial->device));
    }
    process_send(process, pack_launch(trial->arena, launch));
    json_t *reply = process_receive(process, patience, -1);
    return reply ? reply : process_end(process);
}

struct outcome sandbox_run(struct trial *trial, const struct launch *launch, double patience)
{
    if (trial->device->offline)
        trial_skip(trial, "a compiler");
    if (trial->options->no_fork)
        return launch_run(trial->session, launch);
    program_dump(trial->session, launch->source, launch->options);
    struct process *process = kept_process(trial);
    json_t *reply = ask(trial, process, launch, patience);
    if (process_was_killed(reply)) {
        json_decref(reply);
        reply = ask(trial, process, launch, patience);
    }
    bool ours = false;
    if (!process->pid) {
        json_t *end = reply;
        ours = json_get_integer(end, "liable") == LIABLE_US;
        reply = json_pack("{s:i, s:O, s:O}", "ending", json_get_flag(end, "timeout") ? HUNG : DIED, "message",
                          json_object_get(end, "reason"), "log", json_object_get(end, "output"));
        json_decref(end);
    }
    struct outcome outcome = unpack_outcome(trial->arena, reply);
    json_decref(reply);
    if (ours)
        trial_error(trial, "cannot run kernels in a second process: %s", outcome.message);
    if (outcome.ending == REFUSED)
        process_stop(process);
    return outcome;
}
