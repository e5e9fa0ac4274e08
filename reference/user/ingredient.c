#include "reference/user/ingredient.h"

#include <math.h>

/* In the order of OpenCL's constants. */
static const char *const orders[] = {"R",    "A",         "RG",        "RA", "RGB", "RGBA", "BGRA",
                                     "ARGB", "INTENSITY", "LUMINANCE", "Rx", "RGx", "RGBx"};
static const char *const channels[] = {
    "SNORM_INT8",      "SNORM_INT16",      "UNORM_INT8",     "UNORM_INT16",  "UNORM_SHORT_565",
    "UNORM_SHORT_555", "UNORM_INT_101010", "SIGNED_INT8",    "SIGNED_INT16", "SIGNED_INT32",
    "UNSIGNED_INT8",   "UNSIGNED_INT16",   "UNSIGNED_INT32", "HALF_FLOAT",   "FLOAT"};
static const char *const addressings[] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"};
static const char *const filters[] = {"NEAREST", "LINEAR"};

enum { LONGEST_IMAGE_SIDE = 1 << 20, LONGEST_FORMULA = 200 };

bool truth_scan(struct scanner *scanner)
{
    static const char *const words[] = {"false", "true", "0", "1"};
    return scan_choice(scanner, "a truth value", words, LENGTH(words)) % 2;
}

const char *formula_scan_text(struct scanner *scanner, struct recipe *recipe)
{
    struct sizes uses = {0};
    scan_ended(scanner);
    const char *start = scanner->at;
    formula_scan(scanner, uses, &uses);
    if (!recipe->is_swept && (uses.n || uses.local))
        scan_fail(scanner, "n and local have a meaning only in a [reference] section");
    recipe->uses_local |= uses.local;
    size_t length = (size_t)(scanner->at - start);
    if (length > LONGEST_FORMULA)
        scan_fail(scanner, "a formula has at most %d characters", LONGEST_FORMULA);
    return memcpy(arena_alloc(scanner->arena, length + 1, 1), start, length);
}

static bool comes_next(struct scanner scanner, const char *word)
{
    return scan_takes(&scanner, word);
}

static void scan_list(struct scanner *scanner, struct ingredient *ingredient)
{
    enum scalar type = ingredient->operand.given.type;
    void *list = NULL;
    do {
        list = arena_grow(scanner->arena, list, ingredient->listed, scalar_types[type].size);
        scalar_store(type, list, ingredient->listed++, scan_c_scalar(scanner, type));
    } while (!scan_ended(scanner) && !comes_next(*scanner, "tolerance") &&
             !comes_next(*scanner, "image_type"));
    ingredient->filling = FILL_LIST;
    ingredient->list = list;
}

static void scan_range(struct scanner *scanner, struct ingredient *ingredient)
{
    enum scalar type = ingredient->operand.given.type;
    ingredient->filling = FILL_RANGE;
    ingredient->low = scan_scalar(scanner, type);
    ingredient->high = scan_scalar(scanner, type);
    if (scalar_types[type].is_float &&
        !(float_is_finite(type, ingredient->low) && float_is_finite(type, ingredient->high)))
        scan_fail(scanner, "a range has finite ends; 'random' draws from every bit pattern");
    if (scalar_rank(type, ingredient->low) > scalar_rank(type, ingredient->high))
        scan_fail(scanner, "a range takes the lower end first");
}

/* Whether the word at `text` has a variable in it. */
static bool is_formula(const char *text)
{
    text += strspn(text, "0123456789+-*/");
    return comes_next((struct scanner){.at = text}, "n") || comes_next((struct scanner){.at = text}, "local");
}

/* Returns whether it is a list that has to fill the array exactly. */
static bool scan_contents(struct scanner *scanner, struct recipe *recipe, struct ingredient *ingredient)
{
    struct operand *operand = &ingredient->operand;
    bool is_input = !operand->is_output;
    if (!is_input && recipe->is_swept) {
        if (!scan_ended(scanner) && !comes_next(*scanner, "tolerance"))
            scan_expected(scanner, "'tolerance' or nothing, since the reference computes the values");
    } else if (is_input && operand->passing != PASS_IMAGE && scan_takes(scanner, "NULL")) {
        operand->passing = operand->passing == PASS_VALUE ? PASS_LOCAL : PASS_NULL;
    } else if (is_input && scan_takes(scanner, "random")) {
        ingredient->filling = FILL_RANDOM;
    } else if (is_input && scan_takes(scanner, "range")) {
        scan_range(scanner, ingredient);
    } else if (operand->passing == PASS_VALUE && !scan_ended(scanner) && is_formula(scanner->at)) {
        ingredient->filling = FILL_FORMULA;
        ingredient->formula = formula_scan_text(scanner, recipe);
    } else {
        bool repeats = scan_takes(scanner, "repeat");
        scan_list(scanner, ingredient);
        return !repeats;
    }
    return false;
}

static void check_list(struct scanner *scanner, const struct ingredient *ingredient)
{
    struct scanner length = *scanner;
    struct sizes uses = {0};
    length.at = ingredient->length;
    size_t count = formula_scan(&length, uses, &uses);
    if (uses.n || uses.local)
        scan_fail(scanner, "a list cannot fill an array whose length varies; write 'repeat' before it");
    if (count != SIZE_MAX && ingredient->listed != count * ingredient->operand.given.width)
        scan_fail(scanner, "%s[%zu] takes %zu values, but there are %zu",
                  array_type_name(scanner->arena, ingredient->operand.given), count,
                  count * ingredient->operand.given.width, ingredient->listed);
}

static void scan_image(struct scanner *scanner, struct ingredient *ingredient)
{
    struct texture *texture = &ingredient->operand.texture;
    scan_require(scanner, "image_type");
    scan_require(scanner, "2d");
    scan_require(scanner, "image_width");
    texture->width = scan_count(scanner, "a width", 1, LONGEST_IMAGE_SIDE);
    scan_require(scanner, "image_height");
    texture->height = scan_count(scanner, "a height", 1, LONGEST_IMAGE_SIDE);
    scan_require(scanner, "image_channel_order");
    texture->order = scan_choice(scanner, "a channel order", orders, LENGTH(orders));
    scan_require(scanner, "image_channel_data_type");
    texture->channel = scan_choice(scanner, "a channel type", channels, LENGTH(channels));
    ingredient->length = arena_printf(scanner->arena, "%zu", texture->width * texture->height);
}

static void scan_sampler(struct scanner *scanner, struct texture *texture)
{
    scan_require(scanner, "normalized_coords");
    texture->normalized = truth_scan(scanner);
    scan_require(scanner, "addressing_mode");
    texture->addressing = scan_choice(scanner, "an addressing mode", addressings, LENGTH(addressings));
    scan_require(scanner, "filter_mode");
    texture->filter = scan_choice(scanner, "a filter", filters, LENGTH(filters));
}

static void scan_tolerance(struct scanner *scanner, struct operand *operand)
{
    if (!operand->is_output)
        scan_fail(scanner, "only an arg_out has a tolerance");
    double amount = float_to_double(F64, scan_scalar(scanner, F64));
    if (!(amount >= 0) || isinf(amount))
        scan_fail(scanner, "a tolerance is finite and not negative");
    if (!scan_takes(scanner, "ulp") && !scan_takes(scanner, "ulps"))
        operand->tolerance.distance = amount;
    else if (scalar_types[operand->given.type].is_float)
        operand->tolerance.ulps = amount < 0x1p64 ? (uint64_t)amount : UINT64_MAX;
    else
        scan_fail(scanner, "a tolerance in ULPs needs a floating-point type");
}

static void scan_typed(struct scanner *scanner, struct recipe *recipe, struct ingredient *ingredient)
{
    struct operand *operand = &ingredient->operand;
    size_t length = scan_peek_name(scanner);
    if (!array_type_parse(&operand->given, scanner->at, length))
        scan_expected(scanner, "a type such as int or float4");
    scanner->at += length;
    if (operand->passing == PASS_BUFFER || operand->passing == PASS_LOCAL) {
        scan_require(scanner, "[");
        ingredient->length = formula_scan_text(scanner, recipe);
        scan_require(scanner, "]");
    }
    if (operand->passing == PASS_LOCAL)
        return;
    bool is_exact = scan_contents(scanner, recipe, ingredient);
    if (operand->passing == PASS_IMAGE)
        scan_image(scanner, ingredient);
    if (is_exact)
        check_list(scanner, ingredient);
    while (scan_takes(scanner, "tolerance"))
        scan_tolerance(scanner, operand);
}

void ingredient_scan(struct scanner *scanner, struct recipe *recipe, bool is_output, unsigned line)
{
    struct ingredient ingredient = {.index = scan_count(scanner, "an argument's index", 0, MOST_OPERANDS - 1),
                                    .operand = {.is_output = is_output, .line = line, .given.width = 1},
                                    .length = "1"};
    for (const struct ingredient *other = recipe->ingredients;
         recipe->count && other < recipe->ingredients + recipe->count; other++)
        if (other->index == ingredient.index && other->operand.is_output == is_output)
            scan_fail(scanner, "line %u has given argument %zu already", other->operand.line, other->index);
    enum passing passing = ingredient.operand.passing = scan_takes(scanner, "buffer")    ? PASS_BUFFER
                                                        : scan_takes(scanner, "local")   ? PASS_LOCAL
                                                        : scan_takes(scanner, "image")   ? PASS_IMAGE
                                                        : scan_takes(scanner, "sampler") ? PASS_SAMPLER
                                                                                         : PASS_VALUE;
    if (is_output && passing != PASS_BUFFER && passing != PASS_IMAGE)
        scan_fail(scanner, "an arg_out is a buffer or an image");
    if (recipe->is_swept && (passing == PASS_IMAGE || passing == PASS_SAMPLER))
        scan_fail(scanner, "a C reference takes no image or sampler");
    if (passing == PASS_SAMPLER)
        scan_sampler(scanner, &ingredient.operand.texture);
    else
        scan_typed(scanner, recipe, &ingredient);
    recipe->ingredients = arena_grow(scanner->arena, recipe->ingredients, recipe->count, sizeof ingredient);
    recipe->ingredients[recipe->count++] = ingredient;
}
