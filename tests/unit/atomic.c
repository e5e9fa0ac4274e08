#include "reference/atomic/history.h"
#include "reference/atomic/litmus.h"

#include <criterion/criterion.h>

static bool is_possible(struct history history)
{
    struct arena arena = {0};
    bool possible = !history_flaw(&arena, &history);
    arena_free(&arena);
    return possible;
}

/* The slow way: tries every order of the calls that are not in `used`. */
static bool has_an_order(const struct history *history, uint64_t value, unsigned used)
{
    if (used + 1 == 1u << history->count)
        return value == history->final;
    for (size_t i = 0; i < history->count; i++)
        if (!(used >> i & 1) && history->calls[i].returned == value &&
            has_an_order(history, atomic_apply(history, value, &history->calls[i]), used | 1u << i))
            return true;
    return false;
}

Test(history, agrees_with_a_search_of_every_order)
{
    struct random random = {1};
    unsigned possible = 0;
    for (int round = 0; round < 20000; round++) {
        struct atomic_call calls[4];
        struct history history = {
            .operation = round % ATOMIC_STRONG, .type = U32, .calls = calls, .count = round % 5};
        history.final = random_below(&random, 3);
        for (size_t i = 0; i < history.count; i++) {
            uint64_t digits = random_below(&random, 27);
            calls[i] = (struct atomic_call){
                .operand = digits % 3, .comparand = digits / 3 % 3, .returned = digits / 9};
        }
        bool expected = has_an_order(&history, 0, 0);
        possible += expected && history.count > 2;
        cr_assert_eq(is_possible(history), expected, "round %d", round);
    }
    cr_expect_gt(possible, 100);
}

Test(history, only_a_weak_comparison_may_fail_for_no_reason)
{
    struct atomic_call spurious = {.operand = 9, .comparand = 5, .returned = 5};
    struct atomic_call rash = {.operand = 9, .comparand = 4, .returned = 5, .stored = true};
    cr_expect(is_possible((struct history){ATOMIC_WEAK, U32, 5, 5, &spurious, 1}));
    cr_expect_not(is_possible((struct history){ATOMIC_STRONG, U32, 5, 5, &spurious, 1}));
    cr_expect_not(is_possible((struct history){ATOMIC_WEAK, U32, 5, 9, &rash, 1}));
}

Test(history, a_load_after_a_store_sees_a_whole_stored_value)
{
    struct atomic_call calls[] = {{.operand = 0x11, .returned = 0x22}, {.operand = 0x22, .returned = 0x22}};
    cr_expect(is_possible((struct history){ATOMIC_STORE_LOAD, U32, 0, 0x22, calls, 2}));
    cr_expect_not(is_possible((struct history){ATOMIC_STORE_LOAD, U32, 0, 0x12, calls, 2}));
    calls[0].returned = 0;
    cr_expect_not(is_possible((struct history){ATOMIC_STORE_LOAD, U32, 0, 0x22, calls, 2}));
}

Test(history, sign_and_width_come_from_the_type)
{
    const struct atomic_call minus_one = {.operand = UINT32_MAX};
    cr_expect_eq(atomic_apply(&(struct history){.operation = ATOMIC_MIN, .type = I32}, 1, &minus_one),
                 UINT32_MAX);
    cr_expect_eq(atomic_apply(&(struct history){.operation = ATOMIC_MIN, .type = U32}, 1, &minus_one), 1);
    cr_expect_eq(atomic_apply(&(struct history){.operation = ATOMIC_ADD, .type = I32}, 1, &minus_one), 0);
    cr_expect_eq(atomic_apply(&(struct history){.operation = ATOMIC_ADD, .type = I64}, 1, &minus_one),
                 1ull << 32);
}

Test(history, drawn_halves_add_up_alike_in_either_direction)
{
    static struct atomic_call calls[MOST_FLOAT_CALLS];
    struct random random = {1};
    for (size_t count = 1; count <= MOST_FLOAT_CALLS; count *= 10) {
        struct history history = {.operation = ATOMIC_ADD, .type = F16, .calls = calls, .count = count};
        history_draw(&history, &random);
        uint64_t value = history.initial;
        for (size_t i = count; i-- > 0;)
            value = atomic_apply(&history, value, &calls[i]);
        cr_expect_eq(value, history_in_order(&history));
    }
}

Test(litmus, the_textbook_outcomes_are_forbidden_and_no_others)
{
    static const struct {
        const char *name;
        size_t allowed;
        struct outcome forbidden;
    } rows[] = {
        {"message-passing/acquire-release", 3, {{{0}, {1, 0}}, {1, 1}}},
        {"message-passing/plain-data", 2, {{{0}, {1, 0}}, {1, 1}}},
        {"message-passing/write-to-read", 7, {{{0}, {1}, {1, 0}}, {1, 1}}},
        {"store-buffering/fences", 3, {{{0}}, {1, 1}}},
        {"load-buffering/acquire-release", 3, {{{1}, {1}}, {1, 1}}},
        {"total-order/independent-reads", 15, {{{0}, {0}, {1, 0}, {1, 0}}, {1, 1}}},
        {"total-order/crossed-writes", 3, {{{0}}, {1, 1}}},
        {"coherence/read-read", 36, {{{0}, {2, 1}}, {2}}},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < LENGTH(rows); i++) {
        const struct litmus *test = litmus_tests;
        while (strcmp(test->name, rows[i].name) != 0)
            cr_assert_lt(++test, litmus_tests + litmus_test_count);
        struct outcomes allowed = litmus_allowed(&arena, test);
        cr_expect_eq(allowed.count, rows[i].allowed, "%s has %zu", test->name, allowed.count);
        cr_expect_not(outcomes_hold(&allowed, &rows[i].forbidden), "%s", test->name);
    }
    arena_free(&arena);
}
