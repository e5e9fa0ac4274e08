"""`make fault-score`: how many of the planted faults the quick profile notices."""
import argparse
import fnmatch
import functools
import itertools
import tempfile
from pathlib import Path

import suite
from faults import all_faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="globs over the names of the faults")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    faults = [
        fault for fault in all_faults() if any(fnmatch.fnmatch(fault.name, name) for name in options.names)
    ]
    with tempfile.TemporaryDirectory() as folder:
        numbers = itertools.count()

        def run(cases, env=None):
            return suite.run(
                Path(folder) / str(next(numbers)), *cases.split(), "--seed", options.seed, env=env
            )

        run_once = functools.cache(run)
        caught = 0
        for fault in faults:
            faulty = run(fault.cases, fault.environment())
            cases = suite.noticed(run_once(fault.cases), faulty)
            caught += bool(cases)
            print(f"{'caught' if cases else 'MISSED'}  {fault.name:44} {' '.join(cases[:3])}", flush=True)
    print(f"{caught} of {len(faults)} planted faults caught")
    return caught != len(faults)


if __name__ == "__main__":
    raise SystemExit(main())
