"""The generated kernels: their oracle, and what becomes of a finding."""
import os
import re
import subprocess
from pathlib import Path

import pytest

import suite

# ORACLE_KERNELS=3000 checks that many, from the seed ORACLE_FIRST on.
FIRST, KERNELS = int(os.environ.get("ORACLE_FIRST", 0)), int(os.environ.get("ORACLE_KERNELS", 60))
CHUNKS = [(first, min(250, FIRST + KERNELS - first)) for first in range(FIRST, FIRST + KERNELS, 250)]
ATOMICS = ["compiler/atomic/commutative", "--at", "program=1"]


def output(*command, **options):
    return subprocess.run([*map(str, command)], text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          timeout=900, **options).stdout


@pytest.mark.parametrize("first, count", CHUNKS)
def test_the_host_compiler_agrees_with_the_evaluator(first, count, tmp_path):
    (tmp_path / "kernels.c").write_text(output(suite.BUILD / "oracle", "c", first, count))
    # OpenCL C defines the left shift of any signed value, and GCC does likewise.
    assert output("gcc", "-w", "-fsigned-char", "-fsanitize=undefined,float-cast-overflow,bounds-strict",
                  "-fno-sanitize=shift-base", "-include", suite.ROOT / "tests/oracle/host.inc", "kernels.c",
                  "-lm", cwd=tmp_path) == ""
    assert output(tmp_path / "a.out") == f"{count} kernels, 0 wrong buffers\n"


def under_oclgrind(first, count, **more):
    library = next(Path("/usr/lib").glob("**/liboclgrind-rt-icd.so"))
    return output(suite.BUILD / "oracle", "opencl", first, count,
                  env={**os.environ, "OCL_ICD_VENDORS": str(library), "OCLGRIND_DATA_RACES": "1",
                       "OCLGRIND_UNIFORM_WRITES": "1", **more})


@pytest.mark.parametrize("first, count", CHUNKS)
def test_oclgrind_sees_no_race_divergence_or_invalid_access(first, count):
    said = re.sub(r"\d+ warnings? generated.\n", "", under_oclgrind(first, count))
    assert said == "".join(f"k{seed} ran\n" for seed in range(first, first + count))


def test_oclgrind_would_see_a_race():
    no_barriers = suite.planted("rewrite", find=r"barrier\([^;]*;", replace=";")
    assert "data race" in under_oclgrind(0, 20, **no_barriers)


def failures(result, status="fail"):
    case, = result.cases.values()
    assert (result.status, case["status"], case.get("flaky")) == (1, status, None), result.stdout
    return case["failures"]


def kernel_of(failure):
    return failure["source"].split("/*!")[0].strip()


def test_a_wrong_value_is_reduced_to_a_test_that_runs_on_its_own(run, tmp_path):
    fault = suite.planted("rewrite", find=r"(atomic_[a-z]+\(.*\));", replace=r"if (0) \1;")
    failure = failures(run(*ATOMICS[:2], "program=1,kernel=0", env=fault))[0]
    assert "atomic_" in kernel_of(failure) and len(kernel_of(failure).splitlines()) <= 12
    (tmp_path / "reduced.cl").write_text(failure["source"])
    assert run(tmp_path / "reduced.cl").status == 0
    assert run(tmp_path / "reduced.cl", env=fault).status == 1


@pytest.mark.parametrize("layer, action, symptom", [
    ("at_build", "crash", "crash"), ("at_launch", "exit", "crash"), ("at_build", "refuse", "refused build")])
def test_misconduct_is_reduced_and_equal_findings_are_shown_once(run, layer, action, symptom):
    fault = suite.planted(layer, action=action, when="void k")
    result = run("compiler/integer/scalar", "--at", "program=1", env=fault)
    failure, = failures(result, "crash" if symptom == "crash" else "fail")
    assert result.cases["compiler/integer/scalar"]["mismatches"] == 2
    assert ("reproducer" in result.cases["compiler/integer/scalar"]) == (symptom != "crash")
    assert failure["cause"].startswith(symptom) and len(kernel_of(failure).splitlines()) < 5


def test_a_hang_is_a_finding(run):
    hang = suite.planted("at_build", action="hang", when="kernel void k")
    failure, = failures(run(*ATOMICS[:2], "program=1,kernel=0", "--timeout", 2, env=hang), "timeout")
    assert "made no progress" in failure["got"]


def test_a_hang_ends_the_case_unreduced(run):
    hang = suite.planted("at_build", action="hang", when="kernel void k")
    result = run(ATOMICS[0], "--timeout", 2, env=hang)
    failure, = failures(result, "timeout")
    assert result.cases[ATOMICS[0]]["mismatches"] == 1
    assert failure["source"].startswith("/* Not fully reduced")


def test_a_hang_that_does_not_repeat_with_all_of_the_timeout_is_no_finding(run, tmp_path):
    hang = suite.planted("at_build", action="hang", when="kernel void k0(", once=tmp_path / "hung")
    result = run("compiler/integer/scalar", "--at", "program=1", "--timeout", 24, env=hang)
    assert (tmp_path / "hung").exists() and result.cases["compiler/integer/scalar"]["status"] != "timeout"


def test_a_fault_that_needs_the_whole_program_is_shown_with_it(run):
    failure, = failures(run(*ATOMICS, env=suite.planted("at_build", action="refuse", when="kernel void k1(")))
    assert "void k0(" in failure["source"] and "void k1(" in failure["source"]


def test_the_budget_takes_the_place_of_the_profile(run):
    result = run("compiler/integer/scalar", "--profile", "exhaustive", "--budget", 0.001, "--dump-kernels",
                 "--at", "kernel=0")
    assert sum("void k0(" in path.read_text() for path in (result.folder / "kernels").iterdir()) == 1
