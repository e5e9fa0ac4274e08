/* api/lifetime/after-*: no command keeps a reference. The commands run in a context of their own,
 * which is then released with all its objects, so that a driver that deletes lazily has to do it too. */
#include "cases/api/api.h"

#include "cases/memory/sequences.h"
#include "opencl/api/request.h"
#include "opencl/image/image.h"

static const char rule[] =
    "an object without references or commands is deleted: OpenCL API, the release functions";

struct survey {
    struct trial *trial;
    struct session session;
    struct count {
        const char *name;
        struct census census;
    } counts[64];
    size_t count;
    atomic_uint contexts_deleted;
};

static struct census *census_at(struct survey *survey, const char *name)
{
    if (!trial_at(survey->trial, "commands", "%s", name))
        return NULL;
    survey->counts[survey->count].name = name;
    return &survey->counts[survey->count++].census;
}

/* At the start of its objects and within them, blocking or not, with an event and without. */
static void use_command(struct session *session, const struct command *command, struct census *census)
{
    static const size_t inside[] = {4, 1, 0};
    for (unsigned way = 0; way < 8; way++) {
        struct request request = request_create(session, command);
        cl_event event = NULL, done = specimen_user_event(session, session->context, true);
        if (request.first.memory)
            census_add(session, census, request.first.memory);
        if (command->second)
            census_add(session, census, request.second.memory);
        if (way & 1 && !(command->traits & TAKES_KERNEL)) {
            request.first.offset = request.second.offset = 4;
            request.first.origin = request.second.origin = inside;
        }
        request.blocking = way >> 1 & 1;
        request.event = way & 4 ? &event : NULL;
        request.wait_count = way % 3 == 0;
        request.waits = request.wait_count ? &done : NULL;
        session_check(session, command->function, command->call(&request));
        session_own(session, OWN_EVENT, event);
        CL_CHECK(session, clFinish(session->queue));
    }
}

static void use_sequences(struct survey *survey, struct recipe recipe, struct census *census)
{
    struct session *session = &survey->session;
    struct random random = trial_random(survey->trial);
    struct sequence *sequence = arena_alloc(&session->arena, 1, sizeof *sequence);
    struct stage stage = sequences_prepare(survey->trial, &recipe);
    stage.census = census;
    for (int i = 0; i < 10; i++) {
        sequence_draw(sequence, &recipe, &random);
        sequence_play(session, &stage, sequence);
    }
}

/* The commands above meet only 2D images. */
static void use_images(struct survey *survey, enum image_type type)
{
    struct session *session = &survey->session;
    struct recipe recipe = {.kind = IMAGE,
                            .actions = 1 << WRITE | 1 << READ | MAPS,
                            .size = 2400,
                            .type = type,
                            .other_type = type};
    struct formats formats = image_formats(session, type, CL_MEM_READ_ONLY);
    size_t limits[3];
    image_limits(session, type, limits);
    for (size_t i = 0; limits[0] && i < formats.count && !recipe.format; i++)
        recipe.format = formats.items[i].has_spare_bits ? NULL : &formats.items[i];
    struct census *census;
    if (recipe.format &&
        (census = census_at(survey, arena_printf(survey->trial->arena, "image-%s", image_types[type].id))))
        use_sequences(survey, recipe, census);
}

static void CL_CALLBACK count_context(cl_context context, void *count)
{
    (void)context;
    ++*(atomic_uint *)count;
}

static void use_everything(void *argument)
{
    enum { WITHOUT_KERNELS = TRANSFERS | MAPS | 1 << FILL };
    struct survey *survey = argument;
    struct session *session = &survey->session;
    struct census *census;
    if (session->device->version >= 300)
        CL_CHECK(session,
                 clSetContextDestructorCallback(session->context, count_context, &survey->contexts_deleted));
    for (const struct command *command = commands; command->name; command++)
        if (!command_lacks(session, command) && (census = census_at(survey, command->name)))
            use_command(session, command, census);
    if ((census = census_at(survey, "sequences")))
        use_sequences(survey,
                      (struct recipe){.actions = WITHOUT_KERNELS,
                                      .forms = ANY_FORM,
                                      .varied_flags = true,
                                      .queues = 2,
                                      .size = 5000},
                      census);
    if ((census = census_at(survey, "sequences-on-sub-buffers")))
        use_sequences(survey, (struct recipe){.actions = WITHOUT_KERNELS, .sub_buffers = true, .size = 5000},
                      census);
}

static void use_every_image(void *survey)
{
    for (enum image_type type = 0; type < IMAGE_TYPE_COUNT; type++)
        if (type != IMAGE_2D_BUFFER) /* which not every device has */
            use_images(survey, type);
}

static struct survey *expect_no_leaks(struct trial *trial, void (*use)(void *survey))
{
    struct survey *survey = arena_alloc(trial->arena, 1, sizeof *survey);
    struct connection *connection = arena_alloc(trial->arena, 1, sizeof *connection);
    connection->device = *trial->device;
    *survey = (struct survey){trial, .session = {.connection = connection}};
    if (session_try(&survey->session, use, survey))
        session_close(&survey->session);
    if (survey->session.trouble.kind)
        session_raise(trial->session, &survey->session.trouble);
    connection_close(connection);
    for (struct count *count = survey->counts; count < survey->counts + survey->count; count++)
        if (count->census.made && trial_at(trial, "commands", "%s", count->name))
            expect_calls(trial, "the destructors of their memory objects", &count->census.deleted,
                         count->census.made, rule);
    trial_leave(trial, "commands");
    return survey;
}

static void check_image_leaks(struct trial *trial)
{
    if (!trial->device->images)
        trial_skip(trial, "CL_DEVICE_IMAGE_SUPPORT");
    expect_no_leaks(trial, use_every_image);
}

static void check_leaks(struct trial *trial)
{
    struct survey *survey = expect_no_leaks(trial, use_everything);
    if (trial->device->version >= 300 && !trial->mismatches)
        expect_calls(trial, "the context's destructor", &survey->contexts_deleted, 1, rule);
}

void api_leak_cases(struct catalogue *catalogue)
{
    static const struct test_case cases[] = {
        {"api/lifetime/after-commands", check_leaks, .cost = 0.4},
        {"api/lifetime/after-image-commands", .body = check_image_leaks}};
    api_add(catalogue, "api/objects", cases, LENGTH(cases));
}
