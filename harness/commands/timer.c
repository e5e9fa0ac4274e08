/* `clcheck timer`: the supervised process of one benchmark. Its one message is a request of
 * harness/executor.h, with the "command" of `clcheck bench`. */
#include "harness/command.h"
#include "harness/executor.h"
#include "harness/process.h"
#include "harness/user/bench.h"

#include <unistd.h>

static void emit(void *listener, json_t *event)
{
    json_send(((struct channel *)listener)->fd, event);
}

static int run(int argc, char **argv)
{
    flags_parse(argc, argv, "timer", NULL, 0);
    struct watch *watch = process_enter();
    watch->liability = LIABLE_US;
    struct arena arena = {0};
    struct channel channel = {.fd = WORKER_CHANNEL};
    const json_t *request = channel_receive(&channel), *command = json_object_get(request, "command");
    char **words = arena_alloc(&arena, json_array_size(command) + 1, sizeof *words);
    for (size_t i = 0; i < json_array_size(command); i++)
        words[i] = (char *)json_string_value(json_array_get(command, i));
    struct bench bench;
    struct catalogue catalogue = bench_parse(&bench, (int)json_array_size(command), words);
    watch->liability = LIABLE_CASE;
    executor_run(&(struct executor){.options = &bench.options,
                                    .catalogue = &catalogue,
                                    .watch = watch,
                                    .emit = emit,
                                    .listener = &channel},
                 request);
    _exit(0);
}

const struct command timer_command = {.name = "timer", .run = run};
