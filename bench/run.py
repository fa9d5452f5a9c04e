"""Time Commensal beside its baselines, and print Markdown tables. `./dev bench` builds first.

A section is one module of sections/, with a function `run(options)`.
"""

import argparse
import importlib
import os
import pkgutil
from pathlib import Path

import sections
from measure import Options, machine

SECTIONS = sorted(module.name for module in pkgutil.iter_modules(sections.__path__))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)"
    )
    parser.add_argument("--quick", action="store_true", help="skip the baselines that take minutes")
    parser.add_argument("--no-page", action="store_true", help="skip the runs in the browser")
    parser.add_argument("--repeats", type=int, default=5, help="runs behind a median (default: 5)")
    parser.add_argument(
        "--only", nargs="+", default=[], metavar="NAME", help="scale: only these data or steps"
    )
    parser.add_argument(
        "--limit",
        type=int,
        default=900,
        help="scale: seconds that a method may take (default: 900)",
    )
    args = parser.parse_args()
    if unknown := [name for name in args.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")

    folder = os.environ.get("COMMENSAL_DATA")
    data = Path(folder).resolve() if folder else None
    options = Options(data, args.repeats, args.quick, not args.no_page, args.only, args.limit)
    print(machine())
    for name in args.sections or SECTIONS:
        print(f"\n## {name}\n", flush=True)
        importlib.import_module(f"sections.{name}").run(options)


if __name__ == "__main__":
    main()
