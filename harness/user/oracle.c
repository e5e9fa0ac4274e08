#include "harness/user/oracle.h"

#include "harness/file.h"
#include "harness/user/child.h"
#include "harness/user/sources.h"
#include "opencl/buffer.h"

#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The program's standard input is a file that it maps: these words, then the operands between guards. */
enum { WORD_BYTES, WORD_DONE, WORD_ROUNDING, WORD_N, WORD_LOCAL, WORD_OFFSETS };
enum { GUARD = 256 };

static const char *const c_types[SCALAR_COUNT] = {"int8_t",   "uint8_t",  "int16_t", "uint16_t",
                                                  "int32_t",  "uint32_t", "int64_t", "uint64_t",
                                                  "uint16_t", "float",    "double"};

/* It follows the user's file. The call is made through a volatile pointer, so that the compiler moves no
 * arithmetic ahead of fesetround. */
static const char caller[] =
    "#undef main\n"
    "#include <fenv.h>\n"
    "#include <stdint.h>\n"
    "#include <sys/mman.h>\n"
    "size_t clcheck_local_size;\n"
    "static uint64_t *clcheck_words;\n"
    "#define ARGUMENT(index) ((char *)clcheck_words + clcheck_words[5 + index])\n"
    "static void clcheck_call(size_t clcheck_n) {\n"
    "    %s(clcheck_n%s);\n"
    "}\n"
    "int main(void) {\n"
    "    void (*volatile call)(size_t) = clcheck_call;\n"
    "    clcheck_words = mmap(0, 8, PROT_READ, MAP_SHARED, 0, 0);\n"
    "    clcheck_words = mmap(0, clcheck_words[0], PROT_READ | PROT_WRITE, MAP_SHARED, 0, 0);\n"
    "    clcheck_local_size = clcheck_words[4];\n"
    "    fesetround((int)clcheck_words[2]);\n"
    "    call(clcheck_words[3]);\n"
    "    clcheck_words[1] = 1;\n"
    "    return 0;\n"
    "}\n";

static const char compile_command[] =
    "exec ${CC:-cc} -O2 -frounding-math -ffp-contract=off -Werror=implicit-function-declaration "
    "-Werror=incompatible-pointer-types -Werror=int-conversion -Dmain=clcheck_unused_main "
    "-include stddef.h -include \"$0\" -o /proc/self/fd/3 -xc - -lm";

/* Files in memory. The connection owns them, since an error leaves at once. */
struct workshop {
    int input, log, program;
};

static void release_workshop(void *kept)
{
    struct workshop *workshop = kept;
    close(workshop->input);
    close(workshop->log);
    close(workshop->program);
    free(workshop);
}

static _Noreturn void give_up(struct trial *trial, const struct oracle *oracle, const char *what, int log)
{
    struct trouble trouble = {.kind = TROUBLE_OURS};
    snprintf(trouble.message, sizeof trouble.message, "%s: the reference %s in %s %s", oracle->origin,
             oracle->function, oracle->path, what);
    file_read_open(trial->arena, log, &trouble.log);
    session_raise(trial->session, &trouble);
}

static const char *argument_list(struct arena *arena, const struct launch *launch)
{
    struct text list = {.arena = arena};
    text_append(&list, "%s", "");
    for (size_t i = 0; i < launch->count; i++) {
        const struct operand *operand = &launch->operands[i];
        if (operand->passing == PASS_NULL)
            text_append(&list, ", 0");
        else if (operand->passing != PASS_LOCAL)
            text_append(&list, ", %s(%s *)ARGUMENT(%zu)",
                        operand->passing == PASS_VALUE && operand->given.width == 1 ? "*" : "",
                        c_types[operand->given.type], i);
    }
    return list.data;
}

static void clear(struct trial *trial, int fd, size_t size)
{
    if (ftruncate(fd, 0) != 0 || ftruncate(fd, (off_t)size) != 0 || lseek(fd, 0, SEEK_SET) != 0)
        trial_error(trial, "cannot make a file in memory for the reference: %s", strerror(errno));
}

static const struct workshop *compiled(struct trial *trial, const struct oracle *oracle,
                                       const struct launch *launch)
{
    struct connection *connection = trial->session->connection;
    const char *key = arena_printf(trial->arena, "reference %s", oracle->origin), *text;
    struct workshop *workshop = connection_find(connection, key);
    if (workshop && lseek(workshop->program, 0, SEEK_END) > 0)
        return workshop;
    const char *problem = sources_read(trial, oracle->path, &text);
    if (problem)
        trial_error(trial, "%s: cannot read the reference %s: %s", oracle->origin, oracle->path, problem);
    sources_add_headers(trial, oracle->path, text, getenv("CC") ? getenv("CC") : "");
    if (!workshop) {
        if (!(workshop = malloc(sizeof *workshop)))
            trial_error(trial, "out of memory");
        *workshop = (struct workshop){memfd_create("input", MFD_CLOEXEC), memfd_create("log", MFD_CLOEXEC),
                                      memfd_create("reference", MFD_CLOEXEC)};
        connection_keep(connection, key, workshop, release_workshop);
    }
    clear(trial, workshop->input, 0);
    clear(trial, workshop->log, 0);
    dprintf(workshop->input, caller, oracle->function, argument_list(trial->arena, launch));
    lseek(workshop->input, 0, SEEK_SET);
    problem = child_run(trial->arena, (const char *[]){"/bin/sh", "-c", compile_command, oracle->path, NULL},
                        (int[]){workshop->input, workshop->log, workshop->log, workshop->program}, 4,
                        CHILD_COMPILE_SECONDS + trial->options->timeout);
    if (problem) {
        clear(trial, workshop->program, 0);
        give_up(trial, oracle, arena_printf(trial->arena, "does not compile: the C compiler %s", problem),
                workshop->log);
    }
    return workshop;
}

static bool is_passed(const struct operand *operand)
{
    return operand->passing == PASS_VALUE || operand->passing == PASS_BUFFER;
}

static uint64_t *lay_out(struct arena *arena, const struct launch *launch)
{
    size_t header = (WORD_OFFSETS + launch->count) * sizeof(uint64_t), end = header;
    uint64_t *words = arena_alloc(arena, header, 1);
    for (size_t i = 0; i < launch->count; i++) {
        words[WORD_OFFSETS + i] = (end / GUARD + 2) * GUARD;
        end = words[WORD_OFFSETS + i] +
              (is_passed(&launch->operands[i]) ? array_bytes(launch->operands[i].given) : 0) + GUARD;
    }
    words[WORD_BYTES] = end;
    unsigned char *block = memcpy(memset(arena_alloc(arena, end, 1), POISON, end), words, header);
    for (size_t i = 0; i < launch->count; i++)
        if (launch->operands[i].given.data)
            memcpy(block + words[WORD_OFFSETS + i], launch->operands[i].given.data,
                   array_bytes(launch->operands[i].given));
    return (uint64_t *)block;
}

/* Returns NULL, or what the reference did wrong. */
static const char *collect(struct arena *arena, struct launch *launch, const uint64_t *before,
                           uint64_t *after)
{
    if (!after[WORD_DONE])
        return "ended the program and did not return";
    for (size_t i = 0; i < launch->count; i++) {
        struct operand *operand = &launch->operands[i];
        const char *old = (const char *)before + before[WORD_OFFSETS + i];
        char *new = (char *)after + before[WORD_OFFSETS + i];
        size_t bytes = array_bytes(operand->given);
        if (!is_passed(operand))
            continue;
        if (memcmp(old - GUARD, new - GUARD, GUARD) != 0 || memcmp(old + bytes, new + bytes, GUARD) != 0)
            return arena_printf(arena, "wrote outside argument %zu", i);
        if (operand->is_output)
            operand->expected.data = new;
    }
    return NULL;
}

static bool move_all(int fd, void *bytes, size_t size, bool writing)
{
    for (size_t done = 0; done < size;) {
        ssize_t step = writing ? pwrite(fd, (char *)bytes + done, size - done, (off_t)done)
                               : pread(fd, (char *)bytes + done, size - done, (off_t)done);
        if (step <= 0)
            return false;
        done += (size_t)step;
    }
    return true;
}

void oracle_ask(struct trial *trial, const struct oracle *oracle, struct sizes sizes, struct launch *launch)
{
    static const int modes[] = {
        [RTE] = FE_TONEAREST, [RTZ] = FE_TOWARDZERO, [RTP] = FE_UPWARD, [RTN] = FE_DOWNWARD};
    trial_liable(trial, LIABLE_US);
    const struct workshop *workshop = compiled(trial, oracle, launch);
    uint64_t *before = lay_out(trial->arena, launch),
             *after = arena_alloc(trial->arena, before[WORD_BYTES], 1);
    before[WORD_ROUNDING] = (uint64_t)modes[oracle->rounding];
    before[WORD_N] = sizes.n;
    before[WORD_LOCAL] = sizes.local;
    clear(trial, workshop->input, before[WORD_BYTES]);
    clear(trial, workshop->log, 0);
    const char *problem =
        move_all(workshop->input, before, before[WORD_BYTES], true)
            ? child_run(trial->arena, (const char *[]){"/proc/self/fd/3", NULL},
                        (int[]){workshop->input, workshop->log, workshop->log, workshop->program}, 4,
                        trial->options->timeout)
            : "has no memory for its arguments";
    if (!problem)
        problem = move_all(workshop->input, after, before[WORD_BYTES], false)
                      ? collect(trial->arena, launch, before, after)
                      : "lost its arguments";
    clear(trial, workshop->input, 0);
    if (problem)
        give_up(trial, oracle, arena_printf(trial->arena, "%s, for n = %zu", problem, sizes.n),
                workshop->log);
    trial_liable(trial, LIABLE_CASE);
}
