#include "opencl/memory/programs.h"

#include "opencl/program.h"

extern const char memory_constant_cl[], memory_variables_cl[], memory_local_cl[], memory_generic_cl[],
    memory_svm_cl[], memory_pipe_cl[], memory_reservation_cl[], memory_alignment_cl[];

cl_program constant_program(struct session *session, size_t tables)
{
    struct text source = {.arena = &session->arena};
    text_append(&source, "#define TABLES(each)");
    for (size_t i = 0; i < tables; i++)
        text_append(&source, " each(%zu)", i);
    text_append(&source, "\n%s", memory_constant_cl);
    return program_build(session, source.data, "");
}

cl_program variables_program(struct session *session, uint32_t key, bool global)
{
    const char *options = arena_printf(&session->arena, "-D KEY=%uu -D SPACE=%s -D CHANGING=%d", key,
                                       global ? "global" : "constant", global);
    return program_build_verbatim(session, memory_variables_cl, program_options(session, options));
}

cl_program local_program(struct session *session)
{
    return program_build(session, memory_local_cl, "");
}

cl_program alignment_program(struct session *session)
{
    return program_build(session, memory_alignment_cl,
                         device_lacks_type(session->device, U64) ? "-D WIDEST=uint16" : "-D WIDEST=ulong16");
}

cl_program generic_program(struct session *session)
{
    return program_build(session, memory_generic_cl, "");
}

cl_program svm_program(struct session *session, bool atomics)
{
    return program_build(session, memory_svm_cl, atomics ? "-D ATOMICS=1" : "-D ATOMICS=0");
}

cl_program pipe_program(struct session *session, const char *element, size_t length)
{
    return program_build(session, memory_pipe_cl,
                         arena_printf(&session->arena, "-D ELEMENT=%s -D LENGTH=%zu", element, length));
}

cl_program reservation_program(struct session *session)
{
    return program_build(session, memory_reservation_cl, "");
}

size_t local_size_up_to(struct session *session, cl_kernel kernel, size_t wanted)
{
    size_t most = kernel_limits(session, kernel).max_line_size;
    return wanted < most ? wanted : most;
}
