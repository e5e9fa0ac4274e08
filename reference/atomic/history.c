#include "reference/atomic/history.h"

#include "reference/floating.h"

#include <stdlib.h>

static uint64_t sum(enum scalar type, uint64_t left, uint64_t right, int sign)
{
    if (scalar_types[type].is_float)
        return float_from_double(type, float_to_double(type, left) + sign * float_to_double(type, right),
                                 RTE);
    return scalar_wrap(type, left + (wide_int)sign * right);
}

uint64_t atomic_apply(const struct history *history, uint64_t old, const struct atomic_call *call)
{
    enum scalar type = history->type;
    bool is_less = scalar_rank(type, call->operand) < scalar_rank(type, old);
    switch (history->operation) {
    case ATOMIC_ADD:
        return sum(type, old, call->operand, 1);
    case ATOMIC_SUB:
        return sum(type, old, call->operand, -1);
    case ATOMIC_INC:
        return sum(type, old, 1, 1);
    case ATOMIC_DEC:
        return sum(type, old, 1, -1);
    case ATOMIC_MIN:
        return is_less ? call->operand : old;
    case ATOMIC_MAX:
        return is_less ? old : call->operand;
    case ATOMIC_AND:
        return old & call->operand;
    case ATOMIC_OR:
        return old | call->operand;
    case ATOMIC_XOR:
        return old ^ call->operand;
    case ATOMIC_CMPXCHG:
        return old == call->comparand ? call->operand : old;
    case ATOMIC_STRONG:
    case ATOMIC_WEAK:
        return call->stored ? call->operand : old;
    default:
        return call->operand;
    }
}

uint64_t history_in_order(const struct history *history)
{
    uint64_t value = history->initial;
    for (size_t i = 0; i < history->count; i++)
        value = atomic_apply(history, value, &history->calls[i]);
    return value;
}

/* A value that the object held. Each call is an edge from the value that it found to the one that it left,
 * and an order of the calls is a walk from the initial to the final value over every edge. By Euler's theorem
 * there is one exactly if the graph is connected and each value is left as often as it is reached. */
struct vertex {
    uint64_t value;
    size_t reached, left;
    struct vertex *parent; /* union-find; NULL at a root */
};

struct graph {
    struct vertex *slots; /* a hash table; a vertex that is neither reached nor left is free */
    size_t mask;
};

static struct vertex *vertex_of(struct graph *graph, uint64_t value)
{
    size_t slot = random_mix(value) & graph->mask;
    while ((graph->slots[slot].reached || graph->slots[slot].left) && graph->slots[slot].value != value)
        slot = (slot + 1) & graph->mask;
    graph->slots[slot].value = value;
    return &graph->slots[slot];
}

static struct vertex *root_of(struct vertex *vertex)
{
    for (; vertex->parent; vertex = vertex->parent)
        if (vertex->parent->parent)
            vertex->parent = vertex->parent->parent;
    return vertex;
}

static void add_edge(struct graph *graph, uint64_t before, uint64_t after)
{
    struct vertex *from = vertex_of(graph, before);
    from->left++;
    struct vertex *to = vertex_of(graph, after);
    to->reached++;
    if (root_of(from) != root_of(to))
        root_of(to)->parent = root_of(from);
}

static const char *walk_flaw(struct arena *arena, const struct history *history, struct graph *graph)
{
    vertex_of(graph, history->initial)->reached++;
    vertex_of(graph, history->final)->left++;
    for (const struct atomic_call *call = history->calls; call < history->calls + history->count; call++)
        add_edge(graph, call->returned, atomic_apply(history, call->returned, call));
    for (const struct vertex *vertex = graph->slots; vertex <= graph->slots + graph->mask; vertex++)
        if (vertex->left > vertex->reached)
            return arena_printf(arena, "%s was returned or final %zu times, but initial or stored %zu times",
                                scalar_text(arena, history->type, vertex->value), vertex->left,
                                vertex->reached);
    struct vertex *start = root_of(vertex_of(graph, history->initial));
    for (struct vertex *vertex = graph->slots; vertex <= graph->slots + graph->mask; vertex++)
        if (vertex->left && root_of(vertex) != start)
            return arena_printf(arena,
                                "%s was returned, but no chain of calls leads there from the initial value",
                                scalar_text(arena, history->type, vertex->value));
    return NULL;
}

/* After its own store, a work-item can load only what one of them stored. */
static const char *store_flaw(struct arena *arena, const struct history *history, struct graph *graph)
{
    for (size_t i = 0; i < history->count; i++)
        vertex_of(graph, history->calls[i].operand)->reached++;
    for (size_t i = 0; i <= history->count; i++) {
        uint64_t seen = i < history->count ? history->calls[i].returned : history->final;
        if (!vertex_of(graph, seen)->reached)
            return arena_printf(arena, "%s was loaded or final, but never stored",
                                scalar_text(arena, history->type, seen));
    }
    return NULL;
}

static const char *comparison_flaw(struct arena *arena, const struct history *history)
{
    for (const struct atomic_call *call = history->calls; call < history->calls + history->count; call++) {
        bool equal = call->returned == call->comparand;
        if (call->stored ? !equal : equal && history->operation == ATOMIC_STRONG)
            return arena_printf(arena, "a call that expected %s found %s and returned %s",
                                scalar_text(arena, history->type, call->comparand),
                                scalar_text(arena, history->type, call->returned),
                                call->stored ? "true" : "false");
    }
    return NULL;
}

const char *history_flaw(struct arena *arena, const struct history *history)
{
    bool tells = history->operation == ATOMIC_STRONG || history->operation == ATOMIC_WEAK;
    const char *flaw = tells ? comparison_flaw(arena, history) : NULL;
    if (flaw)
        return flaw;
    struct graph graph = {.mask = 7};
    while (graph.mask < 3 * (history->count + 1))
        graph.mask = 2 * graph.mask + 1;
    graph.slots = arena_alloc(arena, graph.mask + 1, sizeof *graph.slots);
    bool only_stores = history->operation == ATOMIC_STORE_LOAD && history->count;
    return only_stores ? store_flaw(arena, history, &graph) : walk_flaw(arena, history, &graph);
}
