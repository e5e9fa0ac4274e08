/* Each test costs a compilation, so edits that remove much come first. An edit overwrites nodes, and a log of
 * what they held undoes it. */
#include "reference/compiler/reduce.h"

#include "reference/compiler/print.h"

struct reducer {
    struct specimen *specimen;
    struct arena *arena;
    struct reduction reduction;
    struct change {
        struct node *node, before;
    } * changes;
    size_t change_count;
    uint64_t *failed; /* hashes of the sources that no longer showed the fault */
    size_t failed_count, weight;
    struct shape shape;
    unsigned variable_count;
    bool tidies, stopped, shrank;
};

static void replace(struct reducer *r, struct node *node, struct node with)
{
    r->changes = arena_grow(r->arena, r->changes, r->change_count, sizeof *r->changes);
    r->changes[r->change_count++] = (struct change){node, *node};
    *node = with;
}

static void erase(struct reducer *r, struct node *statement)
{
    replace(r, statement, (struct node){.kind = BLOCK});
}

struct nodes {
    struct arena *arena;
    struct node **items;
    size_t count;
};

static void collect(struct node *node, void *context)
{
    struct nodes *nodes = context;
    nodes->items = arena_grow(nodes->arena, nodes->items, nodes->count, sizeof *nodes->items);
    nodes->items[nodes->count++] = node;
}

/* Of the kernel and the routines that it calls, parents first. */
static struct nodes all_nodes(struct arena *arena, const struct specimen *specimen)
{
    struct nodes nodes = {.arena = arena};
    unsigned called = usage_of(specimen, specimen->body).routines;
    node_walk(specimen->body, collect, &nodes);
    for (unsigned i = specimen->routine_count; i-- > 0;)
        if (called >> i & 1) {
            node_walk(specimen->routines[i].body, collect, &nodes);
            node_walk(specimen->routines[i].result, collect, &nodes);
        }
    return nodes;
}

static const struct variable *written_by(const struct node *node)
{
    return node->kind == DECLARE  ? node->variable
           : node->kind == ASSIGN ? place_variable(node->kids[0])
                                  : NULL;
}

/* Erases the statements that write a private or local variable which nothing else reads. */
static bool tidy_once(struct reducer *r, struct nodes nodes)
{
    bit_set read = 0;
    bool erased = false;
    for (size_t i = 0; i < nodes.count; i++) {
        struct node *node = nodes.items[i];
        const struct variable *written = written_by(node);
        for (unsigned j = 0; !node->type && j < node->count; j++)
            if (node->kids[j]->type)
                read |=
                    usage_of(r->specimen, node->kids[j]).variables & ~(written ? bit_at(written->number) : 0);
    }
    for (unsigned i = 0; i < r->specimen->routine_count; i++)
        if (usage_of(r->specimen, r->specimen->body).routines >> i & 1)
            read |= usage_of(r->specimen, r->specimen->routines[i].result).variables;
    for (size_t i = 0; i < nodes.count; i++) {
        const struct variable *written = written_by(nodes.items[i]);
        if (written && !variable_is_buffer(written) && !(read & bit_at(written->number))) {
            erase(r, nodes.items[i]);
            erased = true;
        }
    }
    return erased;
}

static size_t weight_of(const struct specimen *specimen)
{
    struct shape shape = specimen->shape;
    return 1000 * usage_of(specimen, specimen->body).weight + shape_group_size(shape) + shape.groups +
           shape.dimensions;
}

static bool still_fails(struct reducer *r, struct arena *scratch)
{
    const struct specimen *specimen = r->specimen;
    if (r->stopped || weight_of(specimen) >= r->weight)
        return false;
    struct evaluation expected = specimen_evaluate(scratch, specimen, NULL);
    if (expected.objection != LEGAL)
        return false;
    struct random hash = random_named((struct random){0}, specimen_source(scratch, specimen, "k"));
    hash = random_named(hash, specimen_test_header(scratch, specimen, "k", &expected, ""));
    for (size_t i = 0; i < r->failed_count; i++)
        if (r->failed[i] == hash.state)
            return false;
    enum reduction_answer answer = r->reduction.test(r->reduction.context, specimen, &expected);
    r->stopped = answer == STOP_REDUCING;
    r->failed = arena_grow(r->arena, r->failed, r->failed_count, sizeof *r->failed);
    r->failed[r->failed_count++] = hash.state;
    return answer == STILL_FAILS;
}

/* Keeps the changes since the last call if the fault stays; otherwise undoes them. */
static bool attempt(struct reducer *r)
{
    struct specimen *specimen = r->specimen;
    struct arena scratch = {0};
    while (r->tidies && !r->stopped && tidy_once(r, all_nodes(&scratch, specimen)))
        continue;
    bool kept = still_fails(r, &scratch);
    arena_free(&scratch);
    if (kept) {
        r->weight = weight_of(specimen);
        r->shape = specimen->shape;
        r->variable_count = specimen->variable_count;
        r->shrank = true;
    }
    for (; r->change_count; r->change_count--)
        if (!kept)
            *r->changes[r->change_count - 1].node = r->changes[r->change_count - 1].before;
    specimen->shape = r->shape;
    specimen->variable_count = r->variable_count;
    return kept;
}

static bool try_replacing(struct reducer *r, struct node *node, const struct node *with)
{
    replace(r, node, *with);
    return attempt(r);
}

static void keep_only_the_wrong_output(struct reducer *r)
{
    struct nodes nodes = all_nodes(r->arena, r->specimen);
    for (size_t i = 0; i < nodes.count; i++) {
        const struct variable *written = written_by(nodes.items[i]);
        if (written && written->role == OUTPUT && written != r->reduction.wrong_buffer)
            erase(r, nodes.items[i]);
    }
    attempt(r);
}

static void gather_statements(struct node *block, struct nodes *statements)
{
    if (block->kind == BLOCK)
        for (unsigned i = 0; i < block->count; i++)
            gather_statements(block->kids[i], statements);
    else if (block->kind != DECLARE)
        collect(block, statements);
}

/* All of them, or else what it can of each half. */
static void erase_among(struct reducer *r, struct node **statements, size_t count, bool try_all)
{
    for (size_t i = 0; try_all && i < count; i++)
        erase(r, statements[i]);
    if (!count || (try_all && attempt(r)) || count == 1)
        return;
    erase_among(r, statements + count / 2, count - count / 2, true);
    erase_among(r, statements, count / 2, true);
}

static void substitute(struct reducer *r, const struct variable *variable, struct node value)
{
    struct nodes nodes = all_nodes(r->arena, r->specimen);
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.items[i]->kind == NAME && nodes.items[i]->variable == variable)
            replace(r, nodes.items[i], value);
}

/* Puts a part of a compound statement in its place. */
static bool unwrap(struct reducer *r, struct node *node)
{
    if (node->kind == CALL)
        return try_replacing(r, node,
                             node_make(r->arena, ASSIGN, NULL, 0, node->kids[0],
                                       node_literal(r->arena, node->kids[0]->type, 1)));
    for (unsigned i = 1; i < node->count && !node->kids[i]->type; i++) {
        if (!usage_of(r->specimen, node->kids[i]).weight)
            continue;
        if (node->kind == LOOP)
            substitute(r, node->variable, *node_literal(r->arena, node->variable->type, 0));
        struct nodes part = {.arena = r->arena};
        gather_statements(node->kids[i], &part);
        part.count -= node->kind == SWITCH && part.count && part.items[part.count - 1]->kind == BREAK;
        if (try_replacing(r, node, &(struct node){.kind = BLOCK, .kids = part.items, .count = part.count}))
            return true;
    }
    return false;
}

static void reduce_statements(struct reducer *r, struct node *block, bool may_be_empty)
{
    struct nodes statements = {.arena = r->arena};
    gather_statements(block, &statements);
    erase_among(r, statements.items, statements.count, may_be_empty);
    for (size_t i = 0; i < statements.count && !r->stopped; i++) {
        struct node *node = statements.items[i];
        if (node->kind != BLOCK && unwrap(r, node)) {
            reduce_statements(r, node, false);
            continue;
        }
        for (unsigned j = 1; j < node->count && !node->kids[j]->type; j++)
            reduce_statements(r, node->kids[j], true);
    }
}

static struct node *copy_with(struct arena *arena, const struct node *node, const struct variable *variable,
                              const struct node *value)
{
    if (value && node->kind == NAME && node->variable == variable)
        return copy_with(arena, value, NULL, NULL);
    struct node *copy = arena_copy(arena, node, sizeof *node);
    copy->kids = arena_alloc(arena, node->count, sizeof *copy->kids);
    for (unsigned i = 0; i < node->count; i++)
        copy->kids[i] = copy_with(arena, node->kids[i], variable, value);
    return copy;
}

/* Puts a variable's initialiser where it is read. An assignment to it becomes its declaration. */
static void inline_variable(struct reducer *r, struct node *declaration, struct nodes nodes)
{
    const struct variable *variable = declaration->variable;
    if (declaration->kind != DECLARE || variable->type->form != VALUE)
        return;
    struct node *value = declaration->kids[0];
    erase(r, declaration);
    for (size_t i = 0; i < nodes.count; i++) {
        struct node *node = nodes.items[i];
        if (node->kind == ASSIGN && node->kids[0]->kind == NAME && node->kids[0]->variable == variable) {
            struct node *merged = node_make(r->arena, DECLARE, NULL, 0,
                                            copy_with(r->arena, node->kids[1], variable, value), NULL);
            merged->variable = variable;
            replace(r, node, *merged);
            attempt(r);
            return;
        }
    }
    substitute(r, variable, *value);
    attempt(r);
}

static struct node *new_element(struct reducer *r, const struct type *type, enum role role,
                                unsigned char *data)
{
    struct variable *buffer = variable_add(r->specimen, type_array(r->arena, type, 0), role, GLOBAL);
    if (!buffer)
        return NULL;
    buffer->data = data;
    return node_element(r->arena, buffer, node_item(r->arena, GLOBAL_ID));
}

/* Stores an operand in place of the whole value. */
static bool narrow_output(struct reducer *r, struct node *statement)
{
    struct node *value = statement->kids[1];
    for (unsigned i = 0; i < value->count && !node_is_place(value); i++) {
        if (!value->kids[i]->count || node_is_place(value->kids[i]))
            continue;
        struct node *place = new_element(r, value->kids[i]->type, OUTPUT, NULL);
        if (place && try_replacing(r, statement, node_make(r->arena, ASSIGN, NULL, 0, place, value->kids[i])))
            return true;
    }
    return false;
}

/* What can stand for an expression: its first value in each work-item, as a constant if they are all equal
 * or `as_constant` is set, and otherwise as a new input. NULL if there is no room for that. */
static struct node *recorded(struct reducer *r, const struct node *node, bool as_constant)
{
    const struct type *type = node->type;
    struct arena scratch = {0};
    size_t items = (size_t)shape_group_size(r->shape) * r->shape.groups;
    unsigned char *values =
        arena_copy(r->arena, specimen_evaluate(&scratch, r->specimen, node).probed, items * type->size);
    arena_free(&scratch);
    uint64_t first = scalar_load(type->scalar, values, 0);
    for (size_t i = 0; i < items * type->count && !as_constant; i++)
        if (scalar_load(type->scalar, values + i / type->count * type->size, i % type->count) != first)
            return new_element(r, type, INPUT, values);
    return node_make(r->arena, LITERAL, type, first, NULL, NULL);
}

static bool replace_by_values(struct reducer *r, struct node *node)
{
    struct node *stand_in = recorded(r, node, false);
    return (stand_in && try_replacing(r, node, stand_in)) ||
           (node_is_place(node) && try_replacing(r, node, recorded(r, node, true)));
}

/* How variables start, and the arithmetic behind indices and trip counts, seldom matter: one test covers all.
 */
static void simplify_preliminaries(struct reducer *r, enum node_kind parent)
{
    struct nodes nodes = all_nodes(r->arena, r->specimen);
    for (size_t i = 0; i < nodes.count && !r->stopped; i++) {
        enum node_kind kind = nodes.items[i]->kind;
        for (unsigned j = 0; (kind == LIST ? DECLARE : kind) == parent && j < nodes.items[i]->count; j++) {
            struct node *node = nodes.items[i]->kids[j];
            if (!node->type || node->type->form != VALUE || node->kind == LITERAL)
                continue;
            struct node *stand_in = recorded(r, node, kind == LIST);
            if (stand_in && usage_of(r->specimen, stand_in).weight < usage_of(r->specimen, node).weight)
                replace(r, node, *stand_in);
        }
    }
    attempt(r);
}

static bool replace_by_part(struct reducer *r, struct node *node, struct node *whole)
{
    for (unsigned i = 0; i < whole->count && !node_is_place(whole); i++) {
        struct node *part = whole->kids[i];
        if (part->kind != LITERAL &&
            (part->type == node->type ? try_replacing(r, node, part) : replace_by_part(r, node, part)))
            return true;
    }
    return false;
}

/* `fixed`: it has to stay a place. */
static void reduce_expression(struct reducer *r, struct node *node, bool fixed)
{
    if (r->stopped || node->kind == LITERAL)
        return;
    if (node->kind == LIST && node->count > 1)
        try_replacing(r, node, node_make(r->arena, LIST, node->type, 0, node->kids[0], NULL));
    if (!fixed && node->type->form == VALUE) {
        while (replace_by_part(r, node, node))
            continue;
        if (node->kind != ITEM && replace_by_values(r, node))
            return;
    }
    for (unsigned i = 0; i < node->count; i++)
        reduce_expression(r, node->kids[i],
                          i == 0 && node->kind != DEREFERENCE && (fixed || node->kind == ADDRESS));
}

static void reduce_expressions(struct reducer *r)
{
    struct nodes nodes = all_nodes(r->arena, r->specimen);
    for (size_t i = nodes.count; i-- > 0 && !r->stopped;) {
        struct node *node = nodes.items[i];
        if (node->type || node->kind == BLOCK)
            continue;
        while (node->kind == ASSIGN && narrow_output(r, node))
            continue;
        bool stores = node->kind == ASSIGN || node->kind == ATOMIC || node->kind == CALL;
        for (unsigned j = 0; j < node->count && node->kids[j]->type; j++)
            reduce_expression(r, node->kids[j], stores && j == 0);
    }
    for (unsigned i = 0; i < r->specimen->routine_count; i++)
        if (usage_of(r->specimen, r->specimen->body).routines >> i & 1)
            reduce_expression(r, r->specimen->routines[i].result, false);
}

static void reduce_shape(struct reducer *r)
{
    unsigned size = shape_group_size(r->shape), groups = r->shape.groups;
    const struct shape shapes[] = {
        {1, {1, 1, 1}, 1}, {1, {4, 1, 1}, 1}, {1, {size, 1, 1}, 1}, {1, {size, 1, 1}, groups}};
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        if (shapes[i].local[0] > size || shapes[i].local[0] > r->specimen->target.max_item_sizes[0])
            continue;
        r->specimen->shape = shapes[i];
        if (attempt(r))
            return;
    }
}

static void reduce_once(struct reducer *r)
{
    struct specimen *specimen = r->specimen;
    reduce_statements(r, specimen->body, false);
    for (unsigned i = specimen->routine_count; i-- > 0;)
        if (usage_of(specimen, specimen->body).routines >> i & 1)
            reduce_statements(r, specimen->routines[i].body, true);
    simplify_preliminaries(r, DECLARE);
    simplify_preliminaries(r, ELEMENT);
    simplify_preliminaries(r, LOOP);
    reduce_shape(r);
    struct nodes nodes = all_nodes(r->arena, specimen);
    for (size_t i = 0; i < nodes.count && !r->stopped; i++)
        inline_variable(r, nodes.items[i], nodes);
    reduce_expressions(r);
}

bool specimen_reduce(struct specimen *specimen, struct reduction reduction)
{
    struct reducer r = {specimen,
                        specimen->arena,
                        reduction,
                        .weight = weight_of(specimen),
                        .shape = specimen->shape,
                        .variable_count = specimen->variable_count};
    do {
        /* Unused code goes with every edit, unless the fault needs it. */
        struct nodes nodes = all_nodes(r.arena, specimen);
        r.tidies = true;
        r.tidies = !tidy_once(&r, nodes) || attempt(&r);
        r.shrank = false;
        if (reduction.wrong_buffer)
            keep_only_the_wrong_output(&r);
        reduction.wrong_buffer = NULL;
        reduce_once(&r);
    } while (r.shrank && !r.stopped);
    return !r.stopped;
}
