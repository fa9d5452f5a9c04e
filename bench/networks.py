"""Print the seconds that PyTorch takes for each of DAEGCNDF's networks, scaled from a few steps.

python networks.py LINKS.csv DISEASE_SIMILARITY.csv THREADS
"""

import importlib
import sys
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pandas as pd

BATCH = 128
GCN_EPOCHS = 1000
ENCODER_EPOCHS = 4


def seconds_a_step(train: Callable[[int], object], steps: int) -> float:
    """The difference of a long and a short run, which leaves out setting up."""

    def seconds(count: int) -> float:
        start = time.perf_counter()
        train(count)
        return time.perf_counter() - start

    seconds(2)
    return (seconds(2 + steps) - seconds(2)) / steps


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent / "reference"))
    # The reference imports its forest, which is not timed here and so need not be installed.
    sys.modules["deepforest"] = Mock()
    torch, reference, similarity = map(importlib.import_module, ["torch", "daegcndf", "similarity"])
    torch.set_num_threads(int(sys.argv[3]))
    links, semantic = (pd.read_csv(path, index_col=0).to_numpy(float) for path in sys.argv[1:3])
    fused = similarity.fuse(links, semantic)

    unknown = np.random.default_rng(0).permutation(np.argwhere(links == 0))[: int(links.sum())]
    rows = torch.from_numpy(reference.pair_rows(*fused, np.r_[np.argwhere(links), unknown].T))
    widths = [rows.shape[1], 1152, 576, 288, 144]
    network = reference.sigmoid_stack(widths + widths[-2::-1])
    # Fused is PyTorch's fastest Adam on a CPU.
    optimiser = torch.optim.Adam(network.parameters(), lr=1e-3, fused=True)
    functional = torch.nn.functional

    def train_encoder(steps: int) -> None:
        for _ in range(steps):
            batch = rows[torch.randint(len(rows), (BATCH,))]
            rebuilt = network(batch)
            divergence = functional.binary_cross_entropy(rebuilt, batch) * rows.numel()
            optimiser.zero_grad()
            (functional.mse_loss(rebuilt, batch) + 1e-7 * divergence).backward()
            optimiser.step()

    gcn = seconds_a_step(lambda steps: reference.gcn_features(links, *fused, steps), 100)
    encoder = seconds_a_step(train_encoder, 70)
    print(gcn * GCN_EPOCHS, encoder * ENCODER_EPOCHS * len(rows) / BATCH)


if __name__ == "__main__":
    main()
