#include "harness/flags.h"

#include "harness/command.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_FLAG = 256 };

static struct arena for_life; /* options are needed until the process ends */

static void print_help(const char *usage, const struct flag *flags, size_t count)
{
    printf("usage: clcheck %s\n\n", usage);
    for (const struct flag *flag = flags; flag < flags + count; flag++)
        printf("  --%-24s %s\n",
               arena_printf(&for_life, "%s %s", flag->name, flag->value_name ? flag->value_name : ""),
               flag->help);
    printf("  --%-24s %s\n", "help", "print this text");
}

static void store(const struct flag *flag, char *value)
{
    char *end;
    errno = 0;
    if (flag->on) {
        *flag->on = true;
    } else if (!*value) {
        fatal("--%s needs a value: %s", flag->name, flag->value_name);
    } else if (flag->text) {
        *flag->text = value;
    } else if (flag->texts) {
        flag->texts->items = arena_grow(&for_life, flag->texts->items, flag->texts->count, sizeof value);
        flag->texts->items[flag->texts->count++] = value;
    } else if (flag->whole) {
        *flag->whole = strtoull(value, &end, 10);
        if (!isdigit((unsigned char)*value) || *end || errno || *flag->whole < flag->least ||
            *flag->whole > flag->most)
            fatal("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", flag->name,
                  flag->least, flag->most, value);
    } else {
        *flag->seconds = strtod(value, &end);
        if (*end || !(*flag->seconds > 0 && *flag->seconds <= 1e9))
            fatal("--%s takes a positive number of seconds, not '%s'", flag->name, value);
    }
}

struct words flags_parse(int argc, char **argv, const char *usage, const struct flag *flags, size_t count)
{
    struct option *options = arena_alloc(&for_life, count + 2, sizeof *options);
    for (size_t i = 0; i < count; i++)
        options[i] = (struct option){flags[i].name, flags[i].on ? no_argument : required_argument, NULL,
                                     FIRST_FLAG + (int)i};
    options[count] = (struct option){"help", no_argument, NULL, 'h'};
    argv = arena_copy(&for_life, argv, (size_t)(argc + 1) * sizeof *argv); /* getopt reorders it */
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (code == 'h') {
            print_help(usage, flags, count);
            exit(0);
        }
        if (code == ':')
            fatal("%s needs a value; see 'clcheck %s --help'", argv[optind - 1], argv[0]);
        if (code < FIRST_FLAG)
            fatal("unknown option '%s'; 'clcheck %s --help' lists the options",
                  optopt > 0 && optopt < FIRST_FLAG ? arena_printf(&for_life, "-%c", optopt)
                                                    : argv[optind - 1],
                  argv[0]);
        store(&flags[code - FIRST_FLAG], optarg);
    }
    return (struct words){argv + optind, (size_t)(argc - optind)};
}
