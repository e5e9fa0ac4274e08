/* Writes the tape. */
#include "harness/process.h"
#include "harness/repro/recording.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_TAPE = 32 << 20, MOST_STEPS = 100000 };

/* Global, because an OpenCL call carries nothing that could lead here. Calls from other threads and
 * callbacks may outlast a recording, so each is told by its serial number. */
static struct {
    pthread_mutex_t lock;
    struct recording *_Atomic recording;
    unsigned serial;
} current = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Takes the lock, unless it returns NULL. `serial` is 0 for any recording. */
static struct recording *hold(unsigned serial)
{
    if (!current.recording)
        return NULL;
    pthread_mutex_lock(&current.lock);
    if (current.recording && !current.recording->over && (!serial || serial == current.serial))
        return current.recording;
    pthread_mutex_unlock(&current.lock);
    return NULL;
}

static void let_go(void)
{
    pthread_mutex_unlock(&current.lock);
}

/* A tape of one empty object tells the supervisor that there was too much. */
static void write_line(struct recording *recording, json_t *line)
{
    if (json_send(recording->tape, line) && lseek(recording->tape, 0, SEEK_CUR) < LONGEST_TAPE &&
        recording->step_count < MOST_STEPS)
        return;
    recording->over = true;
    if (ftruncate(recording->tape, 0) == 0 && lseek(recording->tape, 0, SEEK_SET) == 0)
        json_send(recording->tape, json_object());
}

void recorder_start(int tape, const struct connection *connection, const char *id)
{
    struct arena arena = {0};
    struct recording *recording = arena_alloc(&arena, 1, sizeof *recording);
    *recording = (struct recording){.arena = arena,
                                    .tape = tape,
                                    .scratch = memfd_create("clcheck-scratch", MFD_CLOEXEC),
                                    .handles = json_object(),
                                    .last_with_headers = NO_STEP};
    object_add(recording, (word)connection->device.platform,
               (struct object){.name = "platform", .type = A_PLATFORM, .step = NO_STEP});
    object_add(recording, (word)connection->device.id,
               (struct object){.name = "device", .type = A_DEVICE, .step = NO_STEP});
    if (connection->context)
        object_add(recording, (word)connection->context,
                   (struct object){.name = "context", .type = A_CONTEXT, .step = NO_STEP});
    write_line(recording,
               json_pack("{s:o, s:b}", "id", json_text(id), "context", connection->context != NULL));
    pthread_mutex_lock(&current.lock);
    current.serial++;
    current.recording = recording;
    let_go();
}

void recorder_stop(void)
{
    pthread_mutex_lock(&current.lock);
    struct recording *recording = current.recording;
    current.recording = NULL;
    let_go();
    for (size_t i = 0; i < recording->object_count; i++)
        json_decref(recording->objects[i]->arguments);
    blocks_free(recording);
    json_decref(recording->handles);
    close(recording->scratch);
    struct arena arena = recording->arena;
    arena_free(&arena);
}

void recorder_note_point(void)
{
    struct recording *recording = hold(0);
    if (!recording)
        return;
    recording->moved = true;
    let_go();
}

void recorder_note_pass(void)
{
    struct recording *recording = hold(0);
    if (!recording)
        return;
    if (recording->check_start < recording->step_count) {
        recording->earlier_check_start = recording->check_start;
        recording->check_start = recording->step_count;
    }
    let_go();
}

/* A reproducer gives callbacks time to come, so the record of them has to wait as long. */
static void await_callbacks(void)
{
    struct recording *recording = hold(0);
    if (!recording)
        return;
    bool has_callbacks = recording->callback_count;
    let_go();
    if (has_callbacks)
        usleep(CALLBACK_MILLISECONDS * 1000);
}

void recorder_note_mismatch(const struct mismatch *mismatch)
{
    await_callbacks();
    struct recording *recording = hold(0);
    if (!recording)
        return;
    write_line(recording, check_for(recording, mismatch));
    recording->over = true;
    let_go();
}

/* Stands between the driver and a callback. It is never freed: a faulty driver may call at any time. */
struct relay {
    word function, data;
    unsigned serial, number;
};

/* Destructors have an order, and the callbacks of events have none. The helpers do the same sums. */
static void CL_CALLBACK relay_object(void *object, void *data)
{
    const struct relay *relay = data;
    struct recording *recording = hold(relay->serial);
    if (recording) {
        recording->object_calls = recording->object_calls * 1000003 + relay->number;
        let_go();
    }
    ((void(CL_CALLBACK *)(void *, void *))relay->function)(object, (void *)relay->data);
}

static void CL_CALLBACK relay_event(cl_event event, cl_int status, void *data)
{
    const struct relay *relay = data;
    struct recording *recording = hold(relay->serial);
    if (recording) {
        recording->called |= 1ull << relay->number % 64;
        recording->event_calls += relay->number * 1000003ull * (cl_uint)(status + 1000) + 1;
        let_go();
    }
    ((void(CL_CALLBACK *)(cl_event, cl_int, void *))relay->function)(event, status, (void *)relay->data);
}

static void relay_callback(struct call *call, enum parameter_kind kind, word function)
{
    static struct arena relays;
    int position = call_position(call, kind);
    if (position < 0 || !call->arguments[position])
        return;
    struct relay relay = {call->arguments[position], call->arguments[position + 1], current.serial,
                          ++call->recording->callback_count};
    call->arguments[position] = function;
    call->arguments[position + 1] = (word)arena_copy(&relays, &relay, sizeof relay);
    call->callback = (struct callback_use){relay.data, relay.number};
    call->texts[position + 1] = arena_printf(&call->arena, "(void *)%u", relay.number);
}

/* A launch or a clone takes the kernel's arguments as they stand. */
static void need_arguments(struct call *call)
{
    bool clones = call_is(call, "clCloneKernel");
    const struct object *kernel = object_find(call->recording, call->arguments[!clones]);
    if (!kernel || (!clones && call->signature->role != LAUNCHES))
        return;
    const char *index;
    const json_t *step;
    json_object_foreach(kernel->arguments, index, step)
    {
        call_needs(call, json_integer_value(step), false);
    }
}

/* A case that holds commands back with a user event gives the driver time to break the order. */
static void keep_pause(struct call *call)
{
    double pause = seconds_now() - call->recording->last_return;
    if (call->recording->has_user_events && pause > 0.002)
        json_set_integer(call->line, "pause", pause < 1 ? (json_int_t)(pause * 1000) : 1000);
}

/* A case that reads what kernels print gives each reading a file of its own. */
static void note_output(struct call *call)
{
    struct stat output;
    if (call->signature->role != LAUNCHES || fstat(STDOUT_FILENO, &output) != 0 ||
        output.st_ino == call->recording->output)
        return;
    call->recording->output = output.st_ino;
    call->recording->output_start = call->step;
}

static void describe(struct call *call)
{
    const struct signature *signature = call->signature;
    keep_pause(call);
    note_output(call);
    for (int i = 0; signature->parameters[i].kind != IS_ABSENT; i++)
        call->texts[i] = argument_text(call, i);
    headers_carry(call);
    need_arguments(call);
    blocks_before(call);
    relay_callback(call, IS_CALLBACK, (word)relay_object);
    relay_callback(call, IS_EVENT_CALLBACK, (word)relay_event);
    if (signature->role == OPAQUE)
        call_problem(call, "it uses an extension's functions, which cannot be recorded");
    struct text text = {.arena = &call->arena};
    for (int i = 0; signature->parameters[i].kind != IS_ABSENT; i++)
        text_append(&text, "%s%s%s", i ? "" : signature->name, i ? ", " : "(", call->texts[i]);
    text_append(&text, ")");
    if (signature->result) {
        call->result_name = object_new_name(call->recording, signature->result);
        json_set_text(
            call->line, "declare",
            arena_printf(&call->arena, "%s%s", object_type_name(signature->result), call->result_name));
    }
    json_set_text(call->line, "call", text.data);
    json_set_text(call->line, "setup", call->setup.data);
    json_set_integer(call->line, "thread", gettid());
    json_set_integer(call->line, "role", signature->role);
    const struct object *subject = object_find(call->recording, call->arguments[0]);
    if (subject)
        json_set_integer(call->line, "subject", subject->step);
}

bool recording_enter(struct call *call)
{
    struct recording *recording = call->recording = hold(0);
    if (!recording)
        return false;
    call->serial = current.serial;
    call->step = recording->step_count++;
    call->line = json_object();
    call->setup.arena = call->source.arena = &call->arena;
    if (recording->moved)
        recording->point_start = call->step;
    recording->moved = false;
    describe(call);
    recording->steps = arena_grow(&recording->arena, recording->steps, call->step, sizeof *recording->steps);
    const char *text = call->signature->role == SETS_ARGUMENT ? json_get_text(call->line, "call") : "";
    recording->steps[call->step] =
        (struct step){.signature = call->signature,
                      .called = recording->called,
                      .passes_gate = recording->closed_gates > 0 &&
                                     (call->signature->role == WAITS || call_argument(call, IS_BLOCKING)),
                      .callback = call->callback,
                      .subject = arena_printf(&recording->arena, "%s", call->texts[0]),
                      .text = arena_printf(&recording->arena, "%s", text)};
    write_line(recording, call->line);
    let_go();
    return true;
}

static cl_int status_of(const struct call *call)
{
    const cl_int *status = (const cl_int *)call_argument(call, IS_STATUS);
    if (!call->signature->result)
        return call_is(call, "clSVMFree") ? CL_SUCCESS : (cl_int)call->result;
    return status ? *status : call->result ? CL_SUCCESS : CL_INVALID_VALUE;
}

static void add_result(struct call *call)
{
    const cl_image_desc *image = (const void *)call_argument(call, IS_DESCRIPTION);
    const struct object *original = object_find(call->recording, call->arguments[0]);
    struct object *object =
        object_add(call->recording, call->result,
                   (struct object){.name = call->result_name,
                                   .type = call->signature->result,
                                   .step = call->step,
                                   .pixel_size = call_pixel_size(call),
                                   .is_line_array = image && image->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY,
                                   .arguments = original ? json_copy(original->arguments) : NULL});
    if (call->source.data)
        object->source = arena_printf(&call->recording->arena, "%s", call->source.data);
    int host = call_position(call, IS_HOST_MEMORY);
    if (host >= 0 && call->blocks[host])
        call->blocks[host]->owner = object;
    call->recording->has_user_events |= object->type == AN_EVENT;
}

static void add_new_handles(struct call *call, int position)
{
    const struct parameter *parameter = &call->signature->parameters[position];
    const word *handles = (const word *)call->arguments[position];
    const cl_uint *made = parameter->counter ? (const cl_uint *)call->arguments[position + 1] : NULL;
    for (size_t i = 0; handles && i < call_extent(call, position) && (!made || i < *made); i++)
        if (handles[i])
            object_add(call->recording, handles[i],
                       (struct object){.name = parameter->counter ? arena_printf(&call->arena, "%s[%zu]",
                                                                                 call->texts[position], i)
                                                                  : call->texts[position] + strlen("&"),
                                       .type = parameter->type,
                                       .step = call->step});
}

/* Setting an argument to the value that it has is left out. */
static void note_argument(struct call *call, struct object *kernel)
{
    const struct step *steps = call->recording->steps;
    kernel->arguments = kernel->arguments ? kernel->arguments : json_object();
    const json_t *before = json_object_get(kernel->arguments, call->texts[1]);
    if (!before || strcmp(steps[json_integer_value(before)].text, steps[call->step].text) != 0)
        json_set_integer(kernel->arguments, call->texts[1], call->step);
}

static void note_effects(struct call *call)
{
    enum role role = call->signature->role;
    struct object *subject = object_find(call->recording, call->arguments[0]);
    if (call_position(call, IS_NEW_HANDLES) >= 0)
        add_new_handles(call, call_position(call, IS_NEW_HANDLES));
    if (subject)
        subject->references += (role == RETAINS) - (role == RELEASES);
    if (subject && role == SETS_ARGUMENT)
        note_argument(call, subject);
    call->recording->closed_gates +=
        call_is(call, "clCreateUserEvent") - call_is(call, "clSetUserEventStatus");
    blocks_after(call);
    answer_note_addresses(call);
}

/* A reproducer cannot ask as often as the case did, so it polls until it gets the same answer. */
static void note_polling(struct call *call, json_t *done)
{
    const cl_int *state = (const cl_int *)call->arguments[3];
    if (call_is(call, "clGetEventInfo") && call->arguments[1] == CL_EVENT_COMMAND_EXECUTION_STATUS && state &&
        *state <= CL_COMPLETE)
        json_set_text(done, "awaits", call->texts[0]);
}

void recording_leave(struct call *call)
{
    struct recording *recording = hold(call->serial);
    if (recording) {
        cl_int status = recording->steps[call->step].status = status_of(call);
        json_t *done = json_pack("{s:I, s:i, s:I}", "done", (json_int_t)call->step, "status", status, "begun",
                                 (json_int_t)recording->step_count);
        recording->steps[call->step].outcome = call_outcome(call);
        if (call->signature->result && call->signature->result != A_POINTER && call->result)
            add_result(call);
        if (status == CL_SUCCESS) {
            note_effects(call);
            note_polling(call, done);
        }
        write_line(recording, done);
        recording->last_return = seconds_now();
        let_go();
    }
    arena_free(&call->arena);
}
