/* api/error and api/null: invalid calls on programs and kernels. */
#include "cases/api/api.h"

enum { UNBUILT_COUNT = 10 };

static const char valid_options[] = "-D ANSWER=1";

static void check_create_program(struct trial *trial)
{
    cl_context context = trial->session->context;
    const cl_device_id *device = &trial->device->id;
    const char *sources[] = {api_answer_cl, NULL};
    const unsigned char *binary =
        (const unsigned char *)"no driver's binary starts with this sentence, or ends with it too";
    size_t size = 64, zero = 0;
    NOT_CREATED("no-strings", CL_INVALID_VALUE, clCreateProgramWithSource(context, 0, sources, NULL, STATUS));
    NOT_CREATED("binary-no-devices", CL_INVALID_VALUE,
                clCreateProgramWithBinary(context, 0, device, &size, &binary, NULL, STATUS));
    NOT_CREATED("binary-empty", CL_INVALID_VALUE,
                clCreateProgramWithBinary(context, 1, device, &zero, &binary, NULL, STATUS));
    cl_int status = CL_SUCCESS;
    if (at_flaw(trial, "status-of-empty-binary")) {
        CL_TRY(clCreateProgramWithBinary(context, 1, device, &zero, &binary, &status, NULL));
        expect_status(trial, "binary_status", status, CL_INVALID_VALUE,
                      "OpenCL API \"Creating Program Objects\"");
    }
    NOT_CREATED("unknown-built-in", CL_INVALID_VALUE,
                clCreateProgramWithBuiltInKernels(context, 1, device, "no.such.kernel", STATUS));
    if (spirv_versions(trial)) {
        NOT_CREATED("il-empty", CL_INVALID_VALUE, clCreateProgramWithIL(context, binary, 0, STATUS));
        NOT_CREATED("il-malformed", CL_INVALID_VALUE,
                    clCreateProgramWithIL(context, arena_copy(trial->arena, binary, size), size, STATUS));
    }
    NOT_CREATED("null-strings", CL_INVALID_VALUE, clCreateProgramWithSource(context, 1, NULL, NULL, STATUS));
    NOT_CREATED("null-string", CL_INVALID_VALUE,
                clCreateProgramWithSource(context, 2, sources, NULL, STATUS));
    NOT_CREATED("binary-null-lengths", CL_INVALID_VALUE,
                clCreateProgramWithBinary(context, 1, device, NULL, &binary, NULL, STATUS));
    NOT_CREATED("binary-null-list", CL_INVALID_VALUE,
                clCreateProgramWithBinary(context, 1, device, &size, NULL, NULL, STATUS));
}

/* A driver may find out when it creates the program or when it builds it. */
static void check_invalid_binary(struct trial *trial)
{
    size_t size = 256;
    unsigned char *bytes = arena_alloc(trial->arena, size, 1);
    struct random random = trial_random(trial);
    random_fill(&random, bytes, size);
    cl_int status, binary_status = CL_SUCCESS;
    cl_program program =
        CL_TRY(clCreateProgramWithBinary(trial->session->context, 1, &trial->device->id, &size,
                                         (const unsigned char **)&bytes, &binary_status, &status));
    if (status != CL_SUCCESS) {
        expect_refusal(trial, "clCreateProgramWithBinary of random bytes", status, CL_INVALID_BINARY,
                       CL_INVALID_BINARY);
        expect_status(trial, "binary_status", binary_status, CL_INVALID_BINARY,
                      "OpenCL API \"Creating Program Objects\"");
        return;
    }
    session_own(trial->session, OWN_PROGRAM, program);
    REFUSED_EITHER("random-bytes", CL_INVALID_BINARY, CL_BUILD_PROGRAM_FAILURE,
                   clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
}

/* Made in advance, so that a crash names the call under test as the last one. */
static cl_program *unbuilt_programs(struct trial *trial)
{
    cl_program *programs = arena_alloc(trial->arena, UNBUILT_COUNT, sizeof *programs);
    for (size_t i = 0; i < UNBUILT_COUNT; i++)
        programs[i] = specimen_program(trial->session, api_answer_cl);
    return programs;
}

static bool may_build_as(struct trial *trial, unsigned wanted)
{
    return (wanted == 200 && api_parse_version(device_query_value(trial->session, CL_DEVICE_OPENCL_C_VERSION),
                                               "OpenCL C ") > 120) ||
           device_has_language(trial->device, wanted);
}

static void check_build(struct trial *trial)
{
    const cl_program *unbuilt = unbuilt_programs(trial);
    const cl_device_id *device = &trial->device->id;
    REFUSED("null-devices", CL_INVALID_VALUE, clBuildProgram(unbuilt[0], 1, NULL, valid_options, NULL, NULL));
    REFUSED("devices-without-count", CL_INVALID_VALUE,
            clBuildProgram(unbuilt[1], 0, device, valid_options, NULL, NULL));
    REFUSED("data-without-callback", CL_INVALID_VALUE,
            clBuildProgram(unbuilt[2], 0, NULL, valid_options, NULL, trial));
    REFUSED_EITHER("unknown-option", CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE,
                   clBuildProgram(unbuilt[3], 0, NULL, "-D ANSWER=1 -no-such-option", NULL, NULL));
    static const unsigned languages[] = {200, 300, 310, 990};
    for (size_t i = 0; i < LENGTH(languages); i++)
        if (!may_build_as(trial, languages[i]))
            REFUSED_EITHER(arena_printf(trial->arena, "unclaimed-language-%u", languages[i]),
                           CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS,
                           clBuildProgram(unbuilt[6 + i], 0, NULL,
                                          arena_printf(trial->arena, "%s %s", valid_options,
                                                       program_language_option(trial->session, languages[i])),
                                          NULL, NULL));
    REFUSED("null-device", CL_INVALID_DEVICE,
            clBuildProgram(unbuilt[5], 1, &(cl_device_id){NULL}, valid_options, NULL, NULL));
}

static void check_compile(struct trial *trial)
{
    const cl_program *unbuilt = unbuilt_programs(trial);
    const char *name = "header.h";
    cl_program header = specimen_program(trial->session, "\n");
    REFUSED("null-devices", CL_INVALID_VALUE,
            clCompileProgram(unbuilt[0], 1, NULL, valid_options, 0, NULL, NULL, NULL, NULL));
    REFUSED("headers-without-count", CL_INVALID_VALUE,
            clCompileProgram(unbuilt[1], 0, NULL, valid_options, 0, &header, &name, NULL, NULL));
    REFUSED("data-without-callback", CL_INVALID_VALUE,
            clCompileProgram(unbuilt[2], 0, NULL, valid_options, 0, NULL, NULL, NULL, trial));
    REFUSED_EITHER(
        "unknown-option", CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE,
        clCompileProgram(unbuilt[3], 0, NULL, "-D ANSWER=1 -no-such-option", 0, NULL, NULL, NULL, NULL));
    REFUSED("undeclared-name", CL_COMPILE_PROGRAM_FAILURE,
            clCompileProgram(unbuilt[4], 0, NULL, "", 0, NULL, NULL, NULL, NULL));
    REFUSED("null-headers", CL_INVALID_VALUE,
            clCompileProgram(unbuilt[5], 0, NULL, valid_options, 1, NULL, NULL, NULL, NULL));
}

/* Whether a program comes with the status is for api/program/failed-link to judge. */
static cl_int link_status(struct trial *trial, cl_program program)
{
    cl_int status = trial->session->status;
    trial->session->status = CL_SUCCESS;
    session_own(trial->session, OWN_PROGRAM, program);
    return status;
}

static void expect_link_failure(struct trial *trial, const char *flaw, const char *options, cl_uint count,
                                const cl_program *inputs, cl_int expected)
{
    if (at_flaw(trial, flaw))
        expect_refusal(trial, arena_printf(trial->arena, "clLinkProgram with options \"%s\"", options),
                       link_status(trial, CL_TRY(clLinkProgram(trial->session->context, 0, NULL, options,
                                                               count, inputs, NULL, NULL, STATUS))),
                       expected, CL_LINK_PROGRAM_FAILURE);
}

static void check_link(struct trial *trial)
{
    const cl_program *unbuilt = unbuilt_programs(trial);
    struct session *session = trial->session;
    cl_context context = session->context;
    const cl_program objects[] = {specimen_object(session, api_answer_cl, valid_options)};
    cl_program needy = specimen_object(
        session, arena_printf(trial->arena, "int missing(void);\n%s", api_answer_cl), "-D ANSWER=missing()");
    NOT_CREATED("no-inputs", CL_INVALID_VALUE,
                clLinkProgram(context, 0, NULL, "", 0, objects, NULL, NULL, STATUS));
    NOT_CREATED("null-devices", CL_INVALID_VALUE,
                clLinkProgram(context, 1, NULL, "", 1, objects, NULL, NULL, STATUS));
    NOT_CREATED("data-without-callback", CL_INVALID_VALUE,
                clLinkProgram(context, 0, NULL, "", 1, objects, NULL, trial, STATUS));
    expect_link_failure(trial, "unknown-option", "-no-such-option", 1, objects, CL_INVALID_LINKER_OPTIONS);
    expect_link_failure(trial, "undefined-function", "", 1, &needy, CL_LINK_PROGRAM_FAILURE);
    expect_link_failure(trial, "link-options-without-library", "-enable-link-options", 1, objects,
                        CL_INVALID_LINKER_OPTIONS);
    expect_link_failure(trial, "not-compiled", "", 2, (cl_program[]){objects[0], unbuilt[0]},
                        CL_INVALID_OPERATION);
    NOT_CREATED("null-inputs", CL_INVALID_VALUE,
                clLinkProgram(context, 0, NULL, "", 1, NULL, NULL, NULL, STATUS));
    NOT_CREATED("null-input", CL_INVALID_PROGRAM,
                clLinkProgram(context, 0, NULL, "", 1, &(cl_program){NULL}, NULL, NULL, STATUS));
}

/* Calls that a program's origin or state rules out. */
static void check_program_state(struct trial *trial)
{
    struct session *session = trial->session;
    cl_program object = specimen_object(session, api_answer_cl, valid_options),
               failed = specimen_program(session, api_answer_cl);
    cl_program in_use = program_build_verbatim(session, api_answer_cl, valid_options);
    cl_program loaded = specimen_reloaded(session, in_use);
    size_t size;
    kernel_create(session, in_use, "answer");
    CL_TRY(clBuildProgram(failed, 0, NULL, "", NULL, NULL));
    NOT_CREATED("kernel-of-failed-build", CL_INVALID_PROGRAM_EXECUTABLE,
                clCreateKernel(failed, "answer", STATUS));
    REFUSED("count-of-failed-build", CL_INVALID_PROGRAM_EXECUTABLE,
            clGetProgramInfo(failed, CL_PROGRAM_NUM_KERNELS, sizeof size, &size, NULL));
    NOT_CREATED("kernel-of-object", CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel(object, "answer", STATUS));
    REFUSED("names-of-object", CL_INVALID_PROGRAM_EXECUTABLE,
            clGetProgramInfo(object, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size));
    REFUSED("build-with-kernel-attached", CL_INVALID_OPERATION,
            clBuildProgram(in_use, 0, NULL, valid_options, NULL, NULL));
    REFUSED("compile-with-kernel-attached", CL_INVALID_OPERATION,
            clCompileProgram(in_use, 0, NULL, valid_options, 0, NULL, NULL, NULL, NULL));
    REFUSED("compile-binary", CL_INVALID_OPERATION,
            clCompileProgram(loaded, 0, NULL, valid_options, 0, NULL, NULL, NULL, NULL));
    if (trial->profile != QUICK) { /* a process's first link is dear */
        cl_program linked = specimen_link(session, "", 1, &object);
        REFUSED("build-linked", CL_INVALID_OPERATION, clBuildProgram(linked, 0, NULL, "", NULL, NULL));
    }
    if (trial->device->version >= 220)
        REFUSED_EITHER("specialize-source", CL_INVALID_PROGRAM,
                       spirv_versions(trial) ? CL_INVALID_PROGRAM : CL_INVALID_OPERATION,
                       clSetProgramSpecializationConstant(in_use, 1, sizeof size, &size));
}

static void check_create_kernel(struct trial *trial)
{
    const cl_program *unbuilt = unbuilt_programs(trial);
    cl_program program = program_build(trial->session, api_specimen_cl, SPECIMEN_OPTIONS);
    cl_kernel kernels[8];
    size_t size;
    NOT_CREATED("unknown-name", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "ad", STATUS));
    NOT_CREATED("longer-name", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "adder", STATUS));
    NOT_CREATED("name-in-capitals", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "ADD", STATUS));
    NOT_CREATED("empty-name", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "", STATUS));
    NOT_CREATED("not-built", CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel(unbuilt[0], "answer", STATUS));
    REFUSED("all-not-built", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernelsInProgram(unbuilt[1], LENGTH(kernels), kernels, NULL));
    REFUSED("all-too-little-room", CL_INVALID_VALUE,
            clCreateKernelsInProgram(program, 2 + trial->device->images, kernels, NULL));
    REFUSED("count-not-built", CL_INVALID_PROGRAM_EXECUTABLE,
            clGetProgramInfo(unbuilt[2], CL_PROGRAM_NUM_KERNELS, sizeof size, &size, NULL));
    REFUSED("names-not-built", CL_INVALID_PROGRAM_EXECUTABLE,
            clGetProgramInfo(unbuilt[3], CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size));
    NOT_CREATED("null-name", CL_INVALID_VALUE, clCreateKernel(program, NULL, STATUS));
}

static void check_kernel_argument(struct trial *trial)
{
    struct session *session = trial->session;
    cl_kernel add = specimen_kernel(session, "add");
    cl_mem buffers[2] = {specimen_buffer(session, session->context, 0)};
    size_t sizes[3] = {0};
    REFUSED("index", CL_INVALID_ARG_INDEX, clSetKernelArg(add, 3, sizeof(cl_int), sizes));
    REFUSED("value-too-small", CL_INVALID_ARG_SIZE, clSetKernelArg(add, 1, 2, sizes));
    REFUSED("value-too-large", CL_INVALID_ARG_SIZE, clSetKernelArg(add, 1, 8, sizes));
    REFUSED("buffer-size", CL_INVALID_ARG_SIZE, clSetKernelArg(add, 0, sizeof buffers, buffers));
    if (api_parse_version(trial->device->platform_version, "OpenCL ") < 310)
        REFUSED("empty-local", CL_INVALID_ARG_SIZE, clSetKernelArg(add, 2, 0, NULL));

    REFUSED("last-index", CL_INVALID_ARG_INDEX, clSetKernelArg(add, UINT32_MAX, sizeof(cl_int), sizes));
    REFUSED("buffer-size-too-small", CL_INVALID_ARG_SIZE,
            clSetKernelArg(add, 0, sizeof(cl_mem) / 2, buffers));
    cl_mem foreign = specimen_buffer(session, specimen_context(session), 0);
    REFUSED_EITHER("foreign-buffer", CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT,
                   clSetKernelArg(add, 0, sizeof foreign, &foreign));
    if (svm_capabilities(session)) {
        void *shared = CL_CREATE(session, OWN_SVM, clSVMAlloc(session->context, CL_MEM_READ_WRITE, 64, 0));
        REFUSED("svm-index", CL_INVALID_ARG_INDEX, clSetKernelArgSVMPointer(add, 3, shared));
        REFUSED("unknown-information", CL_INVALID_VALUE,
                clSetKernelExecInfo(add, UNKNOWN_NAME, sizeof shared, &shared));
        REFUSED("part-of-a-pointer", CL_INVALID_VALUE,
                clSetKernelExecInfo(add, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof shared - 1, &shared));
        if (!(svm_capabilities(session) & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM))
            REFUSED("unclaimed-system-svm", CL_INVALID_OPERATION,
                    clSetKernelExecInfo(add, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, sizeof(cl_bool),
                                        &(cl_bool){CL_TRUE}));
    }
    REFUSED("query-index", CL_INVALID_ARG_INDEX,
            clGetKernelArgInfo(add, 3, CL_KERNEL_ARG_NAME, 0, NULL, sizes));
    if (!(trial->device->type & CL_DEVICE_TYPE_CUSTOM))
        REFUSED("global-size-not-built-in", CL_INVALID_VALUE,
                clGetKernelWorkGroupInfo(add, trial->device->id, CL_KERNEL_GLOBAL_WORK_SIZE, sizeof sizes,
                                         sizes, NULL));
}

static void check_image_argument(struct trial *trial)
{
    struct session *session = trial->session;
    require_images(trial);
    cl_kernel kernel = specimen_kernel(session, "pictured"), add = specimen_kernel(session, "add");
    cl_mem readable = specimen_image(session, session->context, CL_MEM_READ_ONLY, CL_UNORM_INT8);
    cl_mem writable = specimen_image(session, session->context, CL_MEM_WRITE_ONLY, CL_UNORM_INT8);
    cl_sampler samplers[2] = {specimen_sampler(session)};
    REFUSED("reading-write-only", CL_INVALID_ARG_VALUE,
            clSetKernelArg(kernel, 0, sizeof writable, &writable));
    REFUSED("writing-read-only", CL_INVALID_ARG_VALUE, clSetKernelArg(kernel, 1, sizeof readable, &readable));
    REFUSED("sampler-size", CL_INVALID_ARG_SIZE, clSetKernelArg(kernel, 2, sizeof samplers, samplers));
    cl_mem buffer = specimen_buffer(session, session->context, 0);
    REFUSED("image-size", CL_INVALID_ARG_SIZE,
            clSetKernelArg(kernel, 0, 2 * sizeof readable, (cl_mem[2]){readable}));
    REFUSED_EITHER("buffer-for-image", CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE,
                   clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    REFUSED_EITHER("image-for-buffer", CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE,
                   clSetKernelArg(add, 0, sizeof readable, &readable));
    REFUSED_EITHER("null-image", CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE,
                   clSetKernelArg(kernel, 0, sizeof(cl_mem), &(cl_mem){NULL}));
    REFUSED_EITHER("null-sampler", CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE,
                   clSetKernelArg(kernel, 2, sizeof(cl_sampler), &samplers[1]));
    REFUSED_EITHER("null-address-of-image", CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE,
                   clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    REFUSED_EITHER("null-address-of-sampler", CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE,
                   clSetKernelArg(kernel, 2, sizeof(cl_sampler), NULL));
}

void api_program_error_cases(struct catalogue *catalogue)
{
    static const struct error_case cases[] = {
        {"create-program", .body = check_create_program},
        {"invalid-binary", check_invalid_binary, .no_nulls = true},
        {"build", check_build, .cost = 0.8},
        {"compile", check_compile, .cost = 0.2},
        {"link", check_link, .cost = 0.5},
        {"program-state", check_program_state, .no_nulls = true, .cost = 0.4},
        {"create-kernel", check_create_kernel, .cost = 0.2},
        {"kernel-argument", check_kernel_argument, .no_nulls = true},
        {"image-argument", .body = check_image_argument},
    };
    api_add_errors(catalogue, cases, LENGTH(cases));
}
