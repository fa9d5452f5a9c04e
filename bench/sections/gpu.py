"""DAEGCNDF's networks on MDAID, on the CPU and on this machine's GPU, if it has a real one."""

import subprocess

from measure import COMMENSAL, CORES, Options, native, print_table

# The sampler and the forest, cut to almost nothing.
NETWORKS_ONLY = ["sampler=random", "forests=1", "trees=1", "layers=1"]
FEATURES = {"GCN": "lrf", "auto-encoder": "hrf", "both": "lhrf"}


def check_gpu() -> tuple[str | None, str]:
    """The name of a real GPU that agrees with the CPU, or else why there is none."""
    command = [str(COMMENSAL), "check-gpu"]
    check = subprocess.run(command, capture_output=True, text=True, check=False)
    said = check.stderr.splitlines()[-1]
    if check.returncode:
        return None, said.removeprefix("error: ")
    name = said.removeprefix("note: Device: ").removesuffix(".")
    return (name, "") if name.startswith("GPU") else (None, f"there is only {name}")


def run(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")

    def seconds(device: str, features: str) -> str:
        flags = ["--method=daegcndf", "--names=literal", f"--device={device}", "--top=1"]
        flags += [f"--set={setting}" for setting in [*NETWORKS_ONLY, f"features={features}"]]
        figures = native("predict", links, "--disease-similarity", similarity, *flags)
        return f"{figures['seconds']:.2f}"

    def row(name: str, device: str) -> list[str]:
        return [name, *(seconds(device, features) for features in FEATURES.values())]

    gpu, why_not = check_gpu()
    print_table(
        ["seconds to train, and to describe every pair", *FEATURES],
        [
            row(f"CPU, {CORES} threads", "cpu"),
            row(gpu, "gpu") if gpu else ["GPU", *["not measured"] * len(FEATURES)],
        ],
    )
    if not gpu:
        print(f"\nThe GPU row is empty: {why_not}.")
