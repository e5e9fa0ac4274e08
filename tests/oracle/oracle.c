/* Has something other than the evaluator check generated kernels.
 *
 *     oracle c FIRST COUNT        prints a C program that runs those kernels and compares their results
 *     oracle opencl FIRST COUNT   runs them, unoptimised, on the first device, which should be Oclgrind
 *
 * Every third kernel is partly reduced, because the reducer writes forms that the generator does not.
 */
#include "opencl/compiler/specimen.h"
#include "reference/compiler/generate.h"
#include "reference/compiler/print.h"
#include "reference/compiler/reduce.h"

#include <stdio.h>
#include <stdlib.h>

struct whim {
    struct random random;
    unsigned tests_left, features;
};

/* The reducer may drop the mask of a shift's count, which C needs and OpenCL C does not. */
static void note_wide_shift(struct node *node, void *found)
{
    if (node->kind != APPLY || strncmp(node->operation->function->name, "shift", 5) != 0)
        return;
    const struct node *count = node->kids[1];
    while (count->kind == CONVERT)
        count = count->kids[0];
    if (count->kind == APPLY && strcmp(count->operation->function->name, "and") == 0)
        count = count->kids[1];
    *(bool *)found |= count->kind != LITERAL || count->number >= scalar_types[node->type->scalar].bits;
}

static bool may_shift_widely(const struct specimen *specimen)
{
    bool found = false;
    node_walk(specimen->body, note_wide_shift, &found);
    for (unsigned i = 0; i < specimen->routine_count; i++) {
        node_walk(specimen->routines[i].body, note_wide_shift, &found);
        node_walk(specimen->routines[i].result, note_wide_shift, &found);
    }
    return found;
}

/* A driver that seems to keep its fault at random, so that the kernel stays large enough to go wrong. */
static enum reduction_answer answer_at_random(void *context, const struct specimen *specimen,
                                              const struct evaluation *expected)
{
    (void)expected;
    struct whim *whim = context;
    if (!whim->tests_left--)
        return STOP_REDUCING;
    if (!(whim->features & WITH_WIDE_SHIFTS) && may_shift_widely(specimen))
        return NO_LONGER_FAILS;
    const struct variable *buffers[MOST_VARIABLES];
    return specimen_buffers(specimen, buffers) > 1 && random_bits(&whim->random) % 5 == 0 ? STILL_FAILS
                                                                                          : NO_LONGER_FAILS;
}

static struct specimen *generate(struct arena *arena, unsigned seed, struct target target, unsigned features)
{
    /* Thinned out further for odd seeds, as the cases' recipes are. */
    features &= seed % 2 ? random_mix(seed) : EVERY_FEATURE;
    bool reduced = seed % 3 == 0;
    features &= reduced ? ~WITH_LONG_LOOPS : EVERY_FEATURE; /* each step would evaluate them again */
    struct specimen *specimen =
        specimen_generate(arena, (struct random){seed}, target, (struct recipe){0, features});
    struct whim whim = {{seed}, 8 + random_mix(seed) % 120, features};
    if (reduced)
        specimen_reduce(specimen, (struct reduction){answer_at_random, &whim, NULL});
    return specimen;
}

static void print_array(struct arena *arena, const char *name, enum scalar type, const void *data,
                        unsigned count)
{
    printf("    static %s %s[] = {", scalar_types[type].name, name);
    for (unsigned i = 0; i < count; i++) {
        uint64_t bits = scalar_load(type, data, i);
        printf("%s,", scalar_types[type].is_float ? scalar_text(arena, type, bits)
                                                  : arena_printf(arena, "%juul", (uintmax_t)bits));
    }
    printf("};\n");
}

static void print_c(struct arena *arena, unsigned seed)
{
    const struct target target = {ANY_TYPE & ~(1 << F16), 200,      false,   true, true, MOST_GROUP_SIZE,
                                  {128, 128, 128},        SIZE_MAX, SIZE_MAX};
    struct specimen *specimen =
        generate(arena, seed, target, EVERY_FEATURE & ~(WITH_VECTORS | WITH_WIDE_SHIFTS));
    struct evaluation expected = specimen_evaluate(arena, specimen, NULL);
    const struct variable *buffers[MOST_VARIABLES];
    unsigned count = specimen_buffers(specimen, buffers);
    struct text arguments = {.arena = arena}, checks = {.arena = arena};
    printf("%s", specimen_source(arena, specimen, arena_printf(arena, "k%u", seed)));
    for (unsigned i = 0; i < count; i++) {
        enum scalar type = buffers[i]->type->members[0]->scalar;
        unsigned length = variable_length(specimen, buffers[i]);
        const char *name = arena_printf(arena, "b%u_%u", seed, i);
        print_array(arena, name, type, buffer_contents(arena, specimen, buffers[i]), length);
        print_array(arena, arena_printf(arena, "%s_right", name), type, expected.memory[buffers[i]->number],
                    length);
        text_append(&arguments, "%s%s", i ? ", " : "", name);
        text_append(&checks, "COMPARE(%s); ", name);
    }
    const struct shape *shape = &specimen->shape;
    printf("CHECK(k%u, (%s), %s, %u, {%u, %u, %u}, %u)\n", seed, arguments.data, checks.data,
           shape->dimensions, shape->local[0], shape->local[1], shape->local[2], shape->groups);
}

static void run_on_device(struct connection *connection, unsigned seed)
{
    struct session session = {.connection = connection};
    struct specimen *specimen =
        generate(&session.arena, seed, target_of(&connection->device, 120), EVERY_FEATURE & ~WITH_LONG_LOOPS);
    struct launch launch = specimen_launch(&session.arena, specimen);
    launch.kernel = arena_printf(&session.arena, "k%u", seed);
    launch.source = specimen_source(&session.arena, specimen, launch.kernel);
    launch.options = "-cl-std=CL1.2 -cl-opt-disable";
    struct outcome outcome = launch_run(&session, &launch);
    printf("%s %s%s%s\n", launch.kernel, outcome.ending == RAN ? "ran" : "did not run: ", outcome.message,
           outcome.log);
    session_close(&session);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    setvbuf(stdout, NULL, _IOLBF, 0); /* Oclgrind writes to the same pipe */
    bool in_c = strcmp(argv[1], "c") == 0;
    struct arena arena = {0};
    struct connection connection = {0};
    cl_platform_id platform;
    cl_device_id device;
    if (!in_c && (platforms_list(&platform, 1) < 1 || devices_list(platform, &device, 1) < 1 ||
                  device_describe(&connection.device, &arena, platform, device) != CL_SUCCESS))
        return 2;
    unsigned first = strtoul(argv[2], NULL, 10), count = strtoul(argv[3], NULL, 10);
    for (unsigned seed = first; seed < first + count; seed++)
        if (in_c) {
            print_c(&arena, seed);
            arena_free(&arena);
        } else {
            run_on_device(&connection, seed);
        }
    return 0;
}
