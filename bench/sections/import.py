"""Import of two generated 20 MB files, and the refusal of files beyond each limit."""

import csv
import gzip
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from measure import COMMENSAL, Figures, Options, native, page, print_table

BYTES = 20_000_000
RANKS = "kpcofgs"
HIGHER = "Bacillati Bacillota Clostridia Eubacteriales Lachnospiraceae"

# A file's name, the text that it repeats, and how often.
TOO_LARGE = {
    "bytes": ("a.csv", b"Dorea,gout\n" * 100_000, 250),
    "bytes, unpacked": ("a.csv.gz", gzip.compress(b"Dorea,gout\n" * 100_000), 1000),
    "rows": ("a.csv", (b"Dorea,gout," + b"A remark. " * 11 + b"\n") * 10_000, 201),
    "columns": ("a.csv", b"0," * 100_000, 100),
    "cells": ("a.csv", b"0," * 9_999 + b"1\n", 10_001),
}

Rows = Iterator[list[str]]


def signatures(microbes: list[str], diseases: list[str], draw: random.Random) -> Rows:
    """BugSigDB's layout: about ten lineages a row, among columns that import ignores."""
    yield [
        *["BSDB ID", "Study", "PMID", "Year", "Host species", "Body site", "Condition", "EFO ID"],
        *["Group 0 name", "Group 1 name", "Abundance in Group 1"],
        *["MetaPhlAn taxon names", "NCBI Taxonomy IDs"],
        *(f"Note {index}" for index in range(37)),
    ]

    def lineage(microbe: str) -> str:
        names = [*HIGHER.split(), microbe.split()[0], *[microbe] * (" " in microbe)]
        return "|".join(f"{rank}__{name}" for rank, name in zip(RANKS, names, strict=False))

    while True:
        study, disease = draw.randrange(1500), draw.choice(diseases)
        taxa = draw.sample(microbes, draw.randint(1, 19))
        yield [
            *[f"bsdb:{study}/1/1", f"Study {study}", str(30_000_000 + study), "2020"],
            *["Homo sapiens", "Feces", disease, "NA", "healthy controls", f"{disease} patients"],
            draw.choice(["increased", "decreased"]),
            *[",".join(map(lineage, taxa)), ";".join(["NA"] * len(taxa))],
            *["A few words, quoted"] * 37,
        ]


def links(microbes: list[str], diseases: list[str], draw: random.Random) -> Rows:
    yield ["microbe", "disease", "direction", "pmid"]
    while True:
        direction = draw.choice(["increased", "decreased"])
        study = str(30_000_000 + draw.randrange(1500))
        yield [draw.choice(microbes), draw.choice(diseases), direction, study]


def write(path: Path, rows: Rows) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer, written = csv.writer(file), 0
        while written < BYTES:
            written += writer.writerow(next(rows))


def refusal(path: Path) -> Figures:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [COMMENSAL, Path("inspect"), path]
    message = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if "the limit of" not in message:
        sys.exit(f"bench: no limit refused {path}: {message}")
    return {"user": after.ru_utime - before.ru_utime, "system": after.ru_stime - before.ru_stime}


def limits(options: Options) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for limit, (name, text, repeats) in TOO_LARGE.items():
            path = Path(folder) / name
            with path.open("wb") as file:
                file.writelines([text] * repeats)
            seconds = options.median(partial(refusal, path))
            size = f"{path.stat().st_size / 1e6:.0f}"
            rows.append([limit, size, f"{seconds['user']:.2f}", f"{seconds['system']:.2f}"])
    print_table(["too many", "MB", "user seconds", "system seconds"], rows)


def run(options: Options) -> None:
    with options.file("mdaid/MD_A.csv").open(encoding="utf-8") as file:
        matrix = csv.reader(file)
        diseases = next(matrix)[1:]
        microbes = [row[0].replace(",", "").strip() for row in matrix]
    kinds: dict[str, Callable[[list[str], list[str], random.Random], Rows]] = {
        "BugSigDB's layout": signatures,
        "a list of links": links,
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "generated.csv"
        for name, kind in kinds.items():
            write(path, kind(microbes, diseases, random.Random(1)))
            ours = options.median(partial(native, "inspect", path))
            speed = path.stat().st_size / 1e6 / ours["seconds"]
            row = [name, f"{ours['seconds']:.3f}", f"{speed:.0f}", f"{ours['megabytes']:.0f}", "-"]
            if options.page:
                row[-1] = f"{options.median(partial(page, 'load', path))['seconds']:.2f}"
            rows.append(row)
    header = ["20 MB with MDAID's names", "seconds", "MB/s", "peak MB", "seconds in the page"]
    print_table(header, rows)
    print()
    limits(options)
