"""The reference's closed-form methods at any settings, for the engine's tests: JSON in, JSON out.

Run it with bench/reference on PYTHONPATH.
"""

import importlib
import json
import sys

import numpy as np


def main() -> None:
    request = json.load(sys.stdin)
    reference = importlib.import_module("closed_form")
    results = []
    for method, text in request["cases"]:
        settings = {}
        for key, value in (setting.split("=") for setting in text.split()):
            settings[key.replace("-", "_")] = value if value.isalpha() else json.loads(value)
        if method == "mnnmda":
            settings["semantic"] = np.array(request["disease_similarity"])
            if request["microbe_similarity"]:
                settings["microbe_prior"] = np.array(request["microbe_similarity"])
        scores = getattr(reference, method)(np.array(request["links"]), **settings)
        results.append(scores.ravel().tolist())
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
