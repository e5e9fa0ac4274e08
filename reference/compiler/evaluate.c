/* Statements. The work-items of a group run in lockstep, each statement for the set of those that reach it.
 * Without a race, that order gives the same result as any other. */
#include "reference/compiler/machine.h"

/* The work-items that have jumped, and wait for the end of a loop, a switch or a routine. */
struct jumps {
    bit_set broken, continued;
};

static bit_set run(struct machine *machine, struct node *node, bit_set active, struct jumps *jumps);

static bit_set everyone(const struct machine *machine)
{
    return ~(bit_set)0 >> (MOST_GROUP_SIZE - machine->group_size);
}

/* Takes one work-item out of a set, and makes it the current one. */
static bool next_item(struct machine *machine, bit_set *rest)
{
    if (!*rest)
        return false;
    machine->item = (uint64_t)*rest ? __builtin_ctzll((uint64_t)*rest) : 64 + __builtin_ctzll(*rest >> 64);
    *rest &= *rest - 1;
    return true;
}

static struct address address_of(const struct variable *variable)
{
    return (struct address){variable->number, 0};
}

static void initialise(struct machine *machine, struct address address, struct node *value)
{
    const struct type *type = value->type;
    if (value->kind == LIST) {
        memset(memory_access(machine, address, type->size, WRITE), 0, type->size);
        for (unsigned i = 0; i < value->count; i++)
            initialise(machine, (struct address){address.variable, address.offset + type_offset(type, i)},
                       value->kids[i]);
    } else if (type->form == VALUE || type->form == POINTER) {
        uint64_t lanes[MOST_LANES];
        machine_compute(machine, value, lanes);
        machine_store(machine, address, type, lanes);
    } else {
        const unsigned char *source =
            memory_access(machine, machine_locate(machine, value), type->size, READ);
        memmove(memory_access(machine, address, type->size, WRITE), source, type->size);
    }
}

/* Writing some lanes counts as reading and writing the whole vector. */
static void assign(struct machine *machine, struct node *target, struct node *value)
{
    struct node *place = target->kind == SWIZZLE ? target->kids[0] : target;
    struct address address = machine_locate(machine, place);
    machine->assigned = place->type->form == VALUE ? place->type : NULL;
    machine->assigned_at = address;
    if (target == place) {
        initialise(machine, address, value);
    } else {
        uint64_t whole[MOST_LANES], part[MOST_LANES];
        machine_compute(machine, value, part);
        machine_load(machine, address, place->type, whole);
        for (unsigned lane = 0; lane < target->type->count; lane++)
            whole[target->number >> 4 * lane & 15] = part[lane];
        machine_store(machine, address, place->type, whole);
    }
    machine->assigned = NULL;
}

static void update_atomically(struct machine *machine, struct node *node)
{
    enum scalar type = node->kids[0]->type->scalar;
    enum atomic atomic = node->number;
    wide_int b = scalar_integer(type, machine_scalar(machine, node->kids[1]));
    unsigned char *bytes =
        memory_access(machine, machine_locate(machine, node->kids[0]), scalar_types[type].size,
                      ATOMICALLY << (atomic == ATOMIC_SUB ? ATOMIC_ADD : atomic));
    wide_int a = scalar_integer(type, scalar_load(type, bytes, 0));
    const wide_int results[ATOMICS] = {a + b, a - b, a & b, a | b, a ^ b, a < b ? a : b, a < b ? b : a};
    scalar_store(type, bytes, 0, scalar_wrap(type, results[atomic]));
}

static void run_simple(struct machine *machine, struct node *node, bit_set active)
{
    while (next_item(machine, &active))
        if (node->kind == DECLARE)
            initialise(machine, address_of(node->variable), node->kids[0]);
        else if (node->kind == ASSIGN)
            assign(machine, node->kids[0], node->kids[1]);
        else
            update_atomically(machine, node);
}

/* The place is a plain variable of the caller's, which the routine cannot read once it returns. */
static void return_value(struct machine *machine, struct node *value, bit_set active, struct node *call)
{
    while (next_item(machine, &active))
        initialise(machine, machine_locate(machine, call->kids[0]), value);
}

static void run_call(struct machine *machine, struct node *node, bit_set active)
{
    const struct routine *routine = &machine->specimen->routines[node->number];
    struct node *outer = machine->call;
    for (bit_set rest = active; next_item(machine, &rest);)
        for (unsigned i = 0; i < routine->parameter_count; i++)
            initialise(machine, address_of(routine->parameters[i]), node->kids[i + 1]);
    machine->call = node;
    bit_set at_end = run(machine, routine->body, active, &(struct jumps){0});
    machine->statement = node;
    return_value(machine, routine->result, at_end, node);
    machine->call = outer;
}

static bit_set run_if(struct machine *machine, struct node *node, bit_set active, struct jumps *jumps)
{
    bit_set taken = 0;
    for (bit_set rest = active; next_item(machine, &rest);)
        taken |= machine_scalar(machine, node->kids[0]) ? bit_at(machine->item) : 0;
    bit_set after = run(machine, node->kids[1], taken, jumps);
    return after | run(machine, node->kids[2], active & ~taken, jumps);
}

static bit_set run_switch(struct machine *machine, struct node *node, bit_set active, struct jumps *jumps)
{
    unsigned arms = node->count - 1;
    bit_set entering[MOST_ARMS] = {0}, falling = 0;
    while (next_item(machine, &active)) {
        uint64_t selector = machine_scalar(machine, node->kids[0]), arm = selector / node->number;
        entering[selector % node->number == 0 && arm < arms ? arm : arms - 1] |= bit_at(machine->item);
    }
    struct jumps inner = {0};
    uint64_t barriers = machine->barriers;
    unsigned labels = 0;
    for (unsigned arm = 0; arm < arms; arm++) {
        labels += entering[arm] != 0;
        falling = run(machine, node->kids[arm + 1], falling | entering[arm], &inner);
    }
    /* Whether work-items that came by different labels have entered one conditional is not settled. */
    if (labels > 1 && barriers != machine->barriers)
        machine_object(machine, DIVERGENT_BARRIER, node);
    jumps->continued |= inner.continued;
    return falling | inner.broken;
}

/* Steps the current work-item's counter, and tells whether it makes this trip. */
static bool makes_trip(struct machine *machine, struct node *loop, uint64_t trip)
{
    const struct type *type = loop->variable->type;
    uint64_t counter = trip;
    bool goes_on;
    if (loop->number == DOWNWARD) {
        if (trip)
            machine_load(machine, address_of(loop->variable), type, &counter);
        else
            counter = machine_scalar(machine, loop->kids[0]);
        goes_on = counter-- > 0;
    } else {
        goes_on = (loop->number == AT_LEAST_ONCE && !trip) || trip < machine_scalar(machine, loop->kids[0]);
    }
    machine_store(machine, address_of(loop->variable), type, &counter);
    return goes_on;
}

static bit_set run_loop(struct machine *machine, struct node *node, bit_set active)
{
    bit_set after = 0, entered = active;
    uint64_t barriers = machine->barriers;
    bool uneven = false;
    for (uint64_t trip = 0; active; trip++) {
        machine->statement = node;
        bit_set inside = 0;
        for (bit_set rest = active; next_item(machine, &rest);)
            inside |= makes_trip(machine, node, trip) ? bit_at(machine->item) : 0;
        if (++machine->steps > MOST_STEPS)
            machine_object(machine, TOO_LONG, node);
        uneven |= inside && inside != entered;
        struct jumps jumps = {0};
        after |= active & ~inside;
        active = run(machine, node->kids[1], inside, &jumps);
        active |= jumps.continued;
        after |= jumps.broken;
    }
    /* The revisions of the specification differ on a barrier in a loop whose trip counts differ. */
    if (uneven && barriers != machine->barriers)
        machine_object(machine, DIVERGENT_BARRIER, machine->divergent_jump ? machine->divergent_jump : node);
    return after;
}

static void run_barrier(struct machine *machine, struct node *node, bit_set active)
{
    if (active != everyone(machine))
        machine_object(machine, DIVERGENT_BARRIER, machine->divergent_jump ? machine->divergent_jump : node);
    machine->divergent_jump = NULL;
    machine->barriers++;
    for (enum space space = LOCAL; space <= GLOBAL; space++)
        machine->epochs[space] += node->number >> space & 1;
}

static void run_jump(struct machine *machine, struct node *node, bit_set active, struct jumps *jumps)
{
    if (active != everyone(machine))
        machine->divergent_jump = node;
    jumps->broken |= node->kind == BREAK ? active : 0;
    jumps->continued |= node->kind == CONTINUE ? active : 0;
    if (node->count)
        return_value(machine, node->kids[0], active, machine->call);
}

/* Returns the work-items that come out at the statement's end. */
static bit_set run(struct machine *machine, struct node *node, bit_set active, struct jumps *jumps)
{
    if (!active)
        return 0;
    machine->statement = node;
    switch (node->kind) {
    case BLOCK:
        for (unsigned i = 0; i < node->count; i++)
            active = run(machine, node->kids[i], active, jumps);
        return active;
    case IF:
        return run_if(machine, node, active, jumps);
    case SWITCH:
        return run_switch(machine, node, active, jumps);
    case LOOP:
        return run_loop(machine, node, active);
    case BREAK:
    case CONTINUE:
    case RETURN:
        run_jump(machine, node, active, jumps);
        return 0;
    default:
        (node->kind == CALL      ? run_call
         : node->kind == BARRIER ? run_barrier
                                 : run_simple)(machine, node, active);
        return active;
    }
}

static void run_groups(struct machine *machine)
{
    const struct specimen *specimen = machine->specimen;
    if (setjmp(machine->escape))
        return;
    if (!specimen_is_well_formed(specimen))
        machine_object(machine, MALFORMED, specimen->body);
    run(machine, specimen->tables, 1, &(struct jumps){0});
    for (machine->group = 0; machine->group < specimen->shape.groups; machine->group++) {
        memory_start_group(machine);
        machine->divergent_jump = NULL;
        run(machine, specimen->body, everyone(machine), &(struct jumps){0});
    }
}

struct evaluation specimen_evaluate(struct arena *arena, const struct specimen *specimen,
                                    const struct node *probe)
{
    struct evaluation evaluation = {0};
    struct machine machine = {.specimen = specimen,
                              .evaluation = &evaluation,
                              .group_size = shape_group_size(specimen->shape),
                              .probe = probe};
    if (probe) {
        evaluation.probed =
            arena_alloc(arena, machine.group_size * specimen->shape.groups, probe->type->size);
        machine.seen_probe = arena_alloc(arena, machine.group_size * specimen->shape.groups, sizeof(bool));
    }
    memory_create(&machine, arena);
    run_groups(&machine);
    return evaluation;
}
