"""--resume, --shard and merge give what one uninterrupted run gives, or say what is wrong."""
import contextlib
import functools
import random
import resource
import shutil
import signal
import struct
import subprocess
import time

import pytest

import suite

pytestmark = pytest.mark.xdist_group("long_runs")

EXP, CLZ, POPCOUNT = "math/exp/f32", "integer/clz/u32", "integer/popcount/u32"
SWEEP = [EXP, CLZ, "--profile", "exhaustive", "--at", "inputs=all,stride=16384", "--jobs", "1"]
WRONG_EXP = suite.planted("rewrite", when="exp(", find=r"(float4 r; r = )exp", replace=r"\1-exp")
HANG = suite.planted("at_build", action="hang", when="clz")


def results(folder):
    """The results without what depends on the time or the folder."""
    return sorted((sorted((key, str(value)) for key, value in record.items()
                          if key not in ("seconds", "reproducer", "reproducer_file", "no_reproducer"))
                   for record in suite.records(folder) if record["record"] in ("case", "piece")))


def lines(folder):
    journal = folder / "results.jsonl"
    return journal.read_bytes().count(b"\n") if journal.exists() else 0


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@contextlib.contextmanager
def started(folder, *arguments, env):
    command = [suite.BUILD / "clcheck", "run", *arguments, "--out", folder, "--resume"]
    with subprocess.Popen(command, env=suite.environment(env), stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def has_begun(folder):
    return (folder / ".running").exists() and (folder / ".running").stat().st_size > 0


def cut_power(folder, *arguments, when):
    """Resumes with a driver that kills the run."""
    victim = folder.parent / "victim"
    env = suite.planted("power_cut", when=when, victim=victim)
    script = 'echo $$ >"$FAULT_VICTIM"; exec "$@"'
    return suite.clcheck("-c", script, "sh", suite.BUILD / "clcheck", "run", *arguments, "--out", folder,
                         "--resume", program="sh", env=env, report=False).returncode


def merge(out, *folders, **options):
    done = suite.clcheck("merge", "--out", out, *folders, report=False,
                         env={"OCL_ICD_VENDORS": "absent.so"}, **options)
    return suite.Run(done.returncode, done.stdout, done.stderr, out)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    done = suite.run(tmp_path_factory.mktemp("whole") / "out", *SWEEP, env=WRONG_EXP)
    assert (done.status, done.statuses) == (1, {EXP: "fail", CLZ: "pass"})
    return done


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    parent = tmp_path_factory.mktemp("shards")
    return [suite.run(parent / f"{i}", *SWEEP, "--shard", f"{i}/3", env=WRONG_EXP) for i in (1, 2, 3)]


def test_killing_at_random_moments_changes_no_result(whole, tmp_path):
    moments = sorted(random.Random(1).sample(range(4, lines(whole.folder) - 2), 4))
    for count in moments:
        with started(tmp_path, *SWEEP, env=WRONG_EXP) as process:
            wait_for(lambda: lines(tmp_path) >= count or process.poll() is not None)
    assert suite.run(tmp_path, *SWEEP, "--resume", env=WRONG_EXP).status == 1
    assert results(tmp_path) == results(whole.folder)


@pytest.mark.parametrize("share, debris", [(0.01, b""), (0.5, b""), (0.8, b"\0" * 99 + b"\n"), (1, b"")])
def test_a_cut_journal_goes_on_inside_a_case(whole, tmp_path, share, debris):
    text = (whole.folder / "results.jsonl").read_bytes()
    kept = text[:int(len(text) * share)]
    (tmp_path / "results.jsonl").write_bytes(kept + debris)
    assert suite.run(tmp_path, *SWEEP, "--resume", env=WRONG_EXP).status == 1
    assert results(tmp_path) == results(whole.folder)
    timed_pieces = {line for line in kept.split(b"\n")[:-1] if b'"record":"piece"' in line}
    assert timed_pieces <= set((tmp_path / "results.jsonl").read_bytes().split(b"\n")), "a piece ran again"
    assert (tmp_path / "failures.csv").read_text() == (whole.folder / "failures.csv").read_text()


def test_a_full_disk_loses_nothing_and_blames_no_case(whole, tmp_path):
    text = (whole.folder / "results.jsonl").read_bytes()
    (tmp_path / "results.jsonl").write_bytes(text[:len(text) // 2])
    limit = functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (len(text) // 4,) * 2)
    full = suite.run(tmp_path, *SWEEP, "--resume", env=WRONG_EXP, preexec_fn=limit)
    assert full.status == 2 and "make room" in full.stderr
    assert (tmp_path / "results.jsonl").read_bytes() == text[:len(text) // 2]
    suite.run(tmp_path, *SWEEP, "--resume", env=WRONG_EXP)
    assert results(tmp_path) == results(whole.folder)


def pretend(folder, event):
    """A mark is a unit, two counts, the host and the boot."""
    changes = {"kill": (), "reboot": (4,), "move": (3, 4)}[event]
    marks = struct.iter_unpack("5I", (folder / ".running").read_bytes())
    (folder / ".running").write_bytes(b"".join(
        struct.pack("5I", *(1 if i in changes else word for i, word in enumerate(mark))) for mark in marks))


@pytest.mark.parametrize("events, status, reason", [
    (["reboot"] * 3, "crash", "the machine died 3 times"),
    (["kill", "move", "reboot", "move", "reboot"], "error", "the whole run was killed all 5 times")])
def test_only_a_case_that_keeps_taking_the_machine_down_is_a_crash(tmp_path, events, status, reason):
    out = tmp_path / "out"
    for event in events:
        assert cut_power(out, CLZ, POPCOUNT, when="popcount") == -signal.SIGKILL
        pretend(out, event)
    assert cut_power(out, CLZ, POPCOUNT, when="popcount") == {"crash": 1, "error": 2}[status]
    cases = suite.Run(1, "", "", out).cases
    assert (cases[CLZ]["status"], cases[POPCOUNT]["status"]) == ("pass", status)
    assert reason in cases[POPCOUNT]["reason"]
    again = suite.run(out, CLZ, POPCOUNT, "--resume")
    assert again.statuses[POPCOUNT] == {"crash": "crash", "error": "pass"}[status]


def test_a_folder_in_use_is_refused_and_an_orderly_stop_blames_no_case(tmp_path):
    for attempt in range(5):
        with started(tmp_path, CLZ, env=HANG) as process:
            wait_for(lambda: has_begun(tmp_path))
            second = suite.run(tmp_path, CLZ, *["--resume"] * (attempt % 2))
            assert second.status == 2 and "in use by another run" in second.stderr
            process.terminate()
            process.wait()
    assert suite.run(tmp_path, CLZ, "--resume").statuses == {CLZ: "pass"}


@pytest.mark.parametrize("change, env, message", [
    (["--seed", "2"], None, "the seed is 2, not 1"),
    ([POPCOUNT], None, "the selection is another"),
    (["--shard", "1/2"], None, "--shard differs"),
    (["--profile", "full"], None, 'the profile is "full"'),
    ([], suite.planted("claims", claims="0x102d=v9"), "the driver's version is \"v9\""),
    ([], {"POCL_DEVICES": "pthread pthread"}, "the number of devices is 2, not 1"),
])
def test_another_run_is_not_resumed(whole, change, env, message):
    before = (whole.folder / "results.jsonl").read_bytes()
    done = suite.run(whole.folder, *SWEEP, *change, "--resume", env=env)
    assert done.status == 2 and message in done.stderr
    assert (whole.folder / "results.jsonl").read_bytes() == before


def edited(folder, copy, old, new):
    shutil.copytree(folder, copy)
    text = (copy / "results.jsonl").read_text()
    assert old in text
    (copy / "results.jsonl").write_text(text.replace(old, new, 1))
    return copy


@pytest.mark.parametrize("old, new, message", [
    ('"revision":"', '"revision":"x', "the suite's revision"),
    ('"library_digest":"', '"library_digest":"x', "the digest of the driver's library"),
    ('"format":1', '"format":99', "has format 99"),
    ('{"record":"plan"', '{"record:"plan"', "results.jsonl:3: the line is damaged"),
])
def test_a_foreign_journal_is_neither_resumed_nor_merged(shards, tmp_path, old, new, message):
    other = edited(shards[2].folder, tmp_path / "other", old, new)
    for done in (merge(tmp_path / "out", shards[0].folder, shards[1].folder, other),
                 suite.run(other, *SWEEP, "--shard", "3/3", "--resume")):
        assert done.status == 2 and message in done.stderr


def test_merged_shards_equal_one_run(whole, shards, tmp_path):
    pieces = [sum(record["record"] == "piece" for record in suite.records(shard.folder)) for shard in shards]
    assert max(pieces) - min(pieces) <= 2 and [shard.status for shard in shards] == [1, 1, 1]
    assert merge(tmp_path / "out", *(shard.folder for shard in reversed(shards))).status == 1
    assert results(tmp_path / "out") == results(whole.folder)


def test_a_merge_past_the_limit_on_files_says_so(whole, tmp_path):
    done = merge(tmp_path / "out", whole.folder,
                 preexec_fn=functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000)))
    assert done.status == 2 and "make room" in done.stderr


def test_a_lack_of_memory_is_not_taken_for_a_damaged_journal(whole, tmp_path):
    large = edited(whole.folder, tmp_path / "large", '"seed":1', f'"seed":1,"more":[{"{}," * 2000000}0]')
    done = merge(tmp_path / "out", large,
                 preexec_fn=functools.partial(resource.setrlimit, resource.RLIMIT_DATA, (64 << 20,) * 2))
    assert done.status == 2 and "out of memory" in done.stderr


def test_a_baseline_is_judged_on_the_merged_case(whole, tmp_path):
    options = [*SWEEP, "--baseline", whole.folder / "failures.csv"]
    parts = [suite.run(tmp_path / f"{i}", *options, "--shard", f"{i}/2", env=WRONG_EXP) for i in (1, 2)]
    merged = merge(tmp_path / "out", *(part.folder for part in parts))
    assert [done.status for done in (*parts, merged)] == [0, 0, 0]
    assert merged.cases[EXP]["baseline"]["verdict"] == "known"


def test_an_incomplete_merge_names_its_gaps(shards, tmp_path):
    missing = merge(tmp_path / "missing", shards[0].folder, shards[2].folder)
    assert missing.status == 2 and "shard 2/3 of" in missing.stderr and "is missing" in missing.stderr
    assert suite.records(missing.folder)[-1]["interrupted"] and not missing.cases
    assert merge(tmp_path / "again", missing.folder).status == 2

    cut = shutil.copytree(shards[1].folder, tmp_path / "cut")
    (cut / "results.jsonl").write_text("".join((cut / "results.jsonl").read_text().splitlines(True)[:-2]))
    unfinished = merge(tmp_path / "unfinished", shards[0].folder, cut, shards[2].folder)
    assert unfinished.status == 2 and f"in {cut}, is unfinished" in unfinished.stderr


def test_a_repeated_or_mismatched_shard_is_refused(whole, shards, tmp_path):
    reseeded = edited(shards[1].folder, tmp_path / "reseeded", '"seed":1', '"seed":2')
    for other, message in ((shards[0].folder, "shard 1/3 of"), (reseeded, "the seed is 2, not 1"),
                           (whole.folder, "the number of shards is 1, not 3"), (tmp_path, "cannot read")):
        done = merge(tmp_path / "out", shards[0].folder, other)
        assert done.status == 2 and message in done.stderr and str(other) in done.stderr
        assert not done.folder.exists()


def test_runs_on_different_devices_join(run, tmp_path):
    newer = suite.planted("claims", claims="0x102d=v9")
    merged = merge(tmp_path / "out", run(CLZ).folder, run(CLZ, env=newer).folder)
    records = suite.records(merged.folder)
    devices = [record["device"] for record in records if record["record"] == "device"]
    assert merged.status == 0 and len(set(devices)) == 2
    assert [record["device"] for record in records if record["record"] == "case"] == devices


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/", "a/b", "-1/2", "1/2/3", "1/10001"])
def test_a_bad_shard_is_refused(run, shard):
    done = run(CLZ, f"--shard={shard}")
    assert done.status == 2 and "--shard takes I/N" in done.stderr
