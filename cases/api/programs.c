/* api/program: every way from source, binaries and SPIR-V to a kernel that runs. */
#include "cases/api/api.h"

static const char building[] = "OpenCL API \"Building Program Executables\"";
static const char linking[] = "OpenCL API \"Separate Compilation and Linking of Programs\"";
static const char creating[] = "OpenCL API \"Creating Program Objects\"";

static void build(struct trial *trial, cl_program program, const char *options)
{
    CL_CHECK(trial->session, clBuildProgram(program, 0, NULL, options, NULL, NULL));
}

static void expect_binary_type(struct trial *trial, const char *what, cl_program program,
                               cl_program_binary_type type)
{
    expect_range(trial, arena_printf(trial->arena, "the CL_PROGRAM_BINARY_TYPE of %s", what),
                 query_number(trial->session, SUBJECT(OF_BUILD, program), CL_PROGRAM_BINARY_TYPE), type, type,
                 "OpenCL API \"Program Object Queries\"");
}

/* Of the latest build, compilation or link. */
static void expect_outcome(struct trial *trial, cl_program program, cl_build_status status,
                           const char *options)
{
    EXPECT_QUERY(trial, SUBJECT(OF_BUILD, program), CL_PROGRAM_BUILD_STATUS, cl_build_status, status);
    expect_text(trial, SUBJECT(OF_BUILD, program), NAMED(CL_PROGRAM_BUILD_OPTIONS), options);
    trial_leave(trial, "query");
}

/* Returns the program, which has to report the pieces joined. */
static cl_program expect_joined(struct trial *trial, cl_uint count, const char **pieces,
                                const size_t *lengths)
{
    struct text whole = {.arena = trial->arena};
    for (size_t i = 0; i < count; i++)
        text_append(&whole, "%.*s", lengths && lengths[i] ? (int)lengths[i] : INT32_MAX, pieces[i]);
    cl_program program =
        CL_CREATE(trial->session, OWN_PROGRAM,
                  clCreateProgramWithSource(trial->session->context, count, pieces, lengths, STATUS));
    expect_text(trial, SUBJECT(OF_PROGRAM, program), NAMED(CL_PROGRAM_SOURCE), whole.data);
    return program;
}

/* Pieces split a token, end without a null byte, or leave their length to one; one is long, and many are
 * short. CRLF ends a line too. */
static void check_source_pieces(struct trial *trial)
{
    enum { PIECES = 305, LONG_PIECE = 70000 };
    require_compiler(trial);
    const char *pieces[PIECES] = {"#define ANS", "WER 1234 and no more", "\r\n",
                                  arena_printf(trial->arena, "/*%*s*/", LONG_PIECE, "")};
    size_t lengths[PIECES] = {0, 6, 2, 0};
    for (size_t i = 4; i < PIECES - 1; i++)
        pieces[i] = "\n?", lengths[i] = 1;
    pieces[PIECES - 1] = arena_printf(trial->arena, "%s?", api_answer_cl);
    lengths[PIECES - 1] = strlen(api_answer_cl);
    for (struct sweep count = {.trial = trial, .axis = "pieces", .values = {1, 2, 5, PIECES}, .count = 4};
         sweep_next(&count);) {
        size_t first = count.value == 1;
        expect_joined(trial, (cl_uint)count.value, pieces + first, NULL);
        cl_program program = expect_joined(trial, (cl_uint)count.value, pieces + first, lengths + first);
        trial_leave(trial, "query");
        if (count.value == PIECES) {
            build(trial, program, NULL);
            expect_answer(trial, program, 12, creating);
        }
    }
}

static void check_build_after_failure(struct trial *trial)
{
    cl_program program = specimen_program(trial->session, api_answer_cl);
    expect_status(trial, "building with an undeclared name",
                  CL_TRY(clBuildProgram(program, 0, NULL, "-D OTHER", NULL, NULL)), CL_BUILD_PROGRAM_FAILURE,
                  building);
    expect_outcome(trial, program, CL_BUILD_ERROR, "-D OTHER");
    if (!expect_status(trial, "building again, with an option that defines the name",
                       CL_TRY(clBuildProgram(program, 0, NULL, "-D ANSWER=1", NULL, NULL)), CL_SUCCESS,
                       building))
        return;
    expect_outcome(trial, program, CL_BUILD_SUCCESS, "-D ANSWER=1");
    struct session_mark without_kernel = session_mark(trial->session);
    expect_answer(trial, program, 1, building);
    session_release(trial->session, without_kernel);
    expect_status(trial, "building once more, without options",
                  CL_TRY(clBuildProgram(program, 0, NULL, NULL, NULL, NULL)), CL_BUILD_PROGRAM_FAILURE,
                  building);
    expect_outcome(trial, program, CL_BUILD_ERROR, "");
}

/* The second build follows the unloading of the compiler. */
static void check_rebuild(struct trial *trial)
{
    struct session *session = trial->session;
    cl_program program = specimen_program(session, api_answer_cl);
    for (cl_int answer = 1; answer <= 2; answer++) {
        struct session_mark without_kernel = session_mark(session);
        const char *options = arena_printf(trial->arena, "-D ANSWER=%d", answer);
        build(trial, program, options);
        expect_outcome(trial, program, CL_BUILD_SUCCESS, options);
        expect_answer(trial, program, answer, building);
        session_release(session, without_kernel);
        if (answer == 1)
            CL_CHECK(session, clUnloadPlatformCompiler(trial->device->platform));
    }
}

struct notice {
    cl_device_id device;
    cl_program program;
    cl_build_status status;
    atomic_uint calls;
};

static void CL_CALLBACK take_notice(cl_program program, void *argument)
{
    struct notice *notice = argument;
    notice->program = program;
    CL_TRY(clGetProgramBuildInfo(program, notice->device, CL_PROGRAM_BUILD_STATUS, sizeof notice->status,
                                 &notice->status, NULL));
    notice->calls++;
}

static void expect_notice(struct trial *trial, const char *call, struct notice *notice, cl_program program,
                          cl_build_status status)
{
    const char *rule = strstr(call, "clBuild") ? building : linking;
    expect_calls(trial, arena_printf(trial->arena, "the callback of %s", call), &notice->calls, 1, rule);
    expect_truth(trial, arena_printf(trial->arena, "whether the callback of %s is given the program", call),
                 notice->program == program, true, rule);
    expect_values(
        trial, (struct comparison){arena_printf(trial->arena, "the build status in the callback of %s", call),
                                   rule, I32, 1, &notice->status, &status, NULL});
}

static void check_callbacks(struct trial *trial)
{
    struct session *session = trial->session;
    struct notice *notices = arena_alloc(trial->arena, 5, sizeof *notices);
    cl_program programs[4];
    for (size_t i = 0; i < 5; i++)
        notices[i] = (struct notice){trial->device->id, .status = CL_BUILD_NONE};
    for (size_t i = 0; i < LENGTH(programs); i++)
        programs[i] = specimen_program(session, api_answer_cl);
    CL_CHECK(session, clBuildProgram(programs[0], 0, NULL, "-D ANSWER=1", take_notice, &notices[0]));
    expect_notice(trial, "clBuildProgram", &notices[0], programs[0], CL_BUILD_SUCCESS);
    expect_answer(trial, programs[0], 1, building);
    CL_CHECK(session,
             clCompileProgram(programs[1], 0, NULL, "-D ANSWER=2", 0, NULL, NULL, take_notice, &notices[1]));
    expect_notice(trial, "clCompileProgram", &notices[1], programs[1], CL_BUILD_SUCCESS);
    cl_program linked = CL_CREATE(
        session, OWN_PROGRAM,
        clLinkProgram(session->context, 0, NULL, "", 1, &programs[1], take_notice, &notices[4], STATUS));
    expect_notice(trial, "clLinkProgram", &notices[4], linked, CL_BUILD_SUCCESS);
    expect_answer(trial, linked, 2, linking);
    CL_TRY(clBuildProgram(programs[2], 0, NULL, "", take_notice, &notices[2]));
    expect_notice(trial, "a failing clBuildProgram", &notices[2], programs[2], CL_BUILD_ERROR);
    CL_TRY(clCompileProgram(programs[3], 0, NULL, "", 0, NULL, NULL, take_notice, &notices[3]));
    expect_notice(trial, "a failing clCompileProgram", &notices[3], programs[3], CL_BUILD_ERROR);
}

/* The first header of a name counts, and one header may include another. Only a header tells the two programs
 * apart. */
static void check_headers(struct trial *trial)
{
    struct session *session = trial->session;
    const char *names[] = {"outer.h", "folder/inner.h", "outer.h"};
    for (struct sweep repeated = sweep_over(trial, "names", (const char *[]){"distinct", "repeated"}, 2);
         sweep_next(&repeated);) {
        cl_int inner = 50 + 10 * (cl_int)repeated.value;
        const cl_program headers[] = {
            specimen_program(session, "#include \"folder/inner.h\"\n#define ANSWER (INNER + 1)\n"),
            specimen_program(session, arena_printf(trial->arena, "#define INNER %d\n", inner)),
            specimen_program(session, "#define ANSWER 9\n")};
        cl_program object =
            specimen_program(session, arena_printf(trial->arena, "#include \"outer.h\"\n%s", api_answer_cl));
        if (expect_status(
                trial, "clCompileProgram with embedded headers",
                CL_TRY(clCompileProgram(object, 0, NULL, "", 2 + repeated.value, headers, names, NULL, NULL)),
                CL_SUCCESS, linking))
            expect_answer(trial, specimen_link(session, "", 1, &object), inner + 1, linking);
    }
}

/* The kernel calls a function of the second object, and that one of the third. */
static void compile_objects(struct trial *trial, cl_program objects[3])
{
    const char *const sources[] = {
        arena_printf(trial->arena, "int middle(int);\n#define ANSWER middle(1)\n%s", api_answer_cl),
        "int last(void);\nint middle(int x) { return x + 20 + last(); }\n",
        "int last(void) { return LAST; }\n"};
    for (size_t i = 0; i < LENGTH(sources); i++)
        objects[i] = specimen_object(trial->session, sources[i], i == 2 ? "-D LAST=300" : "");
}

static void expect_pair_linked(struct trial *trial, const char *head, const char *other)
{
    const cl_program objects[] = {
        specimen_object(trial->session, arena_printf(trial->arena, "%s%s", head, api_answer_cl), ""),
        specimen_object(trial->session, other, "")};
    expect_answer(trial, specimen_link(trial->session, "", 2, objects), 21, linking);
}

/* One program is compiled and built again and again; only the latest call counts, and only for later links.
 * Each letter is a call: c compiles, b builds, and x fails to compile. The options name the kernel. */
static void check_history(struct trial *trial)
{
    static const char history[] = "ccbcxc";
    struct session *session = trial->session;
    cl_program program = specimen_program(session, api_answer_cl);
    for (size_t i = 0; history[i] && !trial->mismatches; i++) {
        const char *name = arena_printf(trial->arena, "call_%zu", i),
                   *options = arena_printf(trial->arena, "-D answer=%s%s", name,
                                           history[i] == 'x' ? "" : " -D ANSWER=1");
        cl_int status = history[i] == 'b'
                            ? CL_TRY(clBuildProgram(program, 0, NULL, options, NULL, NULL))
                            : CL_TRY(clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL));
        const char *what =
            arena_printf(trial->arena, "the program after the calls %.*s", (int)i + 1, history);
        expect_status(trial, what, status, history[i] == 'x' ? CL_COMPILE_PROGRAM_FAILURE : CL_SUCCESS,
                      linking);
        expect_outcome(trial, program, history[i] == 'x' ? CL_BUILD_ERROR : CL_BUILD_SUCCESS, options);
        if (status != CL_SUCCESS)
            continue;
        expect_binary_type(trial, what, program,
                           history[i] == 'b' ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                                             : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
        if (i > 0 && history[i - 1] != 'x')
            expect_text(
                trial,
                SUBJECT(OF_PROGRAM, history[i] == 'b' ? program : specimen_link(session, "", 1, &program)),
                NAMED(CL_PROGRAM_KERNEL_NAMES), name);
        trial_leave(trial, "query");
    }
}

static void check_extern_variable(struct trial *trial)
{
    expect_pair_linked(trial, "extern constant int shared;\n#define ANSWER shared\n",
                       "constant int shared = 21;\n");
}

static void check_static_functions(struct trial *trial)
{
    expect_pair_linked(
        trial, "int other(void);\nstatic int own(void) { return 1; }\n#define ANSWER own() + other()\n",
        "static int own(void) { return 20; }\nint other(void) { return own(); }\n");
}

static void check_link(struct trial *trial)
{
    cl_program objects[3];
    compile_objects(trial, objects);
    expect_binary_type(trial, "an object", objects[0], CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_outcome(trial, objects[2], CL_BUILD_SUCCESS, "-D LAST=300");
    cl_program program = specimen_link(trial->session, NULL, 3, objects);
    expect_outcome(trial, program, CL_BUILD_SUCCESS, "");
    expect_text(trial, SUBJECT(OF_PROGRAM, program), NAMED(CL_PROGRAM_KERNEL_NAMES), "answer");
    EXPECT_QUERY(trial, SUBJECT(OF_PROGRAM, program), CL_PROGRAM_NUM_KERNELS, size_t, 1);
    trial_leave(trial, "query");
    expect_binary_type(trial, "a linked program", program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_answer(trial, program, 321, linking);
}

/* A link that can begin returns a program even if it fails, since nothing else could hold its log. */
static void check_failed_link(struct trial *trial)
{
    struct session *session = trial->session;
    cl_program objects[3];
    compile_objects(trial, objects);
    for (struct sweep callback = sweep_over(trial, "callback", (const char *[]){"none", "given"}, 2);
         sweep_next(&callback);) {
        struct notice *notice = arena_alloc(trial->arena, 1, sizeof *notice);
        *notice = (struct notice){trial->device->id, .status = CL_BUILD_NONE};
        cl_int status;
        cl_program program = session_own(session, OWN_PROGRAM,
                                         CL_TRY(clLinkProgram(session->context, 0, NULL, "", 2, objects,
                                                              callback.value ? take_notice : NULL,
                                                              callback.value ? notice : NULL, &status)));
        if (!callback.value || status != CL_SUCCESS)
            expect_status(trial, "linking without a function's definition", status, CL_LINK_PROGRAM_FAILURE,
                          linking);
        expect_truth(trial, "whether the failed link returns a program", program, true, linking);
        if (!program)
            continue;
        if (callback.value)
            expect_notice(trial, "a failing clLinkProgram", notice, program, CL_BUILD_ERROR);
        expect_outcome(trial, program, CL_BUILD_ERROR, "");
        expect_answered(trial, SUBJECT(OF_BUILD, program), NAMED(CL_PROGRAM_BUILD_LOG),
                        &(size_t){ANY_SIZE_OF_ANSWER});
        trial_leave(trial, "query");
        NOT_CREATED("kernel-of-failed-link", CL_INVALID_PROGRAM_EXECUTABLE,
                    clCreateKernel(program, "answer", STATUS));
    }
}

static void check_library(struct trial *trial)
{
    cl_program objects[3];
    compile_objects(trial, objects);
    objects[1] = specimen_link(trial->session, "-create-library -enable-link-options", 2, objects + 1);
    expect_outcome(trial, objects[1], CL_BUILD_SUCCESS, "-create-library -enable-link-options");
    expect_binary_type(trial, "a library", objects[1], CL_PROGRAM_BINARY_TYPE_LIBRARY);
    expect_answer(trial, specimen_link(trial->session, "", 2, objects), 321, linking);
}

static void check_executable_binary(struct trial *trial)
{
    cl_program program = program_build_verbatim(trial->session, api_answer_cl, "-D ANSWER=1");
    for (int generation = 0; generation < 2; generation++) {
        program = specimen_reloaded(trial->session, program);
        build(trial, program, NULL);
        expect_binary_type(trial, "a program built from a binary", program,
                           CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
        expect_answer(trial, program, 1, creating);
    }
}

/* A binary keeps every kernel, with its arguments and its required size. */
static void check_binary_kernels(struct trial *trial)
{
    struct session *session = trial->session;
    cl_program program =
        specimen_reloaded(session, program_build(session, api_specimen_cl, SPECIMEN_OPTIONS));
    build(trial, program, SPECIMEN_OPTIONS);
    expect_same_names(trial, "CL_PROGRAM_KERNEL_NAMES",
                      names_split(trial->arena, query_value(session, SUBJECT(OF_PROGRAM, program),
                                                            CL_PROGRAM_KERNEL_NAMES, NULL)),
                      names_split(trial->arena, specimen_kernel_names(trial->device)), creating);
    EXPECT_QUERY(trial, SUBJECT(OF_KERNEL, kernel_create(session, program, "add")), CL_KERNEL_NUM_ARGS,
                 cl_uint, 3);
    expect_bytes(trial, SUBJECT(OF_WORK_GROUP, kernel_create(session, program, "sized")),
                 NAMED(CL_KERNEL_COMPILE_WORK_GROUP_SIZE), (size_t[]){1, 1, 1}, sizeof(size_t[3]));
}

static void check_object_binaries(struct trial *trial)
{
    struct session *session = trial->session;
    cl_program objects[3];
    compile_objects(trial, objects);
    const cl_program loaded[] = {
        specimen_reloaded(session, objects[0]),
        specimen_reloaded(session, specimen_link(session, "-create-library", 2, objects + 1))};
    expect_binary_type(trial, "a loaded object", loaded[0], CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_binary_type(trial, "a loaded library", loaded[1], CL_PROGRAM_BINARY_TYPE_LIBRARY);
    expect_answer(trial, specimen_link(session, NULL, 2, loaded), 321, linking);
}

static cl_program load_spirv(struct trial *trial, unsigned minor)
{
    size_t size;
    const uint32_t *words = specimen_spirv(trial->session, minor, &size);
    cl_program program = CL_CREATE(trial->session, OWN_PROGRAM,
                                   clCreateProgramWithIL(trial->session->context, words, size, STATUS));
    expect_bytes(trial, SUBJECT(OF_PROGRAM, program), NAMED(CL_PROGRAM_IL), words, size);
    trial_leave(trial, "query");
    return program;
}

static unsigned require_spirv(struct trial *trial)
{
    unsigned versions = spirv_versions(trial);
    require_compiler(trial);
    if (!versions)
        trial_skip(trial, "SPIR-V");
    trial_uses(trial, "cl_khr_il_program");
    return versions;
}

static void build_spirv(struct trial *trial, void *minor)
{
    cl_program program = load_spirv(trial, *(unsigned *)minor);
    build(trial, program, "");
    expect_answer(trial, program, SPIRV_DEFAULT_ANSWER, creating);
}

static void check_spirv(struct trial *trial)
{
    unsigned versions = require_spirv(trial);
    for (unsigned minor = 0; versions >> minor; minor++)
        if (versions >> minor & 1 && trial_at(trial, "version", "1.%u", minor))
            trial_attempt(trial, build_spirv, &minor);
}

static void check_specialization(struct trial *trial)
{
    require_version(trial, 220);
    cl_program program = load_spirv(trial, (unsigned)__builtin_ctz(require_spirv(trial)));
    cl_int value = 77;
    CL_CHECK(trial->session,
             clSetProgramSpecializationConstant(program, SPIRV_CONSTANT_ID, sizeof value, &value));
    build(trial, program, "");
    expect_answer(trial, program, value, "OpenCL API \"Setting SPIR-V Specialization Constants\"");
    program = load_spirv(trial, (unsigned)__builtin_ctz(require_spirv(trial)));
    REFUSED("unknown-id", CL_INVALID_SPEC_ID,
            clSetProgramSpecializationConstant(program, SPIRV_CONSTANT_ID + 1, sizeof value, &value));
    REFUSED("wrong-size", CL_INVALID_VALUE,
            clSetProgramSpecializationConstant(program, SPIRV_CONSTANT_ID, 2, &value));
    REFUSED("null-value", CL_INVALID_VALUE,
            clSetProgramSpecializationConstant(program, SPIRV_CONSTANT_ID, sizeof value, NULL));
}

static void check_images_in_each_language(struct trial *trial)
{
    require_images(trial);
    for (const unsigned *language = trial->device->languages; *language; language++) {
        bool dear = trial->profile == QUICK && *language != 120 && !trial_selected(trial, "language");
        if (dear || !trial_at(trial, "language", "%u", *language))
            continue;
        cl_program program = specimen_program(trial->session, api_specimen_cl);
        const char *options = arena_printf(trial->arena, "%s -D USE_IMAGES",
                                           program_language_option(trial->session, *language));
        expect_status(trial, "building a kernel that calls read_imagef and write_imagef",
                      CL_TRY(clBuildProgram(program, 0, NULL, options, NULL, NULL)), CL_SUCCESS,
                      "OpenCL C \"Image Read and Write Functions\"");
    }
}

void api_program_cases(struct catalogue *catalogue)
{
    static const struct test_case cases[] = {
        {"api/program/source-pieces", check_source_pieces, .cost = 0.8},
        {"api/program/build-after-failure", check_build_after_failure, .cost = 0.3},
        {"api/program/rebuild", check_rebuild, .cost = 0.8},
        {"api/program/history", check_history, .cost = 1},
        {"api/program/callbacks", check_callbacks, .cost = 0.5},
        {"api/program/headers", check_headers, .cost = 0.5},
        {"api/program/link", check_link, .cost = 0.5},
        {"api/program/failed-link", check_failed_link, .cost = 0.3},
        {"api/program/extern-variable", check_extern_variable, .cost = 0.3},
        {"api/program/static-functions", check_static_functions, .cost = 0.3},
        {"api/program/image-languages", check_images_in_each_language, .cost = 0.15},
        {"api/program/library", check_library, .cost = 0.3},
        {"api/program/executable-binary", check_executable_binary, .cost = 0.4},
        {"api/program/binary-kernels", check_binary_kernels, .cost = 0.4},
        {"api/program/object-binaries", check_object_binaries, .cost = 0.3},
        {"api/program/spirv", check_spirv, .cost = 0.3},
        {"api/program/specialization", check_specialization, .cost = 0.2},
    };
    api_add(catalogue, "api/programs", cases, LENGTH(cases));
}
