/* Each kind of argument as a C expression. */
#include "harness/repro/literal.h"
#include "harness/repro/recording.h"

#include <limits.h>

enum { MOST_ELEMENTS = 1024, MOST_PROPERTIES = 32 };

#define FLAG(name) [__builtin_ctz(name)] = #name
static const char *const memory_flags[64] = {
    FLAG(CL_MEM_READ_WRITE),      FLAG(CL_MEM_WRITE_ONLY),
    FLAG(CL_MEM_READ_ONLY),       FLAG(CL_MEM_USE_HOST_PTR),
    FLAG(CL_MEM_ALLOC_HOST_PTR),  FLAG(CL_MEM_COPY_HOST_PTR),
    FLAG(CL_MEM_HOST_WRITE_ONLY), FLAG(CL_MEM_HOST_READ_ONLY),
    FLAG(CL_MEM_HOST_NO_ACCESS),  FLAG(CL_MEM_SVM_FINE_GRAIN_BUFFER),
    FLAG(CL_MEM_SVM_ATOMICS),     FLAG(CL_MEM_KERNEL_READ_AND_WRITE)};
static const char *const map_flags[64] = {FLAG(CL_MAP_READ), FLAG(CL_MAP_WRITE),
                                          FLAG(CL_MAP_WRITE_INVALIDATE_REGION)};

static const char *size_text(struct call *call, word size)
{
    return arena_printf(&call->arena, size >> 31 ? "%#zx" : "%zu", size);
}

static const char *flags_text(struct call *call, word flags, const char *const *names)
{
    struct text text = {.arena = &call->arena};
    for (unsigned bit = 0; bit < 64; bit++)
        if (flags >> bit & 1)
            text_append(&text, "%s%s", text.data ? " | " : "",
                        names[bit] ? names[bit] : size_text(call, (word)1 << bit));
    return text.data ? text.data : "0";
}

static const char *handle_text(struct call *call, word handle, enum object_type type)
{
    const struct object *object = object_find(call->recording, handle);
    if (handle && !object)
        call_problem(call, "it uses an OpenCL object whose making was not recorded");
    if (!object)
        return "NULL";
    call_needs(call, object->step, object->type >= A_MEMORY);
    return object->type == type ? object->name : arena_printf(&call->arena, "(void *)%s", object->name);
}

static const char *string_text(struct call *call, word address, size_t length)
{
    const char *string = (const char *)address;
    if (!string)
        return "NULL";
    length = length ? length : strlen(string);
    call->recording->prints |= memmem(string, length, "printf", strlen("printf")) != NULL;
    return literal_string(&call->arena, string, length);
}

static const char *source_text(struct call *call, word address, size_t length)
{
    const char *name = arena_printf(&call->arena, "source%u", ++call->recording->source_names);
    if (address)
        text_append(&call->source, "%.*s", length ? (int)length : INT_MAX, (const char *)address);
    text_append(&call->setup, "    const char *%s =\n        %s;\n", name,
                string_text(call, address, length));
    return name;
}

/* The handle that lies there has another value in the reproducer. */
static const char *place_text(struct call *call, word address)
{
    const struct block *block = call->blocks[call_position(call, IS_INPUT)];
    if (!block || !address)
        return "NULL";
    const word *handle = memory_copy(call->recording, &call->arena, address, sizeof *handle);
    const char *place = block_place(&call->arena, block, address);
    text_append(&call->setup, "    put(%s, 0, sizeof(cl_mem), &(cl_mem){%s});\n", place,
                handle_text(call, *handle, A_MEMORY));
    call->recording->computes_on_host = true;
    return place;
}

/* `index` is the element's place in the array at `position`. */
static const char *element_text(struct call *call, int position, size_t index, word element)
{
    const struct parameter *parameter = &call->signature->parameters[position];
    const size_t *lengths = (const size_t *)call_argument(call, IS_SIZES);
    switch (parameter->kind) {
    case IS_HANDLES:
        return handle_text(call, element, parameter->type);
    case IS_TEXTS:
        return string_text(call, element, 0);
    case IS_SOURCES:
        return source_text(call, element, lengths ? lengths[index] : 0);
    case IS_BINARIES:
        return element ? block_for_pointer(call, position, element, lengths ? lengths[index] : 0) : "NULL";
    case IS_SHAREDS:
        return element ? block_for_shared(call, element) : "NULL";
    case IS_PLACES:
        return place_text(call, element);
    default:
        return size_text(call, element);
    }
}

static const char *array_text(struct call *call, int position, const char *type)
{
    size_t count = call_extent(call, position);
    if (count > MOST_ELEMENTS)
        call_problem(call, "it passes a list of more than 1024 elements");
    count = count < 1 || count > MOST_ELEMENTS ? 1 : count;
    const word *elements =
        memory_copy(call->recording, &call->arena, call->arguments[position], count * sizeof(word));
    struct text text = {.arena = &call->arena};
    text_append(&text, "(%s[]){", type);
    for (size_t i = 0; i < count; i++)
        text_append(&text, "%s%s", i ? ", " : "",
                    call_extent(call, position) ? element_text(call, position, i, elements[i]) : "0");
    text_append(&text, "}");
    return text.data;
}

/* Pairs that end with a zero; only the counts of a partition are a longer list with a zero of its own. */
static const char *properties_text(struct call *call, word address)
{
    const word *list =
        memory_copy(call->recording, &call->arena, address, 2 * MOST_PROPERTIES * sizeof(word));
    struct text text = {.arena = &call->arena};
    text_append(&text, "(void *)(cl_ulong[]){");
    for (size_t i = 0;
         i < 2 * MOST_PROPERTIES && (list[i] || (i % 2 && *list != CL_DEVICE_PARTITION_BY_COUNTS)); i++)
        text_append(&text, "%s, ",
                    object_find(call->recording, list[i])
                        ? arena_printf(&call->arena, "(cl_ulong)%s", handle_text(call, list[i], A_PLATFORM))
                        : literal_constant(&call->arena, list[i]));
    text_append(&text, "%s0}", *list == CL_DEVICE_PARTITION_BY_COUNTS ? "0, " : "");
    return text.data;
}

static const char *value_text(struct call *call, int position)
{
    word address = call->arguments[position];
    size_t size = call_extent(call, position);
    if (size > 32)
        return block_for_pointer(call, position, address, size);
    const void *value = memory_copy(call->recording, &call->arena, address, size);
    const struct object *object =
        size == sizeof(word) ? object_find(call->recording, scalar_load(U64, value, 0)) : NULL;
    if (object)
        return arena_printf(&call->arena, "&%s", handle_text(call, scalar_load(U64, value, 0), object->type));
    enum scalar type = size && size % 4 == 0 ? U32 : U8;
    struct text text = {.arena = &call->arena};
    text_append(&text, "(cl_%s[]){", scalar_types[type].name);
    for (size_t i = 0; i == 0 || i < size / scalar_types[type].size; i++) {
        unsigned element = (unsigned)scalar_load(type, value, i);
        text_append(&text, element >> 20 ? "%s%#x" : "%s%u", i ? ", " : "", element);
    }
    text_append(&text, "}");
    return text.data;
}

static const char *format_text(struct call *call, const cl_image_format *format)
{
    return arena_printf(&call->arena, "&(cl_image_format){%s, %s}",
                        literal_constant(&call->arena, format->image_channel_order),
                        literal_constant(&call->arena, format->image_channel_data_type));
}

static const char *description_text(struct call *call, const cl_image_desc *image)
{
    return arena_printf(&call->arena, "&(cl_image_desc){%s, %s, %s, %s, %s, %s, %s, %u, %u, .buffer = %s}",
                        literal_constant(&call->arena, image->image_type),
                        size_text(call, image->image_width), size_text(call, image->image_height),
                        size_text(call, image->image_depth), size_text(call, image->image_array_size),
                        size_text(call, image->image_row_pitch), size_text(call, image->image_slice_pitch),
                        image->num_mip_levels, image->num_samples,
                        handle_text(call, (word)image->buffer, A_MEMORY));
}

static const char *new_handles_text(struct call *call, int position)
{
    const struct parameter *parameter = &call->signature->parameters[position];
    const char *name = object_new_name(call->recording, parameter->type);
    text_append(&call->setup, "    %s%s", object_type_name(parameter->type), name);
    if (!parameter->counter) {
        text_append(&call->setup, " = NULL;\n");
        return arena_printf(&call->arena, "&%s", name);
    }
    text_append(&call->setup, "[%zu] = {0};\n", call_extent(call, position) + 1);
    return name;
}

static const char *pointer_text(struct call *call, int position)
{
    const struct parameter *parameter = &call->signature->parameters[position];
    word address = call->arguments[position];
    switch (parameter->kind) {
    case IS_HANDLE:
        return handle_text(call, address, parameter->type);
    case IS_HANDLES:
        return array_text(call, position,
                          arena_replace(&call->arena, object_type_name(parameter->type), " ", ""));
    case IS_NEW_HANDLES:
        return new_handles_text(call, position);
    case IS_SIZES:
        return array_text(call, position, "size_t");
    case IS_TEXT:
        return string_text(call, address, 0);
    case IS_TEXTS:
    case IS_SOURCES:
        return array_text(call, position, "const char *");
    case IS_BINARIES:
        return array_text(call, position, "const unsigned char *");
    case IS_SHAREDS:
    case IS_PLACES:
        return arena_printf(&call->arena, "(void *)%s", array_text(call, position, "void *"));
    case IS_PROPERTIES:
        return properties_text(call, address);
    case IS_VALUE:
        return value_text(call, position);
    case IS_FORMAT:
        return format_text(call, (const void *)address);
    case IS_DESCRIPTION:
        return description_text(call, (const void *)address);
    case IS_SHARED:
        return block_for_shared(call, address);
    case IS_STATUS:
        return "&status";
    case IS_CALLBACK:
        return "(void *)on_object";
    case IS_EVENT_CALLBACK:
        return "on_event";
    case IS_NOTIFICATION:
        return "(void *)do_nothing";
    case IS_USER_DATA:
        return "&status";
    default:
        return block_for_pointer(call, position, address, call_extent(call, position));
    }
}

const char *argument_text(struct call *call, int position)
{
    word argument = call->arguments[position];
    switch (call->signature->parameters[position].kind) {
    case IS_NUMBER:
    case IS_SIZE:
        return size_text(call, argument);
    case IS_INTEGER:
        return arena_printf(&call->arena, "%d", (cl_int)argument);
    case IS_NAME:
        return literal_constant(&call->arena, argument);
    case IS_BLOCKING:
        return argument ? "CL_TRUE" : "CL_FALSE";
    case IS_MEMORY_FLAGS:
        return flags_text(call, argument, memory_flags);
    case IS_MAP_FLAGS:
        return flags_text(call, argument, map_flags);
    default:
        return argument ? pointer_text(call, position) : "NULL";
    }
}
