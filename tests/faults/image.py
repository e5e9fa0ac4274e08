from suite import Fault, rewrite

FAULTS = [
    Fault("mirrored-repeat-only-repeats", "image/address/2d", "mirrored_repeat_only_repeats",
          at="format=rgba-u8"),
    Fault("linear-filter-has-no-border", "image/filter/2d", "linear_filter_has_no_border",
          at="format=rgba-f32"),
    Fault("image-to-buffer-ignores-z", "image/copy/3d", "image_to_buffer_ignores_z", at="format=rgba-u8"),
    Fault("fill-ignores-bgra", "image/fill/2d", "fill_ignores_bgra", tested=False),
    Fault("creation-ignores-slice-pitch", "image/create/3d", "creation_ignores_slice_pitch", tested=False),
    rewrite("layer-of-8-bits", "image/layer/2d-array", at="coordinates=integers", tested=False,
            when="image2d_array_t",
            find=r"sampler, at\.AXES", replace="sampler, (int4)(at.xy, (char)at.z, 0)"),
    rewrite("coordinate-truncated", "image/address/2d", tested=False,
            find=r"as_float4\(at\)\.AXES", replace=r"select(\0, fabs(\0), \0 > -1.0f)"),
    rewrite("unsigned-write-wraps", "image/write/2d", at="format=rgba-u16", tested=False,
            find=r"write_imageui\(image, at, colour\)", replace="write_imageui(image, at, colour & 0xffff)"),
    rewrite("normalized-read-2-ulp-off", "image/format/3d", at="format=rgba-unorm16", tested=False,
            find=r"as_uint4\(read_imagef call\)", replace=r"(\0 | 2)"),
    rewrite("depth-query-gives-height", "image/query/3d", tested=False,
            find="get_image_depth", replace="get_image_height"),
]
