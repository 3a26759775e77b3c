"""Runs a server of the benchmark's own, on the database that HELDOUT_DB names."""

import contextlib
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Server:
    url: str
    pid: int

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak(self) -> str:
        kib = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]
        return f"{int(kib) / 1024:.0f} MiB"


@contextlib.contextmanager
def serving(heldout: str) -> Iterator[Server]:
    log = Path("server.log")
    with log.open("w") as stderr:
        process = subprocess.Popen([heldout, "serve", "--addr", "127.0.0.1:0"], stderr=stderr)
    try:
        while not (urls := re.findall(r"http://[0-9.]+:\d+(?=\s)", log.read_text())):
            if process.poll() is not None:
                sys.exit(f"the server did not start: {log.read_text()}")
            time.sleep(0.05)
        yield Server(urls[0], process.pid)
    finally:
        process.terminate()
        process.wait()
