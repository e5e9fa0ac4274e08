"""Builds journals that no driver at hand would write."""
import json
from pathlib import Path

from reports import journal

DEVICE = "Acme GPU"


def case(id, status="pass", device=DEVICE, **members):
    record = {"record": "case", "id": id, "device": device, "status": status, "seconds": 0.25,
              "values": 100 * (status in ("pass", "fail", "measured")), "mismatches": 3 * (status == "fail")}
    if status == "fail":
        record["failures"] = [{"at": "width=3", "input": "0x1p-3", "got": "inf", "accepted": "[1, 2]",
                               "rule": 'limit 3 ULP, OpenCL C "Relative Error as ULPs"'}]
        record["rerun"] = f"clcheck run {id} --device 0 --seed 1"
    elif status not in ("pass", "measured"):
        record["reason"] = f"the reason for the {status}"
    return {**record, **members}


def accuracy(worst, limit=4):
    return {"worst": worst, "limit": limit, "input": "0x1.8p+1",
            "bins": [None] + [worst * (bin + 1) / 47 for bin in range(47)]}


def points(failing, axis="width", values=(1, 2, 3, 4)):
    return [{"at": f"{axis}={value}", "values": 25, "mismatches": 3 * (value in failing)} for value in values]


def whole(*cases, **head):
    """The records of a finished run of the full profile, in a suite that has just these cases."""
    ids = list(dict.fromkeys(each["id"] for each in cases))
    devices = [{"record": "device", "device": name, "index": index, "driver_version": "7.1",
                "extensions": ["cl_khr_fp64", "cl_acme_magic"]}
               for index, name in enumerate(dict.fromkeys(each["device"] for each in cases))]
    return [{"record": "run", "format": 1, "suite": "0.1.0", "revision": "0123456789ab", "profile": "full",
             "started": "2027-01-04T12:00:00Z", "seed": 1, **head}, *devices,
            {"record": "plan", "catalogue": len(ids), "ids": ids}, *cases,
            {"record": "end", "ended": "2027-01-04T12:30:00Z", "interrupted": False}]


def encode(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def load(records):
    return journal.parse(Path("results.jsonl"), encode(records))


def save(folder, records):
    folder.mkdir(exist_ok=True)
    (folder / "results.jsonl").write_bytes(encode(records))
    return folder


def large(cases=3000, devices=10):
    """A third of the results have an accuracy, and one in twenty fails."""
    def one(number, device):
        members = {"accuracy": accuracy(1 + (number + device) % 29 / 10)} if number % 3 == 0 else {}
        failing = (number + device) % 20 == 0
        record = case(f"family{number // 150}/name{number // 6}/variant{number % 6}",
                      "fail" if failing else "pass", f"Acme GPU {device}", **members)
        if failing:
            record.update(failures=record["failures"] * 8, points=points({3}, values=range(24)),
                          reproducer="int main(void) { return 1; }\n" * 300)
        return record
    return whole(*(one(number, device) for number in range(cases) for device in range(devices)))
