"""Faults written without sight of the cases, many after reports on Intel's drivers, clspv and clvk."""
import threading
import time

from planting import builtin, operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, contents, kernel

FP64 = "defined(cl_khr_fp64)"


def program(queue, source, options=""):
    return cl.Program(queue.context, source).build(options)


def image(queue, shape, **more):
    layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNSIGNED_INT8)
    flags = cl.mem_flags.COPY_HOST_PTR if "hostbuf" in more else 0
    return cl.Image(queue.context, flags, layout, shape, **more)


def launch_with_and_without_offset(queue):
    out = buffer_of(queue, bytes(8))
    mark = program(queue, "kernel void mark(global char *p) { p[get_global_id(0)]++; }").mark
    mark(queue, (2,), None, out, global_offset=(4,))
    mark(queue, (2,), None, out)
    return contents(queue, out)


def fill_shorts_from_the_second(queue):
    out = buffer_of(queue, bytes(16))
    cl.enqueue_fill_buffer(queue, out, b"ab", 2, 12)
    return contents(queue, out)


def fill_svm_twice_from_one_variable(queue):
    memory, pattern = cl.SVM(cl.csvm_empty(queue.context, 32, "u1", alignment=128)), bytearray(16)
    for pattern[0] in 1, 2:
        cl.enqueue_svm_memfill(queue, memory, pattern).wait()
    with memory.map_ro(queue) as seen:
        return seen.tolist()


def copy_to_the_preceding_bytes(queue):
    out = buffer_of(queue, range(16))
    cl.enqueue_copy(queue, out, out, byte_count=8, src_offset=8)
    return contents(queue, out)


def inherited_flags(queue):
    parent = buffer_of(queue, bytes(256), cl.mem_flags.HOST_READ_ONLY)
    return parent.get_sub_region(0, 128, cl.mem_flags.READ_ONLY).flags


def finish_after_flush(queue):
    gate = cl.UserEvent(queue.context)
    marker = cl.enqueue_marker(queue, [gate])
    threading.Timer(1, gate.set_status, [0]).start()
    queue.flush()
    queue.finish()
    return marker.command_execution_status


def two_callbacks(queue):
    gate, seen = cl.UserEvent(queue.context), []
    marker = cl.enqueue_marker(queue, [gate])
    for _ in range(2):
        marker.set_callback(0, seen.append)
    gate.set_status(0)
    queue.finish()
    time.sleep(1)
    return seen


def write_inside_an_image(queue):
    target, seen = image(queue, (4, 2), hostbuf=bytes(32)), bytearray(32)
    cl.enqueue_copy(queue, target, bytes(range(64)), origin=(1, 0), region=(2, 2), pitches=(16,))
    cl.enqueue_copy(queue, seen, target, origin=(0, 0), region=(4, 2))
    return seen.hex()


def read_a_row_of_a_volume(queue):
    source = """constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    kernel void row(image3d_t volume, global uchar *out)
    { int x = get_global_id(0); out[x] = read_imageui(volume, nearest, (int4)(x, 0, 0, 0)).x; }"""
    volume, out = image(queue, (41, 2, 2), hostbuf=bytes(range(164)) * 4), buffer_of(queue, bytes(41))
    program(queue, source).row(queue, (41,), None, volume, out)
    return contents(queue, out)


def read_inside_a_buffer_image(queue):
    storage, seen = buffer_of(queue, range(64)), bytearray(8)
    cl._cl._enqueue_read_image(queue, image(queue, (16,), buffer=storage), (4,), (2,), seen)
    return seen.hex()


def sampler_without_coordinate_mode(queue):
    properties = [cl.sampler_info.FILTER_MODE, cl.filter_mode.LINEAR]
    return cl.Sampler(queue.context, properties).normalized_coords


def kernel_named_by_a_prefix(queue):
    both = program(queue, "kernel void sum_rows(int a, int b) {} kernel void sum(int a) {}")
    return both.sum.num_args


def qualifier_of_a_constant_pointer(queue):
    built = program(queue, "kernel void k(constant int *p) {}", "-cl-kernel-arg-info")
    return built.k.get_arg_info(0, cl.kernel_arg_info.TYPE_QUALIFIER)


def required_size_of_the_second_kernel(queue):
    template = "kernel __attribute__((reqd_work_group_size(N, 1, 1))) void kN() {}"
    source = template.replace("N", "2") + template.replace("N", "4")
    query = cl.kernel_work_group_info.COMPILE_WORK_GROUP_SIZE
    return program(queue, source).k4.get_work_group_info(query, queue.device)


FAULTS = [
    # The test for zero goes through a native fabs that flushes subnormals (after clvk 681).
    builtin("nextafter-takes-subnormals-for-zero", "math/nextafter/f32",
            "float4 nextafter(float4 x, float4 y)",
            "r = select(r, copysign((float4)0x1p-149f, y), (fabs(x) < FLT_MIN) & (x != 0) & (fabs(y) >= "
            "FLT_MIN))", ["0x1p-130f", "1"]),
    # Arguments up to 1 skip the reduction and go to sin(pi * x), which cancels near 1 (after clspv 684).
    builtin("sinpi-unreduced-below-one", "math/sinpi/f32", "float8 sinpi(float8 x)",
            "r = select(r, sin(M_PI_F * x), (fabs(x) > 0.5f) & (fabs(x) < 1))", ["0.9999f"]),
    # Above 2^1000, where the residual might overflow, x * rsqrt(x) goes without its final correction.
    builtin("sqrt-of-huge-doubles-is-uncorrected", "math/sqrt/f64", "double4 sqrt(double4 x)",
            "r = select(r, x * (1 / r), isfinite(x) & (x > 0x1p1000))",
            ["0x2p1010, 0x3p1010, 0x7p1010, 0xdp1010"], guard=FP64),
    # Oddness is tested with n % 2 == 1, which no negative n passes.
    builtin("rootn-negative-degree-is-never-odd", "math/rootn/f64", "double2 rootn(double2 x, int2 n)",
            "r = select(r, (double2)NAN, (x < 0) & isfinite(x) & convert_long2(n < 0))", ["-8", "-3"],
            guard=FP64),
    # A subnormal is normalised by the leading zeros of its high word alone.
    builtin("ilogb-counts-zeros-of-high-word", "math/ilogb/f64", "int3 ilogb(double3 x)",
            "r = select(r, (int3)(-1043), (r < -1043) & convert_int3(x != 0) & convert_int3(x == x))",
            ["0x1p-1060"], guard=FP64),
    # A high word of all ones is taken to fit, without a look at bit 31.
    builtin("long-to-int-sat-trusts-high-word", "convert/i64/i32", "int8 convert_int8_sat(long8 x)",
            "r = select(r, convert_int8(x), convert_int8((x >> 32) == -1))", ["-0x90000000L"]),
    # The correction after a nearest conversion leaves infinite results alone.
    builtin("double-to-float-rtz-overflows", "convert/f64/f32", "float3 convert_float3_rtz(double3 x)",
            "float3 n = convert_float3(x); r = select(r, n, isinf(n))", ["1e39"], guard=FP64),
    # Rounding adds and subtracts 2^52 in one binade too many, where odd integers become even.
    builtin("double-to-long-rte-evens-last-binade", "convert/f64/i64", "long2 convert_long2_rte(double2 x)",
            "double2 m = copysign((double2)0x1p52, x); "
            "r = select(r, convert_long2((x + m) - m), fabs(x) < 0x1p53)", ["0x1p52 + 1"], guard=FP64),
    # A NaN's payload is shifted down without setting the quiet bit, so a low payload gives infinity.
    builtin("store-half-low-nan-is-infinite", "half/vstore_half/f32",
            "void vstore_half4(float4 x, size_t i, global half *p)",
            "right(select(x, copysign((float4)INFINITY, x), isnan(x) & ((as_int4(x) & 0x7fe000) == 0)), i, "
            "p)", witness=kernel("volatile uint n = 0x7f800001; "
                                 "vstore_half4((float4)as_float(n), 0, (global half *)out);")),
    # Splitting a long vector picks the signed intrinsic for the last part (after clspv 853).
    builtin("sub-sat-last-quarter-is-signed", "integer/sub_sat/u16",
            "ushort16 sub_sat(ushort16 x, ushort16 y)",
            "r.hi.hi = as_ushort4(sub_sat(as_short4(x.hi.hi), as_short4(y.hi.hi)))", ["1", "2"]),
    # The unsigned overload uses the signed 24-bit multiplier, so bit 23 is a sign.
    builtin("mad24-unsigned-extends-bit-23", "integer/mad24/u32", "uint2 mad24(uint2 x, uint2 y, uint2 z)",
            "r = as_uint2(as_int2(x << 8) >> 8) * as_uint2(as_int2(y << 8) >> 8) + z",
            ["0x800000", "3", "1"]),
    # The absolute value of a wrapped difference: wrong once the operands are over 2^63 apart.
    builtin("abs-diff-of-wrapped-difference", "integer/abs_diff/i64", "ulong3 abs_diff(long3 x, long3 y)",
            "r = abs(as_long3(as_ulong3(x) - as_ulong3(y)))", ["LONG_MAX", "-5"]),
    # A long vector is lowered to GLSL's sign without the select that makes NaN zero (after clspv 788).
    builtin("sign-of-long-vector-keeps-nan", "common/sign/f32", "float16 sign(float16 x)",
            "r = select(r, x, isnan(x))", ["NAN"]),
    # The fourth lane is computed like the others, w * w - w * w, and fused, instead of being set to zero.
    builtin("cross-computes-fourth-lane", "geometric/cross/f32", "float4 cross(float4 x, float4 y)",
            "float w = x.w * y.w; r.w = fma(x.w, y.w, -w)", ["0.1f", "0.3f"]),
    # Three lanes are widened by adding a zero, which is neutral for any() but not for all().
    builtin("all-of-three-shorts-pads-with-zero", "relational/all/i16", "int all(short3 x)",
            "r = all((short4)(x, (short)0))", ["-1"]),
    # A 64-bit shift from 32-bit ones: the carry, high << (32 - n), is not zero when n is.
    operator("long-shift-by-zero-merges-words", "operator/shift-right/i64",
             "long4 (long4 x, long4 y)", "x >> y",
             "r |= as_long4(as_ulong4(x) >> 32) & ((y & 63) == 0)", ["0x500000000L", "0"]),
    # The address of the second half is formed in the page offset alone, and wraps there.
    builtin("vload8-wraps-within-its-page", "vector/vload/i32", "int8 vload8(size_t i, const global int *p)",
            "size_t a = (size_t)(p + 8 * i); "
            "if ((a & 4095) >= 4080) r.hi = vload4(0, p + 8 * i + 4 - 1024)",
            witness=kernel("global int *p = (global int *)(((size_t)out + 12288) & ~(size_t)4095); p[0] = 7; "
                           "int v = vload8(0, p - 4).s4; p[0] = 0; out[0] = v;")),
    # The inputs are widened to the mask's width, and the indices of the second are not moved with it.
    builtin("shuffle2-widening-misplaces-second", "vector/shuffle2/f32",
            "float8 shuffle2(float2 x, float2 y, uint8 mask)",
            "r = select(r, (float8)0, (mask & 2) != 0)", ["1", "2", "3"]),
    # A dimension chosen at run time, if beyond the launch's, yields 0 as the ids do (after LLVM 127198).
    builtin("unused-dimension-has-no-groups", "ndrange/dimension/* ndrange/work-item/*",
            "size_t get_num_groups(uint d)",
            "if (!FOLDED(d) && d >= get_work_dim()) r = 0",
            witness=kernel("volatile uint d = 1; out[0] = get_num_groups(d);")),
    # The row is the flat index times a 16-bit reciprocal of the width, too coarse for wide groups.
    builtin("local-row-from-short-reciprocal",
            "ndrange/work-item/[23]d ndrange/required-size/[23]d ndrange/offset/2d barrier/local/2d",
            "size_t get_local_id(uint d)",
            "r = right(d); size_t w = get_local_size(0); "
            "if (d == 1 && get_local_size(1) > 1) r = (r * w + right(0)) * ((65535 + w) / w) >> 16",
            witness=kernel("out[get_global_id(1) * 500 + get_global_id(0)] = get_local_id(1);",
                           size=(500, 2), local=(500, 2))),
    # The offset's push constant is written only when there is one, so a kernel's next launch inherits it.
    wrapper("null-offset-keeps-previous-launch",
            "ndrange/offset/* ndrange/work-item/?d ndrange/argument/snapshot",
            launch_with_and_without_offset),
    # A group one item wide is taken for a single item, which needs no barrier.
    builtin("barrier-elided-in-column-groups", "barrier/local/[23]d barrier/global/[23]d",
            "void barrier(cl_mem_fence_flags flags)",
            "if (get_local_size(0) > 1) right(flags)",
            witness=kernel("local volatile int a[4]; int i = get_local_id(1); a[i] = 0; "
                           "barrier(CLK_LOCAL_MEM_FENCE); a[i] = i + 1; barrier(CLK_LOCAL_MEM_FENCE); "
                           "out[i] = a[3 - i];", size=(1, 4), local=(1, 4))),
    # Without 16-bit storage, shorts move as words, and an odd count is rounded up (after clspv 1080).
    builtin("async-copy-of-odd-shorts-overruns", "barrier/async-copy/u16",
            "event_t async_work_group_copy(global ushort *to, const local ushort *from, size_t n, event_t e)",
            "r = right(to, from, n + (n & 1), e)",
            witness=kernel("local ushort a[4]; a[0] = a[1] = a[2] = a[3] = 9; barrier(CLK_LOCAL_MEM_FENCE); "
                           "event_t e = async_work_group_copy((global ushort *)out, (const local ushort *)a, "
                           "3, 0); wait_group_events(1, &e);")),
    # A constant mask becomes a 32-bit immediate that is extended with zeros (after IGC 211).
    builtin("atom-and-immediate-clears-high-word", "atomic/and/i64 compiler/atomic/commutative",
            "long atom_and(volatile global long *p, long v)",
            "r = right(p, FOLDED(v) && v == (int)v ? (long)(uint)v : v)",
            guard="defined(cl_khr_int64_extended_atomics)",
            witness=kernel("out[0] = -1; atom_and((volatile global long *)out, -2L);")),
    # The hardware's wrapping decrement is given INT_MAX as its bound, so zero is followed by that.
    builtin("local-dec-wraps-to-int-max", "atomic/dec/u32", "uint atomic_dec(volatile local uint *p)",
            "r = right(p); if (r == 0) atomic_and(p, 0x7fffffffu)",
            witness=kernel("volatile local uint n; n = 0; atomic_dec(&n); out[0] = n;")),
    # Shorts are filled a word at a time, and the half word before the first is lost (compute-runtime 567).
    wrapper("short-fill-skips-unaligned-head",
            "memory/fill/buffer memory/sequence/buffer memory/sub-buffer/linear",
            fill_shorts_from_the_second),
    # The staging copy of a wide pattern is cached under the pattern's address.
    wrapper("svm-fill-caches-pattern-by-address",
            "memory/svm/coarse memory/ladder/svm event/command/svm-fill",
            fill_svm_twice_from_one_variable),
    # One of the overlap test's two comparisons is inclusive.
    wrapper("copy-to-adjacent-range-is-refused",
            "memory/transfer/linear memory/sequence/buffer memory/sub-buffer/linear api/error/copy-buffer",
            copy_to_the_preceding_bytes),
    # The flags that a sub-buffer reports include the inherited kernel access, but not the host access.
    wrapper("sub-buffer-flags-omit-host-access", "api/query/buffer api/flags/sub-buffer api/error/sub-buffer",
            inherited_flags),
    # clFinish waits for what its own flush submits, which is nothing after clFlush (clvk 241).
    wrapper("finish-after-flush-does-not-wait", "event/host-wait/* event/sequence/queues event/user/in-order",
            finish_after_flush),
    # Callbacks are kept in a set keyed by status and function, without the user's data.
    wrapper("repeated-callback-function-is-dropped", "event/callback/*", two_callbacks),
    # With an explicit pitch, the origin's column is applied to the host pointer too (clvk 284).
    wrapper("image-write-offsets-host-pointer", "image/transfer/2d image/sequence/2d", write_inside_an_image),
    # Coordinates of volumes are normalised without aiming at the texel's centre (after clspv 1215).
    builtin("volume-coordinate-normalised-at-edge",
            "image/address/3d image/coordinate/3d image/format/3d image/literal-sampler/3d "
            "image/size/3d image/border/3d",
            "uint4 read_imageui(read_only image3d_t image, sampler_t sampler, int4 at)",
            "float w = get_image_width(image); volatile float u = at.x * (1 / w); "
            "if (at.x > 0 && at.x < w) at.x = (int)(u * w); r = right(image, sampler, at)",
            guard="defined(__IMAGE_SUPPORT__)", witness=read_a_row_of_a_volume),
    # A read of a buffer image becomes a buffer read whose origin stays in pixels (after clvk 609).
    wrapper("buffer-image-read-origin-in-bytes", "image/transfer/1d-buffer image/sequence/1d-buffer",
            read_inside_a_buffer_image),
    # The sampler's settings start as zeros, so a list that omits the coordinate mode gets unnormalised ones.
    wrapper("sampler-list-defaults-to-unnormalised", "api/query/sampler api/error/sampler image/address/2d",
            sampler_without_coordinate_mode),
    # Strings are copied to the output apart from the formatter, which loses a precision (after clvk 715).
    rewrite("printf-string-ignores-precision", "printf/text/string",
            tested=False, find=r"%(-?[0-9]*)\.[0-9]+s",
            replace=r"%\1s", witness=kernel(r'printf("%.2s\n", "abcd");')),
    # The name is compared over the length of the one asked for, so an earlier, longer name wins.
    wrapper("kernel-lookup-matches-a-prefix",
            "api/query/kernel api/kernel/all-in-program api/error/create-kernel api/program/binary-kernels",
            kernel_named_by_a_prefix),
    # The qualifier comes from the declaration's keywords, although `constant` implies const.
    wrapper("constant-pointer-is-not-const", "api/query/argument", qualifier_of_a_constant_pointer),
    # A module has one work-group size, which its first kernel sets (after clspv 718).
    wrapper("required-size-comes-from-first-kernel",
            "api/query/work-group api/query/attributes ndrange/required-size/*",
            required_size_of_the_second_kernel),
]
