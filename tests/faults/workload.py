"""Each workload's kernels, broken on purpose, and faults in the copies that bit matrices rely on."""
from suite import Fault, rewrite


def without_barrier(name, cases, comment, **options):
    """PoCL puts barriers of its own into the loops of a kernel that has any, so not every loss shows."""
    return rewrite(name, cases, find=rf"barrier\(CLK_LOCAL_MEM_FENCE\); /\* {comment} \*/",
                   replace="", **options)


FAULTS = [
    rewrite("scan-skips-block-totals", "workload/scan/i32", at="local=256,size=513",
            find=r"T before = totals\[get_group_id\(0\)\]", replace="T before = IDENTITY"),
    without_barrier("scan-no-barriers", "workload/scan/i32", ".*", at="local=256,size=513"),
    rewrite("scan-swaps-operands", "workload/scan/compose", at="local=256", tested=False,
            find=r"combine\(before, left\)", replace="combine(left, before)"),
    rewrite("scan-writes-past-the-end", "workload/scan/levels", at="local=256", tested=False,
            find=r"item < pairs && high < length", replace="item < pairs && high <= length"),
    rewrite("scan-adds-doubles-as-floats", "workload/scan/f64-inexact", tested=False,
            find=r"return first \+ second", replace="return (float)first + (float)second"),
    rewrite("scan-loses-the-carry", "workload/scan/u64", tested=False, find=r"return first \+ second",
            replace="return as_ulong(as_uint2((ulong)first) + as_uint2((ulong)second))"),

    without_barrier("compact-no-barriers", "workload/compact/full", ".*", at="local=256,size=257",
                    tested=False),
    rewrite("compact-skips-block-totals", "workload/compact/typical", at="local=256",
            find=r"starts\[get_group_id\(0\)\]", replace="0"),
    rewrite("compact-signed-mask", "workload/compact/bytes", tested=False,
            find=r"mask\[index\] != 0", replace="(char)mask[index] > 0"),
    rewrite("compact-counts-padding", "workload/compact/padding", at="local=256", tested=False,
            find=r"set = index < length", replace="set = index <= length"),

    without_barrier("haar-no-barriers", "workload/haar/f32", "level .*", at="local=256,size=1024"),
    without_barrier("haar-inverse-no-barrier", "workload/haar/inverse-f32", "coarse level read",
                    at="local=256",
                    tested=False),
    rewrite("haar-short-root", "workload/haar/fine-details", at="size=65536", tested=False,
            find=r"\(a - b\) / ROOT_OF_TWO", replace="(a - b) / 1.4142f"),
    rewrite("haar-half-rtp-as-rte", "workload/haar/half-f32", tested=False,
            find="vstore_half_rtp", replace="vstore_half_rte"),
    rewrite("haar-ties-away", "workload/haar/int-f32", tested=False,
            find=r"convert_int_sat_rte\(value\)", replace="convert_int_sat(round(value))"),

    rewrite("bitmatrix-padding-leaks", "workload/bitmatrix/buffer-unaligned", at="queue=in-order,size=33",
            find=r" & \(\(1u << shift\) - 1\)", replace=""),
    rewrite("bitmatrix-last-on-diagonal", "workload/bitmatrix/image-diagonal", tested=False,
            find=r"atomic_min\(lowest, i\)", replace="atomic_xchg(lowest, i)"),
    rewrite("bitmatrix-diagonal-into-padding", "workload/bitmatrix/buffer-padding", tested=False,
            find="i < length &&", replace="i <= length &&"),
    Fault("image-copy-ignores-wait-list", "workload/bitmatrix/image-wait-list",
          "image_copy_ignores_wait_list",
          tested=False),
    Fault("image-copy-wraps-column", "workload/bitmatrix/image-aligned", "image_copy_wraps_column"),
    Fault("rectangle-copy-rounds-origin", "workload/bitmatrix/buffer-aligned", "rectangle_copy_rounds_origin",
          tested=False),
    Fault("buffer-copy-overruns", "workload/bitmatrix/buffer-stack", "buffer_copy_overruns_odd_size",
          tested=False),
]
