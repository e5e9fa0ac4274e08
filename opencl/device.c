#include "opencl/device.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdlib.h>

struct inquiry {
    struct device *device;
    struct arena *arena;
    cl_int status;
};

int platforms_list(cl_platform_id *platforms, unsigned capacity)
{
    cl_uint count = 0;
    cl_int status = CL_TRY(clGetPlatformIDs(capacity, platforms, &count));
    return status == CL_PLATFORM_NOT_FOUND_KHR ? 0
           : status                            ? status
                                               : (int)(count < capacity ? count : capacity);
}

int devices_list(cl_platform_id platform, cl_device_id *devices, unsigned capacity)
{
    cl_uint count = 0;
    cl_int status = CL_TRY(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, capacity, devices, &count));
    return status == CL_DEVICE_NOT_FOUND ? 0 : status ? status : (int)(count < capacity ? count : capacity);
}

static cl_int get_info(const struct device *device, cl_uint name, size_t size, void *value, size_t *needed)
{
    if (name < CL_DEVICE_TYPE)
        return CL_TRY(clGetPlatformInfo(device->platform, name, size, value, needed));
    return CL_TRY(clGetDeviceInfo(device->id, name, size, value, needed));
}

/* The answer is followed by zeros, which end a string or a list and stand for a refused number. */
static const void *ask(struct inquiry *inquiry, cl_uint name)
{
    size_t size = 0;
    cl_int status = get_info(inquiry->device, name, 0, NULL, &size);
    void *value = arena_alloc(inquiry->arena, (status ? 0 : size) + sizeof(cl_name_version), 1);
    if (!status && size)
        status = get_info(inquiry->device, name, size, value, NULL);
    if (!inquiry->status)
        inquiry->status = status;
    return value;
}

/* "OpenCL C 1.2 anything" gives 120. */
static unsigned parse_version(const char *text)
{
    char *end;
    unsigned long major = strtoul(text + strcspn(text, "0123456789"), &end, 10);
    return (unsigned)(major * 100 + (*end == '.' ? strtoul(end + 1, NULL, 10) * 10 : 0));
}

static void describe_languages(struct inquiry *inquiry)
{
    static const unsigned known[] = {110, 120, 200, 300, 310};
    struct device *device = inquiry->device;
    unsigned compatible = parse_version(ask(inquiry, CL_DEVICE_OPENCL_C_VERSION)), count = 0;
    const cl_name_version *all =
        device->version >= 300 ? ask(inquiry, CL_DEVICE_OPENCL_C_ALL_VERSIONS) : NULL;
    for (size_t i = 0; i < LENGTH(known); i++) {
        bool offered = !all && known[i] <= compatible;
        for (const cl_name_version *entry = all; entry && entry->version; entry++)
            offered |=
                CL_VERSION_MAJOR(entry->version) * 100 + CL_VERSION_MINOR(entry->version) * 10 == known[i];
        if (offered)
            device->language = device->languages[count++] = known[i];
    }
}

static const char *describe_features(struct inquiry *inquiry)
{
    const struct device *device = inquiry->device;
    struct text features = {.arena = inquiry->arena};
    text_append(&features, "%s", device->version < 300 && device->images ? "__opencl_c_images " : "");
    if (device->version >= 300) {
        for (const cl_name_version *entry = ask(inquiry, CL_DEVICE_OPENCL_C_FEATURES); entry->name[0];
             entry++)
            text_append(&features, "%.*s ", CL_NAME_VERSION_MAX_NAME_SIZE, entry->name);
    } else if (device->language >= 200) {
        text_append(
            &features,
            "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device "
            "__opencl_c_atomic_scope_all_devices __opencl_c_device_enqueue __opencl_c_generic_address_space "
            "__opencl_c_pipes __opencl_c_program_scope_global_variables "
            "__opencl_c_work_group_collective_functions %s",
            device->images ? "__opencl_c_read_write_images __opencl_c_3d_image_writes " : "");
    }
    return features.data;
}

static void describe_limits(struct inquiry *inquiry)
{
    struct device *device = inquiry->device;
    device->type = *(const cl_device_type *)ask(inquiry, CL_DEVICE_TYPE);
    device->images = *(const cl_bool *)ask(inquiry, CL_DEVICE_IMAGE_SUPPORT);
    device->little_endian = *(const cl_bool *)ask(inquiry, CL_DEVICE_ENDIAN_LITTLE);
    device->max_group_size = *(const size_t *)ask(inquiry, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    memcpy(device->max_item_sizes, ask(inquiry, CL_DEVICE_MAX_WORK_ITEM_SIZES),
           sizeof device->max_item_sizes);
    device->global_memory = *(const cl_ulong *)ask(inquiry, CL_DEVICE_GLOBAL_MEM_SIZE);
    device->max_allocation = *(const cl_ulong *)ask(inquiry, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    device->local_memory = *(const cl_ulong *)ask(inquiry, CL_DEVICE_LOCAL_MEM_SIZE);
    device->constant_memory = *(const cl_ulong *)ask(inquiry, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    device->compute_units = *(const cl_uint *)ask(inquiry, CL_DEVICE_MAX_COMPUTE_UNITS);
    device->address_bits = *(const cl_uint *)ask(inquiry, CL_DEVICE_ADDRESS_BITS);
    device->alignment = *(const cl_uint *)ask(inquiry, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    device->fp_config[F32] = *(const cl_device_fp_config *)ask(inquiry, CL_DEVICE_SINGLE_FP_CONFIG);
    if (device_has(device, "cl_khr_fp64"))
        device->fp_config[F64] = *(const cl_device_fp_config *)ask(inquiry, CL_DEVICE_DOUBLE_FP_CONFIG);
    if (device_has(device, "cl_khr_fp16"))
        device->fp_config[F16] = *(const cl_device_fp_config *)ask(inquiry, CL_DEVICE_HALF_FP_CONFIG);
}

/* By cl_khr_icd, a platform starts with a pointer to its driver's dispatch table. */
static const char *library_of(struct arena *arena, cl_platform_id platform, const char *extensions)
{
    Dl_info info;
    void *function =
        strstr(extensions, "cl_khr_icd") ? (void *)(*(cl_icd_dispatch **)platform)->clGetDeviceInfo : NULL;
    char *path = function && dladdr(function, &info) ? realpath(info.dli_fname, NULL) : NULL;
    const char *copy = arena_printf(arena, "%s", path ? path : "");
    free(path);
    return copy;
}

cl_int device_describe(struct device *device, struct arena *arena, cl_platform_id platform, cl_device_id id)
{
    struct inquiry inquiry = {.device = device, .arena = arena};
    *device = (struct device){.platform = platform, .id = id};
    device->platform_name = ask(&inquiry, CL_PLATFORM_NAME);
    device->platform_version = ask(&inquiry, CL_PLATFORM_VERSION);
    device->library = library_of(arena, platform, ask(&inquiry, CL_PLATFORM_EXTENSIONS));
    device->name = ask(&inquiry, CL_DEVICE_NAME);
    device->vendor = ask(&inquiry, CL_DEVICE_VENDOR);
    device->version_text = ask(&inquiry, CL_DEVICE_VERSION);
    device->driver_version = ask(&inquiry, CL_DRIVER_VERSION);
    device->extensions = ask(&inquiry, CL_DEVICE_EXTENSIONS);
    device->features = "";
    device->embedded = strcmp(ask(&inquiry, CL_DEVICE_PROFILE), "EMBEDDED_PROFILE") == 0;
    device->offline = device->embedded && !*(const cl_bool *)ask(&inquiry, CL_DEVICE_COMPILER_AVAILABLE);
    device->version = parse_version(device->version_text);
    describe_limits(&inquiry);
    describe_languages(&inquiry);
    device->features = describe_features(&inquiry);
    return inquiry.status;
}

static bool lists(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *found = list; (found = strstr(found, name)); found += length)
        if ((found == list || found[-1] == ' ') && (found[length] == ' ' || found[length] == '\0'))
            return true;
    return false;
}

bool device_has(const struct device *device, const char *name)
{
    return lists(device->extensions, name) || lists(device->features, name);
}

bool device_has_language(const struct device *device, unsigned version)
{
    for (const unsigned *language = device->languages; *language; language++)
        if (*language == version)
            return true;
    return false;
}

const char *device_lacks_type(const struct device *device, enum scalar type)
{
    if (type == F16 || type == F64)
        return device->fp_config[type] ? NULL : type == F16 ? "cl_khr_fp16" : "cl_khr_fp64";
    bool has_long =
        !device->embedded || device_has(device, "cles_khr_int64") || device_has(device, "__opencl_c_int64");
    return scalar_types[type].size < 8 || has_long ? NULL : "cles_khr_int64";
}

cl_uint device_largest_type(const struct device *device)
{
    return device_lacks_type(device, I64) ? sizeof(cl_int16) : sizeof(cl_long16);
}
