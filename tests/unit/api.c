#include "reference/api/requirements.h"

#include <criterion/criterion.h>

Test(api, minimums_follow_the_version_and_the_profile)
{
    static const struct {
        struct api_level level;
        uint64_t width, written_images, local_memory;
    } rows[] = {{{120, false}, 8192, 8, 32768},
                {{300, false}, 16384, 64, 32768},
                {{120, true}, 2048, 1, 1024},
                {{200, true}, 2048, 8, 1024}};
    struct minimum minimum;
    for (size_t i = 0; i < LENGTH(rows); i++) {
        cr_expect(api_minimum("CL_DEVICE_IMAGE2D_MAX_WIDTH", rows[i].level, &minimum) &&
                  minimum.value == rows[i].width);
        cr_expect(api_minimum("CL_DEVICE_MAX_WRITE_IMAGE_ARGS", rows[i].level, &minimum) &&
                  minimum.value == rows[i].written_images);
        cr_expect_str_eq(minimum.feature, "__opencl_c_images");
        cr_expect(api_minimum("CL_DEVICE_LOCAL_MEM_SIZE", rows[i].level, &minimum) &&
                  minimum.value == rows[i].local_memory);
    }
    cr_expect_not(api_minimum("CL_DEVICE_NAME", rows->level, &minimum));
    cr_expect_eq(api_least_allocation(64 << 20, rows[1].level), 32 << 20);
    cr_expect_eq(api_least_allocation(1 << 30, rows[1].level), 256 << 20);
    cr_expect_eq(api_least_allocation((uint64_t)80 << 30, rows[1].level), 1 << 30);
}

Test(api, version_strings_have_one_form)
{
    cr_expect_eq(api_parse_version("OpenCL 3.1 (Build 0)", "OpenCL "), 310);
    cr_expect_eq(api_parse_version("OpenCL C 1.2 ", "OpenCL C "), 120);
    const char *const malformed[] = {
        "", "OpenCL 3.0", "OpenCL 3 x", "OpenCL  3.0 x", "opencl 3.0 x", "OpenCL C 1.2 x"};
    for (size_t i = 0; i < LENGTH(malformed); i++)
        cr_expect_eq(api_parse_version(malformed[i], "OpenCL "), 0, "%s", malformed[i]);
}

Test(api, lists_of_names)
{
    struct arena arena = {0};
    struct names names = names_split(&arena, " one  two;one ");
    cr_expect_eq(names.count, 3);
    cr_expect_eq(names_count(names, "one"), 2);
    cr_expect_str_eq(names_missing(names, names_split(&arena, "one tw")), "two");
    cr_expect_null(names_missing(names_split(&arena, ""), names));
    cr_expect_eq(
        names_count(names_split(&arena, api_required_extensions(&arena, 200, true)), "cl_khr_depth_images"),
        1);
    cr_expect_eq(
        names_count(names_split(&arena, api_required_extensions(&arena, 300, true)), "cl_khr_depth_images"),
        0);
    arena_free(&arena);
}
