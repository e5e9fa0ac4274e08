"""Runs piglit's program tests with clcheck and with piglit's cl-program-tester, each from a cold cache and
with the same number of jobs; prints the times and each verdict that differs."""
import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path(os.environ.get("CLCHECK_BUILD", Path(__file__).resolve().parents[2] / "build")).resolve()


def peer_verdicts(piglit, files, jobs, scratch, env):
    def verdict(path):
        try:
            done = subprocess.run([piglit / "bin/cl-program-tester", path], cwd=piglit, env=env, timeout=600,
                                  capture_output=True, text=True, errors="replace")
        except subprocess.TimeoutExpired:
            return "timeout"
        found = re.search(r'PIGLIT: \{"result": "(\w+)"', done.stdout)
        return found[1] if found else "crash"

    with ThreadPoolExecutor(jobs) as pool:
        return dict(zip(files, pool.map(verdict, files)))


def our_verdicts(piglit, files, jobs, scratch, env):
    out = scratch / "out"
    subprocess.run([BUILD / "clcheck", "run", *files, "--jobs", str(jobs), "--out", out], cwd=piglit, env=env,
                   stdout=subprocess.DEVNULL)
    ids = subprocess.check_output([BUILD / "clcheck", "list", *files], cwd=piglit, text=True).split()
    records = map(json.loads, (out / "results.jsonl").read_text().splitlines())
    statuses = {record["id"]: record["status"] for record in records if record["record"] == "case"}
    return {path: statuses[name] for path, name in zip(files, ids)}


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(name, runner, *arguments):
    with tempfile.TemporaryDirectory() as scratch:
        env = {"OCL_ICD_VENDORS": "pocl.icd", **os.environ,
               "POCL_CACHE_DIR": scratch, "XDG_CACHE_HOME": scratch}
        wall, cpu = time.monotonic(), cpu_seconds()
        verdicts = runner(*arguments, Path(scratch), env)
        wall, cpu = time.monotonic() - wall, cpu_seconds() - cpu
    print(f"{name:18} {wall:8.1f} s {cpu:8.1f} CPU s", flush=True)
    return verdicts, wall, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--piglit", type=Path, metavar="DIR",
                        default=next(Path("/usr/lib").glob("*/piglit"), None))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth file")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    if not options.piglit:
        sys.exit("piglit is not installed (Debian: piglit)")
    piglit, jobs = options.piglit, options.jobs
    files = sorted(str(path.relative_to(piglit)) for folder in ("tests/cl/program", "generated_tests/cl")
                   for path in (piglit / folder).rglob("*") if path.suffix in (".cl", ".program_test"))
    files = files[::options.every]
    print(f"piglit's program tests: {len(files)} files, --jobs {jobs}")
    theirs, their_wall, their_cpu = timed("cl-program-tester", peer_verdicts, piglit, files, jobs)
    ours, our_wall, our_cpu = timed("clcheck", our_verdicts, piglit, files, jobs)
    print(f"{'ratio':18} {their_wall / our_wall:8.2f} x {their_cpu / our_cpu:8.2f} x")
    differing = [path for path in files if ours[path] != theirs[path]]
    print(f"{len(files) - len(differing)} verdicts agree")
    for path in differing:
        print(f"  {path}: cl-program-tester {theirs[path]}, clcheck {ours[path]}")


if __name__ == "__main__":
    main()
