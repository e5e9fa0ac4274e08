#include "reference/user/test_file.h"

#include "reference/user/ingredient.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_SECTIONS = 100000, DEFAULT_MAX_SIZE = 1 << 16 };

struct parser {
    struct scanner scanner;
    struct test_file *file;
    char *rest;        /* the lines that have not been read */
    const char *entry; /* the current line, with those that continue it */
    unsigned line, next_line;
    struct recipe defaults; /* from [config] */
    struct recipe *section; /* the current one; NULL before the first */
};

static unsigned count_newlines(const char *start, const char *end)
{
    unsigned count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

/* Blanks comments and the backslashes that join lines, and leaves the newlines to be counted. */
static void next_entry(struct parser *parser)
{
    parser->entry = parser->scanner.at = parser->rest;
    parser->line = parser->next_line;
    for (bool continues = true; continues;) {
        char *start = parser->rest, *end = start + strcspn(start, "\n"),
             *last = start + strcspn(start, "#\n");
        while (last > start && isspace((unsigned char)last[-1]))
            last--;
        continues = last > start && last[-1] == '\\';
        last -= continues;
        memset(last, ' ', (size_t)(end - last));
        parser->rest = end + (*end == '\n');
        parser->next_line++;
        if (!continues)
            *end = '\0';
    }
}

/* The rest of the entry on one line, without white space or quotes around it. */
static const char *scan_text(struct scanner *scanner)
{
    scan_ended(scanner);
    size_t length = strlen(scanner->at);
    char *text = arena_copy(scanner->arena, scanner->at, length + 1);
    scanner->at += length;
    for (char *newline = text; (newline = strchr(newline, '\n'));)
        *newline = ' ';
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    if (length < 2 || text[0] != '"' || strchr(text + 1, '"') != text + length - 1)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static const char *scan_path(struct scanner *scanner)
{
    if (scan_ended(scanner))
        scan_expected(scanner, "a file's name");
    return scan_text(scanner);
}

static bool takes_key(struct scanner *scanner, const char *key)
{
    if (!scan_takes(scanner, key))
        return false;
    scan_require(scanner, ":");
    return true;
}

static void scan_sizes(struct scanner *scanner, size_t sizes[3])
{
    memset(sizes, 0, 3 * sizeof *sizes);
    for (int i = scan_takes(scanner, "NULL") ? 3 : 0; i < 3 && (i == 0 || !scan_ended(scanner)); i++)
        sizes[i] = scan_count(scanner, "a size", 0, MOST_WORK_ITEMS);
}

/* The keys that every section takes. */
static bool scan_launch_key(struct scanner *scanner, struct recipe *recipe)
{
    struct launch *launch = &recipe->launch;
    if (takes_key(scanner, "name"))
        recipe->name = scan_text(scanner);
    else if (takes_key(scanner, "kernel_name"))
        launch->kernel =
            scan_takes(scanner, "NULL") || scan_ended(scanner) ? NULL : scan_name(scanner, "a kernel's name");
    else if (takes_key(scanner, "expect_test_fail"))
        recipe->expect_failure = truth_scan(scanner);
    else if (takes_key(scanner, "dimensions"))
        launch->dimensions = scan_count(scanner, "a number of dimensions", 1, 3);
    else if (takes_key(scanner, "global_size"))
        for (int i = 0; i < 3; i++)
            recipe->global[i] = i && scan_ended(scanner) ? "0" : formula_scan_text(scanner, recipe);
    else if (takes_key(scanner, "local_size"))
        scan_sizes(scanner, launch->local);
    else if (takes_key(scanner, "global_offset"))
        scan_sizes(scanner, launch->offset);
    else if (takes_key(scanner, "clocks"))
        for (int i = 0; i < 3; i++)
            launch->clocks[i] = scan_count(scanner, "a clock index", 0, INT32_MAX);
    else
        return false;
    return true;
}

static bool scan_config_key(struct parser *parser)
{
    struct scanner *scanner = &parser->scanner;
    struct test_file *file = parser->file;
    const struct {
        const char *key, **value;
    } texts[] = {{"build_options", &file->options},
                 {"device_regex", &file->device_pattern},
                 {"platform_regex", &file->platform_pattern},
                 {"require_device_extensions", &file->device_extensions},
                 {"require_platform_extensions", &file->platform_extensions}};
    for (size_t i = 0; i < LENGTH(texts); i++)
        if (takes_key(scanner, texts[i].key)) {
            *texts[i].value = scan_text(scanner);
            return true;
        }
    if (takes_key(scanner, "clc_version_min")) {
        file->least_language = 10 * scan_count(scanner, "a version", 10, 99);
    } else if (takes_key(scanner, "clc_version_max")) {
        file->most_language = 10 * scan_count(scanner, "a version", 10, 99);
    } else if (takes_key(scanner, "expect_build_fail")) {
        file->expect_build_failure = truth_scan(scanner);
    } else if (takes_key(scanner, "need_image_support")) {
        file->needs_images = truth_scan(scanner);
    } else if (takes_key(scanner, "program_source_file")) {
        if (file->source)
            scan_fail(scanner, "the file holds a program already");
        file->source_file = scan_path(scanner);
        file->source_line = parser->line;
    } else if (takes_key(scanner, "program_binary_file")) {
        scan_fail(scanner, "clcheck runs no program binaries; give the source");
    } else {
        return false;
    }
    return true;
}

static bool scan_reference_key(struct scanner *scanner, struct recipe *recipe)
{
    if (takes_key(scanner, "source_file"))
        recipe->source_file = scan_path(scanner);
    else if (takes_key(scanner, "function"))
        recipe->function = scan_name(scanner, "a function's name");
    else if (takes_key(scanner, "rounding"))
        recipe->rounding = scan_choice(scanner, "a rounding mode", rounding_names, ROUNDING_COUNT);
    else if (takes_key(scanner, "max_size"))
        recipe->max_size = scan_count(scanner, "a size", 1, MOST_LAUNCH_BYTES);
    else if (takes_key(scanner, "local_power_of_two"))
        recipe->power_of_two = truth_scan(scanner);
    else if (takes_key(scanner, "pad_range"))
        recipe->padded = truth_scan(scanner);
    else if (takes_key(scanner, "sizes"))
        do {
            if (recipe->size_count == LENGTH(recipe->sizes))
                scan_fail(scanner, "there are at most %zu sizes", LENGTH(recipe->sizes));
            recipe->sizes[recipe->size_count++] = scan_count(scanner, "a size", 1, MOST_LAUNCH_BYTES);
        } while (!scan_ended(scanner));
    else
        return false;
    return true;
}

static void scan_key(struct parser *parser)
{
    struct scanner *scanner = &parser->scanner;
    struct recipe *section = parser->section;
    bool is_config = section == &parser->defaults;
    if (!section)
        scan_expected(scanner, "[config]");
    if (!is_config && takes_key(scanner, "arg_in"))
        ingredient_scan(scanner, section, false, parser->line);
    else if (!is_config && takes_key(scanner, "arg_out"))
        ingredient_scan(scanner, section, true, parser->line);
    else if (!scan_launch_key(scanner, section) && !(is_config && scan_config_key(parser)) &&
             !(section->is_swept && scan_reference_key(scanner, section)))
        scan_fail(scanner, "a [%s] section has no key '%s'",
                  is_config           ? "config"
                  : section->is_swept ? "reference"
                                      : "test",
                  scan_name(scanner, "a key"));
}

static void open_recipe(struct parser *parser, bool is_swept)
{
    struct test_file *file = parser->file;
    if (file->expect_build_failure)
        scan_fail(&parser->scanner, "a program that must not build can have no test");
    if (file->count == MOST_SECTIONS)
        scan_fail(&parser->scanner, "a file has at most %d sections", MOST_SECTIONS);
    file->recipes = arena_grow(parser->scanner.arena, file->recipes, file->count, sizeof *file->recipes);
    struct recipe *recipe = parser->section = &file->recipes[file->count++];
    *recipe = parser->defaults;
    recipe->name = NULL;
    recipe->line = parser->line;
    recipe->is_swept = is_swept;
    if (!recipe->global[0])
        recipe->global[0] = is_swept ? "n" : "1";
}

/* The program reaches to the next [test] or [reference], or to the end. */
static void take_source(struct parser *parser)
{
    struct test_file *file = parser->file;
    if (file->source || file->source_file)
        scan_fail(&parser->scanner, "the file has a program already");
    char *start = parser->rest;
    file->source_line = parser->next_line;
    for (; *parser->rest; parser->next_line++) {
        const char *word = parser->rest + strspn(parser->rest, " \t");
        if (strncasecmp(word, "[test]", 6) == 0 || strncasecmp(word, "[reference]", 11) == 0)
            break;
        parser->rest += strcspn(parser->rest, "\n");
        parser->rest += *parser->rest == '\n';
    }
    size_t length = (size_t)(parser->rest - start);
    file->source = memcpy(arena_alloc(parser->scanner.arena, length + 1, 1), start, length);
}

static void scan_section(struct parser *parser)
{
    enum { CONFIG, TEST, REFERENCE, PROGRAM };
    static const char *const names[] = {"config", "test", "reference", "program"};
    struct scanner *scanner = &parser->scanner;
    unsigned kind = scan_choice(scanner, "a section", names, LENGTH(names));
    if (kind == PROGRAM && scan_takes(scanner, "binary"))
        scan_fail(scanner, "clcheck runs no program binaries; give the source");
    if (kind == PROGRAM)
        scan_require(scanner, "source");
    scan_require(scanner, "]");
    if (kind == CONFIG && parser->section)
        scan_fail(scanner, "there is one [config], and it comes first");
    if (kind == CONFIG) {
        parser->section = &parser->defaults;
        parser->file->line = parser->line;
    } else if (kind == PROGRAM) {
        take_source(parser);
    } else {
        open_recipe(parser, kind == REFERENCE);
    }
}

static _Noreturn void fail_at(struct parser *parser, unsigned line, const char *mistake)
{
    parser->line = line;
    parser->entry = parser->scanner.at;
    scan_fail(&parser->scanner, "%s", mistake);
}

static void check_whole(struct parser *parser)
{
    struct test_file *file = parser->file;
    file->kernel = parser->defaults.launch.kernel;
    if (!parser->section)
        fail_at(parser, file->line, "there is no [config] section");
    if (!file->source && !file->source_file)
        fail_at(parser, file->line, "there is neither a program_source_file nor a [program source] section");
    for (size_t i = 0; i < file->count; i++) {
        const struct recipe *recipe = &file->recipes[i];
        bool has_output = false;
        for (size_t j = 0; j < recipe->count; j++)
            has_output |= recipe->ingredients[j].operand.is_output;
        if (!recipe->launch.kernel)
            fail_at(parser, recipe->line, "neither this section nor [config] has a kernel_name");
        if (recipe->is_swept && !has_output)
            fail_at(parser, recipe->line, "a [reference] section needs an arg_out");
    }
}

static void parse(struct scanner *scanner, void *argument)
{
    struct parser *parser = argument;
    while (*parser->rest) {
        next_entry(parser);
        if (scan_takes(scanner, "["))
            scan_section(parser);
        else if (!scan_ended(scanner))
            scan_key(parser);
        if (!scan_ended(scanner))
            scan_expected(scanner, "the end of the line");
    }
    check_whole(parser);
}

/* Doxygen's comments open in the same way, so ours is the first that closes with an exclamation mark. */
static const char *find_comment(const char *text)
{
    for (const char *start = text; (start = strstr(start, "/*!"));) {
        start += 3;
        const char *end = strstr(start, "*/");
        struct scanner first = {.at = start};
        if (!end || (end > start && end[-1] == '!') || scan_takes(&first, "[") || scan_takes(&first, "#"))
            return start;
        start = end;
    }
    return NULL;
}

bool test_file_has_settings(const char *text)
{
    return find_comment(text) || strcasestr(text, "\n[config]");
}

const char *test_file_parse(struct arena *arena, const char *text, bool is_program, struct test_file *file,
                            unsigned *line)
{
    *file =
        (struct test_file){.source = is_program ? text : NULL, .source_line = 1, .options = "", .line = 1};
    const char *start = is_program ? find_comment(text) : text;
    *line = 1;
    if (is_program && !start)
        return test_file_has_settings(text) ? "the comment that holds [config] has to start with '/*!'"
                                            : NULL;
    const char *end = is_program ? strstr(start, "!*/") : start + strlen(start);
    *line = 1 + count_newlines(text, start);
    if (!end)
        return "this comment does not end with '!*/'";
    size_t length = (size_t)(end - start);
    struct parser parser = {.scanner = {.arena = arena},
                            .file = file,
                            .rest = memcpy(arena_alloc(arena, length + 1, 1), start, length),
                            .next_line = *line,
                            .defaults = {.launch.dimensions = 1,
                                         .global = {NULL, "0", "0"},
                                         .rounding = ROUNDING_COUNT,
                                         .max_size = DEFAULT_MAX_SIZE}};
    if (!scan_try(&parser.scanner, parse, &parser))
        *line = parser.line + count_newlines(parser.entry, parser.scanner.at);
    return parser.scanner.mistake;
}
