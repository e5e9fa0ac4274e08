"""`clcheck run` at a terminal, in a debugger, in CI, and with a command line or a disk that it cannot use."""
import fcntl
import os
import pty
import re
import resource
import select
import signal
import socket
import subprocess
import termios
import time
import uuid
from pathlib import Path
from xml.etree import ElementTree

import pytest

import suite
from suite import planted

CLZ, CTZ, FIRST = "integer/clz/u32", "integer/ctz/u32", "workload/scan/i32"
NARROW = ["--at", "options=default,width=1,inputs=directed", "--jobs", "1"]
WRONG_CTZ = planted("rewrite", find=r"r = ctz\(", replace="r = 1 + ctz(")
PATIENCE = 60  # for a loaded machine; the planted hangs would last far longer


class Terminal:
    """A command in the foreground of a terminal of its own."""

    def __init__(self, command, env):
        self.mark = f"TEST_MARK={uuid.uuid4()}"
        self.keyboard, screen = pty.openpty()
        env = {**suite.environment({"TERM": "xterm", "NO_COLOR": "", "MAKEFLAGS": "", **env}),
               "TEST_MARK": self.mark.split("=")[1]}
        self.process = subprocess.Popen([str(word) for word in command], env=env, stdin=screen, stdout=screen,
                                        stderr=screen, start_new_session=True, cwd=suite.ROOT,
                                        preexec_fn=self.take_terminal)
        os.close(screen)
        self.text = ""

    @staticmethod
    def take_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def read_until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, self.text[-1000:]
            if select.select([self.keyboard], [], [], 0.02)[0]:
                try:
                    self.text += os.read(self.keyboard, 65536).decode()
                except OSError:  # nothing has the terminal open any more
                    time.sleep(0.02)

    def processes(self):
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            try:
                found += [int(path.parent.name)] * (self.mark.encode() in path.read_bytes())
            except OSError:
                pass
        return found

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for pid in self.processes():
            os.kill(pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.keyboard)


def hanging(tmp_path):
    """The dearer case runs first and passes; the other one hangs once the file exists."""
    arguments = [FIRST, "workload/compact/full", "--at", "local=1,size=1", "--jobs", "1", "--timeout", "600"]
    return [*arguments, "--out", tmp_path / "out"], planted("at_launch", action="hang", when="mask[",
                                                            once=tmp_path / "hanging")


@pytest.mark.parametrize("under_make", [False, True], ids=["alone", "under-make"])
def test_ctrl_c_stops_every_process_and_keeps_what_finished(tmp_path, under_make):
    arguments, env = hanging(tmp_path)
    command = [suite.BUILD / "clcheck", "run", *arguments]
    if under_make:
        command = ["make", "-o", "all", "check", f"BUILD={suite.BUILD}",
                   f"CHECKFLAGS={' '.join(map(str, arguments))}"]
    with Terminal(command, env) as terminal:
        terminal.read_until(lambda: (tmp_path / "hanging").exists() and "1/2 cases" in terminal.text)
        assert len(terminal.processes()) >= 3
        os.write(terminal.keyboard, b"\x03")
        terminal.read_until(lambda: "interrupted" in terminal.text and not terminal.processes())
        assert terminal.process.wait() == -signal.SIGINT
    records = suite.records(tmp_path / "out")
    assert [record["id"] for record in records if record["record"] == "case"] == [FIRST]
    assert records[-1]["interrupted"]


def test_a_parent_that_ignores_children_and_closes_streams_does_no_harm(run):
    def neglect():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        os.closerange(0, 3)

    result = run(CLZ, *NARROW, report=True, preexec_fn=neglect)
    assert (result.status, result.statuses) == (0, {CLZ: "pass"})
    assert run(CLZ, *NARROW, env=planted("at_launch", action="crash"),
               preexec_fn=neglect).cases[CLZ]["crash"]["signal"] == "SIGSEGV"


def test_a_run_with_the_same_pid_in_another_container_is_no_obstacle(run):
    def take_the_name():
        """Containers that share the host's network share its abstract sockets too."""
        taken = socket.socket(socket.AF_UNIX)
        taken.bind(f"\0clcheck-{os.getpid()}".ljust(108, "\0"))
        os.set_inheritable(taken.detach(), True)

    assert run(CLZ, *NARROW, preexec_fn=take_the_name, close_fds=False).status == 0


def test_killing_the_run_leaves_no_worker(tmp_path):
    arguments, env = hanging(tmp_path)
    with Terminal([suite.BUILD / "clcheck", "run", *arguments], env) as terminal:
        terminal.read_until((tmp_path / "hanging").exists)
        terminal.process.kill()
        terminal.read_until(lambda: not terminal.processes())
        assert terminal.process.wait() == -signal.SIGKILL


def test_the_workers_stay_in_the_session_so_that_nice_reaches_them(tmp_path):
    arguments, env = hanging(tmp_path)
    with Terminal([suite.BUILD / "clcheck", "run", *arguments], env) as terminal:
        terminal.read_until((tmp_path / "hanging").exists)
        sessions = [os.getsid(pid) for pid in terminal.processes()]
    assert len(sessions) >= 3 and set(sessions) == {terminal.process.pid}


def test_a_terminal_gets_a_bar_with_the_time_left(tmp_path):
    arguments, env = hanging(tmp_path)
    with Terminal([suite.BUILD / "clcheck", "run", *arguments], env) as terminal:
        terminal.read_until(lambda: "1/2 cases" in terminal.text)
    assert re.search(r"\[#+\.*\] 1/2 cases, 0 unexpected, [\d.]+ (s|min \d+ s) left", terminal.text)


@pytest.mark.parametrize("no_color, coloured", [("", True), ("1", False)])
def test_no_color_is_honoured(tmp_path, no_color, coloured):
    command = [suite.BUILD / "clcheck", "run", CTZ, *NARROW, "--out", tmp_path]
    with Terminal(command, {**WRONG_CTZ, "NO_COLOR": no_color}) as terminal:
        terminal.read_until(lambda: "1 of 1 cases" in terminal.text)
    assert bool(re.search("\033\\[[0-9;]*m", terminal.text)) == coloured


def test_a_pipe_gets_plain_lines_in_the_documented_form(run):
    result = run(CTZ, *NARROW, env=WRONG_CTZ)
    assert not re.search("[\033\r]", result.stdout)
    assert re.search(r"^FAIL integer/ctz/u32 on .*: \d+ of \d+ values \(.*width 1.*\)\n  input .*\n  got .*\n"
                     r"  accepted .*OpenCL C \"Integer Functions\"\n(  .*\n)*  rerun .* run integer/ctz/u32 ",
                     result.stdout, re.MULTILINE)


def test_tap_and_xml_give_each_verdict(run, tmp_path):
    result = run(CLZ, CTZ, *NARROW, "--tap", tmp_path / "tap", "--xml", tmp_path / "xml", env=WRONG_CTZ)
    tap = (tmp_path / "tap").read_text()
    assert "1..2" in tap and re.search(f"^ok .*{CLZ}", tap, re.M) and re.search(f"^not ok .*{CTZ}", tap, re.M)
    xml = ElementTree.parse(tmp_path / "xml")
    cases = {case.get("name"): case.get("status") for case in xml.iter("testcase")}
    assert cases == {CLZ: "PASSED", CTZ: "FAILED"} and result.status == 1


def test_tap_that_cannot_be_written_is_said_so(run):
    result = run(CLZ, *NARROW, "--tap", "/dev/full")
    assert result.status == 2 and "cannot write /dev/full" in result.stderr


def test_no_fork_gives_the_same_results(run):
    apart, together = (run(CLZ, CTZ, *NARROW, *more, env=WRONG_CTZ) for more in ([], ["--no-fork"]))
    assert together.statuses == {CLZ: "pass", CTZ: "fail"} and together.status == 1
    assert together.cases[CTZ]["failures"] == apart.cases[CTZ]["failures"]


@pytest.mark.parametrize("action, status", [("crash", -signal.SIGSEGV), ("exit", 1)])
def test_no_fork_calls_the_driver_in_the_debugged_process(run, action, status):
    assert run(CTZ, *NARROW, "--no-fork", env=planted("at_launch", action=action)).status == status


def test_dump_kernels_writes_source_and_options_even_if_the_compiler_crashes(run):
    result = run(CTZ, *NARROW, "--dump-kernels", env=planted("at_build", action="crash", when=" ctz("))
    [dump] = (result.folder / "kernels").glob("integer.ctz.u32-*.cl")
    assert " ctz(" in dump.read_text() and "// build options: " in dump.read_text()


@pytest.mark.parametrize("arguments, env, message", [
    ([CLZ], {"OCL_ICD_VENDORS": "/dev/null/absent.so"}, "no OpenCL platform found; install a driver"),
    ([CLZ], planted("at_listing", action="refuse"), "no OpenCL device found"),
    ([CLZ], {"OCL_ICD_VENDORS": "/dev/null/caf\udce9.so"}, "its path is not UTF-8"),
    (["math/absent/*"], {}, "'math/absent/*'"),
    ([CLZ, "--absent"], {}, "--absent"),
    ([CLZ, "--device", "absent"], {}, "no device matches 'absent'; 'clcheck devices' lists them"),
    ([CLZ, "--out", "/dev/null/out"], {}, "cannot create /dev/null/out"),
    ([CLZ, "--tap", "/dev/null/tap"], {}, "cannot write /dev/null/tap"),
], ids=["no-platform", "no-device", "latin-1", "pattern", "option", "device", "out", "tap"])
def test_trouble_is_status_2_and_one_line(tmp_path, arguments, env, message):
    done = suite.clcheck("run", *arguments, env=env, cwd=tmp_path)
    lines = [line for line in done.stderr.splitlines() if not line.startswith("planted")]
    assert done.returncode == 2 and len(lines) == 1 and message in lines[0], done.stderr


def test_a_full_disk_is_status_2(tmp_path):
    # The limit is put on the run after it has started its workers, so that the driver's cache has room.
    arguments, env = hanging(tmp_path)
    arguments[arguments.index("600")] = "4"
    with Terminal([suite.BUILD / "clcheck", "run", *arguments], env) as terminal:
        terminal.read_until((tmp_path / "hanging").exists)
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (1, 1))
        terminal.read_until(lambda: "make room" in terminal.text and not terminal.processes())
        assert terminal.process.wait() == 2
    assert "cannot write" in terminal.text and "results.jsonl" in terminal.text
