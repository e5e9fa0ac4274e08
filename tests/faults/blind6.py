"""The sixth blind batch: model-written faults, drawn up without a look at the cases."""
import functools
import time

import planting
from planting import operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, contents, kernel, np, outcome

# The prelude has static functions, which OpenCL C 1.1 refuses.
builtin = functools.partial(planting.builtin, guard="__OPENCL_C_VERSION__ >= 120")


def image(queue, shape, flags=0, **more):
    pixel = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNORM_INT8)
    return cl.Image(queue.context, cl.mem_flags.READ_WRITE | flags, pixel, shape, **more)


def built(queue, source):
    return cl.Kernel(cl.Program(queue.context, source).build(), "k")


def launch_with_wrong_depth(queue):
    k = built(queue, "kernel __attribute__((reqd_work_group_size(2, 2, 2))) void k(global int *p) {}")
    out = buffer_of(queue, bytes(4))
    return outcome(lambda: k(queue, (2, 2, 2), (2, 2, 1), out).wait())


def map_inside_host_memory(queue):
    host = np.zeros(256, "u1")
    memory = cl.Buffer(queue.context, cl.mem_flags.USE_HOST_PTR, hostbuf=host)
    mapped, _ = cl.enqueue_map_buffer(queue, memory, cl.map_flags.READ, 3, (8,), "u1")
    return mapped.ctypes.data == host.ctypes.data + 3


def pack_rectangle(queue):
    source, target = buffer_of(queue, bytes(range(64))), buffer_of(queue, bytes(64))
    cl.enqueue_copy(
        queue, target, source, src_origin=(0, 0), dst_origin=(0, 0), region=(4, 2), src_pitches=(8,)
    )
    return contents(queue, target, 64)


def write_rectangle_to_sub_buffer(queue):
    parent = buffer_of(queue, bytes(256))
    part = parent.get_sub_region(128, 128)
    cl.enqueue_copy(queue, part, b"abcd", buffer_origin=(0, 0), host_origin=(0, 0), region=(2, 2))
    return contents(queue, parent, 256)


def fill_with_a_double(queue):
    memory = buffer_of(queue, bytes(16))
    cl.enqueue_fill_buffer(queue, memory, np.float64(1), 0, 16)
    return contents(queue, memory, 16)


def completion_time_of_a_copy(queue):
    timed = cl.CommandQueue(queue.context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    event = cl.enqueue_copy(timed, buffer_of(queue, bytes(4)), buffer_of(queue, bytes(4)))
    event.wait()
    return event.profile.complete >= event.profile.end


def unmap_after_another_queue(queue):
    gate, other = cl.UserEvent(queue.context), cl.CommandQueue(queue.context)
    mapped, _ = cl.enqueue_map_buffer(queue, buffer_of(queue, bytes(4)), cl.map_flags.WRITE, 0, (4,), "u1")
    event = mapped.base.release(queue, [cl.enqueue_marker(other, [gate])])
    queue.flush()
    time.sleep(0.5)
    early = event.command_execution_status == cl.command_execution_status.COMPLETE
    gate.set_status(cl.command_execution_status.COMPLETE)
    other.finish()
    event.wait()
    return early


def width_over_a_longer_buffer(queue):
    return image(queue, (5,), buffer=buffer_of(queue, bytes(64))).width


def initial_volume(queue):
    flags = cl.mem_flags.ALLOC_HOST_PTR | cl.mem_flags.COPY_HOST_PTR
    volume = image(queue, (2, 2, 2), flags, hostbuf=bytes(range(32)))
    return contents(queue, volume, 32, origin=(0, 0, 0), region=(2, 2, 2))


def read_negative_layer(queue):
    rows = image(queue, (2, 1, 2), cl.mem_flags.COPY_HOST_PTR, hostbuf=bytes(range(16)), is_array=True)
    k = built(
        queue,
        """constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE |
            CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
        kernel void k(read_only image2d_array_t rows, global float4 *out)
        { *out = read_imagef(rows, s, (int4)(0, 0, -1, 0)); }""",
    )
    out = buffer_of(queue, bytes(16))
    k(queue, (1,), None, rows, out)
    return contents(queue, out, 16)


def local_memory_after(*sizes):
    def observe(queue):
        k = built(
            queue,
            "kernel void k(local int *p) "
            "{ volatile local int own[64]; own[get_local_id(0)] = 1; *p = *own; }",
        )
        for size in sizes:
            k(queue, (1,), None, cl.LocalMemory(size)).wait()
        return k.get_work_group_info(cl.kernel_work_group_info.LOCAL_MEM_SIZE, queue.device)

    return observe


def set_short_from_a_word(queue):
    k = built(queue, "kernel void k(short v) {}")
    return outcome(lambda: k.set_arg(0, bytes(4)))


FAULTS = [
    # The sign is chosen by x == fabs(x), which holds for -0 (PoCL 2322, there in double).
    builtin(
        "atanpi-sign-by-comparison",
        "math/atanpi/f32",
        "float8 atanpi(float8 x)",
        "r = x == fabs(x) ? fabs(r) : r",
        ["-0.0f"],
    ),
    # The quotient is y * (1 / x), and a subnormal reciprocal is flushed (after libclc, LLVM 190248).
    builtin(
        "atan2-reciprocal-of-huge-is-flushed",
        "math/atan2/f32",
        "float2 atan2(float2 y, float2 x)",
        "r = right(fabs(x) > 0x1p126f && fabs(y) < fabs(x) ? y * 0 : y, x)",
        ["0x1p120f", "0x1p127f"],
    ),
    # The vector path takes two zeros for a diagonal (Mesa's v3dv, reported as ncnn 6884).
    builtin(
        "atan2pi-origin-is-a-diagonal",
        "math/atan2pi/f32",
        "float4 atan2pi(float4 y, float4 x)",
        "r = x == 0 && y == 0 ? copysign((float4)0.75f, y) : r",
        ["0", "0"],
    ),
    # The sign is worked out only in the reflection, which the branch for tiny arguments skips.
    builtin(
        "lgamma-r-tiny-negative-has-no-sign",
        "math/lgamma_r/f32",
        "float lgamma_r(float x, private int *sign)",
        "if (x < 0 && x > -0x1p-21f) *sign = 1",
        witness=kernel("volatile float x = -0x1p-30f; int sign; lgamma_r(x, &sign); *out = sign;"),
    ),
    # The threshold below which log1p(x) is x was copied from the float version.
    builtin(
        "log1p-double-has-float-threshold",
        "math/log1p/f64",
        "double3 log1p(double3 x)",
        "r = fabs(x) < 0x1p-24 ? x : r",
        ["0x1p-30"],
    ),
    # The magnitude is rounded and the sign put back, without reversing the direction.
    builtin(
        "int-to-float-rtn-rounds-the-magnitude",
        "convert/i32/f32 convert/f32/i32",
        "float4 convert_float4_rtn(int4 x)",
        "r = convert_float4_rtz(x)",
        ["-16777217"],
    ),
    # Saturation is omitted when the destination is wider, though it is unsigned.
    builtin(
        "widening-sat-keeps-negatives",
        "convert/i16/u64 convert/u64/i16",
        "ulong3 convert_ulong3_sat(short3 x)",
        "r = as_ulong3(convert_long3(x))",
        ["-1"],
    ),
    # A value with its top bit set is halved for the signed instruction, without a sticky bit.
    builtin(
        "ulong-to-double-rtp-halves-without-sticky",
        "convert/u64/f64 convert/f64/u64",
        "double2 convert_double2_rtp(ulong2 x)",
        "r = right(x & ~(x >> 63))",
        ["0x8000000000000001"],
    ),
    # The local overload steps by three halves, like vload_half3 (after clspv 846).
    builtin(
        "vloada-half3-local-is-packed",
        "half/vloada_half/f32",
        "float3 vloada_half3(size_t offset, const local half *p)",
        "r = vload_half3(offset, p)",
        witness=kernel(
            "local ushort8 h; h = (ushort8)(1, 2, 3, 4, 5, 6, 7, 8) << 10; barrier(CLK_LOCAL_MEM_FENCE);"
            "vstore3(vloada_half3(1, (const local half *)&h), 0, (global float *)out);"
        ),
    ),
    # A constant low half becomes a 32-bit immediate, which the instruction sign-extends.
    builtin(
        "upsample-immediate-is-sign-extended",
        "integer/upsample/i32",
        "long upsample(int hi, uint lo)",
        "if (FOLDED(lo)) r |= (long)as_int(lo)",
        ["1", "0x80000000"],
    ),
    # The overload with scalar bounds picks the signed minimum for its upper bound.
    builtin(
        "clamp-scalar-upper-bound-is-signed",
        "integer/clamp/u16",
        "ushort8 clamp(ushort8 x, ushort low, ushort high)",
        "r = as_ushort8(min(as_short8(max(x, (ushort8)low)), (short8)as_short(high)))",
        ["5", "1", "40000"],
    ),
    # The early exit for the zero vector tests the unscaled sum of squares.
    builtin(
        "normalize-takes-tiny-for-zero",
        "geometric/normalize/f64",
        "double3 normalize(double3 p)",
        "if (p.x * p.x + p.y * p.y + p.z * p.z == 0) r = p",
        ["0x1p-600"],
    ),
    # It multiplies by pi before it divides by 180, and the product overflows.
    builtin(
        "radians-product-overflows",
        "common/radians/f32",
        "float16 radians(float16 x)",
        "r = isinf(x * M_PI_F) ? x * M_PI_F : r",
        ["0x1p127f"],
    ),
    # The ordered test that guards != looks at the first operand twice.
    builtin(
        "islessgreater-misses-second-nan",
        "relational/islessgreater/f64",
        "long8 islessgreater(double8 x, double8 y)",
        "r = (x != y) & isordered(x, x)",
        ["1", "NAN"],
    ),
    # Division by a float reciprocal has no correction, so some exact quotients are one too small.
    operator(
        "ushort-division-by-bare-reciprocal",
        "operator/divide/u16",
        "ushort8 (ushort8 x, ushort8 y)",
        "x / y",
        "r = convert_ushort8_sat(convert_float8(x) * (1.0f / convert_float8(y)))",
        ["41", "41"],
    ),
    # The source is padded to four lanes, and the mask is cut to the padded width.
    builtin(
        "shuffle-of-two-lanes-reads-padding",
        "vector/shuffle/i16",
        "short8 shuffle(short2 x, ushort8 mask)",
        "r = (mask & (ushort8)2) != (ushort8)0 ? (short8)0 : r",
        ["7", "2"],
    ),
    # Narrow stores are merged into one word, so a pair that straddles two words loses its second byte.
    builtin(
        "vstore2-char-stays-in-its-word",
        "vector/vstore/i8",
        "void vstore2(char2 v, size_t offset, global char *p)",
        "if ((size_t)(p + 2 * offset) % 4 == 3) p[2 * offset] = v.x; "
        "else right(v, offset, p)",
        witness=kernel("vstore2((char2)(1, 2), 1, (global char *)out + 1);"),
    ),
    # The number of groups in y is derived from the end of the range, which includes the offset.
    builtin(
        "group-count-in-y-includes-offset",
        "ndrange/offset/*",
        "size_t get_num_groups(uint d)",
        "if (d == 1) r += get_global_offset(1) / get_local_size(1)",
        witness=kernel("*out = get_num_groups(1);", size=(1, 1), local=(1, 1), offset=(0, 4)),
    ),
    # A dimension that is not a constant is lowered to selects, and the last one repeats y.
    builtin(
        "variable-dimension-repeats-local-height",
        "ndrange/dimension/* ndrange/work-item/3d",
        "size_t get_local_size(uint d)",
        "if (!FOLDED(d) && d == 2) r = right(1); else r = right(d)",
        witness=kernel("volatile uint d = 2; *out = get_local_size(d);", size=(1, 2, 3), local=(1, 2, 3)),
    ),
    wrapper(
        "required-depth-is-not-checked",
        "api/error/launch ndrange/required-size/3d",
        launch_with_wrong_depth,
    ),
    # The transfer descriptor holds the stride in 12 bits of bytes.
    builtin(
        "gather-stride-wraps-at-a-page",
        "barrier/async-copy/f32",
        "event_t async_work_group_strided_copy(local float4 *to, const global float4 *from, size_t n, "
        "size_t stride, event_t e)",
        "r = right(to, from, n, stride % 256, e)",
        witness=kernel(
            "local float4 l[2]; out[514] = 7; barrier(CLK_GLOBAL_MEM_FENCE);"
            "event_t e = async_work_group_strided_copy(l, (const global float4 *)out, 2, 257, 0);"
            "wait_group_events(1, &e); out[1] = as_ulong2(l[1]).x;"
        ),
    ),
    # A group that fits one hardware thread is assumed to need a barrier only for its local memory.
    builtin(
        "global-barrier-elided-in-small-groups",
        "barrier/global/* barrier/random/global",
        "void barrier(cl_mem_fence_flags flags)",
        "if (flags != CLK_GLOBAL_MEM_FENCE || get_local_size(0) * get_local_size(1) * get_local_size(2) > 16)"
        " right(flags)",
        witness=kernel(
            "size_t i = get_local_id(0); volatile global ulong *v = out; v[i] = i + 1;"
            "barrier(CLK_GLOBAL_MEM_FENCE); v[8 + i] = v[7 - i];",
            size=(8,),
            local=(8,),
        ),
    ),
    # The subtraction is an addition with a negating source modifier, which saturates.
    builtin(
        "local-sub-negation-saturates",
        "atomic/sub/i32",
        "int atomic_sub(volatile local int *p, int v)",
        "r = right(p, v == INT_MIN ? -INT_MAX : v)",
        witness=kernel("local int n; n = -1; atomic_sub(&n, INT_MIN); *out = n;"),
    ),
    wrapper(
        "unaligned-read-map-is-staged",
        "memory/map/* memory/flags/* memory/ladder/flags",
        map_inside_host_memory,
    ),
    wrapper(
        "default-target-pitch-is-the-sources",
        "memory/transfer/rect memory/sub-buffer/rect memory/sequence/buffer",
        pack_rectangle,
    ),
    wrapper(
        "rect-write-forgets-sub-buffer-origin",
        "memory/sub-buffer/rect* memory/sequence/buffer",
        write_rectangle_to_sub_buffer,
    ),
    wrapper(
        "fill-clears-on-a-zero-first-word",
        "memory/fill/buffer memory/ladder/buffer memory/sequence/buffer",
        fill_with_a_double,
    ),
    wrapper(
        "copy-has-no-completion-time",
        "event/profiling/* event/command/copy-buffer event/command/copy-rectangle",
        completion_time_of_a_copy,
    ),
    wrapper(
        "unmap-skips-events-of-other-queues",
        "event/command/unmap event/wait-list/queues event/user/map event/sequence/queues",
        unmap_after_another_queue,
    ),
    wrapper(
        "buffer-image-spans-its-whole-buffer",
        "image/query/1d-buffer image/create/1d-buffer image/size/1d-buffer api/query/image",
        width_over_a_longer_buffer,
    ),
    wrapper(
        "host-allocated-volume-gets-one-slice",
        "image/create/3d image/sequence/3d api/flags/image",
        initial_volume,
    ),
    # The layer is clamped as an unsigned number, so a negative one selects the last.
    builtin(
        "negative-array-layer-is-the-last",
        "image/layer/2d-array image/address/2d-array image/border/2d-array",
        "float4 read_imagef(read_only image2d_array_t rows, sampler_t s, int4 at)",
        "r = right(rows, s, (int4)(at.xy, at.z < 0 ? (int)get_image_array_size(rows) - 1 : at.z, 0))",
        witness=read_negative_layer,
    ),
    # The format of a vector's lanes is rebuilt from its parsed fields, which have no place for the flag #.
    rewrite(
        "vector-format-loses-alternate-form",
        "printf/vector/u* printf/after-vector/u32",
        when="printf",
        find=r"(%[-+ 0-9.]*)#([-+ 0-9.]*v)",
        replace=r"\1\2",
        tested=False,
        witness=kernel('printf("%#v2hhx\\n", (uchar2)(1, 2));'),
    ),
    wrapper(
        "local-arguments-hide-local-variables",
        "api/query/work-group memory/local/arguments ndrange/argument/local",
        local_memory_after(1024),
    ),
    wrapper(
        "local-argument-keeps-its-first-size",
        "memory/local/arguments ndrange/argument/local api/query/work-group api/kernel/*",
        local_memory_after(512, 1024),
    ),
    wrapper(
        "narrow-argument-accepts-a-word",
        "api/error/argument-size api/error/kernel-argument",
        set_short_from_a_word,
    ),
]
