#include "reference/builtin/judge.h"

#include "reference/builtin/decide.h"

#include <fenv.h>

enum { MOST_ANSWERS = 8 };

struct judge *judge_make(struct arena *arena, const struct operation *operation, const struct screen *screen)
{
    struct judge *judge = arena_alloc(arena, 1, sizeof *judge);
    judge->operation = operation;
    judge->screened = estimate_prepare(&judge->estimate, operation, screen);
    judge->measures = operation_is_real(operation) && operation_limit(operation) > 0;
    for (size_t i = 0; i < LENGTH(judge->records) && judge->measures; i++)
        judge->records[i] = SCREEN_UNDEFINED;
    return judge;
}

void tally_add(struct tally *whole, const struct tally *part)
{
    if (part->mismatches && (!whole->mismatches || part->first.index < whole->first.index)) {
        whole->first = part->first;
        whole->address = part->address;
    }
    whole->values += part->values;
    whole->mismatches += part->mismatches;
    whole->unconfirmed += part->unconfirmed;
}

/* One result of one answer, for a block of inputs. */
struct hearing {
    struct judge *judge;
    const struct columns *inputs;
    uint64_t first_index;
    unsigned result;
    const char *got;
    struct tally *tally;
    uint64_t confirmed; /* so far in this call */
};

static void take_sample(const struct hearing *hearing, size_t i, unsigned element, struct sample *sample)
{
    const struct operation *operation = hearing->judge->operation;
    const struct operand *result = &operation->results[hearing->result];
    columns_load(operation, hearing->inputs, i, sample->in);
    sample->index = hearing->first_index + i;
    sample->got = scalar_load(result->type, hearing->got, i * result->count + element);
    sample->element = operands_elements(operation->results, hearing->result) + element;
}

static double first_argument(const struct hearing *hearing, size_t i)
{
    const struct operand *argument = hearing->judge->operation->arguments;
    if (hearing->judge->screened)
        return hearing->judge->estimate.arguments[0][i];
    return float_to_double(argument->type,
                           scalar_load(argument->type, hearing->inputs->arguments[0], i * argument->count));
}

static void note_error(const struct hearing *hearing, size_t i, unsigned element, double error)
{
    struct accuracy *accuracy = &hearing->judge->accuracy;
    double argument = first_argument(hearing, i);
    unsigned bin = accuracy_bin(argument);
    if (!isnan(argument) && accuracy_beaten(accuracy, bin, error)) {
        accuracy->peaks[bin].seen = true;
        accuracy->peaks[bin].error = error;
        take_sample(hearing, i, element, &accuracy->peaks[bin].sample);
    }
}

/* Returns whether there was anything to compare with. */
static bool rule_on(struct hearing *hearing, size_t i, unsigned element, const struct accepted *accepted)
{
    const struct operand *result = &hearing->judge->operation->results[hearing->result];
    size_t place = i * result->count + element;
    uint64_t got = scalar_load(result->type, hearing->got, place);
    if (accepted->undefined)
        return false;
    bool right = accepted_holds(accepted, got);
    double error = hearing->judge->measures ? accepted_error(accepted, got) : -1;
    if (error >= 0 && (!right || error <= operation_limit(hearing->judge->operation)))
        note_error(hearing, i, element, error);
    if (!right &&
        (hearing->tally->mismatches++ == 0 || hearing->first_index + i < hearing->tally->first.index)) {
        take_sample(hearing, i, element, &hearing->tally->first);
        hearing->tally->address = hearing->got + place * scalar_types[result->type].size;
    }
    hearing->confirmed += !right;
    return true;
}

static bool rule_on_lane(struct hearing *hearing, size_t i)
{
    struct judge *judge = hearing->judge;
    if (!judge->decided[i]) {
        uint64_t in[MOST_ARGUMENTS];
        /* A block's first results are judged before its second ones, which only `also` derives from them. */
        struct operation operation = *judge->operation;
        operation.second_only = hearing->result && !operation.function->also;
        columns_load(&operation, hearing->inputs, i, in);
        decide(&operation, in, judge->accepted[i]);
        judge->decided[i] = true;
    }
    return rule_on(hearing, i, 0, &judge->accepted[i][hearing->result]);
}

static double *record_for(struct judge *judge, size_t i)
{
    uint64_t bits;
    memcpy(&bits, &judge->estimate.arguments[0][i], sizeof bits);
    return &judge->records[bits >> 52];
}

static void note_errors(const struct hearing *hearing, const double *error, double worst)
{
    struct judge *judge = hearing->judge;
    size_t count = hearing->inputs->count;
    if (!judge->measures || !scalar_types[judge->operation->results[hearing->result].type].is_float)
        return;
    /* In an exhaustive sweep a whole block lies in one binade, and rarely beats its record. */
    bool alike =
        worst != SCREEN_DOUBT && judge->estimate.screen->share_a_binade(judge->estimate.arguments[0], count);
    if (alike && worst <= *record_for(judge, 0))
        return;
    for (size_t i = 0; i < count; i++)
        if (error[i] > *record_for(judge, i) && error[i] != SCREEN_DOUBT && (!alike || error[i] == worst)) {
            *record_for(judge, i) = error[i];
            note_error(hearing, i, 0, error[i]);
        }
}

static bool is_weary(const struct hearing *hearing)
{
    return hearing->judge->patience && hearing->confirmed >= hearing->judge->patience;
}

static void hear_block(struct hearing *hearing)
{
    struct judge *judge = hearing->judge;
    size_t count = hearing->inputs->count, period = judge->audit_period, next = 0;
    _Alignas(64) double error[BLOCK];
    struct screen_summary summary = estimate_compare(&judge->estimate, hearing->result, hearing->got, error);
    hearing->tally->values += count - summary.undefined;
    note_errors(hearing, error, summary.worst);
    for (size_t i = period ? (period - hearing->first_index % period) % period : count; i < count;
         i += period) {
        hearing->tally->values -=
            !rule_on_lane(hearing, i) && summary.worst == SCREEN_DOUBT && error[i] == SCREEN_DOUBT;
        error[i] = 0;
    }
    if (summary.worst != SCREEN_DOUBT)
        return;
    for (; next < count && !is_weary(hearing); next++)
        hearing->tally->values -= error[next] == SCREEN_DOUBT && !rule_on_lane(hearing, next);
    size_t left = 0;
    for (; next < count; next++)
        left += error[next] == SCREEN_DOUBT;
    hearing->tally->unconfirmed += left;
    hearing->tally->values -= left;
}

/* Answers come from memory that the device has just written. Asking for the next block's in a few small
 * bursts lets that wait overlap the arithmetic. */
static void fetch_ahead(const struct hearing *hearings, size_t first, size_t end, size_t size)
{
    for (size_t i = first; i < end && hearings[i].got; i++)
        for (size_t offset = 0; offset < size; offset += 64)
            __builtin_prefetch(hearings[i].got + size + offset, 0, 2);
}

/* Widths mostly agree bit for bit, and then one verdict serves them all. */
static void judge_block(struct hearing *hearings, size_t answer_count, size_t size)
{
    struct {
        uint64_t values, unconfirmed;
        bool binding; /* it was heard, and no mismatch was confirmed */
    } verdicts[MOST_ANSWERS];
    for (size_t i = 0; i < answer_count; i++) {
        struct tally *tally = hearings[i].tally;
        uint64_t values = tally->values, mismatches = tally->mismatches, unconfirmed = tally->unconfirmed;
        if (i < 2)
            fetch_ahead(hearings, 2 * i, 2 * i + 2, size);
        size_t twin = 0;
        while (twin < i &&
               !(verdicts[twin].binding && (!verdicts[twin].unconfirmed || is_weary(&hearings[i])) &&
                 memcmp(hearings[i].got, hearings[twin].got, size) == 0))
            twin++;
        if (twin < i) {
            tally->values += verdicts[twin].values;
            tally->unconfirmed += verdicts[twin].unconfirmed;
        } else {
            hear_block(&hearings[i]);
        }
        verdicts[i].values = tally->values - values;
        verdicts[i].unconfirmed = tally->unconfirmed - unconfirmed;
        verdicts[i].binding = twin == i && tally->mismatches == mismatches;
    }
    fetch_ahead(hearings, 4, answer_count, size);
}

static void judge_unscreened(struct judge *judge, struct hearing *hearings, size_t answer_count)
{
    const struct operation *operation = judge->operation;
    for (size_t i = 0; i < hearings->inputs->count; i++) {
        uint64_t in[MOST_ELEMENTS];
        struct accepted accepted[MOST_ELEMENTS];
        columns_load(operation, hearings->inputs, i, in);
        decide(operation, in, accepted);
        const struct accepted *own = accepted + operands_elements(operation->results, hearings->result);
        for (struct hearing *hearing = hearings; hearing < hearings + answer_count; hearing++)
            for (unsigned element = 0; element < operation->results[hearing->result].count; element++)
                hearing->tally->values += rule_on(hearing, i, element, own + element);
    }
}

void judge_answers(struct judge *judge, const struct columns *inputs, uint64_t first_index,
                   const struct answer *answers, struct tally *tallies, size_t answer_count)
{
    const struct operation *operation = judge->operation;
    struct hearing hearings[MOST_ANSWERS] = {0};
    fesetenv(FE_DFL_ENV); /* a CPU driver may have changed it */
    for (size_t first = 0; first < inputs->count && answer_count; first += BLOCK) {
        struct columns block = columns_slice(operation, *inputs, first, BLOCK);
        if (judge->screened)
            estimate_block(&judge->estimate, &block);
        memset(judge->decided, 0, sizeof judge->decided);
        for (unsigned result = 0; result < operation->result_count; result++) {
            size_t size = operand_size(&operation->results[result]);
            for (size_t i = 0; i < answer_count; i++)
                hearings[i] = (struct hearing){judge,
                                               &block,
                                               first_index + first,
                                               result,
                                               (const char *)answers[i].results[result] + first * size,
                                               &tallies[i],
                                               hearings[i].confirmed};
            if (judge->screened)
                judge_block(hearings, answer_count, block.count * size);
            else
                judge_unscreened(judge, hearings, answer_count);
        }
    }
}
