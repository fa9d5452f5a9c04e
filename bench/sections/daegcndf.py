"""DAEGCNDF on MDAID: the whole default run, and k-means sampling beside scikit-learn's."""

import sys

from measure import CORES, ROOT, Figures, Options, native, page, print_table, timed

# Every stage but the sampler, cut to almost nothing.
SAMPLING_ONLY = ["features=lrf", "gcn-epochs=1", "embedding=1", "forests=1", "trees=1", "layers=1"]
SAMPLERS = ["k-means", "gaussian-mixture", "co-clustering", "biclustering"]


def run(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")

    def predict(*settings: str) -> Figures:
        flags = ["--method=daegcndf", "--names=literal", "--device=cpu", "--top=1"]
        flags += [f"--set={setting}" for setting in settings]
        return native("predict", links, "--disease-similarity", similarity, *flags)

    def sampling(sampler: str) -> Figures:
        return options.median(lambda: predict(f"sampler={sampler}", *SAMPLING_ONLY))

    results = {"whole default run": predict()}
    if options.page:
        results["the same in Chromium"] = page("predict", "daegcndf", links, similarity)
    # The sampler's time includes starting, reading and the similarities.
    results |= {f"`sampler={sampler}`, other stages cut": sampling(sampler) for sampler in SAMPLERS}
    if not options.quick:
        output, figures = timed([sys.executable, ROOT / "bench/kmeans.py", links, similarity])
        results[f"scikit-learn's k-means, {CORES} threads"] = figures | {"seconds": float(output)}
    print_table(
        ["MDAID", "seconds", "peak MB"],
        ([name, f"{f['seconds']:.2f}", f"{f['megabytes']:.0f}"] for name, f in results.items()),
    )
