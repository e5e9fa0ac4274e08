/* Expressions, for one work-item. The builtins' references give every result. */
#include "reference/builtin/decide.h"
#include "reference/compiler/machine.h"

/* Flushing, and devices without infinities, make no difference to such a number. */
static bool is_ordinary(enum scalar type, uint64_t bits)
{
    return !scalar_types[type].is_float || (float_is_finite(type, bits) && !float_is_subnormal(type, bits));
}

static bool decide_one_answer(struct operation operation, enum rounding rounding, const uint64_t *in,
                              uint64_t *out)
{
    struct accepted accepted;
    operation.rules.rounding[operation.type] = rounding;
    decide(&operation, in, &accepted);
    if (accepted.undefined || accepted.any || accepted.nan || !accepted.count)
        return false;
    *out = accepted.ranges[0].low;
    for (unsigned i = 0; i < accepted.count; i++)
        if (accepted.ranges[i].low != *out || accepted.ranges[i].high != *out)
            return false;
    return true;
}

/* A result that needs no rounding is the same in either default mode, and with or without contraction. */
static bool operate(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    if (!operation_is_real(operation))
        return operation_exact(operation, in, out);
    enum scalar type = operation->results[0].type;
    uint64_t outward;
    return decide_one_answer(*operation, RTZ, in, out) && is_ordinary(type, *out) &&
           decide_one_answer(*operation, float_is_negative(type, *out) ? RTN : RTP, in, &outward) &&
           outward == *out;
}

static bool is_true(struct machine *machine, struct node *node)
{
    uint64_t bits = machine_scalar(machine, node);
    return type_is_float(node->type) ? float_magnitude(node->type->scalar, bits) : bits;
}

static uint64_t apply_lazily(struct machine *machine, struct node *node)
{
    if (node->number == LAZY_CHOICE)
        return machine_scalar(machine, node->kids[is_true(machine, node->kids[2])]);
    bool left = is_true(machine, node->kids[0]);
    return left == (node->number == LAZY_OR) ? left : is_true(machine, node->kids[1]);
}

static void apply(struct machine *machine, struct node *node, uint64_t *lanes)
{
    uint64_t operands[MOST_ARGUMENTS][MOST_LANES] = {0};
    for (unsigned i = 0; i < node->count; i++)
        machine_compute(machine, node->kids[i], operands[i]);
    for (unsigned lane = 0; lane < node->type->count; lane++) {
        uint64_t in[MOST_ARGUMENTS];
        for (unsigned i = 0; i < node->count; i++)
            in[i] = operands[i][lane];
        if (!operate(node->operation, node->operation->length ? operands[0] : in, &lanes[lane]))
            machine_object(machine, UNDEFINED_RESULT, node);
    }
}

static void convert(struct machine *machine, struct node *node, uint64_t *lanes)
{
    enum scalar from = node->kids[0]->type->scalar, to = node->type->scalar;
    bool rounds = scalar_types[to].is_float;
    machine_compute(machine, node->kids[0], lanes);
    for (unsigned lane = 0; lane < node->type->count; lane++) {
        uint64_t bits = lanes[lane], above;
        if (!scalar_convert(from, to, bits, rounds ? RTN : RTZ, node->number, &lanes[lane]) ||
            !is_ordinary(to, lanes[lane]) ||
            (rounds && scalar_convert(from, to, bits, RTP, false, &above) && above != lanes[lane]))
            machine_object(machine, UNDEFINED_RESULT, node);
    }
}

static void rearrange(struct machine *machine, struct node *node, uint64_t *lanes)
{
    uint64_t parts[MOST_LANES] = {0};
    unsigned count = 0;
    for (unsigned i = 0; i < node->count; count += node->kids[i++]->type->count)
        machine_compute(machine, node->kids[i], parts + count);
    for (unsigned lane = 0; lane < node->type->count; lane++)
        lanes[lane] = parts[node->kind == SWIZZLE ? node->number >> 4 * lane & 15 : count == 1 ? 0 : lane];
}

struct address machine_locate(struct machine *machine, struct node *place)
{
    if (place->kind == NAME)
        return (struct address){place->variable->number, 0};
    struct node *whole = place->kids[0];
    if (place->kind == DEREFERENCE) {
        uint64_t pointer = machine_scalar(machine, whole);
        return (struct address){pointer >> 32, (uint32_t)pointer};
    }
    struct address address = machine_locate(machine, whole);
    uint64_t index = place->kind == MEMBER ? place->number : machine_scalar(machine, place->kids[1]);
    if (index >=
        (whole->type->count ? whole->type->count : variable_length(machine->specimen, whole->variable)))
        machine_object(machine, OUT_OF_BOUNDS, machine->statement);
    address.offset += type_offset(whole->type, index);
    return address;
}

static unsigned query(const struct machine *machine, enum item_query what)
{
    const unsigned answers[] = {[LOCAL_ID] = machine->item,
                                [GLOBAL_ID] = machine->group * machine->group_size + machine->item,
                                [GROUP_ID] = machine->group,
                                [GROUP_SIZE] = machine->group_size};
    return answers[what];
}

static void record_probe(struct machine *machine, const struct type *type, const uint64_t *lanes)
{
    unsigned id = query(machine, GLOBAL_ID);
    for (unsigned lane = 0; !machine->seen_probe[id] && lane < type->count; lane++)
        scalar_store(type->scalar, machine->evaluation->probed + id * type->size, lane, lanes[lane]);
    machine->seen_probe[id] = true;
}

void machine_compute(struct machine *machine, struct node *node, uint64_t *lanes)
{
    if ((machine->steps += node->type->count) > MOST_STEPS)
        machine_object(machine, TOO_LONG, machine->statement);
    if (node_is_place(node)) {
        machine_load(machine, machine_locate(machine, node), node->type, lanes);
    } else if (node->kind == LITERAL) {
        for (unsigned lane = 0; lane < node->type->count; lane++)
            lanes[lane] = node->number;
    } else if (node->kind == ITEM) {
        *lanes = query(machine, node->number);
    } else if (node->kind == APPLY && node->number != EAGER) {
        *lanes = apply_lazily(machine, node);
    } else if (node->kind == APPLY) {
        apply(machine, node, lanes);
    } else if (node->kind == CONVERT) {
        convert(machine, node, lanes);
    } else if (node->kind == ADDRESS) {
        struct address address = machine_locate(machine, node->kids[0]);
        *lanes = (uint64_t)address.variable << 32 | address.offset;
    } else {
        rearrange(machine, node, lanes);
    }
    if (node == machine->probe)
        record_probe(machine, node->type, lanes);
}

uint64_t machine_scalar(struct machine *machine, struct node *node)
{
    uint64_t lanes[MOST_LANES] = {0};
    machine_compute(machine, node, lanes);
    return lanes[0];
}
