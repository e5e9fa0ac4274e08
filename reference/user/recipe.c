#include "reference/user/recipe.h"

static size_t scan_factor(struct scanner *scanner, struct sizes sizes, struct sizes *uses)
{
    if (scan_takes(scanner, "n")) {
        uses->n = 1;
        return sizes.n;
    }
    if (scan_takes(scanner, "local")) {
        uses->local = 1;
        return sizes.local;
    }
    return scan_count(scanner, "a size", 0, MOST_WORK_ITEMS);
}

size_t formula_scan(struct scanner *scanner, struct sizes sizes, struct sizes *uses)
{
    wide_int sum = 0, term = scan_factor(scanner, sizes, uses), most = MOST_WORK_ITEMS;
    bool valid = true;
    while (*scanner->at && strchr("+-*/", *scanner->at)) {
        char sign = *scanner->at++;
        wide_int factor = scan_factor(scanner, sizes, uses);
        if (sign == '+' || sign == '-') {
            sum += term;
            term = sign == '+' ? factor : -factor;
        } else {
            valid &= (sign == '*' || factor) && term <= most && term >= -most;
            term = !valid ? 0 : sign == '*' ? term * factor : term / factor;
        }
    }
    sum += term;
    return valid && sum >= 0 && sum <= most ? (size_t)sum : SIZE_MAX;
}

struct maker {
    struct scanner scanner;
    const struct recipe *recipe;
    struct sizes sizes;
    struct random random;
    struct launch *launch;
    unsigned line;
    size_t bytes;
};

static size_t evaluate(struct maker *maker, const char *formula)
{
    maker->scanner.at = formula;
    size_t value = formula_scan(&maker->scanner, maker->sizes, &(struct sizes){0});
    if (value == SIZE_MAX)
        scan_fail(&maker->scanner, "'%s' is out of range for n = %zu and local = %zu", formula,
                  maker->sizes.n, maker->sizes.local);
    return value;
}

/* Uniform, except that one value in eight is an end of the range or zero. */
static uint64_t draw(enum scalar type, uint64_t low, uint64_t high, struct random *random)
{
    wide_int first = scalar_rank(type, low), last = scalar_rank(type, high);
    uint64_t choice = random_below(random, 24);
    if (choice < 3)
        return choice == 0 ? low : choice == 1 || first > 0 || last < 0 ? high : 0;
    if (!scalar_types[type].is_float)
        return scalar_wrap(
            type, first + (wide_int)(random_bits(random) * (unsigned __int128)(last - first + 1) >> 64));
    double share = random_unit(random);
    double value = float_to_double(type, low) * (1 - share) + float_to_double(type, high) * share;
    wide_int rank = scalar_rank(type, float_from_double(type, value, RTE));
    return scalar_at_rank(type, rank < first ? first : rank > last ? last : rank);
}

static uint64_t formula_value(struct maker *maker, enum scalar type, const char *formula)
{
    uint64_t value = evaluate(maker, formula), bits;
    if (!scalar_types[type].is_float && value > scalar_max(type))
        scan_fail(&maker->scanner, "'%s' is %zu, which does not fit a %s; lower max_size", formula,
                  (size_t)value, scalar_types[type].name);
    scalar_convert(U64, type, value, RTE, false, &bits);
    return bits;
}

static void fill(struct maker *maker, const struct ingredient *ingredient, struct array array)
{
    struct random random = {random_mix(maker->random.state + ingredient->index)};
    enum scalar type = array.type;
    for (size_t i = 0; i < array.count * array.width; i++) {
        uint64_t bits =
            ingredient->filling == FILL_LIST     ? scalar_load(type, ingredient->list, i % ingredient->listed)
            : ingredient->filling == FILL_RANGE  ? draw(type, ingredient->low, ingredient->high, &random)
            : ingredient->filling == FILL_RANDOM ? random_bits(&random)
                                                 : formula_value(maker, type, ingredient->formula);
        scalar_store(type, array.data, array.width == 3 ? i + i / 3 : i, bits);
    }
}

static struct array make_array(struct maker *maker, const struct ingredient *ingredient)
{
    struct array array = ingredient->operand.given;
    array.count = evaluate(maker, ingredient->length);
    if ((maker->bytes += array_bytes(array)) > MOST_LAUNCH_BYTES)
        scan_fail(&maker->scanner, "the arguments are larger than the limit of %zu GiB",
                  MOST_LAUNCH_BYTES >> 30);
    if (ingredient->filling != FILL_NONE) {
        array.data = arena_alloc(maker->scanner.arena, array_bytes(array), 1);
        fill(maker, ingredient, array);
    }
    return array;
}

static void add_operand(struct maker *maker, const struct ingredient *ingredient)
{
    struct operand *operand = &maker->launch->operands[ingredient->index];
    maker->line = ingredient->operand.line;
    struct array array = make_array(maker, ingredient);
    if (!operand->line) {
        *operand = ingredient->operand;
        operand->given = array;
        operand->given.data = NULL;
    } else if (operand->passing != PASS_BUFFER || ingredient->operand.passing != PASS_BUFFER) {
        scan_fail(&maker->scanner, "only a buffer with contents can be both arg_in and arg_out");
    } else if (array_bytes(array) != array_bytes(operand->given)) {
        scan_fail(&maker->scanner, "argument %zu has %zu bytes here and %zu on line %u", ingredient->index,
                  array_bytes(array), array_bytes(operand->given), operand->line);
    }
    if (ingredient->operand.is_output) {
        operand->is_output = true;
        operand->expected = array;
        operand->tolerance = ingredient->operand.tolerance;
    } else {
        operand->given = array;
    }
}

static void make_range(struct maker *maker)
{
    struct launch *launch = maker->launch;
    for (unsigned i = 0; i < launch->dimensions; i++) {
        launch->global[i] = evaluate(maker, maker->recipe->global[i]);
        if (launch->global[i] == 0)
            scan_fail(&maker->scanner, "global_size is 0 in dimension %u of %u", i + 1, launch->dimensions);
        if (maker->recipe->launch.local[0] && !launch->local[i])
            scan_fail(&maker->scanner, "local_size is 0 in dimension %u of %u", i + 1, launch->dimensions);
        if (!launch->local[i] && maker->sizes.local)
            launch->local[i] = i == 0 ? maker->sizes.local : 1;
        if (maker->recipe->padded && launch->local[i])
            launch->global[i] += (launch->local[i] - launch->global[i] % launch->local[i]) % launch->local[i];
    }
}

static void make(struct scanner *scanner, void *argument)
{
    struct maker *maker = argument;
    const struct recipe *recipe = maker->recipe;
    struct launch *launch = maker->launch;
    *launch = recipe->launch;
    make_range(maker);
    for (size_t i = 0; i < recipe->count; i++)
        if (recipe->ingredients[i].index >= launch->count)
            launch->count = recipe->ingredients[i].index + 1;
    launch->operands = arena_alloc(scanner->arena, launch->count, sizeof *launch->operands);
    for (size_t i = 0; i < recipe->count; i++)
        add_operand(maker, &recipe->ingredients[i]);
    maker->line = recipe->line;
    for (size_t i = 0; i < launch->count; i++)
        if (!launch->operands[i].line)
            scan_fail(scanner, "no arg_in or arg_out gives argument %zu", i);
}

const char *recipe_make(struct arena *arena, const struct recipe *recipe, struct sizes sizes,
                        struct random random, struct launch *launch, unsigned *line)
{
    struct maker maker = {{.arena = arena}, recipe, sizes, random, launch, .line = recipe->line};
    scan_try(&maker.scanner, make, &maker);
    *line = maker.line;
    return maker.scanner.mistake;
}
