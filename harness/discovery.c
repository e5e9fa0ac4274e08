#include "harness/discovery.h"

#include "harness/command.h"
#include "harness/drivers.h"
#include "harness/process.h"

#include <stdlib.h>

static void note_problem(struct discovery *discovery, const char *icd, json_t *problem)
{
    warn_user("cannot list the devices of %s: %s", *icd ? icd : "the OpenCL library",
              json_get_text(problem, "reason"));
    json_t *record = json_pack("{s:s, s:o}", "record", "problem", "icd", json_text(icd));
    json_object_del(problem, "liable");
    json_object_del(problem, "at");
    json_object_update_new(record, problem);
    json_array_append_new(discovery->problems, record);
}

static bool same_member(const json_t *a, const json_t *b, const char *key)
{
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

/* Two entries may lead to one library, and two devices may have one name. */
static void add_device(struct discovery *discovery, const char *icd, json_t *found)
{
    struct arena arena = {0};
    const char *name = json_get_text(found, "name"), *label = *name ? name : "unnamed device";
    size_t count = json_array_size(discovery->devices), copies = 1;
    for (size_t i = 0; i < count; i++) {
        const json_t *other = json_array_get(discovery->devices, i);
        if (*json_get_text(found, "library") && same_member(found, other, "library") &&
            same_member(found, other, "position") && !json_text_is(other, "icd", icd))
            goto done;
        if (json_text_is(other, "device", label))
            label = arena_printf(&arena, "%s #%zu", name, ++copies);
    }
    json_t *record = json_pack("{s:s, s:s, s:I, s:o}", "record", "device", "device", label, "index",
                               (json_int_t)count, "icd", json_text(icd));
    json_object_update(record, found);
    json_array_append_new(discovery->devices, record);
done:
    arena_free(&arena);
}

/* A worker gets the path from its device's record. */
static void check_path(const char *icd)
{
    json_t *text = json_string(icd);
    if (!text)
        fatal("cannot use the driver %s: its path is not UTF-8; rename it", icd);
    json_decref(text);
}

static void start_probe(struct process *probe, const char *icd, json_int_t first_platform)
{
    check_path(icd);
    process_start(probe, "probe", icd);
    process_send(probe, json_pack("{s:I}", "first", first_platform));
}

/* Returns the number of platforms seen. After a death it goes on with the driver's next platform. */
static size_t collect(struct discovery *discovery, struct process *probe, const char *icd, double timeout)
{
    json_int_t platform = -1;
    for (bool entered = false; probe->pid;) {
        json_t *message = process_receive(probe, timeout, -1);
        if (!message) {
            note_problem(discovery, icd, process_end(probe));
            if (entered)
                start_probe(probe, icd, platform + 1);
            entered = false;
        } else if (json_object_get(message, "entering")) {
            platform = json_get_integer(message, "entering");
            entered = true;
        } else if (json_object_get(message, "reason")) {
            note_problem(discovery, icd, json_incref(message));
        } else if (json_object_get(message, "name")) {
            add_device(discovery, icd, message);
        } else {
            process_stop(probe);
        }
        json_decref(message);
    }
    return (size_t)(platform + 1);
}

struct discovery discover(double timeout)
{
    struct discovery discovery = {json_array(), json_array()};
    struct arena arena = {0};
    struct words icds = drivers_list(&arena);
    struct process *probes = arena_alloc(&arena, icds.count, sizeof *probes);
    size_t platforms = 0;
    for (size_t i = 0; i < icds.count; i++)
        start_probe(&probes[i], icds.items[i], 0);
    for (size_t i = 0; i < icds.count; i++)
        platforms += collect(&discovery, &probes[i], icds.items[i], timeout);
    arena_free(&arena);
    if (json_array_size(discovery.devices))
        return discovery;
    if (drivers_restriction())
        fatal("%s offers no OpenCL device", drivers_restriction());
    if (platforms || json_array_size(discovery.problems))
        fatal("no OpenCL device found, though a driver is installed; check that driver and its device with "
              "clinfo");
    fatal("no OpenCL platform found; install a driver ('make setup' installs PoCL) or check OCL_ICD_VENDORS");
}

struct discovery discovery_of_board(const char *address)
{
    struct arena arena = {0};
    json_t *name = json_text(arena_printf(&arena, "board %s", address));
    arena_free(&arena);
    json_t *record = json_pack("{s:s, s:O, s:o, s:i, s:s, s:o, s:s, s:s, s:s}", "record", "device", "device",
                               name, "name", name, "index", 0, "icd", "", "board", json_text(address), "type",
                               "board", "platform", "board protocol", "driver_version", "unknown");
    return (struct discovery){json_pack("[o]", record), json_array()};
}

static bool is_named(const json_t *device, const char *word)
{
    if (word[strspn(word, "0123456789")] == '\0')
        return strtoll(word, NULL, 10) == json_get_integer(device, "index");
    return strcasestr(json_get_text(device, "device"), word) ||
           strcasestr(json_get_text(device, "platform"), word);
}

void discovery_select(struct discovery *discovery, struct words wanted)
{
    if (wanted.count == 0)
        return;
    bool chosen[MOST_PLATFORMS * MOST_DEVICES] = {0};
    for (size_t word = 0; word < wanted.count; word++) {
        bool found = false;
        for (size_t i = 0; i < json_array_size(discovery->devices) && i < LENGTH(chosen); i++)
            if (is_named(json_array_get(discovery->devices, i), wanted.items[word]))
                found = chosen[i] = true;
        if (!found)
            fatal("no device matches '%s'; 'clcheck devices' lists them", wanted.items[word]);
    }
    for (size_t i = json_array_size(discovery->devices); i-- > 0;)
        if (i >= LENGTH(chosen) || !chosen[i])
            json_array_remove(discovery->devices, i);
    json_array_clear(discovery->problems); /* they are about devices that were not asked for */
}

void discovery_free(struct discovery *discovery)
{
    json_decref(discovery->devices);
    json_decref(discovery->problems);
}

const char *discovery_connect(struct connection *connection, struct arena *arena, const json_t *record)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_device_id devices[MOST_DEVICES];
    int platform = 0, device = 0;
    if (json_object_get(record, "board")) {
        connection->device = (struct device){.name = "board", .little_endian = true};
        return NULL;
    }
    json_unpack(json_object_get(record, "position"), "[ii]", &platform, &device);
    if (platforms_list(platforms, LENGTH(platforms)) <= platform ||
        devices_list(platforms[platform], devices, LENGTH(devices)) <= device ||
        device_describe(&connection->device, arena, platforms[platform], devices[device]) != CL_SUCCESS)
        return "the driver no longer lists this device";
    return NULL;
}
