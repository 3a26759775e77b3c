"""Times the other commands and formats at two sizes, a factor of ten apart.

Usage: growth.py HELDOUT [WORD...]; with words, only the cases whose names have one.
"""

import gzip
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import inputs
import numpy as np
import polars as pl
from measure import print_header, print_row, run

HELDOUT = sys.argv[1]
METRICS = ["--metric", "accuracy,macro-f1,kappa"]

# A case writes its inputs for a size into a folder, and returns heldout's arguments.
Arguments = list[str | Path]
Case = Callable[[Path, int], Arguments]


def in_format(write: Callable[[pl.DataFrame, Path], object]) -> Case:
    def case(folder: Path, rows: int) -> Arguments:
        solution, submission = inputs.frames(rows, 1000)
        solution.write_csv(folder / "solution")
        write(submission, folder / "submission")
        return ["score", folder / "solution", folder / "submission", *METRICS]

    return case


def write_gzip(frame: pl.DataFrame, path: Path) -> None:
    path.write_bytes(gzip.compress(frame.write_csv().encode(), compresslevel=6))


def write_xlsx(frame: pl.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        frame.write_excel(file)


def many_labels(folder: Path, rows: int) -> Arguments:
    labels = [f"label-{i}" for i in range(1000)]
    return ["score", *inputs.files(folder, rows, 1000, labels), *METRICS]


def many_groups(folder: Path, groups: int) -> Arguments:
    return ["score", *inputs.files(folder, groups, groups), *METRICS]


def ratings(rows: int) -> pl.DataFrame:
    random = np.random.default_rng(rows)
    gold = random.normal(size=rows)
    noisy = gold + random.normal(size=rows)
    return pl.DataFrame({"id": range(rows), "y": gold, "x": noisy, "group": np.arange(rows) % 100})


def tau(folder: Path, rows: int) -> Arguments:
    frame = ratings(rows)
    frame.drop("x").write_csv(folder / "solution")
    frame.select("id", y="x").write_csv(folder / "submission")
    return ["score", folder / "solution", folder / "submission", "--metric", "kendall-tau"]


def statistic(arguments: str) -> Case:
    def case(folder: Path, rows: int) -> Arguments:
        ratings(rows).write_csv(folder / "rows")
        name, *flags = arguments.split()
        return ["stats", name, folder / "rows", *flags]

    return case


def many_files(folder: Path, count: int) -> Arguments:
    solution, submission = inputs.frames(12_000, 80)
    solution.write_csv(folder / "solution")
    paths = [folder / f"run-{i}.csv" for i in range(count)]
    for i, path in enumerate(paths):
        spoilt = pl.when(pl.int_range(pl.len()) < 20 * i).then(pl.lit("tie")).otherwise("label")
        submission.with_columns(label=spoilt).write_csv(path)
    return ["table", folder / "solution", *paths, *METRICS]


def prepare_words(folder: Path, count: int) -> Arguments:
    inputs.tagged_words(count).write_csv(folder / "words")
    return ["prepare", "word-lid", folder / "words", "--out", folder / "bundle"]


def prepare_texts(folder: Path, texts: int, length: int) -> Arguments:
    count = texts * length
    rows = pl.DataFrame({"row": np.arange(count) // length, "text": inputs.words(count)})
    joined = rows.group_by("row", maintain_order=True).agg(pl.col("text").str.join(" "))
    joined.with_columns(label=pl.col("row") % 2).write_csv(folder / "texts")
    (folder / "task").write_text('name = "long"\ninputs = ["text"]\n[target]\nname = "label"\n')
    return ["prepare", folder / "task", folder / "texts", "--out", folder / "bundle"]


def prepare_long_texts(folder: Path, texts: int) -> Arguments:
    return prepare_texts(folder, texts, length=2000)


def boosted_trees(folder: Path, texts: int) -> Arguments:
    run([HELDOUT, *prepare_texts(folder, texts, length=20)])
    return ["run", folder / "bundle", "boosted-trees", "--out", folder / "trees.csv"]


def on_words(command: str) -> Case:
    def case(folder: Path, count: int) -> Arguments:
        run([HELDOUT, *prepare_words(folder, count)])
        return [*command.format(folder / "bundle").split()]

    return case


CASES: list[tuple[str, str, int, Case]] = [
    ("`score`, Parquet", "rows", 100_000, in_format(pl.DataFrame.write_parquet)),
    ("`score`, JSON Lines", "rows", 100_000, in_format(pl.DataFrame.write_ndjson)),
    ("`score`, gzip", "rows", 100_000, in_format(write_gzip)),
    ("`score`, xlsx", "rows", 20_000, in_format(write_xlsx)),
    ("`score`, 1,000 labels", "rows", 100_000, many_labels),
    ("`score`, a group for each row", "groups", 100_000, many_groups),
    ("`score`, tau without ties", "rows", 12_000, tau),
    ("`table`, 12,000 rows", "files", 20, many_files),
    ("`stats anova`", "rows", 100_000, statistic("anova --value y --condition group")),
    ("`stats kendall`", "rows", 100_000, statistic("kendall --x x --y y")),
    ("`stats alpha`", "rows", 100_000, statistic("alpha --raters x,y --level ordinal")),
    ("`prepare`, texts of 2,000 words", "texts", 1000, prepare_long_texts),
    ("`check`", "words", 730_000, on_words("check {0} {0}/participant/sample_submission.csv")),
    ("`run lookup`", "words", 730_000, on_words("run {0} lookup --out {0}/lookup.csv")),
    ("`run boosted-trees`, texts of 20 words", "texts", 10_000, boosted_trees),
]


def main() -> None:
    print_header("Work", "Size", "Takes", "At ten times the size")
    for name, unit, size, case in CASES:
        if sys.argv[2:] and not any(word in name for word in sys.argv[2:]):
            continue
        runs = []
        for scaled in (size, 10 * size):
            folder = Path(tempfile.mkdtemp())
            try:
                runs.append(run([HELDOUT, *case(folder, scaled)]))
            finally:
                shutil.rmtree(folder)
        print_row([name, f"{size:,} {unit}", *runs])


if __name__ == "__main__":
    main()
