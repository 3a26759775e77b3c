"""Measures a server of its own while it takes large uploads, and then sends their archive.

Usage: uploads.py HELDOUT. It needs about 6 GB in the temporary folder.
"""

import contextlib
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

import inputs
import numpy as np
import polars as pl
from measure import QUICK, check_agreement, print_header, print_row, run, scaled
from serving import Server, serving

HELDOUT = str(Path(sys.argv[1]).resolve())
ROWS = scaled(1_000_000)
UPLOADS = 4 if QUICK else 200
TASK = """
name = "numbers"
inputs = ["x"]
metrics = ["rmse", "mae"]
[target]
name = "y"
type = "number"
"""


def host() -> float:
    """Host a task, write run.csv for it, and return the public RMSE that this should get."""
    rows = ROWS + ROWS // 10
    random = np.random.default_rng(1)
    labelled = pl.DataFrame({"x": random.permutation(rows), "y": inputs.numbers(rows)[0]})
    labelled[ROWS:].write_csv("train.csv")
    labelled[:ROWS].write_csv("test.csv")
    Path("task.toml").write_text(TASK)
    run([HELDOUT, "prepare", "task.toml", "train.csv", "--test", "test.csv", "--out", "bundle"])
    run([HELDOUT, "admin", "host", "bundle", "--slug", "numbers", "--daily", "0"])
    solution = pl.read_csv("bundle/hidden/solution.csv")
    predicted = (solution["y"] + pl.Series(random.normal(size=ROWS))).round(6)
    solution.select("id", y=predicted).write_csv("run.csv")
    errors = (solution["y"] - predicted).filter(solution["Usage"] == "Public").to_numpy()
    return float(np.sqrt(np.mean(errors**2)))


def upload(server: Server, rmse: float) -> float:
    """Return the server's CPU time for one upload."""
    before = server.cpu_seconds()
    os.environ["HELDOUT_URL"] = server.url
    receipt = json.loads(
        run([HELDOUT, "submit", "-c", "numbers", "-f", "run.csv", "--json"]).output
    )
    check_agreement("an upload's public RMSE", [receipt["metrics"]["rmse"]["value"]], [rmse])
    return server.cpu_seconds() - before


def measure_uploads(rmse: float) -> None:
    os.environ["HELDOUT_TOKEN"] = run([HELDOUT, "admin", "user", "team"]).output.strip()
    with serving(HELDOUT) as server:
        first = upload(server, rmse)
        work = f"the first upload of {ROWS:,} numbers, which loads the labels too"
        print_row([work, f"{first:.2f} s of CPU, {server.peak()}"])
        later = statistics.median(upload(server, rmse) for _ in range(UPLOADS - 1))
        print_row([f"each of {UPLOADS - 1} more", f"{later:.2f} s of CPU, {server.peak()}"])


def check_archive(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        uploads = [name for name in archive.namelist() if name.startswith("all/")]
        if len(uploads) != UPLOADS or archive.read(uploads[-1]) != Path("run.csv").read_bytes():
            sys.exit("the archive does not hold what was uploaded")
    path.unlink()


def measure_archives() -> None:
    path = Path("archive.zip")
    exported = run([HELDOUT, "admin", "export", "numbers", "--format", "archive", "--out", path])
    size = f"{path.stat().st_size / 2**20:,.0f} MiB"
    check_archive(path)
    print_row([f"`admin export`: the archive of those {UPLOADS} uploads, of {size}", exported])

    token = run([HELDOUT, "admin", "user", "organiser", "--organizer"]).output.strip()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    direct.addheaders = [("Authorization", f"Bearer {token}")]
    with serving(HELDOUT) as server:
        started = time.perf_counter()
        address = f"{server.url}/admin/competitions/numbers/export?format=archive"
        with direct.open(address) as reply, path.open("wb") as file:
            shutil.copyfileobj(reply, file)
        took = f"{time.perf_counter() - started:.3g} s, {server.peak()}"
    check_archive(path)
    print_row(["the same archive from a server that has just started", took])


def main() -> None:
    print_header("Work", "heldout")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["HELDOUT_DB"] = str(Path(folder, "heldout.db"))
        measure_uploads(host())
        measure_archives()


if __name__ == "__main__":
    main()
