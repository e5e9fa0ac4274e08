"""A reproducer is built with `cc repro.c -lOpenCL`, fails with the planted fault, and passes without it."""
import shutil
import subprocess

import pytest

import suite
from faults import all_faults
from faults.group import EMULATION
from suite import planted

CTZ = ["integer/ctz/u32", "--at", "options=default,width=1,inputs=directed"]


def build(result, case):
    source = result.folder / case["reproducer_file"]
    assert source.read_text() == case["reproducer"] and str(source) in result.stdout
    warnings = ["-Wall", "-Wextra", "-Werror", "-Wno-unused-variable"]
    subprocess.run(["cc", *warnings, source, "-lOpenCL", "-o", source.with_suffix("")], check=True)
    return source.with_suffix("")


def execute(program, env=None, *arguments):
    return suite.clcheck(*arguments, program=program, env={"REPRO_SECONDS": "0", **(env or {})})


def tells_apart(program, env):
    # Faults in collective functions are planted in an emulation, which PoCL needs without the fault too.
    right = {**env, "FAULT_PRELUDE": EMULATION} if "collective" in env.get("FAULT_WHEN", "") else None
    return execute(program, env).returncode not in (0, 2) and execute(program, right).returncode == 0


def faults_by_family():
    families = {}
    for fault in all_faults():
        if fault.tested:
            families.setdefault(fault.cases.split("/")[0] or "user", []).append(fault)
    return families


@pytest.mark.parametrize("family", faults_by_family())
def test_every_family_gets_reproducers(run, family):
    for fault in faults_by_family()[family]:  # the first that is noticed; test_faults.py asks that of all
        result = run(*fault.cases.split(), *(["--at", fault.at] if fault.at else []), env=fault.environment())
        if result.status == 1:
            break
    programs = (build(result, case) for case in result.cases.values() if "reproducer" in case)
    assert any(tells_apart(program, fault.environment()) for program in programs), result.stdout


def test_it_is_small_and_prints_expected_and_actual(run):
    env = planted("rewrite", find=r"r = ctz\(", replace="r = 100 + ctz(")
    result = run(*CTZ, env=env)
    case = result.cases[CTZ[0]]
    program, accepted = build(result, case), int(case["failures"][0]["accepted"])
    assert len(case["reproducer"]) < 16000
    wrong, right = execute(program, env), execute(program)
    assert wrong.returncode == 1 and f"expected  {accepted}\n" in wrong.stdout
    assert wrong.stdout.endswith(f"actual    {accepted + 100}\nFAIL\n")
    assert right.returncode == 0 and right.stdout.endswith(f"actual    {accepted}\nPASS\n")
    assert execute(program, None, "no such device").returncode == 2


@pytest.mark.parametrize("when, action, actual", [
    ("at_build", "refuse", "clBuildProgram returned -11"),
    ("at_launch", "refuse", "clEnqueueNDRangeKernel returned -5"),
    ("at_launch", "exit", "the driver called exit"), ("at_launch", "hang", "a call did not return"),
    ("at_launch", "crash", "")])
def test_misconduct_is_reproduced(run, when, action, actual):
    env = planted(when, action=action, when=" ctz(")
    assert run(*CTZ).status == 0  # so that the driver's cache is warm before the clock matters
    result = run(*CTZ, "--timeout", 4, env=env)
    program = build(result, result.cases[CTZ[0]])
    wrong = execute(program, env)
    assert wrong.returncode not in (0, 2) and (not actual or f"actual    {actual}" in wrong.stdout)
    assert execute(program).returncode == 0


@pytest.mark.parametrize("env", [planted("rewrite", when=" clz(", find=r"r = ctz\(", replace="r = 1 + ctz("),
                                 planted("at_build", action="crash", when=" ctz(", **{"with": " clz("})],
                         ids=["wrong", "crash"])
def test_a_fault_that_needs_the_shared_program_is_reproduced(run, env):
    result = run("integer/clz/u32", *CTZ, "--jobs", 1, env=env)
    [case] = [case for case in result.cases.values() if case["status"] != "pass"]
    assert case["flaky"] and "chases" not in case and tells_apart(build(result, case), env)


def test_a_fault_that_comes_and_goes_is_reproduced_unless_it_never_comes_back(run, tmp_path):
    case = ["workload/scan/i32", "--at", "local=1,size=1"]
    result = run(*case, env=planted("at_build", action="refuse", when="add_totals", tally=tmp_path / "tally"))
    flake = result.cases[case[0]]
    assert flake["flaky"]
    assert tells_apart(build(result, flake), planted("at_build", action="refuse", when="add_totals"))
    result = run(*case, env=planted("at_build", action="refuse", when="add_totals", once=tmp_path / "done"))
    assert "did not show in" in result.cases[case[0]]["no_reproducer"]


def test_a_drivers_name_stays_text(run):
    name = 'a "b" \\ */ %n ??/ \u00e9'
    env = planted("rewrite,claims", find=r"r = ctz\(", replace="r = 1 + ctz(", claims=f"0x102b={name}")
    result = run(*CTZ, env=env)
    assert f"seen on   {name} (" in execute(build(result, result.cases[CTZ[0]]), env).stdout


def test_too_much_data_is_said_so(run):
    env = planted("rewrite", find=r"T before = totals\[get_group_id\(0\)\]", replace="T before = IDENTITY")
    result = run("workload/scan/i32", "--at", "local=256,size=262147", env=env)
    case = result.cases["workload/scan/i32"]
    assert "reproducer" not in case and "2 MiB" in case["no_reproducer"]
    assert case["no_reproducer"] in result.stdout


@pytest.mark.parametrize("name, env", [
    ("event/threads/shared-queue", planted("two_waiting_threads_crash")),
    ("event/profiling/in-order", planted("rect_copy_has_no_submit_time")),
    ("api/kernel/native", planted("native_kernel_refuses_buffers")),
    ("api/flags/buffer", planted("host_pointer_is_the_drivers_own")),
    ("printf/output/launches", planted("rewrite", find=r'printf\("%s", ""', replace='printf("%s", "+"')),
    ("printf/output/work-items", planted("rewrite", find=r'printf\("%u\.', replace='printf("%u..'))])
def test_more_than_plain_calls_is_replayed(run, name, env):
    result = run(name, env=env)
    assert tells_apart(build(result, result.cases[name]), env)


def test_it_runs_again_until_the_fault_shows(run, tmp_path):
    env = planted("at_build", action="refuse", when=" ctz(")
    result = run(*CTZ, env=env)
    (tmp_path / "tally").write_text("xx")  # so that the third build is the first to be refused
    done = execute(build(result, result.cases[CTZ[0]]),
                   {**env, "FAULT_TALLY": str(tmp_path / "tally"), "REPRO_SECONDS": "600"})
    assert done.returncode == 1 and done.stdout.endswith("runs      3\nFAIL\n")
    assert done.stdout.count("expected") == 1


def test_headers_travel_with_it(run, tmp_path):
    folder = tmp_path / "kernels"
    files = {"src/k.cl": '/*!\n[config]\nkernel_name: k\n[test]\narg_out: 0 buffer int[1] 7\n!*/\n'
                         '#include "parts/outer.h"\nkernel void k(global int *o) { *o = SEVEN; }',
             "src/parts/outer.h": '#include "../../inner.h"', "inner.h": "#define SEVEN 7",
             "src/unused.h": "not included"}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")
    env = planted("rewrite", find="= SEVEN", replace="= 1 + SEVEN")
    result = run(folder / "src/k.cl", env=env)
    [case] = result.cases.values()
    shutil.rmtree(folder)
    assert tells_apart(build(result, case), env)
    assert "not included" not in case["reproducer"] and not folder.exists()
