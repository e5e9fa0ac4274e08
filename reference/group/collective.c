#include "reference/group/collective.h"

#include "reference/floating.h"

enum { BALLOT_BITS = 128 };

static uint64_t from_integer(enum scalar type, int value)
{
    return scalar_types[type].is_float ? float_from_double(type, value, RTE) : scalar_wrap(type, value);
}

static uint64_t identity(enum scalar type, enum fold fold)
{
    bool is_float = scalar_types[type].is_float;
    if (fold == FOLD_MIN)
        return is_float ? float_infinity(type) : scalar_wrap(type, scalar_max(type));
    if (fold == FOLD_MAX)
        return is_float ? float_infinity(type) | scalar_sign_bit(type) : scalar_wrap(type, scalar_min(type));
    return from_integer(type, fold == FOLD_AND ? -1 : fold == FOLD_MUL || fold == FOLD_ALL);
}

static uint64_t combine(enum scalar type, enum fold fold, uint64_t left, uint64_t right)
{
    if (fold == FOLD_MIN || fold == FOLD_MAX)
        return (scalar_rank(type, left) < scalar_rank(type, right)) == (fold == FOLD_MIN) ? left : right;
    if (scalar_types[type].is_float) {
        double a = float_to_double(type, left), b = float_to_double(type, right);
        return float_from_double(type, fold == FOLD_ADD ? a + b : a * b, RTE);
    }
    const uint64_t results[FOLD_COUNT] = {
        [FOLD_ADD] = left + right,  [FOLD_MUL] = left * right,      [FOLD_AND] = left & right,
        [FOLD_OR] = left | right,   [FOLD_XOR] = left ^ right,      [FOLD_ALL] = left && right,
        [FOLD_ANY] = left || right, [FOLD_PARITY] = !left != !right};
    return results[fold] & scalar_mask(type);
}

static void fold_lanes(const struct collective *collective, struct lane *first, struct lane *end)
{
    uint64_t total = identity(collective->type, collective->fold);
    for (struct lane *lane = first; lane < end; lane++) {
        uint64_t before = total;
        if (lane->active)
            total = combine(collective->type, collective->fold, total, lane->value[0]);
        lane->result[0] = collective->kind == EXCLUSIVE_SCAN ? before : total;
    }
    for (struct lane *lane = first; collective->kind == REDUCE && lane < end; lane++)
        lane->result[0] = total;
}

static uint32_t source_of(const struct collective *collective, const struct team *team, uint32_t me,
                          uint32_t first)
{
    uint32_t own = team->lanes[me].own % team->size,
             ring = collective->cluster ? collective->cluster : team->max_size;
    switch (collective->kind) {
    case BROADCAST:
        return team->common % team->size;
    case BROADCAST_FIRST:
        return first;
    case SHUFFLE:
        return own;
    case SHUFFLE_XOR:
        return me ^ own;
    case SHUFFLE_UP:
        return me - own; /* wraps to no lane */
    case SHUFFLE_DOWN:
        return me + own;
    default:
        return me / ring * ring + (me + team->common % (2 * team->max_size)) % ring;
    }
}

static bool all_equal(enum scalar type, const struct team *team, const struct lane *first)
{
    bool equal = true;
    for (const struct lane *lane = first; lane < team->lanes + team->size; lane++)
        if (lane->active)
            equal &= scalar_types[type].is_float
                         ? float_to_double(type, lane->value[0]) == float_to_double(type, first->value[0])
                         : lane->value[0] == first->value[0];
    return equal;
}

static bool is_in_mask(enum collective_kind kind, const struct team *team, uint32_t me, uint32_t bit)
{
    switch (kind) {
    case BALLOT:
        return bit < team->size && team->lanes[bit].active && team->lanes[bit].value[0];
    case BIT_EXTRACT:
        return bit == team->lanes[me].own % team->size;
    case INVERSE_BALLOT:
    case EQ_MASK:
        return bit == me;
    case GE_MASK:
    case GT_MASK:
        return bit >= me + (kind == GT_MASK) && bit < team->max_size;
    case BIT_INCLUSIVE_SCAN:
    case LE_MASK:
        return bit <= me;
    case BIT_EXCLUSIVE_SCAN:
    case LT_MASK:
        return bit < me;
    default:
        return bit < team->max_size;
    }
}

/* Each of these functions either returns a mask, or looks at the bits of its argument that a mask selects. */
static void apply_ballot(enum collective_kind kind, const struct team *team, uint32_t me)
{
    struct lane *lane = &team->lanes[me];
    uint32_t mask[4] = {0}, count = 0, lowest = 0, highest = 0;
    for (uint32_t bit = 0; bit < BALLOT_BITS; bit++) {
        if (!is_in_mask(kind, team, me, bit))
            continue;
        mask[bit / 32] |= 1u << bit % 32;
        if (lane->value[bit / 32] >> bit % 32 & 1) {
            lowest = count++ ? lowest : bit;
            highest = bit;
        }
    }
    bool finds = kind == FIND_LSB || kind == FIND_MSB;
    lane->defined &= team->max_size <= BALLOT_BITS && (!finds || (count && lowest < team->size));
    for (unsigned word = 0; word < 4; word++)
        lane->result[word] = kind == BALLOT || kind >= EQ_MASK ? mask[word]
                             : !finds                          ? count
                             : kind == FIND_LSB                ? lowest
                                                               : highest;
}

void collective_apply(const struct collective *collective, const struct team *team)
{
    enum collective_kind kind = collective->kind;
    uint32_t first = 0, span = collective->cluster ? collective->cluster : team->size;
    while (first < team->size && !team->lanes[first].active)
        first++;
    bool equal = kind == ALL_EQUAL && all_equal(collective->type, team, team->lanes + first);
    for (uint32_t me = 0; me < team->size; me++) {
        struct lane *lane = &team->lanes[me];
        lane->defined = lane->active && collective->cluster <= team->max_size;
        if (kind < BROADCAST) {
            if (me % span == 0)
                fold_lanes(collective, lane, team->lanes + (me + span < team->size ? me + span : team->size));
        } else if (kind < ELECT) {
            uint32_t source = source_of(collective, team, me, first);
            lane->defined &= source < team->size && team->lanes[source].active;
            if (lane->defined)
                memcpy(lane->result, team->lanes[source].value, sizeof lane->result);
        } else if (kind < BALLOT) {
            lane->result[0] = from_integer(collective->type, kind == ELECT ? me == first : equal);
        } else {
            apply_ballot(kind, team, me);
        }
    }
}
