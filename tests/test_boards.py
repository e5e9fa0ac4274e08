"""`clcheck serve` against a client written from the protocol, and `--board` against that server."""
import contextlib
import os
import re
import socket
import subprocess
import threading

import pytest

import suite

pytestmark = pytest.mark.xdist_group("boards")
EXAMPLES = suite.ROOT / "examples"
KERNELS = {
    "add": (EXAMPLES / "add.cl").read_text(),
    "axpy": (EXAMPLES / "axpy.cl").read_text(),
    "mixed": "\ufeffkernel void mixed(global int *n, float4 v, global float4 *a, global int *ids) {\r\n"
             "size_t i = get_global_id(1) * 2 + get_global_id(0); ids[i] = i;"
             "if (!i) { *n -= 1; a[0] += v; } }",
    "crash": "kernel void crash(int at) { *(volatile global int *)(size_t)at = 1; }",
    "hang": "kernel void hang(volatile global int *go) { while (*go) {} }",
    "broken": "kernel void broken() { oops }",
    "wrong": "kernel void wrong(global const float *x, float y, global float *sum) { sum[0] = 1.5f; }",
}
ADD = 'KERNEL "add" (0,0,0) 4 1;IN FLOATLIST:[1.0,2.0,3.0,4.0];IN FLOAT:0.5;OUT FLOATLIST 4;ENDMESSAGE'
SUMS = ["rl", "1.5", "2.5", "3.5", "4.5", ".", "*"]


class Server:
    def __init__(self, folder, *options):
        self.process = subprocess.Popen(
            [suite.BUILD / "clcheck", "serve", "--kernels", folder, "--port", "0", *map(str, options)],
            env=suite.environment(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.port = int(re.match(r"listening on 127\.0\.0\.1:(\d+) ", self.process.stdout.readline())[1])
        self.address = f"127.0.0.1:{self.port}"

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=300)

    def ask(self, line, end="\n"):
        with self.connect() as connection:
            connection.sendall((line + end).encode())
            return connection.makefile().read().splitlines()

    def close(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    for name, source in KERNELS.items():
        (folder / f"{name}.cl").write_bytes(source.encode())
    return folder


@pytest.fixture(scope="module")
def server(kernels):
    with contextlib.closing(Server(kernels)) as running:
        yield running


@pytest.mark.parametrize("end", ["\n", "\r\n", ""])
def test_a_reply_has_four_timings_and_the_data(server, end):
    reply = server.ask(ADD, end)
    assert reply[0] == "t" and all(re.fullmatch(r"\d+\.\d+", line) for line in reply[1:5])
    assert reply[5:] == SUMS


def test_the_last_output_comes_first(server):
    reply = server.ask('KERNEL "mixed" (0,0,0) (2,2) (1,2);BOTH INT:-3;IN FLOAT4:(1.0,NaN,-Infinity,-0.5);'
                       'BOTH FLOAT4LIST: CONSTARRAY 1 0.5;OUT INTLIST 4;ENDMESSAGE')
    assert reply[5:] == ["nl", "0", "1", "2", "3", ".",
                         "zl", "(1.5,NaN,-Infinity,0.0)", ".", "nl", "-4", ".", "*"]


def test_ignore_declines_the_data(server):
    assert server.ask(ADD.replace("4 1;", "4 1 IGNORE ;"))[5:] == ["*"]


@pytest.mark.parametrize("line, cause", [
    ("hello", "expected 'KERNEL'"),
    (ADD.replace('"add"', '"../add"'), "a kernel's name"),
    (ADD.replace('"add"', '"absent"'), "absent.cl"),
    (ADD.replace("(0,0,0)", "(0,1,0)"), "no --clock-command"),
    (ADD.replace("FLOAT:0.5", "INT:1"), "argument 1 has the type int"),
    (ADD.replace("IN FLOAT:0.5;", ""), "takes 3 arguments, not 2"),
    (ADD.replace("OUT FLOATLIST 4", "OUT FLOATLIST 3"), "wrote outside argument 2"),
    (ADD.replace("OUT FLOATLIST 4", "OUT FLOATLIST 4000000000"), "limit of 2 GiB"),
    ('KERNEL "broken" (0,0,0) 1 1;ENDMESSAGE', "oops"),
    ('KERNEL "crash" (0,0,0) 1 1;IN INT:8;ENDMESSAGE', "was ended by signal")])
def test_a_bad_request_costs_only_itself(server, line, cause):
    reply, = server.ask(line)
    assert reply.startswith("error: ") and cause in reply
    assert server.ask(ADD)[5:] == SUMS


def test_a_client_that_stalls_or_leaves_holds_up_no_other(server):
    with server.connect() as stalled:
        stalled.sendall(ADD[:30].encode())
        with server.connect() as leaving:
            leaving.sendall(ADD.encode() + b"\n")
        assert server.ask(ADD)[5:] == SUMS
        stalled.sendall(ADD[30:].encode() + b"\n")
        assert stalled.makefile().read().splitlines()[5:] == SUMS


def test_time_limits_and_end(kernels):
    with contextlib.closing(Server(kernels, "--timeout", 2, "--client-timeout", 1)) as server:
        assert server.ask("KERNEL", end="")[0].startswith("error: the message stalled after 6 bytes")
        assert server.ask('KERNEL "hang" (0,0,0) 1 1;IN INTLIST:[1];ENDMESSAGE') == [
            "error: the kernel's process did not end within 2 s"]
        assert server.ask("END") == []
        assert server.process.wait(60) == 0


def test_clock_indices_go_to_the_owner_s_command(kernels, tmp_path):
    script = tmp_path / "clocks.sh"
    script.write_text('echo "$@" >>"$0.log"; test "$1" != 9')
    with contextlib.closing(Server(kernels, "--clock-command", f"sh {script}")) as server:
        assert server.ask(ADD.replace("(0,0,0)", "(1,0,2)"))[5:] == SUMS
        assert server.ask(ADD.replace("(0,0,0)", "(9,0,0)")) == [
            "error: the clock command exited with status 1"]
    assert (tmp_path / "clocks.sh.log").read_text() == "1 0 2\n9 0 0\n"


def test_a_board_is_validated_without_a_local_driver(server, run, tmp_path):
    (tmp_path / "wrong.cl").write_text(KERNELS["add"].replace("add", "wrong"))
    (tmp_path / "double.cl").write_text(KERNELS["add"].replace("1 float", "1 double"))
    done = run(EXAMPLES / "add.cl", tmp_path / "wrong.cl", tmp_path / "double.cl", EXAMPLES / "axpy.cl",
               "--board", server.address, env={"OCL_ICD_VENDORS": str(tmp_path / "none")})
    cases = {name.split("/")[-1]: case for name, case in done.cases.items()}
    assert cases["add"]["status"] == "pass"
    assert (cases["wrong"]["status"], cases["wrong"]["mismatches"]) == ("fail", 3)
    assert "cannot express the type double (argument 1)" in cases["double"]["reason"]
    assert "state it with --rounding" in cases["axpy"]["reason"]


def test_a_reader_that_has_gone_does_not_end_a_boards_run(server, tmp_path):
    gone, pipe = os.pipe()
    os.close(gone)
    command = [suite.BUILD / "clcheck", "run", EXAMPLES / "add.cl", "--board", server.address]
    status = subprocess.run([*command, "--out", tmp_path], env=suite.environment(), stdout=pipe).returncode
    os.close(pipe)
    assert status == 0 and suite.records(tmp_path)[-1]["record"] == "end"


def test_a_board_is_timed_against_a_reference(server, tmp_path):
    done = suite.clcheck("bench", EXAMPLES / "axpy.cl", "--board", server.address, "--rounding", "rte",
                         "--at", "size=1024", "--repeats", 2, "--out", tmp_path / "out", report=False)
    case, = suite.Run(0, "", "", tmp_path / "out").cases.values()
    assert (done.returncode, case["values"], case["timings"][0]["clock"]) == (0, 1024, "board")


@pytest.mark.parametrize("reply, status, text", [
    ("rl\n1.5\n2.5\n3.5\nInfinity\n.\nt\n1.0\n1.0\n1.0\n1.0\n*\n", "pass", ""),
    ("t\n1.0\n1.0\n1.0\n1.0\nrl\n1.5\n.\n*\n", "error", "reply is malformed"),
    ("error: too hot\n", "error", "the board answered: error: too hot")])
def test_the_client_reads_another_server_s_reply(run, reply, status, text):
    def answer():
        with listener.accept()[0] as connection:
            connection.makefile().readline()
            connection.sendall(reply.encode())
            connection.recv(1)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        case, = run(EXAMPLES / "add.cl", "--board", f"127.0.0.1:{listener.getsockname()[1]}").cases.values()
    assert case["status"] == status and text in case.get("reason", "")
