/* Turns a tape into a program: keeps the steps that the failure depends on, and the helpers that they use. */
#include "harness/repro/literal.h"
#include "harness/repro/repro.h"
#include "harness/repro/signature.h"
#include "harness/repro/threads.h"
#include "harness/result.h"

#include <ctype.h>
#include <math.h>
#include <unistd.h>

enum { SHORT_REPRODUCER = 64 << 10 };

struct tape {
    struct arena arena;
    json_t *head, *steps, *check; /* no check: the worker died */
    size_t end;                   /* of the steps that may be kept */
    bool *kept;
    const char *problem;
};

static json_t *step_at(const struct tape *tape, size_t step)
{
    return json_array_get(tape->steps, step);
}

static enum role role_of(const json_t *step)
{
    return (enum role)json_get_integer(step, "role");
}

static size_t index_at(const json_t *list, size_t place)
{
    const json_t *entry = json_array_get(list, place);
    return (size_t)json_integer_value(json_is_array(entry) ? json_array_get(entry, 0) : entry);
}

static bool succeeded(const json_t *step)
{
    return json_get_integer(step, "status") == CL_SUCCESS;
}

static void read_tape(struct tape *tape, int fd)
{
    struct channel channel = {.fd = dup(fd)};
    lseek(fd, 0, SEEK_SET);
    tape->head = channel_receive(&channel);
    tape->steps = json_array();
    for (json_t *line; !tape->check && (line = channel_receive(&channel)); json_decref(line))
        if (json_object_get(line, "call"))
            json_array_append(tape->steps, line);
        else if (json_object_get(line, "done"))
            json_object_update(step_at(tape, (size_t)json_get_integer(line, "done")), line);
        else
            tape->check = json_incref(line);
    channel_close(&channel);
    const json_t *last = json_object_get(tape->check, "last");
    tape->end = last ? (size_t)json_integer_value(last) + 1 : json_array_size(tape->steps);
}

static bool belongs(const struct tape *tape, size_t index, size_t start)
{
    const json_t *step = step_at(tape, index);
    json_int_t subject = json_get_integer(step, "subject");
    if (role_of(step) >= OPAQUE || json_object_get(step, "awaits"))
        return index >= start || role_of(step) == OPAQUE;
    if (role_of(step) < ADJUSTS || role_of(step) == SETS_ARGUMENT || !json_object_get(step, "subject"))
        return false;
    return subject < 0 ? index >= start : tape->kept[subject];
}

static bool has_finished(const json_t *step, json_int_t thread)
{
    return json_get_integer(step, "thread") == thread && json_object_get(step, "done") &&
           strncmp(json_get_text(step, "call"), "clFinish", strlen("clFinish")) == 0;
}

/* A death may come of the last call, of one that had not returned, or of any command since the last clFinish
 * of their threads. */
static size_t start_for_death(struct tape *tape)
{
    size_t start = tape->end;
    for (size_t i = 0; i < tape->end; i++) {
        tape->kept[i] = !json_object_get(step_at(tape, i), "done") || i + 1 == tape->end;
        size_t first = tape->kept[i] ? i : 0;
        while (first > 0 &&
               !has_finished(step_at(tape, first - 1), json_get_integer(step_at(tape, i), "thread")))
            first--;
        start = tape->kept[i] && first < start ? first : start;
    }
    return start;
}

/* Keeps the seeds, what kept steps need, and every command from `start` on. Commands may have changed an
 * object at any time since it was made, so `start` moves back to the making of each that a kept step uses. */
static void choose_steps(struct tape *tape, size_t start)
{
    const json_t *seeds = json_object_get(tape->check, "seeds");
    tape->kept = arena_alloc(&tape->arena, json_array_size(tape->steps), sizeof *tape->kept);
    start = tape->check ? start : start_for_death(tape);
    for (size_t i = 0; i < json_array_size(seeds); i++) {
        tape->kept[index_at(seeds, i)] = true;
        start = index_at(seeds, i) < start ? index_at(seeds, i) : start;
    }
    for (size_t count = 0, before = 1; count != before;) {
        before = count;
        count = tape->end - start;
        for (size_t i = tape->end; i-- > 0;) {
            const json_t *needs = json_object_get(step_at(tape, i), "needs");
            const json_t *state = json_object_get(step_at(tape, i), "state");
            count += tape->kept[i] |= belongs(tape, i, start);
            for (size_t j = 0; tape->kept[i] && j < json_array_size(needs); j++)
                tape->kept[index_at(needs, j)] = true;
            for (size_t j = 0; tape->kept[i] && j < json_array_size(state); j++)
                start = index_at(state, j) < start ? index_at(state, j) : start;
        }
    }
}

static bool lists(const struct tape *tape, const char *list, size_t index)
{
    const json_t *entries = json_object_get(tape->check, list);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (index_at(entries, i) == index)
            return true;
    return false;
}

static void write_additions(struct text *out, const struct tape *tape, const char *where, size_t index)
{
    const json_t *entries = json_object_get(tape->check, where);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (index_at(entries, i) == index)
            text_append(out, "    %s\n", json_string_value(json_array_get(json_array_get(entries, i), 1)));
}

static const char *step_code(struct tape *tape, size_t index)
{
    struct text code = {.arena = &tape->arena}, *out = &code;
    const json_t *step = step_at(tape, index);
    const char *call = json_get_text(step, "call"), *declare = json_get_text(step, "declare");
    bool checked = succeeded(step) && json_object_get(step, "done") && !lists(tape, "unchecked", index);
    if (json_object_get(step, "problem") && (succeeded(step) || lists(tape, "seeds", index)))
        tape->problem = json_get_text(step, "problem");
    if (json_get_integer(step, "pause"))
        text_append(out, "    pause_for(%lld);\n", json_get_integer(step, "pause"));
    if (json_object_get(step, "awaits") && !lists(tape, "seeds", index)) {
        text_append(out, "    poll_until_over(%s);\n", json_get_text(step, "awaits"));
        return code.data;
    }
    text_append(out, "%s", json_get_text(step, "setup"));
    write_additions(out, tape, "before", index);
    if (*declare)
        text_append(out, checked ? "    %s = MAKE(%s);\n" : "    %s = %s;\n", declare, call);
    else if (strncmp(call, "clSVMFree", strlen("clSVMFree")) == 0)
        text_append(out, "    %s;\n", call);
    else
        text_append(out, checked ? "    CHECK(%s);\n" : "    status = %s;\n", call);
    write_additions(out, tape, "after", index);
    return code.data;
}

static bool waits_again(const struct tape *tape, size_t index, size_t before)
{
    const json_t *step = step_at(tape, index);
    return role_of(step) == WAITS && !lists(tape, "seeds", index) &&
           json_get_integer(step_at(tape, before), "thread") == json_get_integer(step, "thread") &&
           json_text_is(step_at(tape, before), "call", json_get_text(step, "call"));
}

static const char *write_body(struct tape *tape, size_t start, double timeout)
{
    static const char survived[] =
        "    pause_for(500);\n    puts(\"actual    every call returned\");\n    finish(1);\n";
    struct text opening = {.arena = &tape->arena};
    struct weave weave = {.arena = &tape->arena};
    tape->problem = json_string_value(json_object_get(tape->check, "problem"));
    choose_steps(tape, start);
    text_append(&opening, "    start(argc, argv);\n");
    if (!tape->check)
        text_append(&opening, "    expect_to_survive(%.0f);\n", ceil(timeout));
    if (json_get_flag(tape->head, "context"))
        text_append(
            &opening,
            "    cl_context context = MAKE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));\n");
    for (size_t i = 0, before = SIZE_MAX; i < tape->end && weave.plain.length <= LONGEST_REPRODUCER; i++)
        if (tape->kept[i] && !waits_again(tape, i, before) &&
            !weave_add(&weave, step_at(tape, i), i, step_code(tape, before = i)))
            tape->problem = "too many threads make calls at once";
    const char *body =
        weave_program(&weave, opening.data, tape->check ? json_get_text(tape->check, "check") : survived);
    if (strlen(body) > LONGEST_REPRODUCER - (16 << 10))
        tape->problem = "its calls and data take more than 2 MiB of source; --at can choose a smaller point";
    return body;
}

static bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* A kernel may well have a variable with a helper's name. */
static const char *without_strings(struct arena *arena, const char *code)
{
    char *copy = arena_printf(arena, "%s", code);
    bool quoted = false;
    for (size_t i = 0; code[i]; i++) {
        quoted ^= code[i] == '"';
        copy[i] = quoted ? ' ' : code[i];
        if (quoted && code[i] == '\\')
            copy[++i] = ' ';
    }
    return copy;
}

static bool mentions(const char *code, const char *name, size_t length)
{
    size_t size = strlen(code);
    for (const char *found = code; (found = memmem(found, size - (size_t)(found - code), name, length));
         found++)
        if ((found == code || !is_name_character(found[-1])) && !is_name_character(found[length]))
            return true;
    return false;
}

static bool is_used(const char *start, const char *end, const char *body, const char *later)
{
    const char *code = *start == '/' ? strstr(start, "*/") : start;
    const char *after = code + strcspn(code, "(;"), *name = after;
    if (after >= end)
        return true;
    while (is_name_character(name[-1]))
        name--;
    return mentions(body, name, (size_t)(after - name)) || mentions(later, name, (size_t)(after - name));
}

/* The helpers are paragraphs. One is left out unless a later one or the body mentions the first name that it
 * defines. */
static const char *with_helpers(struct arena *arena, const char *body)
{
    const char *helpers = (const char *)repro_helpers, *used = "", *code = without_strings(arena, body);
    for (const char *end = helpers + strlen(helpers), *start; end > helpers; end = start) {
        for (start = end - 2; start > helpers && (start[-1] != '\n' || start[-2] != '\n');)
            start--;
        if (is_used(start, end, code, used))
            used = arena_printf(arena, "%.*s%s", (int)(end - start), start, used);
    }
    return arena_printf(arena, "%s%s", used, body);
}

static void describe(struct text *about, const char *label, const char *text)
{
    if (*text)
        text_append(about, "%-9s %.1000s\n", label, text);
}

static const char *write_facts(struct tape *tape, const json_t *result, const json_t *device)
{
    const json_t *failure = json_array_get(json_object_get(result, "failures"), 0);
    struct text about = {.arena = &tape->arena};
    describe(&about, "case", json_get_text(tape->head, "id"));
    describe(&about, "at", json_get_text(failure ? failure : result, "at"));
    describe(&about, "seen on",
             arena_printf(&tape->arena, "%s (%s, driver %s)", json_get_text(device, "name"),
                          json_get_text(device, "platform"), json_get_text(device, "driver_version")));
    describe(&about, "seen",
             failure       ? json_get_text(failure, "got")
             : tape->check ? ""
                           : json_get_text(result, "reason"));
    describe(&about, "input", json_get_text(failure, "input"));
    describe(&about, "rule", json_get_text(failure, "rule"));
    describe(&about, "expected", tape->check ? json_get_text(failure, "accepted") : "every call returns");
    const char *name = json_get_text(device, "name");
    return arena_printf(
        &tape->arena,
        "/* Written by clcheck.   cc repro.c -lOpenCL && ./a.out [PART-OF-DEVICE-NAME]\n"
        " * Exit status: 0 the device is right; 1 the fault shows; 2 another call failed. */\n"
        "static const char about[] =\n        %s;\nstatic const char device_name[] = %s;\n\n",
        literal_string(&tape->arena, about.data, about.length),
        literal_string(&tape->arena, name, strlen(name)));
}

/* Earlier launches at the same point can leave state in a program, so they are kept if they are few. */
static const char *write_short_body(struct tape *tape, double timeout)
{
    const json_t *from = json_object_get(tape->check, "from");
    const char *body = from ? write_body(tape, (size_t)json_integer_value(from), timeout) : NULL;
    return body && !tape->problem && strlen(body) < SHORT_REPRODUCER ? body
                                                                     : write_body(tape, tape->end, timeout);
}

void reproducer_attach(json_t *result, int fd, const json_t *device, double timeout)
{
    struct tape tape = {0};
    read_tape(&tape, fd);
    const char *body = NULL;
    if (tape.head && json_object_size(tape.head) == 0)
        tape.problem = "the case makes more calls or moves more data than a recording holds";
    else if (tape.end == 0 || (!tape.check && result_blames_driver(result)))
        tape.problem = "no OpenCL call shows the fault";
    else
        body = write_short_body(&tape, timeout);
    if (tape.problem)
        json_set_text(result, "no_reproducer", tape.problem);
    else
        json_set_text(result, "reproducer",
                      arena_printf(&tape.arena, "%s%s", write_facts(&tape, result, device),
                                   with_helpers(&tape.arena, body)));
    json_decref(tape.head);
    json_decref(tape.steps);
    json_decref(tape.check);
    arena_free(&tape.arena);
}
