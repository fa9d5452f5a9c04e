"""The reference's SABMDA at any settings, for the engine's tests: JSON in, JSON out.

Run it with bench/reference on PYTHONPATH.
"""

import json
import sys

import numpy as np
from numpy.typing import NDArray
from sabmda import bnnr, svt  # type: ignore[import-not-found]
from scipy.special import expit
from similarity import functional, fuse  # type: ignore[import-not-found]

Matrix = NDArray[np.float64]


def score(links: Matrix, microbes: Matrix, diseases: Matrix, text: str) -> Matrix:
    """`text` is written as `key=value key=value`; the reference supplies the other values."""
    settings = dict(setting.split("=") for setting in text.split())

    def given(*keys: str) -> dict[str, float]:
        return {key: json.loads(settings[key]) for key in keys if key in settings}

    scores = links
    for stage in settings.get("stages", "svt-bnnr").split("-"):
        if stage == "svt":
            scores = expit(svt(scores, microbes, diseases, **given("tau", "delta", "steps")))
        else:
            for _ in range(int(settings.get("passes", 3))):
                scores = bnnr(scores, microbes, diseases, **given("alpha", "beta"))
    return scores


def main() -> None:
    request = json.load(sys.stdin)
    links, semantic = np.array(request["links"]), np.array(request["disease_similarity"])
    microbes, diseases = fuse(links, semantic)
    if request["microbe_similarity"]:
        microbes += (np.array(request["microbe_similarity"]) - functional(links, semantic)) / 4
    results = [score(links, microbes, diseases, text) for text in request["settings"]]
    json.dump([scores.ravel().tolist() for scores in results], sys.stdout)


if __name__ == "__main__":
    main()
