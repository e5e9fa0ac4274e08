/* api/device: what the platform and the device report, against the required minimums and against each other.
 */
#include "cases/api/api.h"

static const char table[] = "OpenCL API \"Querying Devices\"";

enum form { UINT, TRUTH, ULONG, SIZE, TEXT, LIST };

struct listed_query {
    cl_uint name;
    const char *label;
    enum form form;
    unsigned since;
};

static const struct listed_query platform_queries[] = {
    {NAMED(CL_PLATFORM_PROFILE), TEXT, 120},
    {NAMED(CL_PLATFORM_VERSION), TEXT, 120},
    {NAMED(CL_PLATFORM_NAME), TEXT, 120},
    {NAMED(CL_PLATFORM_VENDOR), TEXT, 120},
    {NAMED(CL_PLATFORM_EXTENSIONS), TEXT, 120},
    {NAMED(CL_PLATFORM_HOST_TIMER_RESOLUTION), ULONG, 210},
    {NAMED(CL_PLATFORM_NUMERIC_VERSION), UINT, 300},
    {NAMED(CL_PLATFORM_EXTENSIONS_WITH_VERSION), LIST, 300},
};

static const struct listed_query device_queries[] = {
    {NAMED(CL_DEVICE_TYPE), ULONG, 120},
    {NAMED(CL_DEVICE_MAX_MEM_ALLOC_SIZE), ULONG, 120},
    {NAMED(CL_DEVICE_SINGLE_FP_CONFIG), ULONG, 120},
    {NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), ULONG, 120},
    {NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), ULONG, 120},
    {NAMED(CL_DEVICE_GLOBAL_MEM_SIZE), ULONG, 120},
    {NAMED(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), ULONG, 120},
    {NAMED(CL_DEVICE_LOCAL_MEM_SIZE), ULONG, 120},
    {NAMED(CL_DEVICE_EXECUTION_CAPABILITIES), ULONG, 120},
    {NAMED(CL_DEVICE_QUEUE_PROPERTIES), ULONG, 120},
    {NAMED(CL_DEVICE_PARTITION_AFFINITY_DOMAIN), ULONG, 120},
    {NAMED(CL_DEVICE_VENDOR_ID), UINT, 120},
    {NAMED(CL_DEVICE_MAX_COMPUTE_UNITS), UINT, 120},
    {NAMED(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), UINT, 120},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR), UINT, 120},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT), UINT, 120},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT), UINT, 120},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG), UINT, 120},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT), UINT, 120},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE), UINT, 120},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), UINT, 120},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR), UINT, 120},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT), UINT, 120},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT), UINT, 120},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG), UINT, 120},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), UINT, 120},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE), UINT, 120},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), UINT, 120},
    {NAMED(CL_DEVICE_MAX_CLOCK_FREQUENCY), UINT, 120},
    {NAMED(CL_DEVICE_ADDRESS_BITS), UINT, 120},
    {NAMED(CL_DEVICE_MAX_READ_IMAGE_ARGS), UINT, 120},
    {NAMED(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), UINT, 120},
    {NAMED(CL_DEVICE_MAX_SAMPLERS), UINT, 120},
    {NAMED(CL_DEVICE_MEM_BASE_ADDR_ALIGN), UINT, 120},
    {NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), UINT, 120},
    {NAMED(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE), UINT, 120},
    {NAMED(CL_DEVICE_MAX_CONSTANT_ARGS), UINT, 120},
    {NAMED(CL_DEVICE_LOCAL_MEM_TYPE), UINT, 120},
    {NAMED(CL_DEVICE_PARTITION_MAX_SUB_DEVICES), UINT, 120},
    {NAMED(CL_DEVICE_REFERENCE_COUNT), UINT, 120},
    {NAMED(CL_DEVICE_IMAGE_SUPPORT), TRUTH, 120},
    {NAMED(CL_DEVICE_ERROR_CORRECTION_SUPPORT), TRUTH, 120},
    {NAMED(CL_DEVICE_ENDIAN_LITTLE), TRUTH, 120},
    {NAMED(CL_DEVICE_AVAILABLE), TRUTH, 120},
    {NAMED(CL_DEVICE_COMPILER_AVAILABLE), TRUTH, 120},
    {NAMED(CL_DEVICE_LINKER_AVAILABLE), TRUTH, 120},
    {NAMED(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC), TRUTH, 120},
    {NAMED(CL_DEVICE_MAX_WORK_GROUP_SIZE), SIZE, 120},
    {NAMED(CL_DEVICE_IMAGE2D_MAX_WIDTH), SIZE, 120},
    {NAMED(CL_DEVICE_IMAGE2D_MAX_HEIGHT), SIZE, 120},
    {NAMED(CL_DEVICE_IMAGE3D_MAX_WIDTH), SIZE, 120},
    {NAMED(CL_DEVICE_IMAGE3D_MAX_HEIGHT), SIZE, 120},
    {NAMED(CL_DEVICE_IMAGE3D_MAX_DEPTH), SIZE, 120},
    {NAMED(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), SIZE, 120},
    {NAMED(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), SIZE, 120},
    {NAMED(CL_DEVICE_MAX_PARAMETER_SIZE), SIZE, 120},
    {NAMED(CL_DEVICE_PROFILING_TIMER_RESOLUTION), SIZE, 120},
    {NAMED(CL_DEVICE_PRINTF_BUFFER_SIZE), SIZE, 120},
    {NAMED(CL_DEVICE_PLATFORM), SIZE, 120},
    {NAMED(CL_DEVICE_PARENT_DEVICE), SIZE, 120},
    {NAMED(CL_DEVICE_NAME), TEXT, 120},
    {NAMED(CL_DEVICE_VENDOR), TEXT, 120},
    {NAMED(CL_DRIVER_VERSION), TEXT, 120},
    {NAMED(CL_DEVICE_PROFILE), TEXT, 120},
    {NAMED(CL_DEVICE_VERSION), TEXT, 120},
    {NAMED(CL_DEVICE_OPENCL_C_VERSION), TEXT, 120},
    {NAMED(CL_DEVICE_EXTENSIONS), TEXT, 120},
    {NAMED(CL_DEVICE_BUILT_IN_KERNELS), TEXT, 120},
    {NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES), LIST, 120},
    {NAMED(CL_DEVICE_PARTITION_PROPERTIES), LIST, 120},
    {NAMED(CL_DEVICE_PARTITION_TYPE), LIST, 120},
    {NAMED(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), UINT, 200},
    {NAMED(CL_DEVICE_IMAGE_PITCH_ALIGNMENT), UINT, 200},
    {NAMED(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT), UINT, 200},
    {NAMED(CL_DEVICE_MAX_PIPE_ARGS), UINT, 200},
    {NAMED(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), UINT, 200},
    {NAMED(CL_DEVICE_PIPE_MAX_PACKET_SIZE), UINT, 200},
    {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), UINT, 200},
    {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), UINT, 200},
    {NAMED(CL_DEVICE_MAX_ON_DEVICE_QUEUES), UINT, 200},
    {NAMED(CL_DEVICE_MAX_ON_DEVICE_EVENTS), UINT, 200},
    {NAMED(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT), UINT, 200},
    {NAMED(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT), UINT, 200},
    {NAMED(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT), UINT, 200},
    {NAMED(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), SIZE, 200},
    {NAMED(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE), SIZE, 200},
    {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES), ULONG, 200},
    {NAMED(CL_DEVICE_SVM_CAPABILITIES), ULONG, 200},
    {NAMED(CL_DEVICE_IL_VERSION), TEXT, 210},
    {NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS), UINT, 210},
    {NAMED(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), TRUTH, 210},
    {NAMED(CL_DEVICE_NUMERIC_VERSION), UINT, 300},
    {NAMED(CL_DEVICE_EXTENSIONS_WITH_VERSION), LIST, 300},
    {NAMED(CL_DEVICE_ILS_WITH_VERSION), LIST, 300},
    {NAMED(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION), LIST, 300},
    {NAMED(CL_DEVICE_OPENCL_C_ALL_VERSIONS), LIST, 300},
    {NAMED(CL_DEVICE_OPENCL_C_FEATURES), LIST, 300},
    {NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), ULONG, 300},
    {NAMED(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), ULONG, 300},
    {NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), ULONG, 300},
    {NAMED(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), TRUTH, 300},
    {NAMED(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), TRUTH, 300},
    {NAMED(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), TRUTH, 300},
    {NAMED(CL_DEVICE_PIPE_SUPPORT), TRUTH, 300},
    {NAMED(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), SIZE, 300},
    {NAMED(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED), TEXT, 300},
};

static void check_forms(struct trial *trial, struct subject subject, const struct listed_query *queries,
                        size_t count)
{
    static const size_t sizes[LIST + 1] = {[UINT] = 4, [TRUTH] = 4, [ULONG] = 8, [SIZE] = sizeof(size_t)};
    for (const struct listed_query *row = queries; row < queries + count; row++) {
        size_t size = sizes[row->form];
        const char *answer = row->since <= trial->device->version
                                 ? expect_answered(trial, subject, row->name, row->label, &size)
                                 : NULL;
        if (answer && row->form == TRUTH)
            expect_range(trial, row->label, scalar_load(U32, answer, 0), CL_FALSE, CL_TRUE, table);
        if (answer && row->form == TEXT)
            expect_range(
                trial, arena_printf(trial->arena, "the size of %s, a string with its null byte", row->label),
                size, strlen(answer) + 1, strlen(answer) + 1, table);
    }
    expect_unknown_name_refused(trial, subject);
}

static void check_platform_queries(struct trial *trial)
{
    check_forms(trial, SUBJECT(OF_PLATFORM, trial->device->platform), platform_queries,
                LENGTH(platform_queries));
}

static void check_device_queries(struct trial *trial)
{
    check_forms(trial, SUBJECT(OF_DEVICE, trial->device->id), device_queries, LENGTH(device_queries));
}

static void expect_number(struct trial *trial, cl_device_info name, const char *label, uint64_t least,
                          uint64_t most)
{
    if (trial_at(trial, "query", "%s", label))
        expect_range(trial, label, device_query_number(trial->session, name), least, most, table);
}

static void expect_bits(struct trial *trial, cl_device_info name, const char *label, uint64_t required)
{
    if (trial_at(trial, "query", "%s", label))
        expect_range(trial, arena_printf(trial->arena, "the required bits of %s", label),
                     device_query_number(trial->session, name) & required, required, required, table);
}

static void require_conformant_type(struct trial *trial)
{
    if (trial->device->type & CL_DEVICE_TYPE_CUSTOM)
        trial_skip(trial, "a type other than CL_DEVICE_TYPE_CUSTOM, for which nothing is required");
}

static void check_minimums(struct trial *trial)
{
    const struct device *device = trial->device;
    struct api_level level = {device->version, device->embedded};
    struct minimum minimum;
    require_conformant_type(trial);
    for (const struct listed_query *row = device_queries; row < device_queries + LENGTH(device_queries);
         row++) {
        if (row->since > device->version || !api_minimum(row->label, level, &minimum))
            continue;
        if (!minimum.feature || device_has(device, minimum.feature))
            expect_number(trial, row->name, row->label, minimum.value, UINT64_MAX);
        else if (device->version >= 300)
            expect_number(trial, row->name, row->label, 0, 0);
    }
    expect_number(trial, NAMED(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                  api_least_allocation(device->global_memory, level), UINT64_MAX);
    expect_number(trial, NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES), 1, UINT64_MAX);
    expect_number(trial, NAMED(CL_DEVICE_LOCAL_MEM_TYPE), CL_LOCAL, CL_GLOBAL);
    expect_number(trial, NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), CL_NONE, CL_READ_WRITE_CACHE);
    expect_number(trial, NAMED(CL_DEVICE_PARTITION_MAX_SUB_DEVICES), 0, device->compute_units);
    expect_number(trial, NAMED(CL_DEVICE_ADDRESS_BITS), device->address_bits > 32 ? 64 : 32,
                  device->address_bits > 32 ? 64 : 32);
    if (device->version / 10 == 21 || device->version / 10 == 22 || device->version >= 310)
        expect_number(trial, NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS), 1, UINT64_MAX);
}

static void check_capabilities(struct trial *trial)
{
    const struct device *device = trial->device;
    const cl_device_fp_config basic = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    const cl_device_atomic_capabilities relaxed =
        CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
    require_conformant_type(trial);
    expect_bits(trial, NAMED(CL_DEVICE_EXECUTION_CAPABILITIES), CL_EXEC_KERNEL);
    expect_bits(trial, NAMED(CL_DEVICE_QUEUE_PROPERTIES), CL_QUEUE_PROFILING_ENABLE);
    expect_bits(trial, NAMED(CL_DEVICE_SINGLE_FP_CONFIG),
                !device->embedded                                 ? basic
                : device->fp_config[F32] & CL_FP_ROUND_TO_NEAREST ? 0
                                                                  : CL_FP_ROUND_TO_ZERO);
    if (device_has(device, "cl_khr_fp64")) {
        cl_device_fp_config directed = device->version < 200 ? CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF : 0;
        expect_bits(trial, NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), basic | directed | CL_FP_FMA | CL_FP_DENORM);
    } else {
        expect_number(trial, NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), 0, 0);
        expect_number(trial, NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE), 0, 0);
        expect_number(trial, NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE), 0, 0);
    }
    if (!device_has(device, "cl_khr_fp16")) {
        expect_number(trial, NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), 0, 0);
        expect_number(trial, NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), 0, 0);
    }
    if (device->version / 100 == 2)
        expect_bits(trial, NAMED(CL_DEVICE_SVM_CAPABILITIES), CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    if (device_has(device, "__opencl_c_device_enqueue"))
        expect_bits(trial, NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES),
                    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    if (device->version >= 300) {
        expect_bits(trial, NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), relaxed);
        expect_bits(trial, NAMED(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES),
                    relaxed | CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    }
}

static void expect_listed(struct trial *trial, struct names list, const char *name, const char *because,
                          const char *rule)
{
    expect_that(
        trial, names_count(list, name),
        &(struct mismatch){.input = because, .got = "it is not reported", .accepted = name, .rule = rule});
}

/* The names of a list of cl_name_version; with `versions`, as "name_major.minor". */
static struct names versioned_names(struct trial *trial, struct subject subject, cl_uint name, bool versions)
{
    size_t size;
    const cl_name_version *entries = query_value(trial->session, subject, name, &size);
    struct names names = {arena_alloc(trial->arena, size / sizeof *entries, sizeof *names.items),
                          size / sizeof *entries};
    for (size_t i = 0; i < names.count; i++)
        names.items[i] =
            arena_printf(trial->arena, versions ? "%.64s_%u.%u" : "%.64s", entries[i].name,
                         CL_VERSION_MAJOR(entries[i].version), CL_VERSION_MINOR(entries[i].version));
    return names;
}

/* Returns the version, or 0. */
static unsigned expect_version_text(struct trial *trial, struct subject subject, cl_uint name,
                                    const char *label, const char *prefix)
{
    const char *text = query_value(trial->session, subject, name, NULL);
    unsigned version = api_parse_version(text, prefix);
    if (trial_at(trial, "query", "%s", label))
        expect_that(trial, version,
                    &(struct mismatch){
                        .input = label,
                        .got = arena_printf(trial->arena, "\"%s\"", text),
                        .rule = table,
                        .accepted = arena_printf(trial->arena, "\"%s<major>.<minor> <anything>\"", prefix)});
    return version;
}

static void expect_numeric_version(struct trial *trial, struct subject subject, cl_uint name,
                                   const char *label, unsigned version)
{
    cl_version least = CL_MAKE_VERSION(version / 100, version / 10 % 10, 0);
    if (version >= 300 && trial_at(trial, "query", "%s", label))
        expect_range(trial, label, query_number(trial->session, subject, name), least,
                     least | CL_VERSION_PATCH_MASK, table);
}

static void check_versions(struct trial *trial)
{
    struct subject platform = SUBJECT(OF_PLATFORM, trial->device->platform),
                   device = SUBJECT(OF_DEVICE, trial->device->id);
    expect_numeric_version(trial, platform, NAMED(CL_PLATFORM_NUMERIC_VERSION),
                           expect_version_text(trial, platform, NAMED(CL_PLATFORM_VERSION), "OpenCL "));
    unsigned version = trial->device->version;
    expect_version_text(trial, device, NAMED(CL_DEVICE_VERSION), "OpenCL ");
    expect_numeric_version(trial, device, NAMED(CL_DEVICE_NUMERIC_VERSION), version);
    expect_text(trial, device, NAMED(CL_DEVICE_PROFILE),
                trial->device->embedded ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    unsigned language = expect_version_text(trial, device, NAMED(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C ");
    if (language)
        expect_range(trial, "CL_DEVICE_OPENCL_C_VERSION", language, version / 100 == 2 ? 200 : 120,
                     UINT64_MAX, table);
    if (version >= 300 && trial_at(trial, "query", "CL_DEVICE_OPENCL_C_ALL_VERSIONS")) {
        struct names all = versioned_names(trial, device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, true);
        const unsigned required[] = {100, 110, 120, 300, version, language ? language : 120};
        for (size_t i = 0; i < LENGTH(required); i++)
            expect_listed(
                trial, all,
                arena_printf(trial->arena, "OpenCL C_%u.%u", required[i] / 100, required[i] / 10 % 10),
                "CL_DEVICE_OPENCL_C_ALL_VERSIONS", table);
    }
    unsigned spirv = version >= 310 ? 0x1f : version == 220 ? 7 : version == 210;
    if (spirv && trial_at(trial, "query", "CL_DEVICE_IL_VERSION"))
        expect_range(trial, "the required SPIR-V versions, a bit for each", spirv_versions(trial) & spirv,
                     spirv, spirv, table);
}

static void expect_lists_agree(struct trial *trial, struct subject subject, cl_uint versioned,
                               const char *label, cl_uint plain)
{
    if (trial_at(trial, "query", "%s", label))
        expect_same_names(
            trial, label, versioned_names(trial, subject, versioned, plain == CL_DEVICE_IL_VERSION),
            names_split(trial->arena, query_value(trial->session, subject, plain, NULL)), table);
}

static void check_lists(struct trial *trial)
{
    const struct device *device = trial->device;
    struct names claimed = names_split(trial->arena, device->extensions);
    struct names required =
        names_split(trial->arena, api_required_extensions(trial->arena, device->version, device->images));
    for (size_t i = 0; i < required.count; i++)
        if (trial_at(trial, "query", "%s", required.items[i]))
            expect_listed(trial, claimed, required.items[i], "CL_DEVICE_EXTENSIONS",
                          "OpenCL API \"Required OpenCL Extensions\"");
    if (device->version < 300)
        return;
    struct subject subject = SUBJECT(OF_DEVICE, device->id);
    expect_lists_agree(trial, SUBJECT(OF_PLATFORM, device->platform),
                       NAMED(CL_PLATFORM_EXTENSIONS_WITH_VERSION), CL_PLATFORM_EXTENSIONS);
    expect_lists_agree(trial, subject, NAMED(CL_DEVICE_EXTENSIONS_WITH_VERSION), CL_DEVICE_EXTENSIONS);
    expect_lists_agree(trial, subject, NAMED(CL_DEVICE_ILS_WITH_VERSION), CL_DEVICE_IL_VERSION);
    expect_lists_agree(trial, subject, NAMED(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION),
                       CL_DEVICE_BUILT_IN_KERNELS);
}

static void check_features(struct trial *trial)
{
    static const char rule[] = "OpenCL API \"OpenCL 3.0 Backwards Compatibility\"; OpenCL C \"Features\"";
    static const struct {
        const char *feature;
        cl_device_info name;
        const char *label;
        uint64_t bits;
    } signs[] = {
        {"__opencl_c_images", NAMED(CL_DEVICE_IMAGE_SUPPORT), CL_TRUE},
        {"__opencl_c_fp64", NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), UINT64_MAX},
        {"__opencl_c_pipes", NAMED(CL_DEVICE_PIPE_SUPPORT), CL_TRUE},
        {"__opencl_c_subgroups", NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS), UINT64_MAX},
        {"__opencl_c_device_enqueue", NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES),
         CL_DEVICE_QUEUE_SUPPORTED},
        {"__opencl_c_generic_address_space", NAMED(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), CL_TRUE},
        {"__opencl_c_work_group_collective_functions",
         NAMED(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), CL_TRUE},
        {"__opencl_c_atomic_order_acq_rel", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES),
         CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
        {"__opencl_c_atomic_order_seq_cst", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES),
         CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
        {"__opencl_c_atomic_scope_device", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES),
         CL_DEVICE_ATOMIC_SCOPE_DEVICE},
        {"__opencl_c_atomic_scope_all_devices", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES),
         CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
    };
    const struct device *device = trial->device;
    require_version(trial, 300);
    for (size_t i = 0; i < LENGTH(signs); i++) {
        if (!trial_at(trial, "feature", "%s", signs[i].feature))
            continue;
        bool shown = device_query_number(trial->session, signs[i].name) & signs[i].bits;
        expect_range(
            trial,
            arena_printf(trial->arena, "whether %s is reported, given %s", signs[i].feature, signs[i].label),
            device_has(device, signs[i].feature), shown, shown, rule);
    }
    struct names claimed =
        names_split(trial->arena, arena_printf(trial->arena, "%s %s", device->extensions, device->features));
    for (const char *const(*pair)[2] = api_implications; **pair; pair++)
        if (device_has(device, (*pair)[0]) && trial_at(trial, "feature", "%s", (*pair)[1]))
            expect_listed(trial, claimed, (*pair)[1],
                          arena_printf(trial->arena, "what goes with %s", (*pair)[0]), rule);
    if (!device->embedded && trial_at(trial, "feature", "__opencl_c_int64"))
        expect_listed(trial, claimed, "__opencl_c_int64", "what goes with the full profile", rule);
}

static void check_identity(struct trial *trial)
{
    const struct device *device = trial->device;
    struct subject subject = SUBJECT(OF_DEVICE, device->id);
    EXPECT_QUERY(trial, subject, CL_DEVICE_PLATFORM, cl_platform_id, device->platform);
    EXPECT_QUERY(trial, subject, CL_DEVICE_PARENT_DEVICE, cl_device_id, NULL);
    CL_CHECK(trial->session, clRetainDevice(device->id));
    EXPECT_QUERY(trial, subject, CL_DEVICE_REFERENCE_COUNT, cl_uint, 1);
    CL_CHECK(trial->session, clReleaseDevice(device->id));
    cl_device_id found[256];
    cl_uint count = 0, matches = 0;
    if (!trial_at(trial, "query", "clGetDeviceIDs"))
        return;
    CL_CHECK(trial->session, clGetDeviceIDs(device->platform, device->type, LENGTH(found), found, &count));
    for (size_t i = 0; i < count && i < LENGTH(found); i++)
        matches += found[i] == device->id;
    expect_range(trial, "how often the device is among those of its type", matches, 1, 1, table);
    if (!(device->type & CL_DEVICE_TYPE_CUSTOM))
        expect_status(trial, "clGetDeviceIDs for CL_DEVICE_TYPE_DEFAULT",
                      CL_TRY(clGetDeviceIDs(device->platform, CL_DEVICE_TYPE_DEFAULT, 1, found, NULL)),
                      CL_SUCCESS, table);
}

void api_device_cases(struct catalogue *catalogue)
{
    static const struct test_case cases[] = {
        {"api/query/platform", .body = check_platform_queries},
        {"api/query/device", .body = check_device_queries},
        {"api/device/minimums", .body = check_minimums},
        {"api/device/capabilities", .body = check_capabilities},
        {"api/device/versions", .body = check_versions},
        {"api/device/lists", .body = check_lists},
        {"api/device/features", .body = check_features},
        {"api/device/identity", .body = check_identity},
    };
    api_add(catalogue, "api/objects", cases, LENGTH(cases));
}
