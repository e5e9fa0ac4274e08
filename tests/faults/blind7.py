"""A batch written without sight of the cases, partly after fixes in PoCL, clvk and clspv."""
import ctypes
import time

from planting import builtin, operator, wrapper
from suite import rewrite
from witness import buffer_of, cl, contents, kernel, outcome

RAMP = bytes(range(256))
FIRST_ITEM = "!(get_local_id(0) | get_local_id(1) | get_local_id(2))"


def ramp(queue):
    return buffer_of(queue, RAMP)


def marking_kernel(queue):
    source = "kernel void mark(global uchar *p) { p[get_global_id(0)] = 99; }"
    return cl.Program(queue.context, source).build().mark


def image_array(queue, kind="IMAGE1D_ARRAY", channel="UNSIGNED_INT8"):
    """Four layers of 2 (by 2) pixels."""
    words = ctypes.c_size_t * 9
    desc = words(getattr(cl.mem_object_type, kind), 2, 2 if "2D" in kind else 0, 0, 4)
    form = (ctypes.c_uint * 2)(cl.channel_order.RGBA, getattr(cl.channel_type, channel))
    create = ctypes.CDLL("libOpenCL.so.1").clCreateImage
    create.restype = ctypes.c_void_p
    context, flags = ctypes.c_void_p(queue.context.int_ptr), ctypes.c_uint64(cl.mem_flags.COPY_HOST_PTR)
    return cl.Image.from_int_ptr(create(context, flags, form, desc, RAMP, None))


def pixels(queue, image, region):
    seen = bytearray(256)
    cl._cl._enqueue_read_image(queue, image, (0, 0, 0), region, seen)
    return seen.hex()


def launch_without_depth(queue):
    buffer, mark = ramp(queue), marking_kernel(queue)
    mark.set_args(buffer)
    cl.enqueue_nd_range_kernel(queue, mark, (2, 2, 0), (1, 1, 1))
    return contents(queue, buffer)


def launch_at_two_offsets(queue):
    buffer, mark = ramp(queue), marking_kernel(queue)
    for offset in 4, 16:
        mark(queue, (4,), (2,), buffer, global_offset=(offset,))
    return contents(queue, buffer)


def copy_to_the_side(queue):
    buffer = ramp(queue)
    shape = dict(src_origin=(0, 0), dst_origin=(8, 0), region=(4, 4), src_pitches=(16,), dst_pitches=(16,))
    return outcome(lambda: cl.enqueue_copy(queue, buffer, buffer, **shape).wait())


def fill_inside_sub_buffer(queue):
    buffer = ramp(queue)
    part = buffer.get_sub_region(128, 64)
    cl.enqueue_fill_buffer(queue, part, b"abcd", 8, 8).wait()
    return contents(queue, part)


def write_through_inner_map(queue):
    buffer = cl.Buffer(queue.context, cl.mem_flags.USE_HOST_PTR, hostbuf=bytearray(RAMP))
    mapped, _ = cl.enqueue_map_buffer(queue, buffer, cl.map_flags.WRITE, 128, (16,), "u1")
    mapped[:] = 7
    mapped.base.release(queue)
    return contents(queue, buffer)


def gate_empty_launch(queue):
    buffer, mark, gate = ramp(queue), marking_kernel(queue), cl.UserEvent(queue.context)
    mark.set_args(buffer)
    event = cl.enqueue_nd_range_kernel(queue, mark, (0,), (1,), wait_for=[gate])
    queue.flush()
    time.sleep(2)
    early = event.command_execution_status == 0
    gate.set_status(0)
    queue.finish()
    return early


def write_one_row(queue):
    return cl.enqueue_copy(
        queue, ramp(queue), RAMP, buffer_origin=(4, 0), host_origin=(0, 0), region=(8, 1)
    ).command_type


def count_layers(queue):
    source = """kernel void count(write_only image1d_array_t image, global uchar *p)
                { *p = get_image_array_size(image); }"""
    buffer, image = ramp(queue), image_array(queue)
    cl.Program(queue.context, source).build().count(queue, (1,), None, image, buffer)
    return contents(queue, buffer)


def write_negative_colour(queue):
    source = "kernel void put(write_only image2d_array_t i) { write_imagef(i, (int4)0, (float4)-0.25f); }"
    image = image_array(queue, "IMAGE2D_ARRAY", "SNORM_INT16")
    cl.Program(queue.context, source).build().put(queue, (1,), None, image)
    return pixels(queue, image, (1, 1, 1))


def copy_to_later_layer(queue):
    source, target = image_array(queue), image_array(queue)
    cl._cl._enqueue_copy_image(queue, source, target, (0, 1, 0), (0, 2, 0), (2, 1, 1))
    return pixels(queue, target, (2, 4, 1))


def read_spaced_layers(queue):
    seen, image = bytearray(256), image_array(queue, "IMAGE2D_ARRAY")
    cl._cl._enqueue_read_image(queue, image, (0, 0, 0), (2, 2, 3), seen, 8, 32)
    return seen.hex()


def rebuild_without_options(queue):
    source = "kernel void a() {}\n#ifdef MORE\nkernel void b() {}\n#endif"
    program = cl._cl._Program(queue.context, source)
    program._build(b"-DMORE")
    program._build(b"")
    return program.get_info(cl.program_info.NUM_KERNELS)


def list_one_format(queue):
    room, count = (ctypes.c_uint * 2)(), ctypes.c_uint()
    ctypes.CDLL("libOpenCL.so.1").clGetSupportedImageFormats(
        ctypes.c_void_p(queue.context.int_ptr), ctypes.c_uint64(1), 0x10F1, 1, room, ctypes.byref(count)
    )
    return count.value


def mark_foreign_event(queue):
    foreign = cl.UserEvent(cl.Context([queue.device]))
    foreign.set_status(0)
    return outcome(lambda: cl.enqueue_marker(queue, wait_for=[foreign]).wait())


FAULTS = [
    # fmax(x - y, 0) swallows NaN, and only x is tested afterwards (after PoCL 606f8b6b9).
    builtin("fdim-swallows-second-nan", "math/fdim/f32", "float8 fdim(float8 x, float8 y)",
            "r = select(r, (float8)0, isnan(y) & ~isnan(x))", ["1", "NAN"]),
    # Subnormals are scaled by 2^32, which does not normalise the small ones (after PoCL 95c0f07a3).
    builtin("frexp-scales-subnormals-too-little", "math/frexp/f64",
            "double4 frexp(double4 x, private int4 *e)",
            "long4 low = x != 0 && fabs(x) < 0x1p-1054; *e = select(*e, (int4)-1054, convert_int4(low))",
            witness=kernel("volatile double4 x = 0x1p-1070; int4 e; frexp(x, &e); out[0] = e.x;")),
    # pow(x, 1.0 / n) magnifies the rounding of the reciprocal (as quoted in PoCL issue 2324).
    builtin("rootn-raises-to-rounded-reciprocal", "math/rootn/f64", "double2 rootn(double2 x, int2 n)",
            "r = select(r, pow(x, 1.0 / convert_double2(n)), x > 0 && convert_long2(n > 2))",
            ["0x1p999", "3"]),
    # The large-argument path starts a binade after x * x has begun to overflow.
    builtin("asinh-square-overflows-in-one-binade", "math/asinh/f32", "float3 asinh(float3 x)",
            "r = select(r, x * INFINITY, ilogb(x) == 64)", ["0x1.8p64f"]),
    # Infinity is not singled out, so fmin turns inf - inf into the upper limit (after PoCL de024939e).
    builtin("fract-of-infinity-is-almost-one", "math/fract/f64",
            "double3 fract(double3 x, global double3 *whole)",
            "r = select(r, (double3)0x1.fffffffffffffp-1, isinf(x))",
            witness=kernel("volatile double3 x = INFINITY; "
                           "out[0] = as_ulong(fract(x, (global double3 *)out + 1).x);")),
    # The significand is rounded to 24 bits before it is shifted into a subnormal.
    builtin("narrowing-rounds-subnormals-twice", "convert/f32/f64 convert/f64/f32",
            "float8 convert_float8(double8 x)",
            "r = select(r, right(convert_double8(right(x * 0x1p64)) * 0x1p-64), fabs(r) < FLT_MIN)",
            ["0x1.4000000001p-148"]),
    # The saturation limit is the one written for float.
    builtin("double-to-uint-sat-has-float-limit", "convert/u32/f64 convert/f64/u32",
            "uint2 convert_uint2_sat(double2 x)",
            "r = select(r, (uint2)UINT_MAX, convert_int2(x > 0x1.fffffep31))", ["4294967200.0"]),
    # The bias 2^52 is subtracted while rounding downwards, where x - x is -0.
    builtin("uint-zero-rounds-down-to-minus-zero", "convert/u32/f64 convert/f64/u32",
            "double4 convert_double4_rtn(uint4 x)",
            "r = select(r, (double4)-0.0, r == 0)", ["0"]),
    # The path for subnormal results shifts without rounding (after PoCL cde3ae8db).
    builtin("store-half-truncates-subnormals", "half/vstore_half/f32",
            "void vstore_half4(float4 x, size_t i, global half *p)",
            "right(select(x, trunc(x * 0x1p24f) * 0x1p-24f, fabs(x) < 0x1p-14f), i, p)",
            witness=kernel("volatile float4 x = 0x1.ep-23f; vstore_half4(x, 0, (global half *)out);")),
    # The product is checked, but the carry of the addition is lost (clspv issue 673).
    builtin("mad-sat-ushort-loses-the-carry", "integer/mad_sat/u16",
            "ushort2 mad_sat(ushort2 x, ushort2 y, ushort2 z)",
            "r = select(r, x * y + z, mul_hi(x, y) == (ushort2)0)", ["0x16b", "0xab", "0x513f"]),
    # The count of the high word is added whenever the low count reaches 31, not 32.
    builtin("ctz-enters-high-word-at-31", "integer/ctz/u64", "ulong2 ctz(ulong2 x)",
            "r = select(r, 31 + right((x >> 32) | (1UL << 32)), r == 31)", ["0x80000000UL"],
            guard="__OPENCL_C_VERSION__ >= 200", options="-cl-std=CL3.0"),
    # The constant folder divides by two, which rounds negative sums towards zero.
    builtin("folded-hadd-divides", "integer/hadd/i32", "int hadd(int x, int y)",
            "if (FOLDED(x) && FOLDED(y)) r = ((long)x + y) / 2", ["-4", "1"]),
    # Only the high word is compared, so a NaN with a low payload is infinite.
    builtin("isinf-reads-the-high-word", "relational/isinf/f64", "long3 isinf(double3 x)",
            "r = (as_long3(x) >> 32 & 0x7fffffffL) == 0x7ff00000L", ["as_double(0x7ff0000000000001UL)"]),
    # The three-lane overload multiplies by rsqrt without the test for a zero vector.
    builtin("fast-normalize-of-zero-is-nan", "geometric/fast_normalize/f32",
            "float3 fast_normalize(float3 x)",
            "if (all(x == 0)) r = NAN", ["0"]),
    # Scalar bounds are broadcast by the template for float.
    builtin("clamp-narrows-scalar-bounds", "common/clamp/f64",
            "double8 clamp(double8 x, double low, double high)",
            "r = right(x, (double)(float)low, (double)(float)high)", ["1", "0", "0.1"]),
    # Lanes with empty high words take the signed 32 by 32 bit multiplication.
    operator("short-cut-of-ulong-product-is-signed", "operator/multiply/u64",
             "ulong4 (ulong4 x, ulong4 y)", "x * y",
             "if (all((x | y) >> 32 == 0)) "
             "r = as_ulong4(convert_long4(convert_int4(x)) * convert_long4(convert_int4(y)))",
             ["0x80000000UL", "3"]),
    # A store that is aligned to half its size is split, and both parts take the low half.
    builtin("half-aligned-vstore16-repeats-low-half", "vector/vstore/u16",
            "void vstore16(ushort16 x, size_t i, global ushort *p)",
            "if ((size_t)p % 32 == 16) x.hi = x.lo; right(x, i, p)",
            witness=kernel("ushort16 x = 1; x.hi = 2; vstore16(x, 0, (global ushort *)out + 8);")),
    # The test for a permutation within 128-bit halves overlooks the bit that selects the half.
    builtin("shuffle-stays-within-halves", "vector/shuffle/i32", "int8 shuffle(int8 x, uint8 m)",
            "if (all((m.lo & 3) == (m.hi & 3))) r = right(x, (m & 3) | (uint8)((uint4)0, (uint4)4))",
            ["(int4)1, (int4)2", "7, 6, 5, 4, 3, 2, 1, 0"]),
    # Zero as the depth is taken for an unused dimension.
    wrapper("empty-depth-runs-one-plane", "api/kernel/empty-range ndrange/groups/none", launch_without_depth),
    # The launch record is reused when kernel and sizes match, offset included (after PoCL a2ec5b48c).
    wrapper("relaunch-keeps-its-offset", "ndrange/offset/*", launch_at_two_offsets),
    # The group's first plane is found by a shift, although the depth is no power of two.
    builtin("group-depth-multiplies-by-shift", "ndrange/work-item/3d ndrange/offset/3d ndrange/groups/boxes",
            "size_t get_global_id(uint d)",
            "if (d == 2) r -= get_group_id(2) * (get_local_size(2) - (1UL << (63 - clz(get_local_size(2)))))",
            witness=kernel("out[get_global_id(2)] = 1;", (1, 1, 6), (1, 1, 3))),
    # The word-wise path checks the count and the target, but not the source.
    builtin("async-byte-copy-aligns-its-source", "barrier/async-copy/u8 barrier/async-copy/literal-length",
            "event_t async_work_group_copy(local uchar *to, const global uchar *from, size_t n, event_t e)",
            "r = right(to, from - (((size_t)to | n) % 4 ? 0 : (size_t)from % 4), n, e)",
            witness=kernel("local ulong l[1]; out[1] = 0x0807060504030201; barrier(CLK_GLOBAL_MEM_FENCE); "
                           "event_t e = async_work_group_copy((local uchar *)l, "
                           "(const global uchar *)out + 9, 8, 0); wait_group_events(1, &e); out[0] = l[0];")),
    # From round to round the source advances by the group size, without the stride.
    builtin("gather-rounds-advance-without-stride", "barrier/async-copy/f32",
            "event_t async_work_group_strided_copy(local float2 *to, const global float2 *from, size_t n, "
            "size_t stride, event_t e)",
            "size_t g = get_local_size(0) * get_local_size(1) * get_local_size(2); "
            f"if ({FIRST_ITEM}) for (size_t i = g; i < n; i++) to[i] = from[i % g * stride + i / g * g]",
            witness=kernel("local float2 l[2]; out[3] = 5; barrier(CLK_GLOBAL_MEM_FENCE); "
                           "event_t e = async_work_group_strided_copy(l, (const global float2 *)out, "
                           "2, 3, 0); wait_group_events(1, &e); out[8] = as_ulong(l[1]);")),
    # The locked operation is skipped when any, rather than all, of the bits are set already.
    builtin("atomic-or-exits-on-a-shared-bit", "atomic/or/u32",
            "uint atomic_or(volatile local uint *p, uint v)",
            "r = *p; if (!(r & v)) r = right(p, v)",
            witness=kernel("local uint l; l = 1; atomic_or(&l, 3u); out[0] = l;")),
    # The old value is recovered from the sum word by word, without the borrow.
    builtin("atom-add-result-keeps-the-carry", "atomic/add/i64",
            "long atom_add(volatile global long *p, long v)",
            "r = as_long(as_uint2((ulong)r + (ulong)v) - as_uint2(v))",
            witness=kernel("out[0] = 0xffffffff; out[1] = atom_add((global long *)out, 1L);")),
    # Overlap is judged by the first and last byte of each rectangle.
    wrapper("interleaved-rectangles-seem-to-overlap",
            "memory/transfer/rect memory/sub-buffer/rect memory/sequence/buffer api/error/copy-rectangle",
            copy_to_the_side),
    # The origin of a sub-buffer replaces the offset instead of being added to it.
    wrapper("sub-buffer-fill-loses-its-offset",
            "memory/sub-buffer/linear memory/fill/buffer memory/flags/sub-buffer memory/sequence/buffer",
            fill_inside_sub_buffer),
    # A mapping of host memory is written back without its offset (after PoCL 4a420b4a2).
    wrapper("unmap-writes-back-to-the-start",
            "memory/map/* memory/flags/buffer memory/flags/in-place memory/ladder/flags",
            write_through_inner_map),
    # An empty range completes without its dependencies (the case that clvk 03f7779 added).
    wrapper("empty-launch-skips-wait-list", "api/kernel/empty-range ndrange/groups/none event/command/launch",
            gate_empty_launch),
    # A rectangle of one row is forwarded to the linear command, whose type the event reports.
    wrapper("one-row-write-has-linear-event",
            "event/command/write-rectangle event/query/commands memory/transfer/rect",
            write_one_row),
    # The write-only overload reads the field that holds the layers of a 2D array.
    builtin("written-row-array-has-one-layer", "image/query/1d-array",
            "size_t get_image_array_size(write_only image1d_array_t image)", "r = 1", witness=count_layers),
    # Rounding adds a half and truncates, whatever the sign (after PoCL fb8009653).
    builtin("snorm16-write-rounds-negatives-up", "image/write/2d-array",
            "void write_imagef(write_only image2d_array_t image, int4 at, float4 c)",
            "if (get_image_channel_data_type(image) == CLK_SNORM_INT16) "
            "c = select(c, trunc(c * 32767 + 0.5f) / 32767, c < 0); right(image, at, c)",
            witness=write_negative_colour),
    # The slice pitch of a 1D array, zeroed for the bounds check, places the copy (after PoCL 375644d3d).
    wrapper("row-array-copy-lands-in-first-layer", "image/copy/1d-array image/sequence/1d-array",
            copy_to_later_layer),
    # The host's slice pitch is honoured for volumes, but computed for 2D arrays.
    wrapper("array-read-packs-its-layers", "image/transfer/2d-array image/sequence/2d-array",
            read_spaced_layers),
    # The path for floating-point numbers always pads with spaces.
    rewrite("printf-float-ignores-zero-flag", "printf/fixed/f32 printf/exponent/f32 printf/general/f32",
            tested=False, when="printf",
            find=r"%([+#]?)0([1-9][0-9]*\.[0-9]+[feEgG])", replace=r"%\1\2",
            witness=kernel(r'printf("%08.2f\n", 1.5f);')),
    # Stored options are replaced only by a string that is not empty.
    wrapper("rebuild-inherits-old-options",
            "api/program/rebuild api/program/history api/program/build-after-failure",
            rebuild_without_options),
    # The count is that of the formats copied, not of those supported.
    wrapper("format-count-is-cut-to-the-room",
            "api/query/image api/query/context api/error/image image/format/2d",
            list_one_format),
    # The marker does not check the context of its events (clvk 2b31cbc).
    wrapper("marker-accepts-foreign-events", "api/error/marker", mark_foreign_event),
]
