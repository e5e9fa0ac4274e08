#include "opencl/builtin/source.h"

extern const char builtin_prelude_cl[];

/* PoCL has a fixed cost for each kernel, and llvmpipe one that grows with the square of a kernel's size. A
 * math function weighs more than others. */
enum { KERNEL_CAPACITY = 60, REAL_WEIGHT = 6 };

struct writer {
    struct text text;
    const struct overload *overload;
    size_t input; /* the first of the current call with constants */
};

size_t overload_local_memory(const struct overload *overload)
{
    const struct operation *operation = overload->operation;
    size_t size = operation->length ? operand_size(operation->arguments) : (size_t)overload->width * 8;
    return strstr(overload->code, "@l") ? (size + 31) / 32 * 32 : 0;
}

size_t overload_global_memory(const struct overload *overload, size_t inputs)
{
    return strstr(overload->code, "@g") ? 2 * inputs * operand_size(&overload->operation->results[1]) : 0;
}

bool code_reads_constant_memory(const char *code)
{
    return strstr(code, "@k");
}

static unsigned lanes_of(const struct writer *writer, const struct operand *operand)
{
    return operand->shared ? 1 : operand->count * writer->overload->width;
}

static void write_type(struct writer *writer, const struct operand *operand)
{
    unsigned lanes = lanes_of(writer, operand);
    text_append(&writer->text, "%s%.0u", scalar_types[operand->type].name, lanes > 1 ? lanes : 0);
}

static void write_constant(struct writer *writer, const struct operand *operand, const void *column)
{
    unsigned lanes = lanes_of(writer, operand);
    size_t first = writer->input * operand->count;
    text_append(&writer->text, "((");
    write_type(writer, operand);
    for (unsigned i = 0; i < lanes; i++)
        text_append(
            &writer->text, "%s%s", i ? ", " : ")(",
            scalar_literal(writer->text.arena, operand->type, scalar_load(operand->type, column, first + i)));
    text_append(&writer->text, "))");
}

static void write_value(struct writer *writer, const struct operand *operand, char letter)
{
    const char *name = scalar_types[operand->type].name;
    unsigned lanes = lanes_of(writer, operand);
    if (writer->overload->constants.count && !(writer->overload->variables >> (letter - 'a') & 1))
        write_constant(writer, operand, writer->overload->constants.arguments[letter - 'a']);
    else if (lanes == 3)
        text_append(&writer->text, "vload3(i, (global const %s *)p%c)", name, letter);
    else if (operand->shared)
        text_append(&writer->text, "(((global const %s *)p%c)[i * %u])", name, letter,
                    writer->overload->width);
    else
        text_append(&writer->text, "(((global const %s%.0u *)p%c)[i])", name, lanes > 1 ? lanes : 0, letter);
}

static void write_placeholder(struct writer *writer, char mark, char letter)
{
    const struct operation *operation = writer->overload->operation;
    char small = (char)(letter | 0x20);
    bool is_result = small >= 'r';
    const struct operand *operand =
        is_result ? &operation->results[small - 'r'] : &operation->arguments[small <= 'd' ? small - 'a' : 0];
    const char *name = scalar_types[operand->type].name;
    unsigned width = operation->length ? operation->length : writer->overload->width;
    if (letter == 'N')
        text_append(&writer->text, "%.0u", width > 1 ? width : 0);
    else if (letter == 'l' || letter == 'g')
        text_append(&writer->text, "p%c", letter);
    else if (mark == '@')
        text_append(&writer->text, "((%s %s *)p%c)",
                    letter == 'k' ? "constant"
                    : is_result   ? "global"
                                  : "global const",
                    name, letter);
    else if (letter != small)
        write_type(writer, operand);
    else if (is_result)
        text_append(&writer->text, "%c", letter);
    else
        write_value(writer, operand, letter);
}

static void write_code(struct writer *writer, const char *code)
{
    while (*code) {
        size_t plain = strcspn(code, "$@");
        text_append(&writer->text, "%.*s", (int)plain, code);
        code += plain;
        if (*code) {
            write_placeholder(writer, code[0], code[1]);
            code += 2;
        }
    }
}

static void write_statements(struct writer *writer)
{
    static const char *const variables[] = {"$r", "$s"}, *const declarations[] = {"$R r; ", "$S s; "};
    static const char *const stores[][2] = {{" ((global $R *)pr)[i] = r;", " vstore3(r, i, @r);"},
                                            {" ((global $S *)ps)[i] = s;", " vstore3(s, i, @s);"}};
    const struct overload *overload = writer->overload;
    bool is_expression = !strchr(overload->code, ';'), named[MOST_RESULTS];
    for (unsigned i = 0; i < MOST_RESULTS; i++) {
        named[i] = strstr(overload->code, variables[i]) || (i == 0 && is_expression);
        write_code(writer, named[i] ? declarations[i] : "");
    }
    write_code(writer, is_expression ? "r = " : "");
    write_code(writer, overload->code);
    write_code(writer, is_expression ? ";" : "");
    for (unsigned i = 0; i < MOST_RESULTS; i++)
        write_code(writer,
                   named[i] ? stores[i][lanes_of(writer, &overload->operation->results[i]) == 3] : "");
}

static size_t inputs_of_a_call(const struct overload *overload)
{
    return overload->variables ? RUN : overload->width;
}

static void write_function(struct writer *writer, size_t number, enum source_style style)
{
    const struct overload *overload = writer->overload;
    size_t step = inputs_of_a_call(overload), items = step / overload->width;
    text_append(&writer->text, "\n%svoid f%zu(PARAMETERS)\n{\n    ",
                style == CALLED ? "__attribute__((noinline)) " : "", number);
    if (!overload->constants.count)
        write_statements(writer);
    /* Each call has its own work-items, so that a compiler that loses its way in one does not spoil the
     * others. */
    for (writer->input = 0; writer->input < overload->constants.count; writer->input += step) {
        text_append(&writer->text, "%sif (i - %zu < %zu) { ", writer->input ? "\n    " : "",
                    writer->input / overload->width, items);
        write_statements(writer);
        text_append(&writer->text, " }");
    }
    text_append(&writer->text, "\n}\n");
}

static void write_kernel(struct text *text, const struct overload *overloads, size_t first, size_t end,
                         enum source_style style)
{
    text_append(text, "\nkernel void run%u(KERNEL_PARAMETERS)\n{\n    POINTERS;\n", overloads[first].kernel);
    if (style == SEPARATE) {
        text_append(text, "    f%zu(ARGUMENTS);\n}\n", first);
        return;
    }
    text_append(text, "    switch (i < items ? which : UINT_MAX) {\n");
    for (size_t i = first; i < end; i++)
        text_append(text, "    case %u: f%zu(ARGUMENTS); break;\n", overloads[i].which, i);
    text_append(text, "    default: if (items == 0 && i == 0) *out = 1;\n    }\n}\n");
}

const char *source_write(struct arena *arena, struct overload *overloads, size_t count,
                         enum source_style style)
{
    struct writer writer = {.text.arena = arena};
    text_append(&writer.text, "%s", builtin_prelude_cl);
    unsigned kernel = 0, weight = 0;
    for (size_t i = 0, first = 0; i < count; i++) {
        overloads[i].kernel = kernel;
        overloads[i].which = (unsigned)(i - first);
        writer.overload = &overloads[i];
        write_function(&writer, i, style);
        weight += operation_limit(overloads[i].operation) > 0 ? REAL_WEIGHT : 1;
        if (style == SEPARATE || weight >= KERNEL_CAPACITY || i + 1 == count) {
            write_kernel(&writer.text, overloads, first, i + 1, style);
            first = i + 1;
            weight = 0;
            kernel++;
        }
    }
    return writer.text.data;
}

const char *source_statements(struct arena *arena, const struct overload *overload, size_t input)
{
    struct writer writer = {
        .text.arena = arena, .overload = overload, .input = input - input % inputs_of_a_call(overload)};
    write_statements(&writer);
    return writer.text.data;
}
