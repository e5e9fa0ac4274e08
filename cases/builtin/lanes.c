/* The part of the vector family that rearranges lanes: shuffles, swizzles and literals. */
#include "cases/builtin/builtin.h"
#include "reference/builtin/transfer.h"

static const unsigned lengths[] = {2, 3, 4, 8, 16};

struct maker {
    struct catalogue *catalogue;
    struct builtin *builtin;
    enum scalar type;
    struct random random; /* not the run's: a case's kernels are the same for every seed */
};

static struct form form_of(const struct maker *maker, const struct function *function, unsigned from,
                           unsigned to)
{
    return (struct form){.widths = SCALAR_WIDTH,
                         .operation = {.function = function,
                                       .type = maker->type,
                                       .length = to,
                                       .arguments = {{maker->type, from, false}},
                                       .argument_count = 1,
                                       .results = {{maker->type, to, false}},
                                       .result_count = 1}};
}

static void add(struct maker *maker, struct form form, const char *name, const char *code)
{
    form.name = arena_printf(&maker->catalogue->arena, "%s%u", name, form.operation.arguments[0].count);
    form.code = code;
    builtin_add_form(maker->catalogue, maker->builtin, form);
}

static void add_shuffles(struct maker *maker, unsigned sources)
{
    for (unsigned from = 2; from <= 16; from *= 2)
        for (unsigned to = 2; to <= 16; to *= 2) {
            struct form form = form_of(maker, &lane_choice, from, to);
            form.operation.arguments[1] = form.operation.arguments[0];
            form.operation.arguments[sources] =
                (struct operand){scalar_integer_type(scalar_types[maker->type].size, false), to, false};
            form.operation.argument_count = sources + 1;
            add(maker, form, "from", sources == 1 ? "shuffle($a, $b)" : "shuffle2($a, $b, $c)");
        }
}

static void add_shuffle(struct maker *maker)
{
    add_shuffles(maker, 1);
}

static void add_shuffle2(struct maker *maker)
{
    add_shuffles(maker, 2);
}

static const char *components(struct maker *maker, unsigned from, const uint8_t *lanes, unsigned count)
{
    bool letters = from <= 4 && count <= 4 && random_below(&maker->random, 2);
    struct text text = {.arena = &maker->catalogue->arena};
    text_append(&text, "%s", letters ? "" : "s");
    for (unsigned i = 0; i < count; i++)
        text_append(&text, "%c", (letters ? "xyzw" : "0123456789abcdef")[lanes[i]]);
    return text.data;
}

/* $r = $a, with some lanes, in any order, assigned from $b. */
static void add_assignment(struct maker *maker, unsigned length, unsigned assigned)
{
    struct form form = form_of(maker, &swizzle, assigned, length);
    uint8_t lanes[16];
    for (unsigned i = 0; i < length; i++) {
        size_t other = random_below(&maker->random, i + 1);
        lanes[i] = other == i ? 0 : lanes[other];
        lanes[other] = (uint8_t)i;
        form.operation.pattern[i] = (uint8_t)(assigned + i);
    }
    for (unsigned i = 0; i < assigned; i++)
        form.operation.pattern[lanes[i]] = (uint8_t)i;
    form.operation.arguments[form.operation.argument_count++] = form.operation.results[0];
    add(maker, form, "assign",
        arena_printf(&maker->catalogue->arena, "$r = $b; $r.%s = $a;",
                     components(maker, length, lanes, assigned)));
}

static void add_halves(struct maker *maker, unsigned from)
{
    static const char *const names[] = {"lo", "hi", "even", "odd"};
    for (unsigned half = 0; half < LENGTH(names); half++) {
        struct form form = form_of(maker, &swizzle, from, (from + 1) / 2);
        for (unsigned i = 0; i < (from + 1) / 2; i++)
            form.operation.pattern[i] = (uint8_t)(half < 2 ? half * (from / 2) + i : 2 * i + half % 2);
        if (from != 3 || half % 2 == 0) /* the others have an undefined lane */
            add(maker, form, names[half], arena_printf(&maker->catalogue->arena, "$a.%s", names[half]));
    }
}

static void add_swizzles(struct maker *maker)
{
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        for (size_t j = 0; j <= LENGTH(lengths); j++) {
            unsigned from = lengths[i], to = j ? lengths[j - 1] : 1;
            struct form form = form_of(maker, &swizzle, from, to);
            for (unsigned lane = 0; lane < to; lane++)
                form.operation.pattern[lane] = (uint8_t)random_below(&maker->random, from);
            add(maker, form, "from",
                arena_printf(&maker->catalogue->arena, "$a.%s",
                             components(maker, from, form.operation.pattern, to)));
            if (to <= from)
                add_assignment(maker, from, to);
        }
        add_halves(maker, lengths[i]);
    }
    struct form colours = form_of(maker, &colour_swizzle, 4, 4), three = form_of(maker, &swizzle, 4, 3);
    memcpy(colours.operation.pattern, (uint8_t[]){2, 0, 3, 1}, 4);
    memcpy(three.operation.pattern, (uint8_t[]){0, 1, 2}, 3);
    add(maker, colours, "colours", "$a.brag");
    add(maker, three, "as", "as_$R($a)");
}

/* From one scalar, from scalars, and from scalars and shorter vectors. */
static void add_literals(struct maker *maker)
{
    static const char *const names[] = {"splat", "scalars", "parts"};
    for (size_t i = 0; i < LENGTH(lengths); i++)
        for (unsigned kind = 0; kind < LENGTH(names); kind++) {
            struct form form = form_of(maker, &literal, 16, lengths[i]);
            struct text code = {.arena = &maker->catalogue->arena};
            text_append(&code, "$A x = $a; $r = ($R)(");
            for (unsigned done = 0, part; done < lengths[i]; done += part) {
                part = kind == 2 ? lengths[random_below(&maker->random, LENGTH(lengths) - 1)] : 1;
                part = done + part <= lengths[i] && part < lengths[i] ? part : 1;
                for (unsigned lane = done; lane < done + part; lane++)
                    form.operation.pattern[lane] = kind ? (uint8_t)random_below(&maker->random, 16) : 5;
                if (kind || !done)
                    text_append(&code, "%sx.%s", done ? ", " : "",
                                components(maker, 16, form.operation.pattern + done, part));
            }
            text_append(&code, ");");
            add(maker, form, names[kind], code.data);
        }
}

void lane_cases(struct catalogue *catalogue)
{
    static const struct {
        const char *name;
        void (*add)(struct maker *);
    } kinds[] = {{"shuffle", add_shuffle},
                 {"shuffle2", add_shuffle2},
                 {"swizzle", add_swizzles},
                 {"literal", add_literals}};
    for (enum scalar type = 0; type < SCALAR_COUNT; type++)
        for (size_t i = 0; i < LENGTH(kinds); i++) {
            struct maker maker = {catalogue, builtin_start(catalogue, NULL), type, {type}};
            kinds[i].add(&maker);
            builtin_finish(
                catalogue, maker.builtin,
                arena_printf(&catalogue->arena, "vector/%s/%s", kinds[i].name, scalar_types[type].id),
                "builtin");
        }
}
