/* The OpenCL objects of a recording, and the names that they have in the reproducer. */
#include "harness/repro/recording.h"

#include <stdio.h>

static const struct {
    const char *type, *stem;
} spellings[] = {
    [A_PLATFORM] = {"cl_platform_id ", "platform"},
    [A_DEVICE] = {"cl_device_id ", "device"},
    [A_CONTEXT] = {"cl_context ", "context"},
    [A_QUEUE] = {"cl_command_queue ", "queue"},
    [A_PROGRAM] = {"cl_program ", "program"},
    [A_KERNEL] = {"cl_kernel ", "kernel"},
    [A_SAMPLER] = {"cl_sampler ", "sampler"},
    [A_MEMORY] = {"cl_mem ", "memory"},
    [AN_EVENT] = {"cl_event ", "event"},
    [A_POINTER] = {"void *", "pointer"},
};

struct key {
    char text[24];
};

static struct key key_of(word handle)
{
    struct key key;
    snprintf(key.text, sizeof key.text, "%zx", handle);
    return key;
}

struct object *object_find(const struct recording *recording, word handle)
{
    const json_t *place = json_object_get(recording->handles, key_of(handle).text);
    return place ? recording->objects[json_integer_value(place)] : NULL;
}

struct object *object_add(struct recording *recording, word handle, struct object object)
{
    size_t place = recording->object_count++;
    object.references = 1;
    object.name = arena_printf(&recording->arena, "%s", object.name);
    recording->objects = arena_grow(&recording->arena, recording->objects, place, sizeof *recording->objects);
    recording->objects[place] = arena_copy(&recording->arena, &object, sizeof object);
    json_set_integer(recording->handles, key_of(handle).text, (json_int_t)place);
    return recording->objects[place];
}

const char *object_new_name(struct recording *recording, enum object_type type)
{
    return arena_printf(&recording->arena, "%s%u", spellings[type].stem, ++recording->names[type]);
}

const char *object_type_name(enum object_type type)
{
    return spellings[type].type;
}

void call_needs(struct call *call, long step, bool holds_state)
{
    if (step == NO_STEP)
        return;
    json_array_append_new(json_get_array(call->line, "needs"), json_integer(step));
    if (holds_state)
        json_array_append_new(json_get_array(call->line, "state"), json_integer(step));
}

void call_problem(struct call *call, const char *problem)
{
    json_set_text(call->line, "problem", problem);
}

int call_position(const struct call *call, enum parameter_kind kind)
{
    for (int i = 0; call->signature->parameters[i].kind != IS_ABSENT; i++)
        if (call->signature->parameters[i].kind == kind)
            return i;
    return -1;
}

word call_argument(const struct call *call, enum parameter_kind kind)
{
    int position = call_position(call, kind);
    return position < 0 ? 0 : call->arguments[position];
}

bool call_is(const struct call *call, const char *name)
{
    return strcmp(call->signature->name, name) == 0;
}
