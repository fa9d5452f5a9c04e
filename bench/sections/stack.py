"""The default method: its speed on MDAID, and its accuracy on five datasets."""

import json
import tempfile
from pathlib import Path

from measure import COMMENSAL, CORES, Argument, Options, native, page, print_table, reference, timed

METHODS = ["stack", "ease", "walk", "degree"]


def speed(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")
    files: list[Argument] = [links, "--disease-similarity", similarity]
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        matrix = Path(folder, "scores.tsv")
        if not options.quick:
            name = f"MDAID, `run.py stack`, {CORES} threads"
            results[name] = reference("stack", *files, "--matrix", matrix, threads=CORES)
        results["MDAID"] = options.median(
            lambda: native("predict", "--names=literal", *files, "--top=1")
        )
        if options.page:
            results["MDAID in Chromium"] = options.median(
                lambda: page("predict", "stack", links, similarity)
            )
    print_table(
        ["data", "seconds", "peak MB"],
        ([name, f"{f['seconds']:.2f}", f"{f['megabytes']:.0f}"] for name, f in results.items()),
    )


def accuracy(options: Options) -> None:
    similarity = options.file("mdaid/DS.csv")
    datasets: dict[str, list[Argument]] = {
        "MDAID": [
            options.file("mdaid/MD_A.csv"),
            "--names=literal",
            f"--disease-similarity={similarity}",
        ],
        "HMDAD": [options.file("hmdad/links.tsv")],
        "Disbiome": [options.file("disbiome/disbiome.xlsx")],
        "Peryton": [options.file("peryton/Peryton-results.tsv")],
        "example": ["example"],
    }
    rows = []
    for split in ["links", "diseases"]:
        flags = [f"--split={split}", "--folds=10", f"--method={','.join(METHODS)}", "--json"]
        for name, files in datasets.items():
            output, _ = timed([COMMENSAL, "evaluate", *files, *flags])
            means = [json.loads(output)["methods"][method] for method in METHODS]
            cells = (f"{m['average_precision']:.3f} / {m['disease_auc']:.3f}" for m in means)
            rows.append([f"{name}, {split}", *cells])
    print_table(["data and split", *(f"`{method}`" for method in METHODS)], rows)


def run(options: Options) -> None:
    speed(options)
    print()
    accuracy(options)
