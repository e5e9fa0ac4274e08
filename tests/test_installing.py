"""What is installed, packaged or bundled runs away from the source tree; --icd tests one library."""
import os
import re
import shutil
import subprocess
import tarfile

import pytest

import suite

pytestmark = pytest.mark.xdist_group("installing")

CASE = "integer/clz/u32"
VERSION = (suite.ROOT / "VERSION").read_text().strip()
PLAIN = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def make(*arguments):
    """Other tests are running build/clcheck, so it is never linked again."""
    build = os.path.relpath(suite.BUILD, suite.ROOT)
    output("make", "-C", suite.ROOT, f"BUILD={build}", "-o", f"{build}/clcheck", *arguments,
           env=PLAIN, umask=0o077)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_symlink() or path.is_file()]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage") / "with space"
    make("install", f"DESTDIR={stage}", "PREFIX=/opt/cl")
    return stage / "opt/cl"


def test_an_installation_runs_the_whole_job_from_any_folder(prefix, tmp_path):
    done = suite.clcheck("run", CASE, program=prefix / "bin/clcheck", cwd=tmp_path)
    assert done.returncode == 0 and CASE in (tmp_path / "results/latest/report.html").read_text()
    for path in prefix.rglob("*"):
        assert prefix in path.resolve().parents
        assert path.stat().st_mode & 0o004 or "__pycache__" in path.parts, f"{path} is private"


def test_make_plans_the_same_objects_before_setup_has_installed_the_compiler(tmp_path):
    def objects(compiler):
        plan = output("make", "-n", "-C", suite.ROOT, f"BUILD={tmp_path}", f"CC={compiler}", env=PLAIN)
        return set(re.findall(r"\S+\.o\b", plan))

    assert objects("absent-cc") == objects("cc") != set()


@pytest.mark.parametrize("goal", ["all", "dist", "format", "fuzz"])
def test_nothing_starts_before_setup_has_ended(goal, tmp_path):
    """With -k, make goes on with whatever does not wait for the failed `setup`."""
    (tmp_path / "bin").mkdir()
    for name in "dpkg-query", "apt-get", "sudo", "git", "clang-format", "clang":
        script = f"touch {tmp_path}/early" if name.startswith(("git", "clang")) else "exit 1"
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    done = subprocess.run(["make", "-k", "-C", suite.ROOT, f"BUILD={tmp_path}/build", "setup", goal],
                          env={**PLAIN, "PATH": f"{tmp_path}/bin:{PLAIN['PATH']}"}, capture_output=True)
    assert b"setup] Error" in done.stderr
    assert not (tmp_path / "early").exists() and not list(tmp_path.rglob("*.o"))


def test_clean_ends_before_the_next_goal_starts(tmp_path):
    link = tmp_path / "build/reports"
    (tmp_path / "rm").write_text(f'#!/bin/sh\nsleep 0.5; exec {shutil.which("rm")} "$@"\n')
    (tmp_path / "rm").chmod(0o755)
    output("make", "-j2", "-C", suite.ROOT, f"BUILD={link.parent}", "clean", link,
           env={**PLAIN, "PATH": f"{tmp_path}:{PLAIN['PATH']}"})
    assert link.is_symlink()


def test_uninstall_leaves_no_file(tmp_path):
    make("install", f"PREFIX={tmp_path}")
    assert output(tmp_path / "bin/clcheck", "--version").startswith(f"clcheck {VERSION} (")
    make("uninstall", f"PREFIX={tmp_path}")
    assert files_in(tmp_path) == []


def test_the_manual_page_has_every_command_and_option_of_run(prefix):
    page = output("man", "-l", prefix / "share/man/man1/clcheck.1", env={**os.environ, "LC_ALL": "C"})
    commands = re.findall(r"^  ([a-z]+) ", suite.clcheck("--help").stdout, re.M)
    options = re.findall(r"^  (--\S+)", suite.clcheck("run", "--help").stdout, re.M)
    assert "merge" in commands and "--resume" in options
    assert [word for word in [f"clcheck {name}" for name in commands] + options if word not in page] == []


@pytest.mark.parametrize("words, expected", [
    (["mer"], ["merge"]),
    (["run", "--resu"], ["--resume"]),
    (["run", "--profile", "e"], ["exhaustive"]),
    (["run", "integ"], ["integer/"]),
    (["list", "integer/clz/u3"], [CASE]),
])
def test_completion(prefix, words, expected):
    script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
              '_clcheck "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
    completion = prefix / "share/bash-completion/completions/clcheck"
    assert output("bash", "-c", script, completion, prefix / "bin/clcheck", *words).split() == expected


@pytest.mark.skipif(not (suite.ROOT / ".git").exists(), reason="only a git clone can make the tarball")
def test_the_tarball_holds_every_tracked_file():
    make("dist")
    with tarfile.open(suite.BUILD / f"clcheck-{VERSION}.tar.gz") as archive:
        tracked = output("git", "ls-files", "-z", cwd=suite.ROOT).split("\0")[:-1]
        assert archive.getnames() == [f"clcheck-{VERSION}/{name}" for name in tracked]


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="not a Debian system")
def test_the_debian_package_runs_and_names_its_dependencies(tmp_path):
    make("deb")
    package, = suite.BUILD.glob(f"clcheck_{VERSION}_*.deb")
    depends = output("dpkg-deb", "--field", package, "Depends")
    assert "libmpfr" in depends and "python3-jinja2" in depends
    output("dpkg-deb", "--extract", package, tmp_path)
    done = suite.run(tmp_path / "out", CASE, program=tmp_path / "usr/bin/clcheck", report=True)
    assert done.status == 0 and (done.folder / "report.html").exists()


def test_the_bundle_needs_only_glibc_and_a_driver(tmp_path):
    make("bundle")
    bundle = suite.BUILD / f"clcheck-{VERSION}-{os.uname().machine}.tar.gz"
    output("tar", "-xf", bundle, "--strip-components=1", "-C", tmp_path)
    outside = [name for name, path in re.findall(r"(\S+) => (.*) \(", output("ldd", tmp_path / "clcheck"))
               if not path.startswith(str(tmp_path))]
    glibc = {"libc", "libm", "libdl", "libpthread", "librt", "libresolv", "libanl"}
    assert {name.split(".")[0] for name in outside} <= glibc
    done = suite.run(tmp_path / "out", CASE, program=tmp_path / "clcheck")
    assert done.statuses == {CASE: "pass"} and "run 'clcheck report DIR' there" in done.stdout


def test_icd_tests_one_library_that_is_not_installed(run, tmp_path):
    def devices(done):
        return [record for record in suite.records(done.folder) if record["record"] == "device"]

    installed, = devices(run(CASE))
    hidden = {"OCL_ICD_VENDORS": str(tmp_path), **suite.planted("at_launch", action="refuse")}
    (tmp_path / "libdriver.so").symlink_to(installed["library"])
    done = run(CASE, "--icd", "libdriver.so", cwd=tmp_path, env=hidden)
    assert [(device["library"], device["library_digest"]) for device in devices(done)] == [
        (installed["library"], installed["library_digest"])]
    assert "--icd libdriver.so" in done.cases[CASE]["rerun"]


@pytest.mark.parametrize("library, message", [
    (suite.ROOT / "absent.so", "No such file"),
    (suite.ROOT / "Makefile", "invalid ELF header"),
    (suite.ROOT, "is not a file"),
    (suite.BUILD / "fault-layer.so", "it is no OpenCL driver"),
], ids=["absent", "text", "folder", "other-library"])
def test_a_bad_icd_never_falls_back_on_an_installed_driver(run, library, message):
    done = run(CASE, "--icd", library)
    assert done.status == 2 and message in done.stderr
