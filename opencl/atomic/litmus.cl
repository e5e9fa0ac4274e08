/* Many instances of one litmus test at once. A seat gives a work-item its thread and the first of its
 * `rounds` instances. THREADS has a case for each thread of each test. */

#ifdef LEGACY
#define A uint
#define LOAD(object, order) atomic_or(object, 0)
#define STORE(object, value, order) atomic_xchg(object, value)
#define FETCH_ADD(object, value, order) atomic_add(object, value)
#define FENCE(order) FENCE_##order(FLAG)
#define FENCE_acquire read_mem_fence
#define FENCE_release write_mem_fence
#define FENCE_acq_rel mem_fence
#else
#define A atomic_uint
#define LOAD(object, order) atomic_load_explicit(object, memory_order_##order, SCOPE)
#define STORE(object, value, order) atomic_store_explicit(object, value, memory_order_##order, SCOPE)
#define FETCH_ADD(object, value, order) atomic_fetch_add_explicit(object, value, memory_order_##order, SCOPE)
#define FENCE(order) atomic_work_item_fence(FLAG, memory_order_##order, SCOPE)
#endif

#ifdef IN_LOCAL
#define FLAG CLK_LOCAL_MEM_FENCE
#define AT(location) (near + (location)*per_group + instance - first)
#define PLAIN(location) *(local uint *)AT(location)
#else
#define FLAG CLK_GLOBAL_MEM_FENCE
#define AT(location) (memory + (location)*instances + instance)
#define PLAIN(location) *(global uint *)AT(location)
#endif

kernel void litmus(global A *memory, local A *near, global uchar4 *reads, global const uint2 *seats,
                   global A *arrivals, global A *noise, uint noise_pitch, uint test, uint threads,
                   uint instances, uint rounds, uint patience)
{
    uint2 seat = seats[get_global_id(0)];
    noise += get_group_id(0) * noise_pitch;
#ifdef IN_LOCAL
    uint per_group = instances / get_num_groups(0), first = get_group_id(0) * per_group;
    for (uint i = get_local_id(0); i < LOCATIONS * per_group; i += get_local_size(0))
        STORE(near + i, 0, relaxed);
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    for (uint instance = seat.y; seat.x < threads && instance < seat.y + rounds; instance++) {
        /* The threads try to start together, but none depends on another: each gives up after a while. */
        FETCH_ADD(arrivals + instance, 1, relaxed);
        for (uint wait = 0; wait < patience && LOAD(arrivals + instance, relaxed) < threads; wait++)
            ;
        /* Stores to contended lines stagger the threads, and keep the memory system busy. */
        uint hash = (instance * 4 + seat.x) * 2654435761u;
        for (uint i = 0; i < hash >> 30; i++)
            STORE(noise + (hash >> (8 + 4 * i)) % NOISE_WORDS, i, relaxed);
        uint r0 = 0, r1 = 0, r2 = 0;
        switch (test * 4 + seat.x) {
            THREADS
        }
        reads[instance * threads + seat.x] = convert_uchar4_sat((uint4)(r0, r1, r2, 0));
    }
#ifdef IN_LOCAL
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < LOCATIONS * per_group; i += get_local_size(0))
        STORE(memory + i / per_group * instances + first + i % per_group, LOAD(near + i, relaxed), relaxed);
#endif
}
