/* The statements by which a reproducer looks for a mismatch, and the steps that they depend on. */
#include "harness/repro/literal.h"
#include "harness/repro/recording.h"

#include <inttypes.h>

struct check {
    struct recording *recording;
    struct arena *arena;
    json_t *line;
    struct text text;
};

static void list_step(struct check *check, const char *list, long step)
{
    if (step != NO_STEP)
        json_array_append_new(json_get_array(check->line, list), json_integer(step));
}

/* `where` is "before" or "after" the step's call. */
static void add_statement(struct check *check, const char *where, long step, const char *statement)
{
    list_step(check, "seeds", step);
    json_array_append_new(json_get_array(check->line, where),
                          json_pack("[I, o]", (json_int_t)step, json_text(statement)));
}

/* Where a value lies in the reproducer, or NULL. Memory that has changed since a call filled it holds
 * something else by now. */
static const char *place_of(struct check *check, const void *address, size_t size)
{
    const struct block *block = block_holding(check->recording, (word)address, size, false);
    if (!block || (block->mapped && !block->lasting) ||
        (block->digested && !block->lasting && block->digest != block_digest(check->recording, block)))
        return NULL;
    list_step(check, "seeds", block->step);
    return block_place(check->arena, block, (word)address);
}

/* A byte just outside the memory that a call was given, which it must not have changed. */
static const char *place_beside(struct check *check, const struct witness *witness)
{
    word address = (word)witness->address;
    if (witness->type != U8 || witness->low != witness->high || witness->inverted)
        return NULL;
    for (const struct block *block = check->recording->blocks;
         block && block->step >= check->recording->earlier_check_start; block = block->older)
        if (!block->mapped && !block->shared && address - block->address >= block->size &&
            address + MARGIN - block->address < block->size + 2 * MARGIN) {
            const char *place = block_place(check->arena, block, address);
            add_statement(
                check, "before", block->step,
                arena_printf(check->arena, "*(unsigned char *)%s = %#x;", place, (unsigned)witness->low));
            return place;
        }
    return NULL;
}

static bool check_value(struct check *check, const struct mismatch *mismatch)
{
    const struct witness *witness = &mismatch->witness;
    const struct scalar_type *type = &scalar_types[witness->type];
    if (!witness->address)
        return false;
    const char *place = place_of(check, witness->address, type->size);
    place = place ? place : place_beside(check, witness);
    if (!place)
        return false;
    long step = NO_STEP;
    const char *address = witness->type == U64 && witness->low == witness->high
                              ? address_text(check->recording, check->arena, witness->low, &step)
                              : NULL;
    list_step(check, "seeds", step);
    text_append(&check->text, "    finish(%svalue_within(%s, '%c', %u, %s));\n", witness->inverted ? "!" : "",
                place, type->id[0], type->size,
                address ? arena_printf(check->arena, "%s, %s", address, address)
                        : arena_printf(check->arena, "%#" PRIx64 ", %#" PRIx64, witness->low, witness->high));
    return true;
}

static bool check_times(struct check *check, const struct times *times)
{
    const char *later = times->later ? place_of(check, times->later, sizeof *times->later) : NULL;
    const char *earlier = later ? place_of(check, times->earlier, sizeof *times->earlier) : NULL;
    if (earlier)
        text_append(&check->text, "    finish(times_in_order(%s, %s, %" PRIu64 "));\n", earlier, later,
                    times->slack);
    return earlier;
}

static bool check_calls(struct check *check, const struct calls *calls)
{
    long found = NO_STEP, count = 0;
    for (long i = 0; calls->data && i < check->recording->step_count; i++)
        if (check->recording->steps[i].callback.data == (word)calls->data)
            found = i, count++;
    if (count != 1)
        return false;
    list_step(check, "seeds", found);
    text_append(&check->text, "    finish(was_called(%u, %u));\n",
                check->recording->steps[found].callback.number, calls->count);
    return true;
}

static const char *status_text(struct check *check, cl_int status)
{
    const char *name = status_name(status);
    return strchr(name, ' ') ? arena_printf(check->arena, "%d", status) : name;
}

static bool check_status(struct check *check, cl_int got, cl_int accepted)
{
    const struct step *steps = check->recording->steps;
    long step = check->recording->step_count - 1;
    while (step >= 0 && steps[step].status != got)
        step--;
    if (got == accepted || step < 0)
        return false;
    const char *name = steps[step].signature->name;
    list_step(check, "unchecked", step);
    add_statement(check, "after", step, "cl_int actual = status;");
    json_set_integer(check->line, "last", step);
    json_object_del(check->line, "from");
    if (got != CL_INVALID_PROGRAM &&
        (strcmp(name, "clBuildProgram") == 0 || strcmp(name, "clCompileProgram") == 0))
        text_append(&check->text, "    print_log(%s);\n", steps[step].subject);
    text_append(&check->text, "    printf(\"actual    %s returned %%d\\n\", actual);\n", name);
    text_append(&check->text, "    finish(actual == %s);\n", status_text(check, accepted));
    return true;
}

static bool check_printed(struct check *check, const struct mismatch *mismatch)
{
    static const char *const helpers[] = {[PRINTED_PART] = "output_holds",
                                          [PRINTED_WHOLE] = "output_is",
                                          [PRINTED_IN_ANY_ORDER] = "output_is_anagram_of"};
    const char *printed = mismatch->printed;
    if (!printed)
        return false;
    add_statement(check, "before", check->recording->output_start, "capture_output();");
    text_append(&check->text, "    finish(%s(%s));\n", helpers[mismatch->printed_as],
                literal_string(check->arena, printed, strlen(printed)));
    return true;
}

static size_t observe_blocks(struct check *check, long first)
{
    size_t count = 0;
    for (const struct block *block = check->recording->blocks; block && block->step >= first;
         block = block->older) {
        if (!block->observed || check->recording->steps[block->step].status != CL_SUCCESS ||
            (block->mapped && !block->lasting && !block->digested))
            continue;
        count++;
        const char *statement =
            block->addresses
                ? block->addresses
                : arena_printf(check->arena, "observe_%s(%s, %zu, %#" PRIx64 ");",
                               block->size > 8 ? "bytes" : "number", block->name, block->size,
                               block->digested ? block->digest : block_digest(check->recording, block));
        list_step(check, "seeds", block->step);
        for (const long *step = block->named; step && *step != NO_STEP; step++)
            list_step(check, "seeds", *step);
        if (block->digested)
            add_statement(check, "after", block->step, statement);
        else
            text_append(&check->text, "    %s\n", statement);
    }
    return count;
}

/* Refusals, and the last call if it should have been one. */
static size_t observe_statuses(struct check *check, long first)
{
    size_t count = 0;
    for (long i = first; i < check->recording->step_count; i++) {
        const struct step *step = &check->recording->steps[i];
        const char *name = step->signature->name;
        if (strstr(name, "Profiling") || strstr(name, "Timer"))
            json_set_text(check->line, "problem",
                          "the verdict rests on readings of a clock, which no replay gets again");
        bool matters = step->status != CL_SUCCESS || i + 1 == check->recording->step_count;
        if (step->outcome && (matters || step->signature->role == MAPS))
            add_statement(check, "after", i, arena_printf(check->arena, "observe(%s);", step->outcome));
        if (!matters)
            continue;
        count += step->status != CL_SUCCESS || step->signature->role != WAITS; /* most waits are incidental */
        list_step(check, "unchecked", i);
        add_statement(check, "after", i,
                      arena_printf(check->arena, "observe(status == %s);", status_text(check, step->status)));
    }
    return count;
}

/* A callback may be wrong only in that it did not wait for a user event. */
static void observe_early_callbacks(struct check *check)
{
    for (long i = check->recording->point_start; i < check->recording->step_count; i++) {
        const struct step *step = &check->recording->steps[i];
        if (step->called && strcmp(step->signature->name, "clSetUserEventStatus") == 0)
            add_statement(check, "before", i,
                          arena_printf(check->arena, "observe_called(%#" PRIx64 ");", step->called));
    }
}

/* A call may be wrong only in that it did not wait for one either, and on a right driver it never returns. */
static void observe_early_returns(struct check *check)
{
    for (long i = check->recording->point_start; i < check->recording->step_count; i++)
        if (check->recording->steps[i].passes_gate) {
            add_statement(check, "before", i, "pass_if_it_waits();");
            add_statement(check, "after", i, "alarm(0);");
        }
}

/* The case judged what the driver told it, so a driver that tells the reproducer the same is as wrong. */
static void check_same_answers(struct check *check)
{
    const struct recording *recording = check->recording;
    long first = recording->earlier_check_start > recording->point_start ? recording->earlier_check_start
                                                                         : recording->point_start;
    size_t observed = observe_blocks(check, first) + observe_statuses(check, first);
    /* Any call among them may be what changed an answer, also one whose object is not used again. */
    for (long i = first; i < recording->step_count; i++)
        if (recording->steps[i].signature->role != ASKS)
            list_step(check, "seeds", i);
    observe_early_callbacks(check);
    observe_early_returns(check);
    if (recording->callback_count)
        text_append(&check->text, "    observe_callbacks(%#" PRIx64 ", %#" PRIx64 ");\n",
                    recording->object_calls, recording->event_calls);
    if ((observed == 0 && !recording->callback_count) || recording->prints)
        json_set_text(check->line, "problem", "the verdict rests on something that no OpenCL call returned");
    text_append(&check->text, "    finish(answers_differ());\n");
}

json_t *check_for(struct recording *recording, const struct mismatch *mismatch)
{
    struct arena arena = {0};
    struct check check = {recording, &arena, json_object(), {.arena = &arena}};
    json_set_integer(check.line, "from", recording->point_start);
    if (recording->callback_count) /* the case may have waited for one */
        text_append(&check.text, "    pause_for(%d);\n", CALLBACK_MILLISECONDS);
    bool by_status = check_status(&check, mismatch->status.got, mismatch->status.accepted);
    if (!by_status && !check_printed(&check, mismatch) && !check_times(&check, &mismatch->times) &&
        !check_calls(&check, &mismatch->calls) && !check_value(&check, mismatch))
        check_same_answers(&check);
    if (!by_status && recording->computes_on_host)
        json_set_text(check.line, "problem",
                      "the verdict rests on a native kernel, which is clcheck's own code");
    if (mismatch->source && !recording->names[A_PROGRAM])
        json_set_text(check.line, "problem", "the kernel was built in another process");
    json_set_text(check.line, "check", check.text.data);
    arena_free(&arena);
    return check.line;
}
