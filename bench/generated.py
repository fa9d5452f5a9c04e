"""A made-up dataset ten times the size of MDAID."""

import random
from pathlib import Path

MICROBES, DISEASES, LINKS = 12_000, 400, 45_000


def write_large(path: Path) -> None:
    """Random links, with degrees about as uneven as those of real data."""
    generator = random.Random(0)
    links = {(microbe, microbe % DISEASES) for microbe in range(MICROBES)}
    while len(links) < LINKS:
        microbe, disease = generator.random() ** 3, generator.random() ** 2
        links.add((int(MICROBES * microbe), int(DISEASES * disease)))
    rows = (f"genus{m % 1500} species{m},disease {d}\n" for m, d in sorted(links))
    path.write_text("microbe,disease\n" + "".join(rows), encoding="utf-8")
