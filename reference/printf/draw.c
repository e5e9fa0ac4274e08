#include "reference/printf/draw.h"

#include <math.h>

static const char all_flags[] = "-+ #0"; /* a set has a bit for each */
enum { MINUS = 1, PLUS = 2, FLAG_SETS = 32 };

static const unsigned vector_widths[] = {2, 3, 4, 8, 16};
static const char *const strings[] = {
    "text",
    "",
    "x",
    "100%d %s%%",
    "tab\there \"quoted\" back\\slash",
    "a string that is longer than any field, register or small buffer on its way to the host"};

#define DRAW_FROM(random, array) (array)[random_below(random, LENGTH(array))]

static struct statement *add_statement(struct script *script)
{
    script->statements =
        arena_grow(script->arena, script->statements, script->count, sizeof *script->statements);
    return memset(&script->statements[script->count++], 0, sizeof *script->statements);
}

static void append(struct statement *statement, struct directive directive)
{
    statement->directives[statement->count++] = directive;
}

static struct directive plain(char conversion, enum scalar type, unsigned lanes)
{
    return (struct directive){conversion, .precision = NO_PRECISION, .type = type, .lanes = lanes};
}

static struct directive with_text(char conversion, const char *text)
{
    struct directive directive = plain(conversion, I32, 1);
    directive.text = text;
    return directive;
}

/* Only a scalar that is promoted may be printed with the other signedness. */
static const char *conversions_for(enum scalar type, unsigned lanes)
{
    const struct scalar_type *traits = &scalar_types[type];
    if (traits->is_float)
        return "feEgGFaA";
    return traits->size < 4 && lanes == 1 ? "diouxX" : traits->is_signed ? "di" : "uxoX";
}

static char draw_conversion(struct script *script, const char *conversions)
{
    return conversions[random_below(&script->random, strlen(conversions))];
}

static bool is_defined(char flag, char conversion)
{
    return flag != '#' || !strchr("diu", conversion);
}

/* Whether a flag of `set` has no effect, because of the conversion, the precision or another flag. */
static bool is_ignored(char flag, const struct directive *directive, unsigned set)
{
    if (flag == '+' || flag == ' ')
        return strchr("ouxX", directive->conversion) || (flag == ' ' && set & PLUS);
    return flag == '0' &&
           (set & MINUS || (!directive_is_float(directive) && directive->precision != NO_PRECISION));
}

/* Gives it the flags of `set` that are defined for it, in any order, and some width and precision. The
 * specification does not say whether the width of a vector is that of each lane, so a vector gets none. */
static struct directive decorated(struct script *script, struct directive directive, unsigned set)
{
    static const int widths[] = {0, 1, 5, 9, 14, 26},
                     precisions[] = {NO_PRECISION, NO_PRECISION, BARE_POINT, 0, 1, 3, 7};
    directive.precision = DRAW_FROM(&script->random, precisions);
    size_t count = 0;
    for (unsigned i = 0; all_flags[i]; i++) {
        char flag = all_flags[i];
        if (!(set >> i & 1) || !is_defined(flag, directive.conversion) ||
            (is_ignored(flag, &directive, set) && !script->ignored_flags))
            continue;
        size_t place = random_below(&script->random, count + 1);
        directive.flags[count++] = directive.flags[place];
        directive.flags[place] = flag;
    }
    directive.width = directive.lanes == 1 ? DRAW_FROM(&script->random, widths) : 0;

    return directive;
}

void script_scalars(struct script *script)
{
    const char *conversions = script->conversions ? script->conversions : conversions_for(script->type, 1);
    for (const char *conversion = conversions; *conversion; conversion++)
        append(add_statement(script), plain(*conversion, script->type, 1));
    /* Several directives in a call keep the program small. */
    for (unsigned set = 0; set < FLAG_SETS * script->rounds; set++) {
        struct statement *statement =
            set % 4 ? &script->statements[script->count - 1] : add_statement(script);
        append(statement,
               decorated(script, plain(draw_conversion(script, conversions), script->type, 1), set));
    }
}

void script_vectors(struct script *script)
{
    const char *conversions = conversions_for(script->type, 2);
    for (size_t i = 0; i < LENGTH(vector_widths); i++) {
        append(add_statement(script), plain(*conversions, script->type, vector_widths[i]));
        for (size_t j = 0; j < 2 * script->rounds; j++) {
            struct directive directive =
                plain(conversions[(2 * i + j + 1) % strlen(conversions)], script->type, vector_widths[i]);
            append(add_statement(script),
                   decorated(script, directive, random_below(&script->random, FLAG_SETS)));
        }
    }
}

/* A small scalar in front misaligns the vector. */
void script_after_vectors(struct script *script)
{
    for (size_t i = 0; i < 2 * LENGTH(vector_widths); i++) {
        struct directive vector =
            plain(*conversions_for(script->type, 2), script->type, vector_widths[i / 2]);
        struct statement *statement = add_statement(script);
        if (i % 2)
            append(statement, plain('c', I32, 1));
        append(statement, vector);
        append(statement, plain('d', I32, 1));
        if (i % 2) {
            append(statement, vector);
            append(statement, plain('f', F32, 1));
            append(statement, plain('x', U8, 1));
        }
    }
}

static struct directive draw_directive(struct script *script)
{
    static const enum scalar types[] = {I8, U8, I16, U16, I32, U32, F32, F32};
    if (random_below(&script->random, 8) == 0)
        return with_text('s', strings[random_below(&script->random, 3)]);
    enum scalar type = DRAW_FROM(&script->random, types);
    unsigned lanes = random_below(&script->random, 3) ? 1 : vector_widths[random_below(&script->random, 3)];
    return plain(*conversions_for(type, lanes), type, lanes);
}

void script_mixtures(struct script *script)
{
    for (unsigned i = 0; i < 12 * script->rounds; i++)
        for (struct statement *statement = add_statement(script); statement->count < MOST_DIRECTIVES;)
            append(statement, draw_directive(script));
}

void script_constants(struct script *script)
{
    for (unsigned i = 0; i < 18 * script->rounds; i++) {
        struct statement *statement = add_statement(script);
        while (statement->count <= i % 3)
            append(statement, i ? draw_directive(script) : plain('c', I32, 1));
        struct operands operands = draw_operands(statement, &script->random, i, false);
        statement->constants = arena_copy(script->arena, &operands, sizeof operands);
    }
}

static void add_in_fields(struct script *script, struct directive directive)
{
    append(add_statement(script), directive);
    struct statement *statement = add_statement(script);
    for (unsigned i = 0; i < 4; i++) {
        directive.flags[0] = i % 2 ? '-' : '\0';
        directive.width = i < 2 ? 1 : 7;
        append(statement, directive);
    }
}

void script_characters(struct script *script)
{
    add_in_fields(script, plain('c', I32, 1));
}

void script_strings(struct script *script)
{
    static const int precisions[] = {BARE_POINT, 0, 2, 40};
    for (size_t i = 0; i < LENGTH(strings); i++)
        add_in_fields(script, with_text('s', strings[i]));
    for (size_t i = 0; i < LENGTH(precisions); i++) {
        struct directive directive = with_text('s', "precision");
        directive.precision = precisions[i];
        add_in_fields(script, directive);
    }
}

/* Optimisers turn the simplest of these into other functions, and scanners of formats misread the rest. */
void script_ordinary_text(struct script *script)
{
    static const char *const texts[] = {"", "x", "d v4hlf s", "\t\"\\'?? \a\b\f\r\v", "caf\xc3\xa9"};
    for (size_t i = 0; i < LENGTH(texts); i++)
        append(add_statement(script), with_text(0, texts[i]));
    append(add_statement(script), plain('%', I32, 1));
    struct statement *statement = add_statement(script);
    for (size_t i = 0; i < 2; i++) {
        append(statement, plain('%', I32, 1));
        append(statement, plain('d', I32, 1));
        append(statement, with_text(0, texts[2]));
        append(statement, with_text('s', strings[3]));
    }
}

void script_pointers(struct script *script)
{
    struct statement *statement = add_statement(script);
    for (size_t i = 0; i < 2; i++) {
        append(statement, plain('d', I32, 1));
        append(statement, plain('p', I32, 1));
    }
    append(statement, plain('u', U32, 1));
}

void script_sizes(struct script *script)
{
    for (const char *conversion = "diouxX"; *conversion; conversion++) {
        struct statement *statement = add_statement(script);
        struct directive directive = plain(*conversion, script->type, 1);
        directive.modifier = "z";
        append(statement, directive);
        directive.modifier = "t";
        append(statement, directive);
    }
}

static uint64_t draw_integer(enum scalar type, struct random *random, unsigned pick)
{
    uint64_t sign = scalar_sign_bit(type), bits = random_bits(random);
    const uint64_t edges[] = {UINT64_MAX, 0, sign, sign - 1, 1, 8};
    return (pick < LENGTH(edges) ? edges[pick]
            : pick % 2           ? bits
                                 : bits >> random_below(random, 64)) &
           scalar_mask(type);
}

/* The edges: zeros, a tie, carries into a new digit, and either side of where %g changes its style. */
static uint64_t draw_float(const struct directive *directive, struct random *random, unsigned pick)
{
    static const double edges[] = {-1.5,        0,        -0.0,      0.99999994, 9.996,
                                   0.000100001, -0.00009, 999999.75, 100000,     0.25};
    int reach = scalar_types[directive->type].max_exponent - 2;
    if (strchr("fF", directive->conversion) && reach > 24)
        reach = 24;
    double value = 1 + random_unit(random);
    value = ldexp(value, (int)random_between(random, -reach, reach));
    value = pick < LENGTH(edges) ? edges[pick] : random_below(random, 2) ? value : -value;
    return float_from_double(directive->type, value, RTZ);
}

static uint64_t draw_lane(const struct directive *directive, struct random *random, unsigned pick,
                          bool special)
{
    enum scalar type = directive->type;
    if (directive->conversion ==
        'c') { /* printable and no separator, with bits above the byte in most rows */
        uint64_t character = (uint64_t)random_between(random, ' ', '{');
        return character | (pick ? random_bits(random) << 8 & scalar_mask(type) : 0);
    }
    if (!directive_is_float(directive))
        return draw_integer(type, random, pick);
    if (special)
        return (pick % 4 < 2 ? float_infinity(type) : float_nan(type)) |
               (pick % 2 ? scalar_sign_bit(type) : 0);
    return draw_float(directive, random, pick);
}

struct operands draw_operands(const struct statement *statement, struct random *random, unsigned row,
                              bool special)
{
    struct operands operands = {0};
    for (size_t i = 0; i < statement->count; i++)
        for (unsigned lane = 0; lane < statement->directives[i].lanes; lane++)
            operands.lanes[i][lane] = draw_lane(&statement->directives[i], random, row + 3 * lane, special);
    return operands;
}
