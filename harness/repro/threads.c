/* Calls that overlapped get a thread each, as they had. A call still waits for those that had returned when
 * it began, so whatever the case's own locks and joins put in order stays in order. */
#include "harness/repro/threads.h"

#include "harness/json.h"

#include <ctype.h>
#include <string.h>

static json_int_t thread_of(const json_t *step)
{
    return json_get_integer(step, "thread");
}

static bool returned_before(const json_t *step, size_t later)
{
    return json_object_get(step, "done") && (size_t)json_get_integer(step, "begun") <= later;
}

/* Threads that never meet share a lane, which keeps the lanes few. Returns NULL if there are too many. */
static struct lane *lane_for(struct weave *weave, const json_t *step, size_t index)
{
    struct lane *idle = NULL;
    for (struct lane *lane = weave->lanes + weave->count; lane-- > weave->lanes;) {
        const json_t *last = lane->steps[lane->count - 1];
        if (thread_of(last) == thread_of(step))
            return lane;
        idle = returned_before(last, index) ? lane : idle;
    }
    return idle || weave->count == MOST_LANES ? idle : &weave->lanes[weave->count++];
}

/* A declaration is a line of the form "    TYPE NAME = ..." or "    TYPE NAME[N] = {0};". */
static void append_with_shared_variables(struct weave *weave, struct text *out, const char *code)
{
    static const char *const types[] = {"    cl_", "    void *", "    const char *"};
    for (const char *end; (end = strchr(code, '\n')); code = end + 1) {
        const char *start = code, *equals = NULL;
        for (size_t i = 0; i < LENGTH(types) && !equals; i++)
            equals = strncmp(code, types[i], strlen(types[i])) == 0 ? strstr(code, " =") : NULL;
        if (equals) {
            text_append(&weave->variables, "static %.*s;\n", (int)(equals - code - 4), code + 4);
            for (start = equals; isalnum((unsigned char)start[-1]);)
                start--;
        }
        if (start != equals)
            text_append(out, "%s%.*s\n", equals ? "    " : "", (int)(end - start), start);
    }
}

static void append_waits(struct weave *weave, struct lane *lane, size_t index)
{
    for (size_t i = 0; i < weave->count; i++) {
        const struct lane *other = &weave->lanes[i];
        size_t count = other->count;
        while (count > lane->awaited[i] && !returned_before(other->steps[count - 1], index))
            count--;
        if (other != lane && count > lane->awaited[i])
            text_append(&lane->code, "    await_calls(%zu, %zu);\n", i, lane->awaited[i] = count);
    }
}

bool weave_add(struct weave *weave, const json_t *step, size_t index, const char *code)
{
    struct lane *lane = lane_for(weave, step, index);
    if (!lane)
        return false;
    lane->code.arena = weave->variables.arena = weave->plain.arena = weave->arena;
    text_append(&weave->plain, "%s", code);
    append_waits(weave, lane, index);
    append_with_shared_variables(weave, &lane->code, code);
    text_append(&lane->code, "    calls_made[%td]++;\n", lane - weave->lanes);
    lane->steps = arena_grow(weave->arena, lane->steps, lane->count, sizeof *lane->steps);
    lane->steps[lane->count++] = step;
    return true;
}

const char *weave_program(struct weave *weave, const char *opening, const char *closing)
{
    static const char head[] = "int main(int argc, char **argv)\n{\n";
    struct text out = {.arena = weave->arena}, main = {.arena = weave->arena};
    if (weave->count < 2)
        return arena_printf(weave->arena, "%s%s%s%s}\n", head, opening,
                            weave->plain.data ? weave->plain.data : "", closing);
    append_with_shared_variables(weave, &main, opening);
    text_append(&out, "%s\n", weave->variables.data ? weave->variables.data : "");
    for (size_t i = 0; i < weave->count; i++) {
        text_append(&out, "static void *thread%zu(void *unused)\n{\n%s    return unused;\n}\n\n", i,
                    weave->lanes[i].code.data);
        text_append(&main, "    start_thread(thread%zu);\n", i);
    }
    text_append(&out, "%s%s    join_threads();\n%s}\n", head, main.data, closing);
    return out.data;
}
