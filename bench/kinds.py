"""Times each step of a shared task for every kind of answer, on a small file and on a large one.

The files are unlike those of the other parts: Tamil texts with commas and quotation marks, groups
of very different sizes, and a slice.

Usage: kinds.py HELDOUT [KIND...]
"""

import contextlib
import os
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
import polars as pl
from measure import Run, print_header, print_row, run, scaled
from serving import serving

import heldout

HELDOUT = str(Path(sys.argv[1]).resolve())
SIZES = [5_000, max(scaled(500_000), 10_000)]
SYLLABLES = ["க", "ம்", "தி", "ரு", "வா", "ன்", "ப", "லை", "சொ", "ழி", "The", "ing", "er", "an"]
LABELS = [f"label {i}" for i in range(12)]

Random: TypeAlias = np.random.Generator
Columns = dict[str, pl.Series]


def words(random: Random, count: int) -> pl.Series:
    """Return words of four syllables, with the frequencies of Zipf's law."""
    syllables, rank = pl.Series(SYLLABLES), random.zipf(1.1, count)
    parts = [
        syllables.gather(rank // len(SYLLABLES) ** place % len(SYLLABLES)) for place in range(4)
    ]
    return parts[0] + parts[1] + parts[2] + parts[3]


def texts(random: Random, rows: int) -> pl.Series:
    row = np.repeat(np.arange(rows), random.integers(5, 25, rows))
    marks = pl.Series(["", ",", '"', "."]).gather(
        random.choice(4, len(row), p=[0.9, 0.05, 0.01, 0.04])
    )
    tokens = pl.DataFrame({"row": row, "text": words(random, len(row)) + marks})
    return tokens.group_by("row", maintain_order=True).agg(pl.col("text").str.join(" "))["text"]


def categories(random: Random, rows: int) -> Columns:
    return {"y": pl.Series(LABELS).gather(random.zipf(1.5, rows) % len(LABELS))}


def steps(random: Random, rows: int) -> Columns:
    return {"y": pl.Series(random.integers(1, 8, rows))}


def numbers(*names: str) -> Callable[[Random, int], Columns]:
    return lambda random, rows: {name: pl.Series(random.lognormal(size=rows)) for name in names}


def indicators(random: Random, rows: int) -> Columns:
    return {label: pl.Series(random.random(rows) < 0.2).cast(pl.Int8) for label in LABELS}


def shares(random: Random, rows: int) -> Columns:
    drawn = random.dirichlet(np.ones(len(LABELS)), rows)
    return {label: pl.Series(drawn[:, i]) for i, label in enumerate(LABELS)}


def tags(random: Random, rows: int) -> Columns:
    return {
        "y": pl.Series(["O"] * 12 + ["B-PER", "I-PER", "B-LOC"]).gather(
            random.integers(15, size=rows)
        )
    }


def prose(random: Random, rows: int) -> Columns:
    return {"y": texts(random, rows)}


@dataclass(frozen=True)
class Kind:
    # The lines of the task file below [target].
    target: str
    metrics: str
    gold: Callable[[Random, int], Columns]
    predicted: Callable[[Random, int], Columns]


ONE, EACH_LABEL = 'name = "y"\n', f"columns = {LABELS}\n"
KINDS = {
    "category": Kind(ONE, "macro-f1,accuracy,mcc", categories, categories),
    "ordinal": Kind(ONE + 'type = "ordinal"', "quadratic-kappa,kendall-tau,ndcg", steps, steps),
    "number": Kind(ONE + 'type = "number"', "rmse,spearman,r2", numbers("y"), numbers("y")),
    "columns": Kind(
        'columns = ["a", "b", "c"]\ntype = "number"',
        "rmse,pearson",
        numbers(*"abc"),
        numbers(*"abc"),
    ),
    "probabilities": Kind(
        ONE + 'predict = "probabilities"', "auc,log-loss,average-precision", categories, shares
    ),
    "labelset": Kind(
        EACH_LABEL + 'type = "labelset"', "macro-f1,samples-f1,jaccard", indicators, indicators
    ),
    "distribution": Kind(
        EACH_LABEL + 'type = "distribution"', "cross-entropy,manhattan", shares, shares
    ),
    "spans": Kind(
        ONE + 'type = "spans"\n[sequence]\nsentence = "sentence"\nword = "text"',
        "span-f1,span-macro-f1",
        tags,
        tags,
    ),
    "text": Kind(ONE + 'type = "text"', "chrf,bleu,rouge-l,wer", prose, prose),
}


def write_task(name: str, rows: int) -> None:
    kind, random = KINDS[name], np.random.default_rng(rows)
    # Sorted squares give a few large sources and many small ones.
    source = np.sort((random.random(rows) ** 2 * rows / 20).astype(int))
    data = pl.DataFrame({"source": source, "lang": source % 5, **kind.gold(random, rows)})
    if name == "spans":
        inputs = ["sentence", "text"]
        data = data.with_columns(sentence=np.arange(rows) // 15, text=words(random, rows))
    else:
        inputs = ["text"]
        data = data.with_columns(text=texts(random, rows))
    data.write_csv("data.csv")
    lines = [
        f"name = '{name}'",
        f"inputs = {inputs}",
        "group = ['source']",
        "slices = ['lang']",
        f"metrics = {kind.metrics.split(',')}",
        "[target]",
        kind.target,
    ]
    Path("task.toml").write_text("\n".join(lines))


def write_runs(name: str) -> pl.DataFrame:
    """Write three submissions with their rows shuffled, and return the last."""
    ids = pl.read_csv("bundle/participant/test.csv", columns=["id"])
    Path("runs").mkdir()
    for seed in range(3):
        random = np.random.default_rng(seed)
        predictions = ids[random.permutation(len(ids))].with_columns(
            **KINDS[name].predicted(random, len(ids))
        )
        predictions.write_csv(f"runs/{seed}.csv")
    return predictions


def command(arguments: str) -> Run:
    return run([HELDOUT, *arguments.split()])


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def time_steps(name: str, rows: int) -> dict[str, float]:
    write_task(name, rows)
    taken = {"`prepare`": command("prepare task.toml data.csv --out bundle").seconds}
    predictions = write_runs(name)
    for arguments in [
        "audit bundle",
        "run bundle majority --out majority.csv",
        "check bundle runs/0.csv",
        "score bundle runs/0.csv --by lang",
        "table bundle runs",
    ]:
        taken[f"`{arguments.split()[0]}`"] = command(arguments).seconds
    taken["`heldout.score`"] = seconds(lambda: heldout.score("bundle", predictions))
    taken["`admin host`"] = command("admin host bundle --slug task").seconds
    os.environ["HELDOUT_TOKEN"] = command("admin user team").output.strip()
    with serving(HELDOUT) as server:
        os.environ["HELDOUT_URL"] = server.url
        taken["`download`"] = command("download -c task").seconds
        taken["`submit`"] = command("submit -c task -f runs/0.csv").seconds
        taken["`heldout.submit`"] = seconds(lambda: heldout.submit("task", predictions))
        taken["`leaderboard`"] = command("leaderboard -c task").seconds
    return taken


def main() -> None:
    os.environ["HELDOUT_PROGRAM"] = HELDOUT
    cases = [(name, rows) for rows in SIZES for name in sys.argv[2:] or KINDS]
    for number, (name, rows) in enumerate(cases):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            os.environ["HELDOUT_DB"] = str(Path(folder, "heldout.db"))
            taken = time_steps(name, rows)
        if number == 0:
            print_header("Kind", "Rows", *taken)
        print_row([name, f"{rows:,}", *(f"{took:.2f}" for took in taken.values())])


if __name__ == "__main__":
    main()
