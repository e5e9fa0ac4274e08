/* `clcheck probe`: describes the devices of one driver to harness/discovery.c. */
#include "harness/command.h"
#include "harness/discovery.h"
#include "harness/drivers.h"
#include "harness/process.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

static json_t *word_list(struct arena *arena, const char *words)
{
    json_t *list = json_array();
    for (char *rest = arena_printf(arena, "%s", words), *word; (word = strsep(&rest, " "));)
        if (*word)
            json_array_append_new(list, json_text(word));
    return list;
}

static json_t *describe(struct arena *arena, const struct device *device)
{
    const char *type = device->type & CL_DEVICE_TYPE_GPU   ? "gpu"
                       : device->type & CL_DEVICE_TYPE_CPU ? "cpu"
                                                           : "other";
    json_t *record = json_object();
    json_set_text(record, "name", device->name);
    json_set_text(record, "vendor", device->vendor);
    json_set_text(record, "version", device->version_text);
    json_set_text(record, "driver_version", device->driver_version);
    json_set_text(record, "platform", device->platform_name);
    json_set_text(record, "platform_version", device->platform_version);
    json_set_text(record, "library", device->library);
    json_set_text(record, "library_digest", drivers_digest(arena, device->library));
    json_set_text(record, "type", type);
    json_set_text(record, "profile", device->embedded ? "embedded" : "full");
    json_set_text(record, "language",
                  arena_printf(arena, "%u.%u", device->language / 100, device->language / 10 % 10));
    json_set_integer(record, "compute_units", device->compute_units);
    json_set_integer(record, "global_memory", (json_int_t)device->global_memory);
    json_object_set_new(record, "extensions", word_list(arena, device->extensions));
    json_object_set_new(record, "features", word_list(arena, device->features));
    return record;
}

static void tell_problem(const char *reason)
{
    json_send(WORKER_CHANNEL, json_pack("{s:o}", "reason", json_text(reason)));
}

static void probe_platform(struct arena *arena, cl_platform_id platform, int position)
{
    cl_device_id devices[MOST_DEVICES];
    json_send(WORKER_CHANNEL, json_pack("{s:i}", "entering", position));
    int count = devices_list(platform, devices, LENGTH(devices));
    if (count < 0)
        tell_problem(arena_printf(arena, "clGetDeviceIDs returned %s", status_name(count)));
    for (int i = 0; i < count; i++) {
        struct device device;
        cl_int status = device_describe(&device, arena, platform, devices[i]);
        if (status != CL_SUCCESS) {
            tell_problem(arena_printf(arena, "a required query of '%s' returned %s", device.name,
                                      status_name(status)));
            continue;
        }
        json_t *record = describe(arena, &device);
        json_object_set_new(record, "position", json_pack("[ii]", position, i));
        json_send(WORKER_CHANNEL, record);
    }
}

/* The loader passes over a library that it cannot use, without a word. */
static void explain_absence(const char *library)
{
    void *handle = dlopen(library, RTLD_LAZY);
    tell_problem(!handle ? dlerror()
                 : dlsym(handle, "clGetExtensionFunctionAddress")
                     ? "it loads, but offers no platform"
                     : "it is no OpenCL driver, since it lacks clGetExtensionFunctionAddress");
}

static int run(int argc, char **argv)
{
    flags_parse(argc, argv, "probe", NULL, 0);
    process_enter();
    struct arena arena = {0};
    cl_platform_id platforms[MOST_PLATFORMS];
    json_t *request = channel_receive(&(struct channel){.fd = WORKER_CHANNEL});
    int count = platforms_list(platforms, LENGTH(platforms));
    if (count < 0)
        tell_problem(arena_printf(&arena, "clGetPlatformIDs returned %s", status_name(count)));
    if (count == 0 && drivers_restriction())
        explain_absence(getenv("OCL_ICD_VENDORS"));
    for (int i = (int)json_get_integer(request, "first"); i < count; i++)
        probe_platform(&arena, platforms[i], i);
    json_send(WORKER_CHANNEL, json_object());
    _exit(0);
}

const struct command probe_command = {.name = "probe", .run = run};
