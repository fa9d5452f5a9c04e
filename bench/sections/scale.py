"""Every feature and method, through both interfaces, on five sizes of data. One run each."""

import csv
import json
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from generated import write_large
from measure import COMMENSAL, Argument, Figures, Options, attempt, print_table, timed

# Figures, or why there are none.
Results = dict[str, Figures | str]

REAL_DATA = {
    "HMDAD": ["hmdad/links.tsv"],
    "MDAID": ["mdaid/MD_A.csv", "mdaid/DS.csv"],
    "HMDD": ["hmdd32/m_d.csv", "hmdd32/d_ss.csv"],
    "merged": [
        "mdaid/MD_A.csv",
        "hmdad/links.tsv",
        "disbiome/disbiome.xlsx",
        "peryton/Peryton-results.tsv",
        "microphenodb/core_table.txt",
        "bugsigdb/full_dump_sample_2022.csv",
    ],
}
FEATURES = ["graph", "heat map", "match", "evaluation", "report", "every score", "save", "reopen"]
# Written as in a link. The comparison networks' memory does not depend on their epochs.
METHODS = [
    *["degree", "ease", "walk", "katzhmda", "birwhmda", "ntshmda", "lrlshmda", "mnnmda"],
    *["sabmda", "daegcndf", "dsae-rf"],
    *(f"{network}&set.epochs=2" for network in ["amhmda", "mhclmda", "sgjmda"]),
]


def chosen(names: Iterable[str], options: Options) -> list[str]:
    """Those that `--only` names, or all if it names none of them."""
    names = list(names)
    return [name for name in names if name.partition("&")[0] in options.only] or names


def question(files: Sequence[Path], folder: Path) -> tuple[str, str]:
    """A disease of the data, and a list of some of its microbes."""
    timed([COMMENSAL, "inspect", *files, "--links", folder / "links.csv"])
    with (folder / "links.csv").open(encoding="utf-8-sig", newline="") as table:
        diseases = {link["microbe"]: link["disease"] for link in csv.DictReader(table)}
    # In quotation marks, as a list of "microbe 1" and the like is also a table of two columns.
    return next(iter(diseases.values())), "\n".join(f'"{name}"' for name in islice(diseases, 20))


def on_command_line(
    files: Sequence[Path], steps: Sequence[str], folder: Path, options: Options
) -> Results:
    """As in the page, the features use a ranking that is already made."""
    disease, taxa = question(files, folder)
    (folder / "taxa.txt").write_text(taxa, encoding="utf-8")
    project = folder / "project.commensal"
    timed([COMMENSAL, "predict", *files, "--top=1", "--save", project])
    commands: dict[str, list[Argument]] = {
        "import": ["inspect", *files],
        "graph": ["predict", project, "--graph", folder / "graph.graphml"],
        "match": ["match", folder / "taxa.txt", project],
        "evaluation": ["evaluate", project, "--method=stack", "--save", project],
        "report": ["predict", project, "--disease", disease, "--report", folder / "report.html"],
        "every score": ["predict", project, "--matrix", folder / "scores.tsv"],
        "save": ["predict", project, "--save", project],
        "reopen": ["predict", project],
    }
    for step in ["stack", *METHODS]:
        method, *settings = step.split("&set.")
        commands[step] = ["predict", *files, f"--method={method}"]
        commands[step] += [f"--set={setting}" for setting in settings]

    results: Results = {}
    for step in filter(commands.__contains__, ["import", "stack", *steps]):
        command = [COMMENSAL, *commands[step]]
        code, _, figures = attempt(command, limit=options.limit, stdout=subprocess.DEVNULL)
        outcomes: dict[int, Figures | str] = {0: figures, 1: "refused"}
        if figures["seconds"] >= options.limit:
            outcomes[-signal.SIGKILL] = f"over {options.limit} s"
        results[step] = outcomes.get(code, "crashed")
    return results


def in_page(files: Sequence[Path], steps: Sequence[str], folder: Path, options: Options) -> Results:
    plan = {
        "files": list(map(str, files)),
        "taxa": question(files, folder)[1],
        "steps": steps,
        "limit": options.limit,
    }
    results: Results = json.loads(timed(["node", "bench/page.ts", "journey", json.dumps(plan)])[0])
    return results


def cell(result: Figures | str) -> str:
    if isinstance(result, str):
        return result
    seconds = result["seconds"]
    decimals = 2 if seconds < 1 else 1 if seconds < 100 else 0
    return f"{seconds:.{decimals}f} / {result['megabytes']:.0f}"


def print_results(title: str, by_data: dict[str, Results]) -> None:
    steps = next(iter(by_data.values()))
    rows = ([step, *(cell(results[step]) for results in by_data.values())] for step in steps)
    print_table([f"{title}: seconds / peak MB", *by_data], rows)
    print(flush=True)


def longest_task(results: Results) -> str:
    tasks = ((r["longest_task_ms"], step) for step, r in results.items() if isinstance(r, dict))
    return "{:.0f} ms ({})".format(*max(tasks))


def run(options: Options) -> None:
    steps = chosen([*FEATURES, *METHODS], options)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_large(folder / "large.csv")
        every = {data: [options.file(name) for name in names] for data, names in REAL_DATA.items()}
        every["large"] = [folder / "large.csv"]
        datasets = {data: every[data] for data in chosen(every, options)}
        print_results(
            "command line",
            {data: on_command_line(fs, steps, folder, options) for data, fs in datasets.items()},
        )
        if options.page:
            by_data = {data: in_page(fs, steps, folder, options) for data, fs in datasets.items()}
            print_results("page", by_data)
            for data, results in by_data.items():
                print(f"{data}: the longest main-thread task took {longest_task(results)}.")
