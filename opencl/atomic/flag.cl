/* The work-items of a group first race to set a flag. Then each tries once to take it as a lock, and if it
 * gets it, draws a ticket from a counter that is not atomic. Nobody waits. */

#ifdef WITH_PROGRAM_SCOPE
global atomic_flag program_flag = ATOMIC_FLAG_INIT;
global atomic_uint program_counter = ATOMIC_VAR_INIT(FIRST_TICKET);
#endif

#define RELAXED memory_order_relaxed, memory_scope_work_group
#define BOTH (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#if defined WITH_DEFAULTS
#define TAKE(flag) atomic_flag_test_and_set(flag)
#define GIVE(flag) atomic_flag_clear(flag)
#define FENCE(order)
#elif defined WITH_ORDERS
#define TAKE(flag) atomic_flag_test_and_set_explicit(flag, memory_order_acquire, memory_scope_work_group)
#define GIVE(flag) atomic_flag_clear_explicit(flag, memory_order_release, memory_scope_work_group)
#define FENCE(order)
#else
#define TAKE(flag) atomic_flag_test_and_set_explicit(flag, RELAXED)
#define GIVE(flag) atomic_flag_clear_explicit(flag, RELAXED)
#define FENCE(order) atomic_work_item_fence(BOTH, order, memory_scope_work_group)
#endif

#define MEET barrier(BOTH)

kernel void flag(global uint *was_set, global uint *tickets, global uint *totals, global atomic_flag *far,
                 local atomic_flag *near)
{
    uint item = get_global_id(0), group = get_group_id(0);
#ifdef WITH_PROGRAM_SCOPE /* one group, and no lock */
    was_set[item] = TAKE(&program_flag);
    tickets[item] = atomic_fetch_add_explicit(&program_counter, 1, RELAXED);
    MEET;
    if (item == 0)
        totals[0] = atomic_load_explicit(&program_counter, RELAXED);
#else
    if (get_local_id(0) == 0) {
        totals[group] = FIRST_TICKET;
        GIVE(FLAG);
    }
    MEET;
    was_set[item] = TAKE(FLAG);
    MEET;
    if (get_local_id(0) == get_local_size(0) - 1)
        GIVE(FLAG);
    MEET;
    tickets[item] = UINT_MAX;
    if (!TAKE(FLAG)) {
        FENCE(memory_order_acquire);
        tickets[item] = totals[group]++;
        FENCE(memory_order_release);
        GIVE(FLAG);
    }
#endif
}
