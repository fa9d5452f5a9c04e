"""Running and timing the contestants, and printing tables."""

import json
import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import TIMEOUT_MAX, Timer

ROOT = Path(__file__).resolve().parent.parent
COMMENSAL = ROOT / "target/release/commensal"
CORES = os.cpu_count() or 1

Argument = str | Path
# Always `seconds` and `megabytes`; the page adds its own.
Figures = dict[str, float]


@dataclass(frozen=True)
class Options:
    data: Path | None
    repeats: int
    quick: bool
    page: bool
    only: Sequence[str]
    limit: int

    def file(self, name: str) -> Path:
        """A file of real data, which the repository does not hold."""
        if self.data is None or not (self.data / name).is_file():
            sys.exit(f"bench: set COMMENSAL_DATA to a folder that holds {name}")
        return self.data / name

    def median(self, measure: Callable[[], Figures]) -> Figures:
        runs = [measure() for _ in range(self.repeats)]
        return {key: statistics.median(run.get(key, 0) for run in runs) for key in runs[0]}


def attempt(
    command: Sequence[Argument],
    env: dict[str, str] | None = None,
    limit: float = TIMEOUT_MAX,
    stdout: int = subprocess.PIPE,
) -> tuple[int, str, Figures]:
    """A command's exit code and output, with its wall time and peak resident memory.

    It is killed after `limit` seconds. Linux starts a child's peak at its parent's size, so the
    benchmark itself must stay small: discard a long output.
    """
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=stdout, text=True) as child:
        timer = Timer(limit, child.kill)
        timer.daemon = True
        timer.start()
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
        timer.cancel()
    seconds = time.perf_counter() - start
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return os.waitstatus_to_exitcode(status), output, {"seconds": seconds, "megabytes": megabytes}


def timed(command: Sequence[Argument], env: dict[str, str] | None = None) -> tuple[str, Figures]:
    """The same, for a command that must succeed."""
    code, output, figures = attempt(command, env)
    if code:
        sys.exit(f"bench: this failed: {' '.join(map(str, command))}")
    return output, figures


def with_threads(threads: int) -> dict[str, str]:
    """An environment that holds NumPy and scikit-learn to this many threads."""
    # Inherited OpenBLAS settings could hold it to slower kernels than this processor has.
    env = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}
    env["OPENBLAS_NUM_THREADS"] = env["OMP_NUM_THREADS"] = str(threads)
    return env


def reference(*arguments: Argument, threads: int) -> Figures:
    """The reference's time is its own, which leaves out starting, reading and writing."""
    command = [sys.executable, "bench/reference/run.py", *arguments]
    output, figures = timed(command, with_threads(threads))
    return figures | {"seconds": float(output)}


def native(*arguments: Argument) -> Figures:
    return timed([COMMENSAL, *arguments])[1]


def page(*arguments: Argument) -> Figures:
    figures: Figures = json.loads(timed(["node", "bench/page.ts", *arguments])[0])
    return figures


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, platform.machine())}, {CORES} cores, {platform.system()}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is words, and the others are numbers."""
    for row in [header, ["---"] + ["---:"] * (len(header) - 1), *rows]:
        print(f"| {' | '.join(row)} |")
