/* Where a trial is in its sweep, and which points --at leaves in. */
#include "harness/trial.h"

#include "harness/repro/repro.h"

#include <strings.h>

static const char *asked_for(struct trial *trial, const char *axis)
{
    for (size_t i = 0; i < trial->selection.count; i++)
        if (strcasecmp(trial->selection.coordinates[i].axis, axis) == 0) {
            trial->selection_used[i] = true;
            return trial->selection.coordinates[i].value;
        }
    return NULL;
}

const char *trial_selected(struct trial *trial, const char *axis)
{
    const char *asked = asked_for(trial, axis);
    return asked && *asked != POINT_NOT ? asked : NULL;
}

bool trial_admits(struct trial *trial, const char *axis, const char *value)
{
    const char *asked = asked_for(trial, axis);
    return !asked ||
           (*asked == POINT_NOT ? strcasecmp(asked + 1, value) != 0 : strcasecmp(asked, value) == 0);
}

bool trial_at(struct trial *trial, const char *axis, const char *format, ...)
{
    char value[2 * sizeof trial->selection.coordinates->value];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    if (!point_set(&trial->watch->point, axis, value))
        trial_error(trial, "'%s=%s' cannot be part of a point", axis, value);
    trial->tally = NULL;
    call_progress();
    recorder_note_point();
    bool selected = trial_admits(trial, axis, value);
    trial->passed_over += !selected;
    return selected;
}

void trial_pass_over(struct trial *trial)
{
    trial->passed_over++;
}

void trial_leave(struct trial *trial, const char *axis)
{
    point_drop(&trial->watch->point, axis);
    trial->tally = NULL;
}

struct random trial_random(struct trial *trial)
{
    struct random random = random_named((struct random){trial->options->seed}, trial->test->id);
    return random_named(random, point_text(&trial->watch->point, trial->arena));
}
