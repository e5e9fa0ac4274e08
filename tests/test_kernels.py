"""Users' test files, their C references, and `clcheck bench`."""
import csv
import re

import pytest

import suite

pytestmark = pytest.mark.xdist_group("kernels")
EXAMPLES = suite.ROOT / "examples"
ADD = (EXAMPLES / "add.cl").read_text()
SETTINGS, CODE = ADD[3:].split("!*/")
TO_NEAREST = """/*!
[config]
kernel_name: to_float
[reference]
sizes: 64
local_size: 8
arg_in: 0 buffer int[n] range 16777217 99999999
arg_out: 1 buffer float[n]
!*/
kernel void to_float(global const int *x, global float *y)
{ y[get_global_id(0)] = convert_float_rtz(x[get_global_id(0)]); }
"""
TOWARD_ZERO = TO_NEAREST.replace("sizes:", "rounding: rtz\nsizes:")
HEAD = "#include <stdlib.h>\nvoid to_float(size_t n, const int *x, float *y)"
CONVERT = HEAD + "{ for (size_t i = 0; i < n; i++) y[i] = x[i]; }"
IMAGE = ("image_type 2d image_width 2 image_height 1 "
         "image_channel_order RGBA image_channel_data_type UNSIGNED_INT8")

# name: (files, status, text that the result has)
FILES = {
    "saved": ({"cl": "\ufeff" + ADD.replace(": ", ":\t").replace("\n", "  \r\n")}, "pass", ""),
    "apart": ({"program_test": SETTINGS.replace("[test]", "program_source_file: apart.inc\n[test]"),
               "inc": ADD}, "pass", ""),
    "capitals": ({"program_test": SETTINGS.replace("[test]", f"[PROGRAM SOURCE]\n{CODE}[TEST]")}, "pass", ""),
    "misopened": ({"cl": ADD.replace("/*!", "/*").replace("[config]", "[CONFIG]")},
                  "error", "has to start with '/*!'"),
    "image": ({"cl": f"""/*!\n[config]\nkernel_name: k\n[test]\narg_in: 0 image uchar4 1 2 3 4 5 6 7 8 {IMAGE}
        arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
        arg_out: 2 buffer uint3[1] 5 6 7\n!*/
        kernel void k(read_only image2d_t i, sampler_t s, global uint3 *o)
        {{ *o = read_imageui(i, s, (int2)(9, 0)).xyz; }}"""}, "pass", ""),
    "later-language": ({"cl": ADD.replace("[config]", "[config]\nbuild_options: -cl-std=CL9.0")},
                       "skip", "OpenCL C 9.0"),
    "own-language": ({"cl": ADD.replace("[config]", "[config]\nbuild_options: -cl-std=CL1.2")}, "pass", ""),
    "nan": ({"cl": ADD.replace("1.5 2.5", "nan 2.5")}, "fail", "arg0[0] = 0x1p+0"),
    "close": ({"cl": ADD.replace("3.5 inf", "3.5000005 inf tolerance 1 ulp")}, "fail", "limit 1 ULP"),
    "near": ({"cl": ADD.replace("3.5 inf", "3.5000005 inf tolerance 2 ulp")}, "pass", ""),
    "expected": ({"cl": ADD.replace("1.5", "7").replace("[test]", "[test]\nexpect_test_fail: true")},
                 "pass", ""),
    "overrun": ({"cl": ADD.replace("float[4] 1.5 2.5 3.5 inf", "float[3] 1.5 2.5 3.5")},
                "fail", "guard after arg2"),
    "unbuilt": ({"cl": ADD.replace("+ y", "+ z")},
                "error", "unbuilt.cl:15: the program does not build; clang"),
    "unlinked": ({"cl": ADD.replace("+ y", "+ f()").replace("kernel void", "float f(void); kernel void")},
                 "error", "the function f is declared, but not defined"),
    "option": ({"cl": ADD.replace("[test]", "build_options: -cl-fsat\n[test]")}, "error", "-cl-fsat"),
    "must-not-build": ({"cl": "/*!\n[config]\nexpect_build_fail: true\n!*/ nonsense"}, "pass", ""),
    "extension": ({"cl": ADD.replace("[test]", "require_device_extensions: cl_no\n[test]")}, "skip", "cl_no"),
    "group": ({"cl": ADD.replace("4 0 0", "1048576\nlocal_size: 1048576")}, "skip", "work-group"),
    "syntax": ({"cl": ADD.replace("0.5", "half")}, "error", "syntax.cl:9: expected a value of type float"),
    "name": ({"cl": ADD.replace("name: add", "name: sub")},
             "error", "name.cl:5: the program has no kernel sub"),
    "plain": ({"cl": ADD.replace("kernel void", "kernel void other() {}\nvoid")},
              "error", "has no kernel add"),
    "kind": ({"cl": ADD.replace("1 float", "1 buffer float[1]")},
             "error", "kind.cl:9: argument 1 is a buffer"),
    "size": ({"cl": ADD.replace("1 float", "1 double")},
             "error", "size.cl:9: argument 1 has the type double"),
    "uneven": ({"cl": ADD.replace("4 0 0", "4\nlocal_size: 3")}, "error", "uneven.cl:5: the global size 4"),
    "rtz": ({"cl": TOWARD_ZERO, "c": CONVERT}, "pass", ""),
    "rte": ({"cl": TO_NEAREST, "c": CONVERT}, "fail", "by the C reference"),
    "crashes": ({"cl": TO_NEAREST, "c": HEAD + "{ abort(); }"}, "error", "was ended by signal 6"),
    "exits": ({"cl": TO_NEAREST, "c": HEAD + "{ exit(0); }"}, "error", "did not return"),
    "strays": ({"cl": TO_NEAREST, "c": HEAD + "{ y[n] = 0; }"}, "error", "wrote outside argument 1"),
    "broken": ({"cl": TO_NEAREST, "c": HEAD + "{ oops }"}, "error", "broken.c:2:"),
    "mistyped": ({"cl": TO_NEAREST, "c": CONVERT.replace("float *", "double *")},
                 "error", "does not compile"),
    "absent": ({"cl": TO_NEAREST}, "error", "absent.cl:4: cannot read the reference"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("kernels") / "My Files"
    path.mkdir()
    for name, (files, _, _) in FILES.items():
        for extension, text in files.items():
            (path / f"{name}.{extension}").write_bytes(text.encode())
    (path / "library.cl").write_text("not a test")
    return path


@pytest.fixture(scope="module")
def together(folder):
    return suite.run(folder.parent / "out", folder, folder / "nan.cl", "--jobs", 1)


@pytest.mark.parametrize("name", FILES)
def test_each_file_of_a_folder_gets_its_own_verdict(together, name):
    _, status, text = FILES[name]
    case = together.cases[f"user/my-files/{name}"]
    assert case["status"] == status, case
    assert text in str(case)


def test_a_folder_gives_each_test_file_once(together):
    assert [record["record"] for record in suite.records(together.folder)].count("case") == len(FILES)
    assert together.status == 2


@pytest.mark.parametrize("env", [suite.planted("at_build", action="refuse"),
                                 suite.planted("rewrite", find="get_global_id", replace="forgotten")],
                         ids=["silently", "at-a-line"])
def test_a_driver_that_refuses_a_legal_file_fails(run, env):
    assert run(EXAMPLES / "add.cl", env=env).statuses == {"user/examples/add": "fail"}


@pytest.mark.parametrize("steering, place", [({}, "out"), ({"POCL_STEERING": "add.cl"}, "")])
@pytest.mark.parametrize("selection", [["add.cl"], ["workload/scan/i32", "--at", "local=1,size=1"]])
def test_litter_stays_with_the_run_unless_a_path_is_relative(tmp_path, selection, steering, place):
    (tmp_path / "add.cl").write_text(ADD)
    env = {**suite.planted("at_launch", action="crash", litter="litter"), **steering}
    assert suite.run("out", *selection, "--dump-kernels", env=env, cwd=tmp_path).status == 1
    assert list(tmp_path.rglob("litter")) == [tmp_path / place / "litter"]


def test_resuming_runs_again_only_what_has_changed(tmp_path):
    for name, text in {"add.cl": ADD, "rtz.cl": TOWARD_ZERO, "rtz.c": CONVERT}.items():
        (tmp_path / name).write_text(text)
    kept, _ = suite.run(tmp_path / "out", tmp_path, "--jobs", 1).cases.values()
    (tmp_path / "rtz.c").write_text(CONVERT.replace("= x[i]", "= 0"))
    cases = list(suite.run(tmp_path / "out", tmp_path, "--resume").cases.values())
    assert [case["status"] for case in cases] == ["pass", "fail"] and cases[0] == kept


def test_resuming_notices_a_changed_header(tmp_path):
    def kernel(directive, options=""):
        return (ADD.replace("[test]", f"build_options: -DHEADER=<half.h> {options}\n[test]")
                .replace("+ y", "+ HALF").replace("!*/", f"!*/\n{directive}"))

    files = {"kept.cl": kernel('#include "kept.h"'),
             "kept.h": '#pragma once\n#include "./kept.h"\n#define HALF y',
             "nested.cl": kernel(' #  include"parts/outer.h"'), "parts/outer.h": '#include "inner.h"',
             "option.cl": kernel("#include <far.h>", "-I elsewhere"), "macro.cl": kernel("#include HEADER"),
             "rtz.cl": TOWARD_ZERO, "rtz.c": '#include "one.h"\n' + CONVERT.replace("= x[i]", "= ONE * x[i]")}
    headers = {"parts/inner.h": "HALF", "elsewhere/far.h": "HALF", "half.h": "HALF", "one.h": "ONE"}

    def run_with(values):
        for name, text in {**files, **{name: f"#define {macro} {values[macro]}"
                                       for name, macro in headers.items()}}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text + "\n")
        done = suite.run(tmp_path / "out", ".", "--resume", "--jobs", 1, cwd=tmp_path)
        return {name.split("/")[-1]: case for name, case in done.cases.items()}

    before, after = run_with({"HALF": "y", "ONE": 1}), run_with({"HALF": "0", "ONE": 0})
    assert [case["status"] for case in before.values()] == ["pass"] * 5
    assert after.pop("kept") == before["kept"]
    assert {name: case["status"] for name, case in after.items()} == dict.fromkeys(after, "fail")


def test_the_rounding_option_overrides_the_device(run, folder):
    assert run(folder / "rte.cl", "--rounding", "rtz").status == 0


def test_the_examples_pass_at_many_sizes(run):
    done = run(EXAMPLES, "--jobs", 1)
    assert done.statuses == {f"user/examples/{name}": "pass" for name in ("add", "axpy", "group_sums")}
    assert done.cases["user/examples/axpy"]["values"] > 5 * 65536


def test_the_manual_shows_the_example_as_it_is():
    files = [(EXAMPLES / name).read_text() for name in ("axpy.cl", "axpy.c")]
    assert all(text in (suite.ROOT / "docs/kernels.md").read_text() for text in files)
    assert sum(text.count("\n") for text in files) < 30


def bench(tmp_path, *arguments, **options):
    done = suite.clcheck("bench", *arguments, "--out", tmp_path / "out", report=False, **options)
    return suite.Run(done.returncode, done.stdout, done.stderr, tmp_path / "out")


def test_bench_validates_and_times_the_four_workloads(tmp_path):
    done = bench(tmp_path, "--csv", "--repeats", 3, "--at", "size=2048")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [row["benchmark"].split("/")[1] for row in rows] == ["scan", "compact", "haar", "bitmatrix"]
    assert set(done.statuses.values()) == {"pass"}
    for row in rows:
        assert (row["items"], row["repeats"]) == ("2048", "3")
        for phase in ("create", "execute", "read", "total"):
            least, median, most = (float(row[f"{phase} {name} ms"]) for name in ("min", "median", "max"))
            assert 0 < least <= median <= most


def test_bench_prints_the_columns_of_the_prefix_sum_benchmark(tmp_path):
    done = bench(tmp_path, "workload/scan/tiles", "--csv", "--repeats", 1, "--warm-up", 0)
    lines = done.stdout.splitlines()
    assert lines[0] == "img dim,mp,tile dim,num tiles,total ms,kernels ms"
    assert len(lines) == 23
    assert re.fullmatch(r"400x300,0.114441,16x16,450,[0-9.]+,[0-9.]+", lines[1])
    assert lines[-1].startswith("8192x8192,64,32x32,65536,")


@pytest.mark.parametrize("name, switches, status, timed", [
    ("nan", [], "fail", False), ("nan", ["--no-validate"], "measured", True),
    ("rtz", ["--no-timing"], "pass", False), ("rtz", [], "pass", True)])
def test_bench_times_no_wrong_result_unless_told_to(tmp_path, folder, name, switches, status, timed):
    done = bench(tmp_path, folder / f"{name}.cl", *switches)
    case, = done.cases.values()
    assert (case["status"], "timings" in case, "execute ms" in done.stdout) == (status, timed, timed)
    assert done.status == (status == "fail")


def test_bench_outlives_a_driver_that_crashes(tmp_path):
    done = bench(tmp_path, EXAMPLES / "axpy.cl", EXAMPLES / "add.cl",
                 env=suite.planted("at_build", action="crash", when="axpy"))
    assert list(done.statuses.values()) == ["crash", "pass"]
