"""A blind batch of model-written faults, many after the trackers of libclc, Intel's runtimes and clvk."""
import time

from planting import builtin, operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, contents, kernel, np


def image_of(queue, shape):
    """An RGBA image with 8-bit channels, whose bytes count up from 0."""
    form = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNSIGNED_INT8)
    data = np.arange(4 * np.prod(shape), dtype=np.uint8)
    return cl.Image(queue.context, cl.mem_flags.COPY_HOST_PTR, form, shape, hostbuf=data)


def pixels(queue, image, shape):
    seen = bytearray(256)
    cl.enqueue_copy(queue, seen, image, origin=(0,) * len(shape), region=shape)
    return seen.hex()


def write_part_of_a_volume(queue):
    image = image_of(queue, (4, 4, 2))
    cl.enqueue_copy(queue, image, bytes(range(128, 256)), origin=(0, 1, 0), region=(4, 2, 2))
    return pixels(queue, image, (4, 4, 2))


def copy_into_a_slice(queue):
    volume, plane = image_of(queue, (2, 2, 3)), image_of(queue, (2, 2))
    cl.enqueue_copy(queue, volume, plane, src_origin=(0, 0, 0), dest_origin=(0, 0, 2), region=(2, 2, 1))
    return pixels(queue, volume, (2, 2, 3))


def fill_read_only(queue):
    buffer = buffer_of(queue, bytes(16), cl.mem_flags.READ_ONLY)
    cl.enqueue_fill_buffer(queue, buffer, b"ab", 0, 16)
    return contents(queue, buffer)


def write_padded_slices(queue):
    buffer = buffer_of(queue, bytes(16))
    cl.enqueue_copy(queue, buffer, bytes(range(32)), buffer_origin=(0, 0, 0), host_origin=(0, 0, 0),
                    region=(4, 2, 2), buffer_pitches=(4, 8), host_pitches=(4, 16))
    return contents(queue, buffer)


def invalidate_part(queue):
    buffer = buffer_of(queue, bytes(range(128)))
    mapped, _ = cl.enqueue_map_buffer(queue, buffer, cl.map_flags.WRITE_INVALIDATE_REGION, 0, (20,), "u1")
    mapped[:] = 7
    mapped.base.release(queue)
    return contents(queue, buffer)


def copy_between_siblings(queue):
    parent = buffer_of(queue, bytes(range(256)))
    low, high = parent.get_sub_region(0, 128), parent.get_sub_region(128, 128)
    cl.enqueue_copy(queue, high, low, byte_count=64)
    return contents(queue, high)


def migrate_behind_a_gate(queue):
    gate, buffer = cl.UserEvent(queue.context), buffer_of(queue, bytes(16))
    event = cl.enqueue_migrate_mem_objects(queue, [buffer], wait_for=[gate])
    queue.flush()
    time.sleep(0.5)
    early = event.command_execution_status == cl.command_execution_status.COMPLETE
    gate.set_status(cl.command_execution_status.COMPLETE)
    queue.finish()
    return early


def status_in_running_callback(queue):
    seen, gate, buffer = [], cl.UserEvent(queue.context), buffer_of(queue, bytes(16))
    event = cl.enqueue_fill_buffer(queue, buffer, b"a", 0, 16, wait_for=[gate])
    event.set_callback(cl.command_execution_status.RUNNING, seen.append)
    gate.set_status(cl.command_execution_status.COMPLETE)
    queue.finish()
    time.sleep(0.5)
    return seen


def change_the_end_of_an_argument(queue):
    source = "kernel void k(global int8 *out, int8 v) { *out = v; }"
    k, out = cl.Program(queue.context, source).build().k, buffer_of(queue, bytes(32))
    for last in 1, 2:
        k(queue, (1,), None, out, np.int32([0] * 7 + [last]))
    return contents(queue, out)


def define_a_comparison(queue):
    return kernel("*out = SAME;", options="-DSAME=3==3")(queue)


FAULTS = [
    # The product of two exponentials underflows early (LLVM 132390).
    builtin("erfc-tail-underflows-early", "math/erfc/f32", "float2 erfc(float2 x)",
            "r = r < FLT_MIN ? (float2)0 : r", ["9.5f"]),
    # The result is rescaled by the divisor's exponent field, which is 0 in a subnormal (LLVM 215768).
    builtin("fmod-rescales-by-empty-exponent", "math/fmod/f32", "float8 fmod(float8 x, float8 y)",
            "r = fabs(y) < FLT_MIN && fabs(x) >= FLT_MIN ? r * 0.0f : r",
            ["0x1.bcb23p-71f", "0x1.8c9104p-127f"]),
    # The quotient is not cleared where an infinite dividend makes the result NaN (ROCm LLVM 1630).
    # PoCL 3.1 hangs at width 16, which would end the case before this form.
    builtin("remquo-keeps-quotient-of-infinity", "math/remquo/f64 --at width=1",
            "double remquo(double x, double y, global int *q)",
            "if (isinf(x) && isfinite(y) && y != 0) *q = 127",
            witness=kernel("volatile double x = INFINITY; remquo(x, 3.0, (global int *)out);")),
    # A typo in the vectorizing macro stores one exponent twice (intel/llvm 4788).
    builtin("frexp-local-repeats-an-exponent", "math/frexp/f64", "double3 frexp(double3 x, local int3 *e)",
            "(*e).s2 = (*e).s1",
            witness=kernel("local int3 e; frexp((double3)(1, 8, 64), &e); *out = e.s2;")),
    # The clamp below 1 is an fmin, which drops a NaN (LLVM 189080).
    builtin("fract-clamp-swallows-nan", "math/fract/f64", "double8 fract(double8 x, private double8 *whole)",
            "r = fmin(r, 0x1.fffffffffffffp-1)",
            witness=kernel("double8 w; volatile double x = NAN; *out = isnan(fract((double8)x, &w).s0);")),
    # Emulated in double, so that the sum is rounded twice.
    builtin("fma-emulated-in-double", "math/fma/f32", "float4 fma(float4 x, float4 y, float4 z)",
            "volatile double4 sum = convert_double4(x) * convert_double4(y) + convert_double4(z); "
            "r = convert_float4(sum)", ["0x1.001p0f", "0x1.001p0f", "0x1p-80f"]),

    # The round trip that detects rounding up saturates, and so looks exact (LLVM 126905).
    builtin("rtz-round-trip-saturates", "convert/u32/f32", "float4 convert_float4_rtz(uint4 x)",
            "r = x > 0xffffff7fu ? (float4)0x1p32f : r", ["0xffffffc0u"]),
    # An early exit for exponents far below the subnormals forgets the rounding direction.
    builtin("rtn-early-exit-for-tiny-doubles", "convert/f64/f32", "float2 convert_float2_rtn(double2 x)",
            "r = convert_int2(x < 0 && x > -0x1p-181) ? (float2)-0.0f : r", ["-0x1p-200"]),
    # Narrowed to float before it is rounded to an integer.
    builtin("short-rte-passes-through-float", "convert/f64/i16", "short8 convert_short8_sat_rte(double8 x)",
            "r = convert_short8_sat_rte(convert_float8(x))", ["2.5 + 0x1p-40"]),

    # The sticky bit is taken from the high word alone.
    builtin("half-rtp-sticky-skips-low-word", "half/vstore_half_rtp/f64",
            "void vstore_half2_rtp(double2 x, size_t i, global half *p)",
            "right(isfinite(x) ? as_double2(as_ulong2(x) & 0xffffffff00000000ul) : x, i, p)",
            witness=kernel("vstore_half2_rtp((double2)(1 + 0x1p-40), 0, (global half *)out);")),

    # A small constant becomes a 16-bit immediate, which narrows the rotation (IGC 211).
    builtin("rotate-of-immediate-is-narrow", "integer/rotate/u32 compiler/integer/*",
            "uint rotate(uint x, uint n)",
            "if (FOLDED(x) && !FOLDED(n) && x < 0x8000) r = (short)rotate((ushort)x, (ushort)n)",
            witness=kernel("volatile uint n = 20; *out = rotate(1u, n);")),
    # A negative constant is emitted as unsigned, and so is its own magnitude (clspv 302).
    builtin("abs-of-constant-is-unsigned", "integer/abs/i32 compiler/integer/*",
            "uint abs(int x)", "if (FOLDED(x)) r = x", ["-1"]),
    # The product saturates before the addend can bring it back into range.
    builtin("mad-sat-clamps-product-first", "integer/mad_sat/i64", "long2 mad_sat(long2 x, long2 y, long2 z)",
            "r = mul_hi(x, y) == 0 && as_long2(as_ulong2(x) * as_ulong2(y)) < 0 "
            "? add_sat((long2)LONG_MAX, z) : r", ["1l << 62", "2", "-5"]),

    # Tests x - edge >= 0, which is NaN for equal infinities.
    builtin("step-subtracts-equal-infinities", "common/step/f32", "float8 step(float edge, float8 x)",
            "r = isinf(x) && x == edge ? (float8)0 : r", ["INFINITY", "INFINITY"]),
    # The choice to rescale looks at the first two components alone.
    builtin("length-rescaling-overlooks-z", "geometric/length/f64", "double length(double3 p)",
            "if (fabs(p.x) < 0x1p500 && fabs(p.y) < 0x1p500 && fabs(p.z) >= 0x1p512) r = INFINITY",
            ["(double3)(1, 2, 0x1p600)"]),
    # The mask is made as an int and widened without its sign (libclc 5).
    builtin("signbit-mask-is-an-int", "relational/signbit/f64",
            "long3 signbit(double3 x)", "r &= 0xffffffffl", ["-2.0"]),

    # The short cut for operands with empty high words is a signed 32-bit division.
    operator("division-bypass-is-signed", "operator/divide/u64", "ulong (ulong x, ulong y)", "x / y",
             "if (y && !((x | y) >> 32)) r = (uint)((long)(int)x / (int)y)", ["0x90000000ul", "7"]),

    # Lowered to pshufb, which clears a byte whose selector has its top bit set.
    builtin("shuffle-clears-on-top-bit", "vector/shuffle/i8", "char16 shuffle(char16 x, uchar16 mask)",
            "r = as_char16(mask) < (char)0 ? (char16)0 : r", ["5", "0x81"]),

    # The offset is subtracted in the first two dimensions only.
    builtin("linear-id-keeps-z-offset", "ndrange/offset/* ndrange/work-item/3d",
            "size_t get_global_linear_id()",
            "r += get_global_offset(2) * get_global_size(1) * get_global_size(0)",
            guard="__OPENCL_C_VERSION__ >= 200",
            witness=kernel("*out = get_global_linear_id();", (1, 1, 1), offset=(0, 0, 3),
                           options="-cl-std=CL3.0")),
    # The hardware counts groups in 16 bits beyond the first dimension, and a split launch has no base.
    builtin("group-id-has-16-bits-in-y", "ndrange/groups/many-*",
            "size_t get_group_id(uint d)", "if (d) r &= 0xffff",
            witness=kernel("if (get_global_id(1) == 65537) *out = get_group_id(1);", (1, 65540), (1, 1))),
    # A launch one item deep is dispatched as two-dimensional, and get_work_dim says so.
    wrapper("flat-launch-loses-a-dimension", "ndrange/work-item/3d ndrange/offset/3d ndrange/dimension/*",
            kernel("if (!get_global_id(0)) *out = get_work_dim();", (4, 1, 1))),

    # The loop steps by the whole group, but the items' numbers leave out z (after intel/llvm 1451).
    builtin("async-copy-numbers-items-without-z", "barrier/async-copy/3d barrier/async-copy/i32",
            "event_t async_work_group_copy(local int *d, const global int *s, size_t n, event_t e)",
            "size_t plane = get_local_size(0) * get_local_size(1), all = plane * get_local_size(2); "
            "r = e; if (all == plane) r = right(d, s, n, e); "
            "else for (size_t i = 0; i < n; i += all) r = right(d + i, s + i, min(plane, n - i), r)",
            witness=kernel("local int t[8]; size_t i = get_local_id(2) * 4 + get_local_id(0); "
                           "t[i] = 9; barrier(CLK_LOCAL_MEM_FENCE); "
                           "event_t e = async_work_group_copy(t, (const global int *)out + 64, 8, 0); "
                           "wait_group_events(1, &e); out[i] = t[i];", (4, 1, 2), (4, 1, 2))),
    # The stride of a 16-bit type is lost in one overload's lowering (after clspv 1127).
    builtin("strided-scatter-of-shorts-is-dense", "barrier/async-copy/i16",
            "event_t async_work_group_strided_copy(global short2 *d, const local short2 *s, size_t n, "
            "size_t stride, event_t e)", "r = right(d, s, n, 1, e)",
            witness=kernel("local short2 t[2]; t[0] = t[1] = (short2)5; barrier(CLK_LOCAL_MEM_FENCE); "
                           "event_t e = async_work_group_strided_copy((global short2 *)out, t, 2, 3, 0); "
                           "wait_group_events(1, &e);")),

    # Emulated under a lock with a comparison of the low words alone.
    builtin("local-cmpxchg-compares-low-word", "atomic/cmpxchg/u64",
            "ulong atom_cmpxchg(volatile local ulong *p, ulong expected, ulong v)",
            "r = right(p, expected, v); "
            "while (r != expected && (uint)r == (uint)expected) { expected = r; r = right(p, expected, v); }",
            witness=kernel("local ulong t; t = 1ul << 32; atom_cmpxchg(&t, 0ul, 5ul); *out = t;")),
    # The operand passes through a floating-point move that flushes subnormals.
    builtin("float-xchg-flushes-its-operand", "atomic/xchg/f32",
            "float atomic_xchg(volatile global float *p, float v)",
            "r = right(p, fabs(v) < FLT_MIN ? copysign(0.0f, v) : v)",
            witness=kernel("atomic_xchg((global float *)out, 0x1p-140f);")),

    # A flag that restricts kernels is applied to a fill (PoCL 406).
    wrapper("fill-refuses-read-only-buffer", "memory/fill/* memory/flags/* memory/sequence/*",
            fill_read_only),
    # Rows without padding select a linear copy, although the host's slices are padded.
    wrapper("tight-rows-hide-slice-padding", "memory/*/rect memory/sequence/*", write_padded_slices),
    # The staging copy of an invalidating map is written back in whole cache lines.
    wrapper("invalidating-map-spoils-its-last-line",
            "memory/map/* memory/sub-buffer/linear memory/sequence/*",
            invalidate_part),
    # The test for overlap finds the common parent, but leaves out the sub-buffers' origins.
    wrapper("sibling-regions-seem-to-overlap", "memory/sub-buffer/* memory/sequence/* api/error/copy-buffer",
            copy_between_siblings),

    # With nothing to move, a migration is completed without regard to its wait list.
    wrapper("idle-migration-skips-wait-list", "event/user/migrate memory/migrate/* event/wait-list/*",
            migrate_behind_a_gate),
    # The start of a command is not seen, so its callback is filed with, and reports, completion.
    wrapper("running-callback-reports-completion", "event/callback/*", status_in_running_callback),

    # The default slice pitch comes from the image's height instead of the region's (clvk 284).
    wrapper("default-slice-pitch-spans-the-image", "image/transfer/3d image/sequence/3d",
            write_part_of_a_volume),
    # Both origins are cut to the source's number of dimensions.
    wrapper("plane-is-copied-to-first-slice", "image/copy/[23]d image/sequence/[23]d", copy_into_a_slice),

    # The parser does not step over the second character of %% in mid-line (after compute-runtime 536).
    rewrite("percent-in-mid-line-is-doubled", "printf/text/* printf/arguments/mixed",
            tested=False, find=r'(printf\("[^"]*%%)([^"\\%])',
            replace=r"\1%%\2", witness=kernel(r'printf("%d%% done\n", 5);')),

    # A by-value argument counts as unchanged if its first 16 bytes are.
    wrapper("wide-argument-seems-unchanged",
            "ndrange/argument/snapshot ndrange/argument/*struct ndrange/argument/i32 "
            "api/kernel/arguments-kept",
            change_the_end_of_an_argument),
    # A -D option is split at every equals sign, and only two pieces are kept.
    wrapper("definition-ends-at-second-equals", "api/program/options", define_a_comparison),
]
