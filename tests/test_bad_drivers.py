"""A driver that misbehaves never yields a pass, and costs the guilty case alone."""
import os
import resource
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

import suite
from suite import planted

# These three share one program. A single point keeps them quick.
GUILTY, INNOCENT = "integer/ctz/u32", ["integer/clz/u32", "integer/popcount/u32"]
NARROW = ["--at", "options=default,width=1,inputs=directed", "--jobs", "1"]
SHARED = [GUILTY, *INNOCENT, *NARROW]
CALL = " ctz("
OTHER = ["workload/scan/i32", "workload/compact/full", "--at", "local=1,size=1", "--jobs", "1"]
AS_GPU = {"FAULT_CLAIMS": "0x1000=4"}

MISCONDUCT = [("at_build", "crash", "crash"), ("at_build", "exit", "crash"), ("at_build", "refuse", "fail"),
              ("at_launch", "crash", "crash"), ("at_launch", "exit", "crash"),
              ("at_launch", "refuse", "fail"), ("at_launch", "skip", "fail")]


def assert_blames_only(result, guilty, status):
    assert result.statuses == {**dict.fromkeys(result.statuses, "pass"), guilty: status}, result.stdout
    assert len(result.statuses) > 1 and result.status == 1
    assert "flaky" not in result.cases[guilty]


def rerun(case, folder, env):
    return suite.run(folder, *shlex.split(case["rerun"])[2:], env=env)


@pytest.mark.parametrize("when, action, status", MISCONDUCT)
def test_misconduct_in_a_shared_program(run, tmp_path, when, action, status):
    env = planted(when, action=action, when=CALL)
    result = run(*SHARED, env=env)
    assert_blames_only(result, GUILTY, status)
    assert rerun(result.cases[GUILTY], tmp_path / "again", env).statuses == {GUILTY: status}


@pytest.mark.parametrize("action, status", [("hang", "timeout"), ("skip", "fail"), ("crash", "crash")])
def test_misconduct_in_a_program_of_its_own(run, action, status):
    assert run(*OTHER).status == 0  # so that the driver's cache is warm before the clock matters
    result = run(*OTHER, "--timeout", 4, env=planted("at_launch", action=action, when="mask["))
    assert_blames_only(result, "workload/compact/full", status)


def test_a_crash_at_one_width_hides_no_fault_at_another(run):
    trap = r"if (sizeof(\1) == 8) *(volatile global int *)8 = 0; \1 r; r = 1 + ctz"
    env = planted("rewrite", find=r"(uint[28]) r; r = ctz", replace=trap)
    result = run(GUILTY, "--at", "options=default,inputs=directed", env=env)
    case = result.cases[GUILTY]
    assert case["status"] == "crash" and case["crash"]["at"].endswith("width=2"), result.stdout
    assert "width=8" in case["failures"][0]["at"] and case["mismatches"] > 0


def test_a_hang_in_a_shared_program(run):
    pair = [GUILTY, INNOCENT[0], *NARROW]
    assert run(*pair[1:]).status == 0
    assert_blames_only(run(*pair, "--timeout", 4, env=planted("at_build", action="hang", when=CALL)), GUILTY,
                       "timeout")


def test_a_short_wait_that_never_ends_is_called_early_but_only_if_it_repeats(run, tmp_path):
    hang = {"action": "hang", "when": CALL, "after": 1}  # the first launch compiles, so it may take long
    result = run(GUILTY, *NARROW, "--timeout", 40, env=planted("at_launch", **hang))
    assert result.statuses == {GUILTY: "timeout"} and "early" not in result.cases[GUILTY]["crash"]
    result = run(GUILTY, *NARROW, "--timeout", 40, env=planted("at_launch", **hang, once=tmp_path / "done"))
    assert (tmp_path / "done").exists() and result.statuses == {GUILTY: "pass"}


@pytest.mark.parametrize("replace, got", [(r"\0 if (i == 0) ((global uint *)pr)[-1] = 0;", "a guard"),
                                          (r"\0 ((global uint *)pa)[i] = 5;", "the bytes of the inputs"),
                                          ("", "3621246935 (never written)")],
                         ids=["before-the-results", "into-the-inputs", "nowhere"])
def test_a_kernel_that_writes_in_the_wrong_place(run, tmp_path, replace, got):
    env = planted("rewrite", find=r"r = ctz\(.*\[i\] = r;", replace=replace)
    result = run(*SHARED, env=env)
    assert_blames_only(result, GUILTY, "fail")
    failure = result.cases[GUILTY]["failures"][0]
    assert got in failure["input"] + failure["got"]
    assert rerun(result.cases[GUILTY], tmp_path / "again", env).cases[GUILTY]["failures"][0] == failure


def test_a_crash_records_the_signal_the_call_and_the_drivers_words(run):
    env = {**planted("at_launch", action="crash", when=CALL), "POCL_STEERING": "1"}
    result = run(GUILTY, *NARROW, env=env)
    crash = result.cases[GUILTY]["crash"]
    assert (crash["signal"], crash["call"]) == ("SIGSEGV", "clEnqueueNDRangeKernel")
    assert "planted fault: crash" in crash["output"] and "planted fault: crash" in result.stdout
    assert "width=1" in result.cases[GUILTY]["rerun"]
    assert suite.records(result.folder)[0]["environment"]["POCL_STEERING"] == "1"


def test_a_crash_that_needs_the_shared_program_is_reported_with_its_batch(run, tmp_path):
    env = planted("at_build", action="crash", when=CALL, **{"with": " clz("})
    result = run(*SHARED, env=env)
    [case] = [case for case in result.cases.values() if case["status"] != "pass"]
    assert (case["status"], case["flaky"], result.status) == ("crash", True, 1)
    assert "crash" in rerun(case, tmp_path / "again", env).statuses.values()


def test_a_wrong_value_that_needs_the_shared_program_is_rerun_with_its_batch(run, tmp_path):
    env = planted("rewrite", when=" clz(", find=r"r = ctz\(", replace="r = 1 + ctz(")
    case = run(*SHARED, env=env).cases[GUILTY]
    assert (case["status"], case["flaky"]) == ("fail", True)
    assert rerun(case, tmp_path / "again", env).statuses[GUILTY] == "fail"


@pytest.mark.parametrize("action, status", [("crash", "crash"), ("skip", "fail")])
def test_a_flake_is_never_a_pass(run, tmp_path, action, status):
    result = run(*OTHER, env=planted("at_launch", action=action, when="add_totals", once=tmp_path / "done"))
    assert result.statuses == {"workload/scan/i32": status, "workload/compact/full": "pass"}
    assert result.cases["workload/scan/i32"]["flaky"] and result.status == 1


def youngest(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return youngest(int(children[-1])) if children else pid


def killed_where_it_hangs(folder, arguments, layer, settings, kill=lambda pid: os.kill(pid, signal.SIGKILL)):
    """Runs clcheck, and kills each of its processes that comes to the planted hang."""
    sign, kills = folder / "hanging", 0
    env = suite.environment(planted(layer, action="hang", litter=sign, **settings))
    with subprocess.Popen([suite.BUILD / "clcheck", *arguments, "--out", folder / "out"], env=env) as process:
        while process.poll() is None:
            if sign.exists():
                sign.unlink()
                kill(youngest(process.pid))
                kills += 1
            time.sleep(0.01)
    assert kills
    return suite.Run(process.returncode, "", "", folder / "out")


KILLED = {"case": (["run", *SHARED], "at_launch", CALL),
          "shared-program": (["run", *SHARED], "at_build", CALL),
          "sandbox": (["run", "compiler/integer/scalar", "--at", "program=0,kernel=0"], "at_launch", "k0"),
          "benchmark": (["bench", "workload/scan/i32", "--at", "size=2048"], "at_launch", "")}


@pytest.mark.parametrize("place, by", [*((place, "SIGKILL") for place in KILLED), ("case", "SIGTERM")])
def test_a_worker_that_is_killed_once_accuses_no_driver(tmp_path, place, by):
    arguments, layer, when = KILLED[place]
    result = killed_where_it_hangs(tmp_path, arguments, layer, {"when": when, "once": tmp_path / "done"},
                                   lambda pid: os.kill(pid, signal.Signals[by]))
    assert set(result.statuses.values()) == {"pass"} and result.status == 0


def test_a_worker_that_cannot_start_a_process_accuses_no_driver(tmp_path):
    def starve_its_parent(pid):
        parent = int(Path(f"/proc/{pid}/stat").read_text().split()[3])
        resource.prlimit(parent, resource.RLIMIT_NOFILE, (3, 3))
        os.kill(pid, signal.SIGKILL)

    arguments, layer, when = KILLED["sandbox"]
    result = killed_where_it_hangs(tmp_path, arguments, layer, {"when": when, "once": tmp_path / "done"},
                                   starve_its_parent)
    assert result.statuses == {"compiler/integer/scalar": "error"} and result.status == 2


@pytest.mark.parametrize("layer", ["at_launch", "at_build"])
def test_a_worker_that_is_killed_on_every_try_has_crashed(tmp_path, layer):
    result = killed_where_it_hangs(tmp_path, ["run", *SHARED], layer, {"when": CALL})
    assert_blames_only(result, GUILTY, "crash")
    assert result.cases[GUILTY]["crash"]["signal"] == "SIGKILL"


@pytest.mark.parametrize("claims", [{}, AS_GPU], ids=["cpu", "gpu"])
def test_a_lost_device_gets_no_further_blame(run, tmp_path, claims):
    env = planted("at_launch,claims", action="crash", once=tmp_path / "done", wreck=tmp_path / "wreck")
    result = run(*OTHER, env={**env, **claims})
    assert sorted(result.statuses.values()) == ["crash", "error"]
    assert "the device stopped working" in result.stdout and result.status == 2


def test_a_device_without_a_compiler_is_not_lost_by_a_crash(run):
    env = planted("at_listing,claims", action="crash", after=2, claims="0x102e=EMBEDDED_PROFILE;0x1028=0")
    result = run("api/error/devices", "compiler/integer/scalar", "--jobs", 1, env=env)
    assert result.statuses == {"api/error/devices": "crash", "compiler/integer/scalar": "skip"}
    assert "reproducer" in result.cases["api/error/devices"]  # so it was tried again


@pytest.mark.parametrize("claims, status", [({}, "crash"), (AS_GPU, "pass")], ids=["cpu", "gpu"])
def test_only_a_gpu_has_bystanders(run, tmp_path, claims, status):
    env = planted("at_launch,claims", action="crash", always="add_totals", when=CALL, once=tmp_path / "done")
    # The workload is the dearer, so it runs first; it has no such point, but crashes before that shows.
    result = run("workload/scan/i32", GUILTY, *NARROW, env={**env, **claims})
    assert result.statuses == {"workload/scan/i32": "crash", GUILTY: status}


@pytest.mark.parametrize("action", ["crash", "exit", "hang"])
def test_a_platform_that_dies_while_listed_hides_no_other(run, tmp_path, action):
    records = suite.records(run(GUILTY, *NARROW).folder)
    [library] = [record["library"] for record in records if "library" in record]
    (tmp_path / "a.icd").write_text(library)
    (tmp_path / "b.icd").write_text("/." + library)
    env = {**planted("at_listing", action=action, once=tmp_path / "done"), "OCL_ICD_VENDORS": str(tmp_path)}
    result = run(GUILTY, *NARROW, "--timeout", 4, env=env)
    assert result.statuses == {GUILTY: "pass"}
    assert "cannot list the devices of" in result.stderr and result.status == 2


def test_a_driver_that_sets_the_locale_changes_no_number(run, tmp_path):
    (tmp_path / "charmap").write_text("CHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n")
    (tmp_path / "numbers").write_text('LC_NUMERIC\ndecimal_point ","\ngrouping -1\nEND LC_NUMERIC\n')
    subprocess.run(["localedef", "-c", "-f", "./charmap", "-i", "./numbers", "./comma"], cwd=tmp_path)
    assert (tmp_path / "comma/LC_NUMERIC").exists()
    source = ('#include <locale.h>\n'
              '__attribute__((constructor)) void set(void) { setlocale(LC_NUMERIC, "comma"); }')
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "set.so"], input=source, text=True,
                   check=True)
    env = {"LD_PRELOAD": str(tmp_path / "set.so"), "LOCPATH": str(tmp_path)}
    assert run(suite.ROOT / "examples/add.cl", env=env).statuses == {"user/examples/add": "pass"}


def test_the_harness_is_clean_under_the_sanitizers(run, tmp_path):
    program = suite.BUILD / "sanitize/clcheck"
    env = planted("rewrite,at_build", find=r"r = clz\(", replace="r = 1 + clz(", action="crash", always=CALL,
                  **{"with": "in no program"})
    result = run(*SHARED, "--xml", tmp_path / "out.xml", "--dump-kernels", env=env, program=program)
    assert result.statuses == {GUILTY: "crash", INNOCENT[0]: "fail", INNOCENT[1]: "pass"}, result.stdout
    assert (result.status, result.stderr) == (1, "")
    assert all("reproducer" in result.cases[name] for name in (GUILTY, INNOCENT[0]))
    result = run("workload/*/*-sequence", *OTHER[:2], "--at", "local=1", "--jobs", 1, program=program)
    assert "Sanitizer" not in result.stdout and (result.status, result.stderr) == (0, "")
