/* Shared virtual memory: pointers mean the same on both sides. */
struct node {
    global struct node *next;
    uint value;
};

/* Each work-item sums up a list, and reverses it. */
kernel void reverse(global uint *forest, global uint *sums)
{
    global struct node *global *heads = (global struct node * global *)forest;
    global struct node *reversed = 0, *node = heads[get_global_id(0)];
    uint sum = 0;
    while (node) {
        global struct node *next = node->next;
        sum = sum * 31 + node->value;
        node->next = reversed;
        reversed = node;
        node = next;
    }
    heads[get_global_id(0)] = reversed;
    sums[get_global_id(0)] = sum;
}

#if ATOMICS
kernel void draw_tickets(global atomic_uint *counter, global uint *tickets)
{
    tickets[get_global_id(0)] =
        atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);
}
#endif
