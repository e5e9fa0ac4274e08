/* `clcheck worker`: the supervised process that runs cases. Its first message is {"command", "folder"};
 * the others are the requests of harness/executor.h. */
#include "harness/command.h"
#include "harness/executor.h"
#include "harness/process.h"

#include <unistd.h>

static void emit(void *listener, json_t *event)
{
    json_send(((struct channel *)listener)->fd, event);
}

/* Arguments need not be UTF-8, so they travel as arrays of bytes. */
static char *unpack_word(struct arena *arena, const json_t *bytes)
{
    char *word = arena_alloc(arena, json_array_size(bytes) + 1, 1);
    for (size_t i = 0; i < json_array_size(bytes); i++)
        word[i] = (char)json_integer_value(json_array_get(bytes, i));
    return word;
}

static int run(int argc, char **argv)
{
    flags_parse(argc, argv, "worker", NULL, 0);
    struct watch *watch = process_enter();
    watch->liability = LIABLE_US;
    struct arena arena = {0};
    struct channel channel = {.fd = WORKER_CHANNEL};
    const json_t *greeting = channel_receive(&channel), *command = json_object_get(greeting, "command");
    char **words = arena_alloc(&arena, json_array_size(command) + 1, sizeof *words);
    for (size_t i = 0; i < json_array_size(command); i++)
        words[i] = unpack_word(&arena, json_array_get(command, i));
    struct options options = options_parse((int)json_array_size(command), words);
    struct catalogue catalogue = catalogue_select(options.operands);
    struct executor executor = {.options = &options,
                                .catalogue = &catalogue,
                                .watch = watch,
                                .emit = emit,
                                .listener = &channel,
                                .folder = unpack_word(&arena, json_object_get(greeting, "folder"))};
    watch->liability = LIABLE_CASE;
    for (json_t *request; (request = channel_receive(&channel)); json_decref(request))
        executor_run(&executor, request);
    _exit(0);
}

const struct command worker_command = {.name = "worker", .run = run};
