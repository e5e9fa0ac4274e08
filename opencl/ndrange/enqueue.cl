/* Kernels that enqueue kernels. Between them, a parent and its children take numbered steps on every element
 * of `data`, in an order that the specification guarantees. The parent has a work-item for each element.
 * `faults` counts refused commands and impossible answers. Each is built alone, so that one
 * that a compiler cannot build hides no other. */

#define PARAMETERS global uint *data, global uint *faults, global ulong *times, queue_t queue
#define DEMAND(condition)                                                                                    \
    if (!(condition))                                                                                        \
    atomic_inc(faults)
#define SUCCEED(call) DEMAND((call) == CLK_SUCCESS)

void step_at(global uint *data, size_t i, uint number)
{
    data[i] = take_step(data[i], number);
}

#ifdef WITH_capture
/* A block keeps the values that its variables had when it was made. */
kernel void capture(PARAMETERS)
{
    if (get_global_id(0) % 16)
        return;
    struct {
        uchar number;
        uint4 start;
    } captured = {0, (uint4)get_global_id(0)};
    ushort next = 1;
    void (^child)(void) = ^{
      step_at(data, captured.start.w + get_global_id(0), captured.number);
      step_at(data, captured.start.x + get_global_id(0), next);
    };
    captured.number = next = 9;
    SUCCEED(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(16), child));
}
#endif

#ifdef WITH_wait_kernel
kernel void wait_kernel(PARAMETERS)
{
    size_t count = get_global_size(0);
    if (get_global_id(0) == 0)
        SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(count), ^{
          step_at(data, count - 1 - get_global_id(0), 1);
        }));
    step_at(data, get_global_id(0), 0);
}
#endif

#ifdef WITH_wait_work_group
kernel void wait_work_group(PARAMETERS)
{
    size_t start = get_global_id(0);
    if (get_local_id(0) == 0)
        SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(get_local_size(0)), ^{
          step_at(data, start + get_global_id(0), 1);
        }));
    step_at(data, start, 0);
}
#endif

#ifdef WITH_events
/* user event -> step 0 on each half -> marker -> step 1 -> step 2 */
kernel void events(PARAMETERS)
{
    size_t count = get_global_size(0);
    if (get_global_id(0))
        return;
    clk_event_t gate = create_user_event(), halves[2], marker, second;
    DEMAND(is_valid_event(gate));
    for (uint i = 0; i < 2; i++)
        SUCCEED(
            enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count / 2), 1, &gate, &halves[i], ^{
              step_at(data, 2 * get_global_id(0) + i, 0);
            }));
    SUCCEED(enqueue_marker(queue, 2, halves, &marker));
    retain_event(marker);
    release_event(marker);
    SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), 1, &marker, &second, ^{
      step_at(data, get_global_id(0), 1);
    }));
    SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), 1, &second, NULL, ^{
      step_at(data, get_global_id(0), 2);
    }));
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(halves[0]);
    release_event(halves[1]);
    release_event(marker);
    release_event(second);
}
#endif

#if defined WITH_generations || defined WITH_profiling
void descend(global uint *data, global uint *faults, uint number, uint last)
{
    step_at(data, get_global_id(0), number);
    if (get_global_id(0) == 0 && number < last)
        SUCCEED(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL,
                               ndrange_1D(get_global_size(0)), ^{
                                 descend(data, faults, number + 1, last);
                               }));
}
#endif

#ifdef WITH_generations
/* A child is complete only when its descendants are, so the last step waits for four generations. */
kernel void generations(PARAMETERS)
{
    if (get_global_id(0))
        return;
    ndrange_t range = ndrange_1D(get_global_size(0));
    clk_event_t family;
    SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, 0, NULL, &family, ^{
      descend(data, faults, 0, 3);
    }));
    SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, 1, &family, NULL, ^{
      step_at(data, get_global_id(0), 4);
    }));
    release_event(family);
}
#endif

#ifdef WITH_local_arguments
/* The child's work-items take the step for each other, through two local arrays. */
kernel void local_arguments(PARAMETERS)
{
    if (get_global_id(0))
        return;
    void (^child)(local void *, local void *) = ^(local void *first, local void *second) {
      local uint *before = first, *after = second;
      size_t me = get_local_id(0), other = get_local_size(0) - 1 - me;
      before[me] = data[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      after[other] = take_step(before[other], 0);
      barrier(CLK_LOCAL_MEM_FENCE);
      data[get_global_id(0)] = after[me] + (before[me] ^ data[get_global_id(0)]);
    };
    uint most = get_kernel_work_group_size(child), size = most >= 16 ? 16 : 1;
    DEMAND(most >= 1 && most <= MAX_GROUP_SIZE);
    DEMAND(get_kernel_preferred_work_group_size_multiple(child) >= 1);
    SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(get_global_size(0), size), child,
                           4 * size, 4 * size));
}
#endif

#ifdef WITH_null_event
kernel void null_event(PARAMETERS)
{
    DEMAND(!is_valid_event(CLK_NULL_EVENT));
}
#endif

#ifdef WITH_sub_group_queries
kernel void sub_group_queries(PARAMETERS)
{
    if (get_global_id(0))
        return;
    uint size = get_local_size(0);
    ndrange_t range = ndrange_1D(get_global_size(0), size);
    void (^query)(void) = ^{
      step_at(data, get_global_id(0), 0);
    };
    uint count = get_kernel_sub_group_count_for_ndrange(range, query);
    uint most = get_kernel_max_sub_group_size_for_ndrange(range, query);
    DEMAND(count >= 1 && count <= size && count * most >= size);
    SUCCEED(enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, query));
}
#endif

#ifdef WITH_profiling
kernel void profiling(PARAMETERS)
{
    if (get_global_id(0))
        return;
    clk_event_t done;
    SUCCEED(
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(get_global_size(0)), 0, NULL, &done, ^{
          descend(data, faults, 0, 1);
        }));
    capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, times);
    release_event(done);
}
#endif
