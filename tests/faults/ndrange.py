from suite import Fault, rewrite

FAULTS = [
    Fault("depth-offset-dropped", "ndrange/offset/3d", "depth_offset_dropped", at="axes=4"),
    Fault("offset-in-32-bits", "ndrange/offset/far", "offset_in_32_bits", tested=False),
    Fault("group-rows-in-16-bits", "ndrange/groups/many-y", "group_rows_in_16_bits"),
    Fault("long-argument-cut", "ndrange/argument/largest", "long_argument_cut", tested=False),
    rewrite("loop-guard-at-65535", "ndrange/long-loop/flat", at="trips=100003",
            find=r"number < trips\[i\];", replace="number < trips[i] && number < 65535;"),
    rewrite("group-id-counts-the-offset", "ndrange/offset/*", tested=False,
            find=r"get_group_id\(dimension\)",
            replace="get_global_id(dimension) / max(get_local_size(dimension), 1ul)"),
    rewrite("local-linear-id-ignores-depth", "ndrange/work-item/*", tested=False,
            find=r"get_local_linear_id\(\)", replace="get_local_id(1) * get_local_size(0) + get_local_id(0)"),
    rewrite("dimension-taken-modulo-256", "ndrange/dimension/variable", tested=False,
            find=r"get_global_id\(dimension\)", replace="get_global_id((dimension) & 255)"),
    rewrite("last-lane-of-short3-argument", "ndrange/argument/i16", tested=False,
            find=r"a3\.s2", replace="a3.s1", when="short3 a3"),
    rewrite("local-arguments-overlap", "ndrange/argument/local", tested=False,
            find=r"local uchar own\[3\];", replace=r"\0 c = (local ushort *)(b + n) - 1;"),
]
