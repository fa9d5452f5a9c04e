"""One fit of each closed-form method on MDAID, beside NumPy, both on one thread.

Commensal's time is that of `predict` less that of `predict --method degree`, which leaves out
starting and reading. A fit is far shorter than those, so each time is the least of many runs.
"""

from measure import Argument, Options, native, print_table, reference

METHODS = ["katzhmda", "birwhmda", "lrlshmda", "ntshmda", "mnnmda"]
RUNS_A_REPEAT = 6


def run(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")
    files: list[Argument] = [links, "--disease-similarity", similarity]
    flags = ["--names=literal", "--threads=1", "--top=1"]
    runs: dict[str, list[float]] = {method: [] for method in ["degree", *METHODS]}
    for _ in range(RUNS_A_REPEAT * options.repeats):
        for method, seconds in runs.items():
            seconds.append(native("predict", f"--method={method}", *files, *flags)["seconds"])

    def row(method: str) -> list[str]:
        ours = min(runs[method]) - min(runs["degree"])
        numpy = min(reference(method, *files, threads=1)["seconds"] for _ in range(options.repeats))
        speed = f"{numpy / ours:.1f}x" if ours > 0 else "lost in noise"
        return [f"`{method}`", f"{1000 * ours:.1f}", f"{1000 * numpy:.0f}", speed]

    print_table(["MDAID", "Commensal, ms", "NumPy, ms", "speed"], map(row, METHODS))
