from suite import Fault, rewrite

FAULTS = [
    Fault("fill-largest-pattern-halved", "memory/fill/buffer", "fill_largest_pattern_halved"),
    Fault("rect-ignores-host-slice-pitch", "memory/transfer/rect", "rect_ignores_host_slice_pitch"),
    Fault("sub-buffer-origin-truncated", "memory/sub-buffer/far", "sub_buffer_origin_truncated"),
    Fault("unaligned-copy-loses-a-byte", "memory/transfer/linear", "unaligned_copy_loses_a_byte",
          tested=False),
    Fault("read-overruns-by-a-byte", "memory/transfer/linear", "read_overruns_by_a_byte", tested=False),
    Fault("map-for-writing-loses-contents", "memory/map/buffer", "map_for_writing_loses_contents",
          tested=False),
    Fault("unaligned-host-pointer-copied", "memory/flags/buffer", "unaligned_host_pointer_copied",
          tested=False),
    Fault("migration-loses-a-byte", "memory/migrate/buffer", "migration_to_host_loses_a_byte", tested=False),
    Fault("svm-argument-aligned-down", "memory/svm/coarse", "svm_argument_aligned_down", tested=False),
    rewrite("constant-index-of-14-bits", "memory/constant/arguments", tested=False,
            find=r"\(item \+ n\) % length", replace=r"(\0) & 0x3fff"),
]
