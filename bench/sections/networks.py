"""Training DAEGCNDF's two networks on the CPU, beside PyTorch.

Each time is the difference between a long and a short run, which leaves out the other stages.
"""

import sys
from importlib.util import find_spec

from measure import CORES, ROOT, Figures, Options, native, print_table, timed
from sections.gpu import NETWORKS_ONLY

GCN = "GCN, 1,000 epochs"
ENCODER = "auto-encoder, 4 epochs"


def run(options: Options) -> None:
    links, similarity = options.file("mdaid/MD_A.csv"), options.file("mdaid/DS.csv")

    def training(features: str, key: str, epochs: int) -> float:
        flags = ["--method=daegcndf", "--names=literal", "--device=cpu", "--top=1"]
        flags += [f"--set={setting}" for setting in [*NETWORKS_ONLY, f"features={features}"]]
        long, short = (
            native("predict", links, "--disease-similarity", similarity, *flags, f"--set={key}={n}")
            for n in (1 + epochs, 1)
        )
        return long["seconds"] - short["seconds"]

    def commensal() -> Figures:
        gcn = training("lrf", "gcn-epochs", 1000)
        return {GCN: gcn, ENCODER: training("hrf", "encoder-epochs", 4)}

    def pytorch() -> Figures:
        command = [sys.executable, str(ROOT / "bench/networks.py")]
        output, _ = timed([*command, links, similarity, str(CORES)])
        return dict(zip([GCN, ENCODER], map(float, output.split()), strict=True))

    ours = options.median(commensal)
    theirs = options.median(pytorch) if find_spec("torch") else {}

    def row(name: str) -> list[str]:
        if name not in theirs:
            return [name, f"{ours[name]:.2f}", "not measured", ""]
        return [
            name,
            f"{ours[name]:.2f}",
            f"{theirs[name]:.2f}",
            f"{theirs[name] / ours[name]:.1f}x",
        ]

    header = [f"MDAID, {CORES} threads", "Commensal, seconds", "PyTorch, seconds", "speed"]
    print_table(header, map(row, ours))
    if not theirs:
        print(f"\nFor the baseline, install PyTorch: {sys.executable} -m pip install torch")
