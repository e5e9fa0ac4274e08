#include "reference/user/protocol.h"

#include "reference/floating.h"
#include "reference/user/scanner.h"

#include <inttypes.h>
#include <math.h>

static const struct wire_type {
    const char *value, *list, *reply;
    enum scalar type;
    unsigned width;
} wire_types[] = {{"INT", "INTLIST", "nl", I32, 1},
                  {"FLOAT", "FLOATLIST", "rl", F32, 1},
                  {"FLOAT4", "FLOAT4LIST", "zl", F32, 4}};

/* A uint travels as the int with its bits. */
static const struct wire_type *wire_type_of(struct array array)
{
    for (size_t i = 0; i < LENGTH(wire_types); i++)
        if (wire_types[i].type == (array.type == U32 ? I32 : array.type) &&
            wire_types[i].width == array.width)
            return &wire_types[i];
    return NULL;
}

static void scan_element(struct scanner *scanner, struct array array, size_t index)
{
    for (unsigned lane = 0; lane < array.width; lane++) {
        if (array.width > 1)
            scan_require(scanner, lane ? "," : "(");
        scalar_store(array.type, array.data, index * array.width + lane,
                     scan_scalar(scanner, array.type == U32 ? I32 : array.type));
    }
    if (array.width > 1)
        scan_require(scanner, ")");
}

/* Clients read no exponent. Nine significant digits tell any two floats apart. */
static void print_scalar(FILE *out, enum scalar type, uint64_t bits)
{
    if (type != F32) {
        fprintf(out, "%" PRId32, (int32_t)bits);
    } else if (!float_is_finite(F32, bits)) {
        fputs(float_is_nan(F32, bits) ? "NaN" : float_is_negative(F32, bits) ? "-Infinity" : "Infinity", out);
    } else {
        char text[80];
        double value = float_to_double(F32, bits);
        int decimals = value == 0 ? 1 : 9 - (int)floor(log10(2) * ilogb(value));
        int length = snprintf(text, sizeof text, "%.*f", decimals > 1 ? decimals : 1, value);
        while (text[length - 1] == '0' && text[length - 2] != '.')
            length--;
        fwrite(text, 1, (size_t)length, out);
    }
}

static void print_element(FILE *out, struct array array, size_t index)
{
    for (unsigned lane = 0; lane < array.width; lane++) {
        if (array.width > 1)
            putc(lane ? ',' : '(', out);
        print_scalar(out, array.type, scalar_load(array.type, array.data, index * array.width + lane));
    }
    if (array.width > 1)
        putc(')', out);
}

struct request_parser {
    struct request *request;
    size_t bytes;
};

/* Returns the number of dimensions. */
static unsigned scan_sizes(struct scanner *scanner, size_t sizes[3])
{
    bool is_tuple = scan_takes(scanner, "(");
    unsigned count = 0;
    do
        sizes[count++] = scan_count(scanner, "a size", 1, MOST_WORK_ITEMS);
    while (is_tuple && count < 3 && scan_takes(scanner, ","));
    if (is_tuple)
        scan_require(scanner, ")");
    return count;
}

static void scan_head(struct scanner *scanner, struct request *request)
{
    struct launch *launch = &request->launch;
    scan_require(scanner, "KERNEL");
    scan_require(scanner, "\"");
    launch->kernel = scan_name(scanner, "a kernel's name");
    if (!scan_takes(scanner, "\""))
        scan_fail(scanner, "a kernel's name has only letters, digits and '_', and ends with '\"'");
    for (int i = 0; i < 3; i++) {
        scan_require(scanner, i ? "," : "(");
        launch->clocks[i] = scan_count(scanner, "a clock index", 0, INT32_MAX);
    }
    scan_require(scanner, ")");
    launch->dimensions = scan_sizes(scanner, launch->global);
    if (scan_sizes(scanner, launch->local) != launch->dimensions)
        scan_fail(scanner, "the global and the local size differ in their dimensions");
    if (launch_uneven(scanner->arena, launch))
        scan_fail(scanner, "%s", launch_uneven(scanner->arena, launch));
    if (launch_items(launch) > MOST_WORK_ITEMS)
        scan_fail(scanner, "the range is larger than the limit of %zu work-items", MOST_WORK_ITEMS);
    request->timings_only = scan_takes(scanner, "IGNORE");
    scan_require(scanner, ";");
}

static void reserve(struct scanner *scanner, struct request_parser *parser, struct array *array, size_t count)
{
    array->count = count;
    if ((parser->bytes += array_bytes(*array)) > MOST_LAUNCH_BYTES)
        scan_fail(scanner, "the arguments are larger than the limit of %zu GiB", MOST_LAUNCH_BYTES >> 30);
}

static void scan_constant_list(struct scanner *scanner, struct request_parser *parser, struct array *array)
{
    reserve(scanner, parser, array, scan_count(scanner, "a count", 0, MOST_WORK_ITEMS));
    uint64_t bits = scan_scalar(scanner, array->type);
    array->data = arena_alloc(scanner->arena, array_bytes(*array), 1);
    for (size_t i = 0; bits && i < array->count * array->width; i++)
        scalar_store(array->type, array->data, i, bits);
}

/* The commas tell the length beforehand, so the array is allocated once. */
static void scan_list(struct scanner *scanner, struct request_parser *parser, struct array *array)
{
    scan_require(scanner, "[");
    size_t scalars = !scan_ended(scanner) && *scanner->at != ']';
    for (const char *letter = scanner->at; *letter && *letter != ']'; letter++)
        scalars += *letter == ',';
    reserve(scanner, parser, array, (scalars + array->width - 1) / array->width);
    array->data = arena_alloc(scanner->arena, array_bytes(*array), 1);
    for (size_t i = 0; i < array->count; i++) {
        if (i)
            scan_require(scanner, ",");
        scan_element(scanner, *array, i);
    }
    scan_require(scanner, "]");
}

/* Returns whether it is a list's. */
static bool scan_type(struct scanner *scanner, struct array *array)
{
    for (const struct wire_type *wire = wire_types; wire < wire_types + LENGTH(wire_types); wire++) {
        bool is_list = scan_takes(scanner, wire->list);
        *array = (struct array){.type = wire->type, .width = wire->width};
        if (is_list || scan_takes(scanner, wire->value))
            return is_list;
    }
    scan_expected(scanner, "INT, FLOAT, FLOAT4, INTLIST, FLOATLIST or FLOAT4LIST");
}

static struct operand scan_operand(struct scanner *scanner, struct request_parser *parser)
{
    enum { IN, BOTH, OUT };
    static const char *const directions[] = {"IN", "BOTH", "OUT"};
    unsigned direction = scan_choice(scanner, "ENDMESSAGE or an argument", directions, LENGTH(directions));
    struct operand operand = {.is_output = direction != IN};
    struct array *array = &operand.given;
    bool is_list = scan_type(scanner, array);
    operand.passing = is_list || direction != IN ? PASS_BUFFER : PASS_VALUE;
    if (direction == OUT && !is_list)
        scan_fail(scanner, "OUT takes a list");
    if (direction == OUT) {
        reserve(scanner, parser, array, scan_count(scanner, "a count", 0, MOST_WORK_ITEMS));
        return operand;
    }
    scan_require(scanner, ":");
    if (!is_list) {
        reserve(scanner, parser, array, 1);
        array->data = arena_alloc(scanner->arena, array_bytes(*array), 1);
        scan_element(scanner, *array, 0);
    } else if (scan_takes(scanner, "CONSTARRAY")) {
        scan_constant_list(scanner, parser, array);
    } else {
        scan_list(scanner, parser, array);
    }
    return operand;
}

static void scan_request(struct scanner *scanner, void *argument)
{
    struct request_parser *parser = argument;
    struct launch *launch = &parser->request->launch;
    parser->request->ends_server = scan_takes(scanner, "END");
    if (!parser->request->ends_server)
        scan_head(scanner, parser->request);
    while (!parser->request->ends_server && !scan_takes(scanner, "ENDMESSAGE")) {
        if (launch->count == MOST_OPERANDS)
            scan_fail(scanner, "a request has at most %d arguments", MOST_OPERANDS);
        struct operand operand = scan_operand(scanner, parser);
        scan_require(scanner, ";");
        launch->operands = arena_grow(scanner->arena, launch->operands, launch->count, sizeof operand);
        launch->operands[launch->count++] = operand;
    }
    if (!scan_ended(scanner))
        scan_expected(scanner, "the end of the line");
}

const char *request_parse(struct arena *arena, const char *line, struct request *request)
{
    struct scanner scanner = {.arena = arena, .at = line};
    *request = (struct request){0};
    if (scan_try(&scanner, scan_request, &(struct request_parser){.request = request}))
        return NULL;
    return arena_printf(arena, "column %zu: %s", (size_t)(scanner.at - line) + 1, scanner.mistake);
}

const char *request_obstacle(struct arena *arena, const struct launch *launch)
{
    static const char *const kinds[] = {[PASS_NULL] = "a NULL buffer",
                                        [PASS_LOCAL] = "local memory",
                                        [PASS_IMAGE] = "an image",
                                        [PASS_SAMPLER] = "a sampler"};
    if (launch->offset[0] || launch->offset[1] || launch->offset[2])
        return "a global_offset";
    for (size_t i = 0; i < launch->count; i++) {
        const struct operand *operand = &launch->operands[i];
        if (kinds[operand->passing])
            return arena_printf(arena, "%s (argument %zu)", kinds[operand->passing], i);
        if (!wire_type_of(operand->given))
            return arena_printf(arena, "the type %s (argument %zu)", array_type_name(arena, operand->given),
                                i);
    }
    return NULL;
}

static void print_sizes(FILE *out, const size_t sizes[3], unsigned dimensions)
{
    for (unsigned i = 0; i < dimensions; i++)
        fprintf(out, "%s%zu", i ? "," : dimensions > 1 ? " (" : " ", sizes[i] ? sizes[i] : 1);
    fputs(dimensions > 1 ? ")" : "", out);
}

static void print_operand(FILE *out, const struct operand *operand, unsigned char blank)
{
    struct array array = operand->given;
    const struct wire_type *wire = wire_type_of(array);
    fprintf(out, "%s %s:", operand->is_output ? "BOTH" : "IN",
            operand->passing == PASS_VALUE ? wire->value : wire->list);
    if (operand->passing == PASS_VALUE) {
        print_element(out, array, 0);
    } else if (!array.data) {
        fprintf(out, " CONSTARRAY %zu ", array.count);
        print_scalar(out, array.type, UINT32_MAX / 255 * (uint64_t)blank);
    } else {
        putc('[', out);
        for (size_t i = 0; i < array.count; i++) {
            fputs(i ? "," : "", out);
            print_element(out, array, i);
        }
        putc(']', out);
    }
    putc(';', out);
}

void request_print(FILE *out, const struct request *request, unsigned char blank)
{
    const struct launch *launch = &request->launch;
    fprintf(out, "KERNEL \"%s\" (%u,%u,%u)", launch->kernel, launch->clocks[0], launch->clocks[1],
            launch->clocks[2]);
    print_sizes(out, launch->global, launch->dimensions);
    print_sizes(out, launch->local, launch->dimensions);
    fputs(request->timings_only ? " IGNORE ;" : ";", out);
    for (size_t i = 0; i < launch->count && !ferror(out); i++)
        print_operand(out, &launch->operands[i], blank);
    fputs("ENDMESSAGE\n", out);
}

void reply_print(FILE *out, const struct request *request, const struct outcome *outcome)
{
    fputs("t\n", out);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        fprintf(out, "%.9f\n", outcome->seconds[phase]);
    for (size_t i = request->timings_only ? 0 : request->launch.count; i-- > 0;) {
        struct array array = request->launch.operands[i].given;
        if (!request->launch.operands[i].is_output)
            continue;
        array.data = outcome->contents[i];
        fprintf(out, "%s\n", wire_type_of(array)->reply);
        for (size_t j = 0; j < array.count && !ferror(out); j++) {
            print_element(out, array, j);
            putc('\n', out);
        }
        fputs(".\n", out);
    }
    fputs("*\n", out);
}

struct reply_parser {
    const struct request *request;
    struct outcome *outcome;
    bool timed;
};

/* The timings may come before, between or after the arrays. */
static void scan_timings(struct scanner *scanner, struct reply_parser *parser)
{
    if (!scan_takes(scanner, "t"))
        return;
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        double seconds = float_to_double(F64, scan_scalar(scanner, F64));
        if (!(seconds >= 0 && seconds < 1e15))
            scan_fail(scanner, "%g is not a timing", seconds);
        parser->outcome->seconds[phase] = seconds;
    }
    parser->timed = true;
}

static void scan_reply(struct scanner *scanner, void *argument)
{
    struct reply_parser *parser = argument;
    const struct launch *launch = &parser->request->launch;
    for (size_t i = parser->request->timings_only ? 0 : launch->count; i-- > 0;) {
        struct array array = launch->operands[i].given;
        if (!launch->operands[i].is_output)
            continue;
        scan_timings(scanner, parser);
        scan_require(scanner, wire_type_of(array)->reply);
        array.data = parser->outcome->contents[i] = arena_alloc(scanner->arena, array_bytes(array), 1);
        for (size_t j = 0; j < array.count; j++)
            scan_element(scanner, array, j);
        scan_require(scanner, ".");
    }
    scan_timings(scanner, parser);
    scan_require(scanner, "*");
    if (!parser->timed)
        scan_fail(scanner, "it has no timings");
}

const char *reply_parse(struct arena *arena, const char *text, const struct request *request,
                        struct outcome *outcome)
{
    struct scanner scanner = {.arena = arena, .at = text};
    *outcome = (struct outcome){.contents = arena_alloc(arena, request->launch.count, sizeof(void *))};
    if (scan_try(&scanner, scan_reply, &(struct reply_parser){request, outcome, false}))
        return NULL;
    if (scan_takes(&scanner, "error")) {
        size_t length = strcspn(scanner.at, "\r\n");
        return arena_printf(arena, "the board answered: error%.*s", length < 4096 ? (int)length : 4096,
                            scanner.at);
    }
    return arena_printf(arena, "the board's reply is malformed at byte %zu: %s",
                        (size_t)(scanner.at - text) + 1, scanner.mistake);
}
