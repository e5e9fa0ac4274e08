#include "harness/user/child.h"
#include "reference/user/protocol.h"
#include "reference/user/test_file.h"
#include "reference/user/tolerance.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static struct arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(user, .fini = free_arena);

Test(user, a_mistake_has_its_line_and_cause)
{
    static const struct {
        const char *section;
        unsigned line;
        const char *cause;
    } rows[] = {
        {"[test]\narg_in: 0 buffer int[3] 1 \\ # one\n 2 \\\n x", 7, "type int, but found 'x'"},
        {"[test]\narg_in: 0 buffer int2[3] 1 2", 5, "takes 6 values, but there are 2"},
        {"[test]\narg_in: 0 int5 1", 5, "a type such as"},
        {"[test]\narg_in: 0 float 1,5", 5, "found ',5'"},
        {"[test]\narg_in: 0 int 1\narg_in: 0 int 2", 6, "line 5 has given argument 0 already"},
        {"[test]\narg_out: 0 int 1", 5, "a buffer or an image"},
        {"[test]\narg_out: 0 buffer int[1] 1 tolerance 2 ulp", 5, "floating-point"},
        {"[test]\narg_out: 0 buffer int[n] 1", 5, "only in a [reference]"},
        {"[test]\n\nglobal_sise: 1", 6, "no key 'global_sise'"},
        {"[test]\ndimensions: 4", 5, "from 1 to 3"},
        {"[tset]", 4, "a section"},
        {"[test]\narg_in: 1 int 1", 4, "gives argument 0"},
        {"[test]\narg_in: 0 buffer int[2] 1 2\narg_out: 0 buffer int[1] 1", 6,
         "4 bytes here and 8 on line 5"},
        {"[test]\narg_in: 0 buffer long16[999999999] random", 5, "limit of 2 GiB"},
        {"[reference]\narg_in: 0 uchar range 0 300", 5, "type uchar"},
        {"[reference]\narg_in: 0 float range 2 1", 5, "lower end first"},
        {"[reference]\narg_in: 0 int n", 4, "needs an arg_out"},
        {"[reference]\narg_out: 0 buffer int[n-9]", 5, "out of range for n = 8"},
    };
    for (size_t i = 0; i < LENGTH(rows); i++) {
        struct test_file file;
        unsigned line;
        const char *text = arena_printf(&arena, "/*!\n[config]\nkernel_name: k\n%s\n!*/", rows[i].section);
        const char *mistake = test_file_parse(&arena, text, true, &file, &line);
        if (!mistake)
            mistake = recipe_make(&arena, file.recipes, (struct sizes){8, 0}, (struct random){0},
                                  &(struct launch){0}, &line);
        cr_expect(mistake && strstr(mistake, rows[i].cause) && line == rows[i].line, "row %zu: %u: %s", i,
                  line, mistake ? mistake : "accepted");
    }
}

Test(user, a_recipe_becomes_a_launch)
{
    struct test_file file;
    struct launch launch;
    unsigned line;
    cr_assert_null(
        test_file_parse(&arena,
                        "/*! Doxygen. */ /*!\n[config]\nkernel_name: k\n[reference]\npad_range: true\n"
                        "arg_in: 0 buffer short3[2] repeat 1 0x10\narg_in: 1 uint 2*n+local/2\n"
                        "arg_in: 2 buffer char[100*n] range -2 1\narg_out: 3 buffer float[n]\n!*/",
                        true, &file, &line));
    cr_assert_null(
        recipe_make(&arena, file.recipes, (struct sizes){5, 4}, (struct random){0}, &launch, &line));
    cr_expect(launch.global[0] == 8 && launch.local[0] == 4 && launch.count == 4);
    cr_expect_arr_eq(launch.operands[0].given.data, ((int16_t[]){1, 16, 1, 0, 16, 1, 16, 0}), 16);
    cr_expect_eq(*(uint32_t *)launch.operands[1].given.data, 12);
    unsigned seen = 0;
    for (size_t i = 0; i < 500; i++)
        seen |= 1u << (((int8_t *)launch.operands[2].given.data)[i] + 8) % 32;
    cr_expect_eq(seen, 0xfu << 6);
}

Test(user, a_tolerance_accepts_no_more_than_it_says)
{
    static const struct {
        uint32_t expected, got;
        struct tolerance tolerance;
        bool may_flush, accepted;
    } rows[] = {
        {0x3f800000, 0x3f800002, {2, 0}, false, true},
        {0x3f800000, 0x3f800003, {2, 0}, false, false},
        {0x3f800000, 0x3f7ffffe, {2, 0}, false, true},
        {0x3f800000, 0x3f7ffffd, {2, 0}, false, false},
        {0x3f800000, 0x3fc00000, {0, 0.5}, false, true},
        {0x3f800000, 0x3fc00001, {0, 0.5}, false, false},
        {0x7fc00000, 0xffc00001, {0, 0}, false, true},
        {0x7fc00000, 0x7f800000, {UINT64_MAX, 0}, false, false},
        {0x3f800000, 0x7fc00000, {UINT64_MAX, 0}, false, false},
        {0x7f7fffff, 0x7f800000, {9, 1e300}, false, false},
        {0x7f800000, 0x7f7fffff, {9, 0}, false, false},
        {0x7f800000, 0xff800000, {9, 0}, false, false},
        {0x00000000, 0x80000000, {0, 0}, false, true},
        {0x00000001, 0x80000001, {2, 0}, false, true},
        {0x00000001, 0x80000002, {2, 0}, false, false},
        {0x807fffff, 0x00000000, {0, 0}, true, true},
        {0x807fffff, 0x00000000, {0, 0}, false, false},
        {0x00800000, 0x00000000, {0, 0}, true, false},
    };
    for (size_t i = 0; i < LENGTH(rows); i++) {
        struct array expected = {F32, 1, 1, (void *)&rows[i].expected};
        struct bounds bounds = bounds_of(&arena, expected, rows[i].tolerance, rows[i].may_flush);
        cr_expect_eq(bounds_first_miss(bounds, &rows[i].got), rows[i].accepted, "row %zu", i);
    }
}

Test(user, floats_cross_the_wire_bit_for_bit)
{
    enum { COUNT = 50000 };
    struct request request;
    struct outcome outcome;
    struct random random = {1};
    cr_assert_null(
        request_parse(&arena, "KERNEL \"k\" (0,0,0) 1 1;OUT FLOATLIST 50000;ENDMESSAGE", &request));
    uint32_t *sent = arena_alloc(&arena, COUNT, sizeof *sent);
    for (uint32_t i = 0; i < COUNT; i++) {
        sent[i] =
            i < 1536 ? (i / 3 << 23) + i % 3 - 1 : (uint32_t)random_bits(&random); /* each binade's edge */
        sent[i] = float_is_nan(F32, sent[i]) ? 0x7fc00000 : sent[i];
    }
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    reply_print(out, &request, &(struct outcome){.contents = (void *[]){sent}});
    fclose(out);
    cr_expect_null(strpbrk(text, "eE"));
    cr_assert_null(reply_parse(&arena, text, &request, &outcome));
    cr_expect_arr_eq(outcome.contents[0], sent, COUNT * sizeof *sent);
    free(text);
}

Test(user, a_malformed_request_is_refused_with_its_cause)
{
    static const char *const rows[][2] = {
        {"", "'KERNEL'"},
        {"KERNEL \"../k\" (0,0,0) 1 1;ENDMESSAGE", "a kernel's name"},
        {"KERNEL \"a/k\" (0,0,0) 1 1;ENDMESSAGE", "only letters"},
        {"KERNEL \"k\" (0,0,0) (4,4) 2;ENDMESSAGE", "differ in their dimensions"},
        {"KERNEL \"k\" (0,0,0) 4 3;ENDMESSAGE", "not a multiple"},
        {"KERNEL \"k\" (0,0,0) 4 0;ENDMESSAGE", "a size from 1"},
        {"KERNEL \"k\" (0,0,0) 1 1;IN INT:2147483648;ENDMESSAGE", "type int"},
        {"KERNEL \"k\" (0,0,0) 1 1;IN INTLIST:[1,];ENDMESSAGE", "type int"},
        {"KERNEL \"k\" (0,0,0) 1 1;IN FLOAT4LIST:[(1.0,2.0,3.0)];ENDMESSAGE", "','"},
        {"KERNEL \"k\" (0,0,0) 1 1;OUT INT 1;ENDMESSAGE", "OUT takes a list"},
        {"KERNEL \"k\" (0,0,0) 1 1;IN INTLIST: CONSTARRAY 999999999 1;ENDMESSAGE", "limit of 2 GiB"},
        {"KERNEL \"k\" (0,0,0) 1 1;IN INT:1;", "ENDMESSAGE"},
        {"END now", "the end of the line"},
    };
    for (size_t i = 0; i < LENGTH(rows); i++) {
        const char *mistake = request_parse(&arena, rows[i][0], &(struct request){0});
        cr_expect(mistake && strstr(mistake, rows[i][1]), "row %zu: %s", i, mistake ? mistake : "accepted");
    }
}

Test(user, a_child_gets_its_descriptors_whatever_their_numbers)
{
    for (int first = 96; first < 104; first++) {
        int ends[2], nothing = open("/dev/null", O_RDWR);
        cr_assert_eq(pipe(ends), 0);
        int fds[] = {dup2(nothing, first), dup2(ends[1], first + 1)};
        const char *end = child_run(&arena, (const char *[]){"/bin/sh", "-c", "echo x", NULL}, fds, 2, 600);
        close(fds[0]);
        close(fds[1]);
        close(ends[1]);
        cr_expect(!end && read(ends[0], (char[8]){0}, 8) == 2, "from %d", first);
        close(ends[0]);
        close(nothing);
    }
}
