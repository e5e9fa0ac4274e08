"""Baselines, flakes and skips: what they excuse, what they never do, and how their files are read."""
import fnmatch
import re
import shutil

import pytest

import suite

CLZ, POPCOUNT = "integer/clz/u32", "integer/popcount/u32"
TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}
CRASH = suite.planted("at_build", action="crash", when="clz")


def wrong_clz(widths="4"):
    return suite.planted("rewrite", when="clz", find=rf"(uint({widths}) r; r = )clz", replace=r"\1~clz")


@pytest.fixture
def listing(tmp_path):
    def write(content, name="list.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name
    return write


def verdict(run, case=CLZ):
    return run.cases[case].get("baseline", {}).get("verdict")


def test_a_runs_failures_are_a_baseline_that_excuses_just_them(run):
    first = run(CLZ, env=wrong_clz())
    baseline = first.folder / "failures.csv"
    assert first.status == 1 and re.search(rf"^{CLZ},Fail,.*width=4(,|$)", baseline.read_text(), re.M)

    same = run(CLZ, "--baseline", baseline, env=wrong_clz())
    assert (same.status, same.statuses[CLZ], verdict(same)) == (0, "fail", "known")
    assert f"KNOWN FAIL {CLZ}" in same.stdout
    assert (same.folder / "failures.csv").read_text() == baseline.read_text()

    spread = run(CLZ, "--baseline", baseline, env=wrong_clz("4|8"))
    assert (spread.status, spread.cases[CLZ]["baseline"]["new_points"]) == (1, ["width=8"])
    assert "spread to width=8" in spread.stdout

    fixed = run(CLZ, "--baseline", baseline)
    assert (fixed.status, fixed.statuses[CLZ], verdict(fixed)) == (1, "pass", "fixed")
    assert f"UNEXPECTED PASS {CLZ}" in fixed.stdout

    assert run(CLZ, "--baseline", baseline, "--at", "width=2", env=wrong_clz()).status == 0


@pytest.mark.parametrize("entry, env, status, expected", [
    (f"{POPCOUNT},Fail", wrong_clz(), 1, None),
    (f"{CLZ},Fail", CRASH, 1, "changed"),
    (f"{CLZ},Crash", CRASH, 0, "known"),
    (f"{CLZ},Fail|Pass", wrong_clz(), 0, "known"),
    (f"{CLZ},Fail|Pass", None, 0, None),
    (f"{CLZ},Flake", CRASH, 0, "known"),
    ("integer/c?z/*,Fail", wrong_clz(), 0, "known"),
    (f"integer/*,Fail\n{CLZ},Timeout", wrong_clz(), 1, "changed"),
])
def test_an_entry_excuses_what_it_says(run, listing, entry, env, status, expected):
    done = run(CLZ, "--baseline", listing(entry), env=env)
    assert (done.status, verdict(done)) == (status, expected)


def test_an_error_is_never_excused(run, listing):
    done = run("math/exp/f32", "--profile", "exhaustive", "--at", "inputs=all,stride=0",
               "--baseline", listing("math/exp/f32,Flake"))
    assert (done.status, done.statuses) == (2, {"math/exp/f32": "error"})


def test_a_listed_flake_may_fail_but_is_no_pass(run, listing):
    flakes = listing("# loses a race\n^INTEGER/clz/u\\d+$\n")
    failing = run(CLZ, "--flakes", flakes, env=wrong_clz())
    assert (failing.status, failing.statuses[CLZ]) == (0, "fail")
    assert failing.cases[CLZ]["baseline"]["reason"] == "loses a race"
    assert run(CLZ, "--flakes", flakes).status == 0


def test_a_skipped_case_does_not_run(run, listing):
    done = run(CLZ, POPCOUNT, "--skips", listing("clz"), env=CRASH)
    assert (done.status, done.statuses, verdict(done)) == (0, {CLZ: "skip", POPCOUNT: "pass"}, "skipped")
    assert run(CLZ, "--skips", listing("clz")).status == 2


def test_a_baseline_never_excuses_another_device(run, listing):
    env = {**TWO_DEVICES, **wrong_clz()}
    first = run(CLZ, env=env)
    files = [first.folder / f"failures-{index}.csv" for index in (0, 1)]
    one = run(CLZ, "--baseline", files[1], env=env)
    excused, = [record["device"] for record in suite.records(one.folder) if "baseline" in record]
    assert one.status == 1 and excused.endswith("#2")
    assert run(CLZ, "--baseline", files[0], "--baseline", files[1], env=env).status == 0

    absent = run(CLZ, "--baseline", files[1], "--device", 0, env=env)
    assert absent.status == 2 and "is not in this run" in absent.stderr
    for option, line in ("--baseline", f"{CLZ},Fail"), ("--flakes", CLZ):
        unnamed = run(CLZ, option, listing(line), env=env)
        assert unnamed.status == 2 and "only one of the 2 devices" in unnamed.stderr


@pytest.mark.parametrize("content", [
    f"\ufeff# why\r\n{CLZ},Fail,width=4\r\n",
    f"\r\r# why\r{CLZ},Fail,width=4",
    f"# other\n\n  #  why  \n\t{CLZ.upper()} , fAIL , WIDTH = 3 | 4 \n\n",
    f'"# why",,\n"{CLZ}","Fail","width=4",\n,,\n',
    f"{CLZ},Fail,0.25,width=4  # why\n",
])
def test_a_baseline_reads_the_same_however_it_was_saved(run, listing, content):
    done = run(CLZ, "--baseline", listing(content), env=wrong_clz("4|8"))
    assert done.cases[CLZ]["baseline"] == {
        "verdict": "spread", "expected": "Fail", "reason": "why", "new_points": ["width=8"]}


@pytest.mark.parametrize("option, content, message", [
    ("--baseline", f"# a\r\n\r\n{CLZ},Broken\r\n", "list.csv:3: expected ID,STATUS"),
    ("--baseline", f"{CLZ};Fail", "list.csv:1: expected ID,STATUS"),
    ("--baseline", f"{CLZ},Fail,width", "list.csv:1: expected points"),
    ("--baseline", f"{CLZ},Fail\n{CLZ.upper()},Crash", f"list.csv:2: {CLZ} is listed twice"),
    ("--baseline", f"{CLZ},Fail".encode("utf-16"), "save it as UTF-8"),
    ("--baseline", "\n" * (9 << 20), "larger than the limit"),
    ("--flakes", "fine\n(open", "list.csv:2: '(open' is not a regular expression"),
    ("--skips", f"{CLZ},Fail", "list.csv:1: expected one regular expression"),
], ids=lambda value: str(value)[:20])
def test_a_bad_list_is_refused_before_anything_is_written(run, listing, option, content, message):
    done = run(CLZ, option, listing(content))
    assert done.status == 2 and message in done.stderr
    assert not done.folder.exists()


def test_a_device_name_stays_text_in_the_failures(run):
    fault = {**wrong_clz(), "FAULT": "rewrite,claims", "FAULT_CLAIMS": "0x102b=Card [x],=1+1\nmath/*,Fail"}
    baseline = run(CLZ, env=fault).folder / "failures.csv"
    assert re.findall(r"^[^#,\n]+", baseline.read_text(), re.M) == [CLZ]
    assert ",=" not in baseline.read_text()
    assert run(CLZ, "--baseline", baseline, env=fault).status == 0


def test_a_shipped_baseline_is_used_only_on_request_and_for_its_version(run, tmp_path):
    program = shutil.copy(suite.BUILD / "clcheck", tmp_path)
    (tmp_path / "baselines").mkdir()
    (tmp_path / "baselines/planted.csv").write_text(
        f"# platform: Portable Computing Language\n# driver: v1\n\n# why\n{CLZ},Fail\n")

    def check(version, *options):
        env = {**wrong_clz(), "FAULT": "rewrite,claims", "FAULT_CLAIMS": f"0x102d={version}"}
        done = run(CLZ, *options, env=env, program=program)
        return done.status, "This driver has known faults" in done.stdout

    assert check("v1", "--known-faults") == (0, True)
    assert check("v1.1", "--known-faults") == (1, False)
    assert check("v1") == (1, False)


def test_shipped_baselines_name_their_driver_and_give_reasons(run, listing):
    ids = suite.clcheck("list").stdout.split()
    for path in (suite.ROOT / "baselines").glob("*.csv"):
        heading, *groups = re.split(r"\n\n+", path.read_text().strip())
        assert "# platform: " in heading and "# driver: " in heading, path
        for group in groups:
            assert group.startswith("# "), f"{path}: no reason for {group}"
            for entry in re.findall(r"^[^#,\n]+(?=,)", group, re.M):
                assert fnmatch.filter(ids, entry), f"{path}: no case is {entry}"
        done = run(CLZ, "--baseline", listing("\n\n".join(groups)))
        assert done.status != 2, done.stderr
