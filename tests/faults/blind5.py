"""The fifth blind batch, largely after the trackers and fix commits of PoCL and libclc."""
import ctypes
import time

from planting import builtin, operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, contents, kernel, np

OPENCL_C_2 = "__OPENCL_C_VERSION__ >= 200"
IMAGES = "defined(__IMAGE_SUPPORT__) && __OPENCL_C_VERSION__ >= 120"


def two_layers(queue, channel_type):
    """Two layers of 2 by 2 pixels with four 16-bit channels, whose bytes count up."""
    form = cl.ImageFormat(cl.channel_order.RGBA, getattr(cl.channel_type, channel_type))
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    return cl.Image(queue.context, flags, form, (2, 2, 2), hostbuf=bytearray(range(64)), is_array=True)


def pixels(queue, image):
    seen = bytearray(64)
    cl.enqueue_copy(queue, seen, image, origin=(0, 0, 0), region=(2, 2, 2))
    return seen.hex()


def layer_kernel(access, statements):
    def observe(queue):
        image, out = two_layers(queue, "SIGNED_INT16"), buffer_of(queue, 16)
        source = f"kernel void k({access} image2d_array_t image, global int4 *out) {{ {statements} }}"
        cl.Program(queue.context, source).build().k(queue, (1,), None, image, out)
        return pixels(queue, image), contents(queue, out)

    return observe


def write_one_slice(queue):
    buffer = buffer_of(queue, 16)
    origins = dict(buffer_origin=(0, 0, 0), host_origin=(0, 0, 1))
    pitches = dict(buffer_pitches=(4, 16), host_pitches=(4, 16))
    cl.enqueue_copy(queue, buffer, bytes(range(32)), region=(2, 2, 1), **origins, **pitches)
    return contents(queue, buffer)


def copy_into_padded_rows(queue):
    source, target = buffer_of(queue, range(32)), buffer_of(queue, 32)
    origins = dict(src_origin=(0, 0, 0), dst_origin=(0, 0, 0))
    pitches = dict(src_pitches=(4, 8), dst_pitches=(8, 16))
    cl.enqueue_copy(queue, target, source, region=(4, 2, 1), **origins, **pitches)
    return contents(queue, target)


def fill_with_unit_vector(queue):
    buffer = buffer_of(queue, 32)
    cl.enqueue_fill_buffer(queue, buffer, np.float32([0, 0, 0, 1]), 0, 32)
    return contents(queue, buffer)


def copy_into_host_allocation(queue):
    return contents(queue, buffer_of(queue, b"\xa5" * 4100, cl.mem_flags.ALLOC_HOST_PTR))[-8:] == "a5" * 4


def map_behind_user_event(queue):
    gate, buffer = cl.UserEvent(queue.context), buffer_of(queue, 16)
    flags = cl.map_flags.WRITE_INVALIDATE_REGION
    later = dict(is_blocking=False, wait_for=[gate])
    array, event = cl.enqueue_map_buffer(queue, buffer, flags, 0, 16, "u1", **later)
    queue.flush()
    time.sleep(0.3)
    early = event.command_execution_status == 0
    gate.set_status(0)
    array.base.release(queue).wait()
    return early


def map_second_layer(queue):
    image = two_layers(queue, "SIGNED_INT16")
    return cl.enqueue_map_image(queue, image, cl.map_flags.READ, (0, 0, 1), (1, 1, 1), 8, "u1")[0].tolist()


def print_without_decimals(queue):
    return kernel('printf("%.0f\\n", 3.25f);')(queue)


def notified_of_failed_build(queue):
    program, calls = cl._cl._Program(queue.context, "not a program"), []
    notify = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(lambda *_: calls.append(1))
    build = ctypes.CDLL("libOpenCL.so.1").clBuildProgram
    build(ctypes.c_void_p(program.int_ptr), 0, None, None, notify, None)
    return calls


def status_of_new_sampler(queue):
    status, context = ctypes.c_int(1), ctypes.c_void_p(queue.context.int_ptr)
    modes = cl.addressing_mode.CLAMP, cl.filter_mode.NEAREST
    ctypes.CDLL("libOpenCL.so.1").clCreateSampler(context, 0, *modes, ctypes.byref(status))
    return status.value


FAULTS = [
    # The quotient goes through a reciprocal, which is flushed above 2^126 (libclc, LLVM 188706).
    builtin(
        "atan2-reciprocal-is-flushed",
        "math/atan2/f32",
        "float4 atan2(float4 y, float4 x)",
        "int4 huge = isfinite(x) & (fabs(x) > 0x1p126f) & (fabs(y) <= fabs(x)); "
        "r = right(select(y, y * 0.0f, huge), x)",
        ["0x1p126f", "0x1p127f"],
    ),
    # The reflection formula takes a result that underflows for a pole (libclc, LLVM 134053).
    builtin(
        "tgamma-underflow-becomes-a-pole",
        "math/tgamma/f64",
        "double tgamma(double x)",
        "if (x < -171 && r == 0) r = INFINITY",
        ["-200.5"],
        guard="defined(cl_khr_fp64)",
    ),
    # The double-double reduction overflows without a fallback to log (PoCL 37306bd57).
    builtin(
        "log1p-overflows-in-last-binades",
        "math/log1p/f64",
        "double2 log1p(double2 x)",
        "r = select(r, (double2)INFINITY, x > 1e307)",
        ["1e308"],
        guard="defined(cl_khr_fp64)",
    ),
    # NaNs are kept by testing the difference, not the operands (after PoCL 606f8b6b9).
    builtin(
        "fdim-of-equal-infinities-is-nan",
        "math/fdim/f32",
        "float8 fdim(float8 x, float8 y)",
        "r = select(r, x - y, isnan(x - y))",
        ["INFINITY", "INFINITY"],
    ),
    # A pole takes the sign of the argument, whatever the parity (after PoCL ad15df8fa).
    builtin(
        "tanpi-pole-has-argument-sign",
        "math/tanpi/f32",
        "float3 tanpi(float3 x)",
        "r = select(r, copysign(r, x), isinf(r))",
        ["1.5f"],
    ),
    # Exponents that fit a byte are done by repeated squaring (PoCL 2307).
    builtin(
        "pown-squares-for-byte-exponents",
        "math/pown/f64",
        "double pown(double x, int n)",
        "if (n > 0 && n < 256) { r = 1; for (; n; n >>= 1, x *= x) if (n & 1) r *= x; }",
        ["1.2345678", "255"],
        guard="defined(cl_khr_fp64)",
    ),
    # The conversion to int before the packing gives INT_MIN from 2^31 on.
    builtin(
        "uchar-sat-packs-indefinite-integer",
        "convert/f32/u8 convert/u8/f32",
        "uchar8 convert_uchar8_sat_rte(float8 x)",
        "r = right(select(x, (float8)0, x >= 0x1p31f))",
        ["3e9f"],
    ),
    # The last finite step is clamped before the direction is applied (after PoCL 76816f7e3).
    builtin(
        "rtn-stops-at-lowest-finite-float",
        "convert/f64/f32 convert/f32/f64",
        "float4 convert_float4_rtn(double4 x)",
        "r = right(select(x, (double4)(-FLT_MAX), (x < -FLT_MAX) & (x > -0x1p128)))",
        ["-0x1.ffffffp127"],
        guard="defined(cl_khr_fp64)",
    ),
    # The upper half of the range has 2^63 subtracted, but the comparison is strict and saturates.
    builtin(
        "ulong-from-two-to-63-is-one-short",
        "convert/f64/u64 convert/u64/f64",
        "ulong2 convert_ulong2(double2 x)",
        "r = select(r, (ulong2)LONG_MAX, x == 0x1p63)",
        ["0x1p63"],
        guard="defined(cl_khr_fp64)",
    ),
    # The branch that normalises subnormals forgets the sign.
    builtin(
        "load-half-subnormal-loses-sign",
        "half/vload_half/f32",
        "float4 vload_half4(size_t i, const global half *p)",
        "r = select(r, fabs(r), (r != 0) & (fabs(r) < 0x1p-14f))",
        witness=kernel(
            "out[1] = 0x8001; *(global float *)out = vload_half4(1, (const global half *)out).x;",
        ),
    ),
    # The low word of the lane left over is widened with its sign.
    builtin(
        "upsample-third-lane-extends-low-word",
        "integer/upsample/i32",
        "long3 upsample(int3 hi, uint3 lo)",
        "r.z |= (long)(int)lo.z",
        ["1", "0x80000000"],
    ),
    # The rounding one is added to an operand first, where it wraps.
    builtin(
        "rhadd-increments-an-operand",
        "integer/rhadd/u64",
        "ulong2 rhadd(ulong2 x, ulong2 y)",
        "r = hadd(x, y + 1)",
        ["5", "ULONG_MAX"],
    ),
    # A constant factor is encoded as an unsigned 24-bit immediate.
    builtin(
        "mul24-immediate-is-unsigned",
        "integer/mul24/i32 compiler/integer/*",
        "int mul24(int x, int y)",
        "if (FOLDED(y) && y < 0) r = (uint)x * (y & 0xffffff)",
        ["3", "-5"],
    ),
    # Infinite components are replaced by 1 without their sign.
    builtin(
        "normalize-infinity-loses-sign",
        "geometric/normalize/f32",
        "float3 normalize(float3 x)",
        "r = select(r, fabs(r), isinf(x))",
        ["(float3)(-INFINITY, 1, 2)"],
    ),
    # The multiplication by 180 comes before the division by pi, and overflows.
    builtin(
        "degrees-multiplies-first",
        "common/degrees/f32",
        "float2 degrees(float2 x)",
        "r = select(r, x * 180.0f, isinf(x * 180.0f))",
        ["3e36f"],
    ),
    # One test of the sum stands for both operands, and opposite infinities make it a NaN.
    builtin(
        "isunordered-tests-the-sum",
        "relational/isunordered/f64",
        "long4 isunordered(double4 x, double4 y)",
        "r = isnan(x + y)",
        ["INFINITY", "-INFINITY"],
        guard="defined(cl_khr_fp64)",
    ),
    # Bytes are shifted logically and their sign restored from a table that lacks its last entry.
    operator(
        "char-shift-by-seven-is-logical",
        "operator/shift-right/i8",
        "char16 (char16 x, char16 y)",
        "x >> y",
        "r = select(r, r & (char16)1, (y & (char16)7) == (char16)7)",
        ["-100", "7"],
    ),
    # A store that straddles a cache line is split, and both parts take the first lane.
    builtin(
        "vstore2-split-at-line-repeats-lane",
        "vector/vstore/i64",
        "void vstore2(long2 x, size_t i, global long *p)",
        "right((size_t)(p + 2 * i) % 64 == 56 ? x.xx : x, i, p)",
        witness=kernel(
            "vstore2((long2)(1, 2), 0, (global long *)out + 7);",
        ),
    ),
    # A constant mask becomes a shufflevector without its ignored bits cleared.
    builtin(
        "folded-shuffle-keeps-high-mask-bits",
        "vector/shuffle/f32 compiler/language/vectors",
        "float4 shuffle(float4 x, uint4 mask)",
        "uint first = mask.x; if (FOLDED(first)) r = select(r, (float4)0, mask > 3)",
        ["(float4)(1, 2, 3, 4)", "(uint4)(5, 2, 7, 0)"],
    ),
    # The generic path for a dimension unknown at compile time omits the offset (after PoCL 1865).
    builtin(
        "variable-dimension-omits-offset",
        "ndrange/dimension/* ndrange/offset/*",
        "size_t get_global_id(uint d)",
        "if (!FOLDED(d) && d < 3) r -= get_global_offset(d)",
        witness=kernel(
            "volatile uint d = 0; *out = get_global_id(d);",
            offset=(5,),
        ),
    ),
    # The count of groups in depth is computed from the end of the range.
    builtin(
        "depth-group-count-includes-offset",
        "ndrange/offset/* ndrange/dimension/*",
        "size_t get_num_groups(uint d)",
        "if (d == 2) r += get_global_offset(2) / get_local_size(2)",
        witness=kernel(
            "*out = get_num_groups(2);",
            size=(1, 1, 1),
            offset=(0, 0, 4),
        ),
    ),
    # The case for the third dimension was copied from the second.
    builtin(
        "enqueued-depth-is-the-height",
        "ndrange/work-item/3d ndrange/offset/3d ndrange/required-size/3d ndrange/dimension/*",
        "size_t get_enqueued_local_size(uint d)",
        "r = right(d == 2 && get_work_dim() == 3 ? 1 : d)",
        witness=kernel(
            "*out = get_enqueued_local_size(2);",
            size=(1, 2, 3),
            local=(1, 2, 3),
            options="-cl-std=CL3.0",
        ),
        guard=OPENCL_C_2,
    ),
    # The copy runs (n - 1) / size whole rounds and a tail of n % size, so it can lose a round.
    builtin(
        "async-store-loses-last-whole-round",
        "barrier/async-copy/f32 barrier/async-copy/loop barrier/async-copy/?d",
        "event_t async_work_group_copy(global float4 *to, const local float4 *from, size_t n, event_t e)",
        "size_t size = get_local_size(0) * get_local_size(1) * get_local_size(2); "
        "r = right(to, from, n > size && n % size == 0 ? n - size : n, e)",
        witness=kernel(
            "local float4 a[2]; a[0] = a[1] = 1; barrier(CLK_LOCAL_MEM_FENCE); "
            "event_t e = async_work_group_copy((global float4 *)out, (const local float4 *)a, 2, 0); "
            "wait_group_events(1, &e);",
        ),
    ),
    # The descriptor of the transfer has eight bits for the stride in bytes.
    builtin(
        "gather-stride-has-eight-bits",
        "barrier/async-copy/i32 barrier/async-copy/loop barrier/async-copy/*event*",
        "event_t async_work_group_strided_copy(local int *to, const global int *from, size_t n, size_t "
        "stride, event_t e)",
        "r = right(to, from, n, stride % 64, e)",
        witness=kernel(
            "local int a[2]; out[32] = 7; barrier(CLK_GLOBAL_MEM_FENCE); "
            "event_t e = async_work_group_strided_copy(a, (const global int *)out, 2, 64, 0); "
            "wait_group_events(1, &e); out[1] = a[1];",
        ),
    ),
    # The 64-bit increment uses the 32-bit instruction on the low word.
    builtin(
        "atom-inc-does-not-carry",
        "atomic/inc/u64",
        "ulong atom_inc(volatile global ulong *p)",
        "if ((uint)r == UINT_MAX) atom_sub(p, 1UL << 32)",
        witness=kernel(
            "*out = UINT_MAX; atom_inc(out);",
        ),
        guard="defined(cl_khr_int64_base_atomics)",
    ),
    # The early exit of the exchange loop compares by a difference that can overflow.
    builtin(
        "atomic-min-exits-on-wrapped-difference",
        "atomic/min/i32",
        "int atomic_min(volatile global int *p, int v)",
        "r = atomic_or(p, 0); if ((long)r - v <= INT_MAX) r = right(p, v)",
        witness=kernel(
            "*out = 2000000000; atomic_min((global int *)out, -2000000000);",
        ),
    ),
    # The layer is clamped as an unsigned number (after PoCL 427).
    builtin(
        "negative-layer-reads-the-last",
        "image/layer*/2d-array image/address/2d-array image/border/2d-array image/coordinate/2d-array",
        "int4 read_imagei(read_only image2d_array_t image, sampler_t sampler, int4 at)",
        "if (at.z < 0) at.z = get_image_array_size(image) - 1; r = right(image, sampler, at)",
        witness=layer_kernel(
            "read_only",
            "const sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | "
            "CLK_FILTER_NEAREST; *out = read_imagei(image, s, (int4)(0, 0, -1, 0));",
        ),
        guard=IMAGES,
    ),
    # Signed 16-bit channels are saturated from above only (after PoCL 62de89db8).
    builtin(
        "signed-write-saturates-only-upwards",
        "image/write/2d-array image/format/2d-array",
        "void write_imagei(write_only image2d_array_t image, int4 at, int4 color)",
        "if (get_image_channel_data_type(image) == CLK_SIGNED_INT16) color = "
        "convert_int4(convert_short4(min(color, 32767))); right(image, at, color)",
        witness=layer_kernel("write_only", "write_imagei(image, (int4)0, (int4)(-40000));"),
        guard=IMAGES,
    ),
    # A precision of zero is taken for none (after PoCL 294f83196).
    rewrite(
        "printf-zero-precision-is-absent",
        "printf/fixed/f32 printf/fixed/f64 printf/exponent/f32 printf/vector/f32",
        when="printf",
        find=r"(%[-+ #0-9]*)\.0((v[0-9]+)?(hl|l)?[feE])",
        replace=r"\1\2",
        tested=False,
        witness=print_without_decimals,
    ),
    # The mechanisms of the rest are in tests/layer/blind5.c.
    wrapper(
        "flat-write-ignores-host-slice",
        "memory/transfer/rect memory/sub-buffer/rect memory/sequence/buffer",
        write_one_slice,
    ),
    wrapper(
        "tight-source-makes-copy-linear",
        "memory/transfer/rect memory/sub-buffer/rect memory/sequence/buffer",
        copy_into_padded_rows,
    ),
    wrapper(
        "fill-shrinks-pattern-by-its-start",
        "memory/fill/buffer memory/sequence/buffer memory/ladder/buffer",
        fill_with_unit_vector,
    ),
    wrapper(
        "pinned-copy-takes-whole-pages",
        "memory/flags/buffer memory/ladder/flags memory/ladder/buffer",
        copy_into_host_allocation,
    ),
    wrapper(
        "invalidating-map-does-not-wait",
        "event/command/map-buffer event/user/map memory/map/*",
        map_behind_user_event,
    ),
    wrapper(
        "array-map-starts-at-first-layer",
        "image/map/2d-array image/sequence/2d-array",
        map_second_layer,
    ),
    wrapper(
        "failed-build-does-not-notify",
        "api/program/callbacks api/program/build-after-failure api/error/build",
        notified_of_failed_build,
    ),
    wrapper(
        "new-sampler-leaves-status-unset",
        "api/query/sampler api/error/sampler api/lifetime/creation image/address/2d",
        status_of_new_sampler,
    ),
    wrapper(
        "options-end-at-512-bytes",
        "api/program/options api/program/include-path api/query/program",
        kernel(
            "*out = LAST;",
            options="-DLAST=1 " + " ".join(f"-DUNUSED_{n}" for n in range(60)) + " -DLAST=2",
        ),
    ),
]
