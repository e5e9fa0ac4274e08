/* Handles and pointers differ from run to run, so an answer that holds them is observed by what they name. */
#include "harness/repro/recording.h"

enum { MOST_WORDS = 32 };

const char *address_text(const struct recording *recording, struct arena *arena, word value, long *step)
{
    const struct object *object = object_find(recording, value);
    const struct block *block = block_holding(recording, value, 1, false);
    *step = object ? object->step : block ? block->step : NO_STEP;
    return object || block
               ? arena_printf(arena, "(size_t)%s", object ? object->name : block_place(arena, block, value))
               : NULL;
}

/* What a reproducer asks of such a value, or NULL if it is no address. */
static const char *comparison_for(struct call *call, word value, long *step)
{
    const char *known = address_text(call->recording, &call->arena, value, step);
    if (known)
        return arena_printf(&call->arena, "== %s", known);
    return value >> 32 && memory_is_readable(call->recording, value) ? "!= 0" : NULL;
}

/* A mapping of CL_MEM_USE_HOST_PTR memory has its place. */
const char *call_outcome(const struct call *call)
{
    struct arena *arena = &call->recording->arena;
    const struct object *mapped =
        call->signature->role == MAPS ? object_find(call->recording, call->arguments[1]) : NULL;
    if (!call->signature->result)
        return NULL;
    for (const struct block *block = call->recording->lasting; mapped && block; block = block->older_lasting)
        if (block->owner == mapped && call->result)
            return call->result - block->address < block->size
                       ? arena_printf(arena, "%s == %s", call->result_name,
                                      block_place(arena, block, call->result))
                       : arena_printf(arena, "(size_t)%s - (size_t)%s >= %zu", call->result_name, block->name,
                                      block->size);
    return arena_printf(arena, "%s %s NULL", call->result_name, call->result ? "!=" : "==");
}

void answer_note_addresses(struct call *call)
{
    struct arena *arena = &call->recording->arena;
    int position = call_position(call, IS_ANSWER);
    struct block *answer = position >= 0 ? call->blocks[position] : NULL;
    size_t count = answer ? answer->size / sizeof(word) : 0, named = 0;
    const word *words =
        count ? memory_copy(call->recording, &call->arena, answer->address, MOST_WORDS * sizeof(word)) : NULL;
    long steps[MOST_WORDS + 1];
    struct text text = {.arena = &call->arena};
    bool has_address = false;
    for (size_t i = 0; i < count && i < MOST_WORDS; i++) {
        const char *comparison = comparison_for(call, words[i], &steps[named]);
        has_address |= comparison != NULL;
        named += steps[named] != NO_STEP;
        text_append(&text, "%sobserve(((size_t *)%s)[%zu] %s);", i ? "\n    " : "", answer->name, i,
                    comparison ? comparison : arena_printf(&call->arena, "== %#zx", words[i]));
    }
    if (!has_address)
        return;
    steps[named] = NO_STEP;
    answer->addresses = arena_printf(arena, "%s", text.data);
    answer->named = arena_copy(arena, steps, (named + 1) * sizeof *steps);
}
