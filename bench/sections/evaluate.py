"""Ten folds of MDAID against one fit, at the command line and in the page."""

from measure import CORES, Figures, Options, native, page, print_table


def run(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")

    def command(name: str, methods: str, threads: int) -> Figures:
        flags = [f"--method={methods}", f"--threads={threads}", "--names=literal"]
        return options.median(
            lambda: native(name, links, "--disease-similarity", similarity, *flags)
        )

    def in_page(task: str) -> Figures:
        return options.median(lambda: page(task, "sabmda", links, similarity))

    # A fold is one fit on nine tenths of the links, so a prediction stands for it.
    results = {
        "`sabmda`": (command("predict", "sabmda", 1), command("evaluate", "sabmda", CORES)),
    }
    if options.page:
        results["`sabmda` in Chromium"] = (in_page("predict"), in_page("evaluate"))
    print_table(
        ["MDAID", "one fit, 1 thread (s)", f"ten folds, {CORES} cores (s)", "ratio"],
        (
            [
                name,
                f"{one['seconds']:.2f}",
                f"{ten['seconds']:.2f}",
                f"{ten['seconds'] / one['seconds']:.1f}",
            ]
            for name, (one, ten) in results.items()
        ),
    )
    cheap = command("evaluate", "degree,ease,walk", CORES)
    print(
        f"\nTen folds of `degree`, `ease` and `walk`, with all metrics: {cheap['seconds']:.2f} s."
    )
