/* What a case needs of its device and of the suite, and its end when that is missing. */
#include "harness/trial.h"

void trial_skip(struct trial *trial, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *lack = arena_vprintf(trial->arena, format, arguments);
    va_end(arguments);
    session_leave(trial->session, TROUBLE_LACKING, "%s", lack);
}

void trial_error(struct trial *trial, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vprintf(trial->arena, format, arguments);
    va_end(arguments);
    session_leave(trial->session, TROUBLE_OURS, "%s", cause);
}

bool trial_uses(struct trial *trial, const char *name)
{
    if (!device_has(trial->device, name))
        return false;
    json_t *used = json_get_array(trial->result, "uses");
    for (size_t i = 0; i < json_array_size(used); i++)
        if (strcmp(json_string_value(json_array_get(used, i)), name) == 0)
            return true;
    json_array_append_new(used, json_text(name));
    return true;
}

void trial_require(struct trial *trial, const char *name)
{
    if (!trial_uses(trial, name))
        trial_skip(trial, "%s", name);
}

void trial_require_type(struct trial *trial, enum scalar type)
{
    const char *lack = device_lacks_type(trial->device, type);
    if (lack)
        trial_skip(trial, "%s", lack);
    if (type == F16 || type == F64)
        trial_uses(trial, type == F16 ? "cl_khr_fp16" : "cl_khr_fp64");
}
