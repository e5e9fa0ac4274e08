/* Memory that knows which bytes hold a value, and who has touched them since the last barrier. */
#include "reference/compiler/machine.h"

enum { SEVERAL = UINT16_MAX };

struct accesses {
    uint16_t kinds, by;
};

struct shadow {
    unsigned epoch;
    struct accesses of_items, of_groups; /* nothing orders the groups, so theirs are never forgotten */
    bool initialised;
};

void machine_object(struct machine *machine, enum objection objection, struct node *culprit)
{
    machine->evaluation->objection = objection;
    machine->evaluation->culprit = culprit;
    longjmp(machine->escape, 1);
}

unsigned char *buffer_contents(struct arena *arena, const struct specimen *specimen,
                               const struct variable *buffer)
{
    size_t size = variable_size(specimen, buffer);
    return buffer->data ? arena_copy(arena, buffer->data, size)
                        : memset(arena_alloc(arena, size, 1), UNWRITTEN, size);
}

void memory_create(struct machine *machine, struct arena *arena)
{
    const struct specimen *specimen = machine->specimen;
    for (unsigned i = 0; i < specimen->variable_count; i++) {
        const struct variable *variable = specimen->variables[i];
        size_t size = variable_size(specimen, variable);
        machine->evaluation->memory[i] =
            variable_is_buffer(variable)
                ? buffer_contents(arena, specimen, variable)
                : arena_alloc(arena, variable->space == PRIVATE ? machine->group_size : 1, size);
        if (variable->role == OUTPUT || variable->role == SHARED || variable->role == TALLY)
            machine->shadows[i] = arena_alloc(arena, size, sizeof(struct shadow));
    }
}

void memory_start_group(struct machine *machine)
{
    const struct specimen *specimen = machine->specimen;
    machine->epochs[GLOBAL]++;
    for (unsigned i = 0; i < specimen->variable_count; i++)
        if (specimen->variables[i]->space == LOCAL)
            memset(machine->shadows[i], 0,
                   variable_size(specimen, specimen->variables[i]) * sizeof(struct shadow));
}

static bool races(struct accesses *accesses, unsigned kind, unsigned by)
{
    accesses->by = !accesses->kinds || accesses->by == by ? by : SEVERAL;
    accesses->kinds |= kind;
    return accesses->by == SEVERAL && (accesses->kinds != kind || kind == WRITE);
}

unsigned char *memory_access(struct machine *machine, struct address address, size_t size, unsigned kind)
{
    const struct variable *variable = machine->specimen->variables[address.variable];
    unsigned char *bytes = machine->evaluation->memory[address.variable] + address.offset;
    if (variable->space == PRIVATE)
        return bytes + machine->item * variable->type->size;
    for (size_t i = 0; machine->shadows[address.variable] && i < size; i++) {
        struct shadow *shadow = &machine->shadows[address.variable][address.offset + i];
        if (shadow->epoch != machine->epochs[variable->space])
            shadow->of_items.kinds = 0;
        shadow->epoch = machine->epochs[variable->space];
        if (races(&shadow->of_items, kind, machine->item) || races(&shadow->of_groups, kind, machine->group))
            machine_object(machine, DATA_RACE, machine->statement);
        shadow->initialised |= kind == WRITE;
        if (!shadow->initialised && !variable->data)
            machine_object(machine, UNINITIALISED, machine->statement);
    }
    return bytes;
}

void machine_load(struct machine *machine, struct address address, const struct type *type, uint64_t *lanes)
{
    /* C99 6.5.16.1: the two sides of an assignment overlap exactly or not at all. */
    struct address target = machine->assigned_at;
    if (machine->assigned && target.variable == address.variable &&
        target.offset < address.offset + type->size &&
        address.offset < target.offset + machine->assigned->size &&
        (target.offset != address.offset || machine->assigned != type))
        machine_object(machine, OVERLAPPING_ASSIGNMENT, machine->statement);
    const unsigned char *bytes = memory_access(machine, address, type->size, READ);
    for (unsigned lane = 0; lane < type->count; lane++)
        lanes[lane] = scalar_load(type->scalar, bytes, lane);
}

void machine_store(struct machine *machine, struct address address, const struct type *type,
                   const uint64_t *lanes)
{
    unsigned char *bytes = memory_access(machine, address, type->size, WRITE);
    for (unsigned lane = 0; lane < type->count; lane++)
        scalar_store(type->scalar, bytes, lane, lanes[lane]);
}
