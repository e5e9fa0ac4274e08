#include "reference/barrier/flow.h"

#include "reference/ndrange/steps.h"

#include <string.h>

static const struct statement *parse_list(struct arena *arena, const char *start, const char **text)
{
    *text += strspn(*text, " ");
    if (!**text || **text == ':' || **text == ')')
        return NULL;
    struct statement *statement = arena_alloc(arena, 1, sizeof *statement);
    statement->site = *text - start;
    statement->kind = *(*text)++;
    for (size_t arm = 0; arm < FLOW_ARMS && **text == (arm ? ':' : '('); arm++) {
        ++*text;
        statement->arms[arm] = parse_list(arena, start, text);
        if (**text == ')') {
            ++*text;
            break;
        }
    }
    statement->next = parse_list(arena, start, text);
    return statement;
}

const struct statement *flow_parse(struct arena *arena, const char *text)
{
    return parse_list(arena, text, &text);
}

struct item {
    uint32_t value, cell;
    bool written, read; /* the cell, since the last barrier */
    char left_by;       /* the 'r', 'k' or 'c' that it is on its way from, or 0 */
};

struct group {
    struct arena *arena;
    struct item *items;
    uint32_t count, seed;
    bool legal;
};

/* The work-items that execute something, and the trip of the innermost loop that they are in. */
struct front {
    uint32_t *members, count, turn;
};

static void run_list(struct group *group, const struct statement *statement, struct front front);

static uint32_t pick(uint32_t seed, const struct statement *statement, uint32_t turn)
{
    return take_step(take_step(seed + turn, statement->site), 0) >> 16;
}

static struct front empty_like(struct group *group, struct front front)
{
    return (struct front){arena_alloc(group->arena, front.count + 1, sizeof(uint32_t)), 0, front.turn};
}

static uint32_t read_cell(struct group *group, uint32_t owner)
{
    group->legal &= !group->items[owner].written;
    group->items[owner].read = true;
    return group->items[owner].cell;
}

/* Which arm a work-item takes, or how many trips it makes. */
static uint32_t decide(struct group *group, const struct statement *statement, uint32_t me, uint32_t turn)
{
    uint32_t common = pick(group->seed, statement, turn), own = pick(group->items[me].value, statement, turn);
    switch (statement->kind) {
    case 'U':
    case 'G':
        return common % 2;
    case 'Q':
        return pick(read_cell(group, 0), statement, turn) % 2;
    case 'S':
        return common % 3;
    case 'D':
        return own % 2;
    case 'T':
        return me >= common % (group->count + 1);
    case 'N':
        return 1;
    case 'L':
        return common % 4;
    case 'W':
        return common % 3 + 1;
    case 'V':
        return own % 4;
    default:
        return 0;
    }
}

static void arrive_from(struct group *group, struct front front, char jump)
{
    for (uint32_t i = 0; i < front.count; i++)
        if (group->items[front.members[i]].left_by == jump)
            group->items[front.members[i]].left_by = 0;
}

static void run_compound(struct group *group, const struct statement *statement, struct front front)
{
    bool loops = strchr("LWV", statement->kind), keeps = statement->kind <= '9';
    uint32_t *choices = empty_like(group, front).members, *kept = empty_like(group, front).members;
    for (uint32_t i = 0; i < front.count; i++) {
        choices[i] = decide(group, statement, front.members[i], front.turn);
        kept[i] = group->items[front.members[i]].value;
    }
    for (uint32_t pass = 0; pass < FLOW_ARMS; pass++) { /* no loop makes more trips than that */
        struct front part = empty_like(group, front);
        for (uint32_t i = 0; i < front.count; i++)
            if (loops ? pass < choices[i] : pass == choices[i])
                part.members[part.count++] = front.members[i];
        part.turn = loops ? pass : front.turn;
        run_list(group, statement->arms[loops ? 0 : pass], part);
        if (loops)
            arrive_from(group, front, 'c');
    }
    if (loops || statement->kind == 'S' || statement->kind == 'F')
        arrive_from(group, front, statement->kind == 'F' ? 'r' : 'k');
    for (uint32_t i = 0; keeps && i < front.count; i++) {
        struct item *item = &group->items[front.members[i]];
        if (!item->left_by)
            item->value = take_step(item->value, kept[i]);
    }
}

static void run_simple(struct group *group, const struct statement *statement, uint32_t me, uint32_t turn)
{
    struct item *item = &group->items[me];
    uint32_t along = statement->site % 2 ? group->count - 1 - me : me;
    switch (statement->kind) {
    case 'm':
        item->value = take_step(item->value, statement->site);
        break;
    case 'p':
        group->legal &= !item->read;
        item->written = true;
        item->cell = item->value;
        break;
    case 'g':
        item->value = take_step(
            item->value, read_cell(group, (along + pick(group->seed, statement, turn)) % group->count));
        break;
    case 'b':
        item->written = item->read = false;
        break;
    default:
        item->left_by = statement->kind;
    }
}

static void run_list(struct group *group, const struct statement *statement, struct front front)
{
    for (; statement && front.count; statement = statement->next) {
        struct arena mark = *group->arena;
        struct front running = empty_like(group, front);
        for (uint32_t i = 0; i < front.count; i++)
            if (!group->items[front.members[i]].left_by)
                running.members[running.count++] = front.members[i];
        group->legal &= statement->kind != 'b' || running.count == 0 || running.count == group->count;
        if (statement->kind < 'a')
            run_compound(group, statement, running);
        for (uint32_t i = 0; statement->kind >= 'a' && i < running.count; i++)
            run_simple(group, statement, running.members[i], front.turn);
        arena_free_since(group->arena, mark);
    }
}

bool flow_run(struct arena *arena, const struct statement *program, uint32_t seed, size_t items,
              uint32_t *values)
{
    struct arena mark = *arena;
    struct group group = {arena, arena_alloc(arena, items, sizeof(struct item)), items, seed, true};
    struct front all = {arena_alloc(arena, items, sizeof(uint32_t)), items, 0};
    for (uint32_t me = 0; me < items; me++) {
        group.items[me].value = group.items[me].cell = take_step(seed, me);
        all.members[me] = me;
    }
    run_list(&group, program, all);
    for (size_t me = 0; me < items; me++)
        values[me] = group.items[me].value;
    arena_free_since(arena, mark);
    return group.legal;
}
