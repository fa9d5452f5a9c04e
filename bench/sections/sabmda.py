"""SABMDA on MDAID: the reference, its fast form, the command line and the page."""

import csv
import tempfile
from pathlib import Path

from measure import CORES, Figures, Options, native, page, print_table, reference

PLAIN = f"`sabmda.py`, {CORES} threads"
FAST = "`sabmda_fast.py`, 1 thread"
PAGE = "Commensal in Chromium"


def read_scores(path: Path) -> list[float]:
    rows = csv.reader(path.read_text(encoding="utf-8").splitlines()[1:], delimiter="\t")
    return [float(cell) for row in rows for cell in row[1:]]


def run(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")
    expected = options.file("mdaid/sabmda-scores.tsv")
    results: dict[str, Figures] = {}
    with tempfile.TemporaryDirectory() as folder:
        matrices: dict[str, Path] = {}

        def files(name: str) -> list[str | Path]:
            matrices.setdefault(name, Path(folder, f"{len(matrices)}.tsv"))
            return [links, "--disease-similarity", similarity, "--matrix", matrices[name]]

        def predict(name: str, *flags: str) -> Figures:
            return native("predict", "--method=sabmda", "--names=literal", *files(name), *flags)

        if not options.quick:
            results[PLAIN] = reference("sabmda", *files(PLAIN), threads=CORES)
        results[FAST] = options.median(lambda: reference("sabmda-fast", *files(FAST), threads=1))
        results["Commensal"] = options.median(lambda: predict("Commensal"))
        exact = "Commensal, `exact=true`"
        results[exact] = predict(exact, "--set=exact=true")
        if options.page:
            results[PAGE] = options.median(lambda: page("predict", "sabmda", links, similarity))

        errors = {}
        for name, matrix in matrices.items():
            pairs = zip(read_scores(matrix), read_scores(expected), strict=True)
            errors[name] = f"{max(abs(score - wanted) for score, wanted in pairs):.1e}"

    baseline, first = next(iter(results.items()))
    print_table(
        ["MDAID", "seconds", f"speed against {baseline}", "peak MB", "largest error"],
        (
            [
                name,
                f"{figures['seconds']:.2f}",
                f"{first['seconds'] / figures['seconds']:.2f}x",
                f"{figures['megabytes']:.0f}",
                errors.get(name, ""),
            ]
            for name, figures in results.items()
        ),
    )
    if options.page:
        similarities = 1000 * results[PAGE]["Computing similarities"]
        print(f"\nSimilarities and fusion in the page: {similarities:.0f} ms.")
