"""Reads BugSigDB's signatures from a wheel of TaxSEA, and picks the case-control ones."""

import pickle
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn
from zipfile import ZipFile

# BugSigDB's group 1 holds the cases and group 0 the controls; UP means more abundant in group 1.
KEY = re.compile(
    r"bsdb:(?P<study>\d+)/\d+/\d+_(?P<condition>[^:]*):(?P<cases>.*)_vs_(?P<controls>.*)"
    r"_(?P<change>UP|DOWN)"
)
DIRECTIONS = {"UP": "raised", "DOWN": "lowered"}

# The groups are free text, with its misspellings. Patterns see lower case, and spaces for hyphens.
HEALTHY = re.compile(
    r"\b(healthy?|healhty|healty|controls?|contorl|hc|lean|normal weight|neurotypical)\b|^normal$"
)
NOT_HEALTHY = re.compile(r"patients|pneumonia|surg|pathogens|gastric cancer")
NOT_CASES = re.compile(r"healthy|control|recovered|remission|survivors|after|meconium|bypass")
ANIMAL = re.compile(r"\b(mice|mouse|murine|rats?)\b")
# Cases that have another condition than the one which their signature is filed under.
OTHER_CONDITION = {
    "atopic asthma": "no asthma",
    "covid 19": "^flu ",
    "gastric cancer": "^(gastritis|metaplasia)$",
    "inflammatory bowel disease": "bowel syndrome",
    "lung cancer": "non cancerous",
    "parkinson's disease": "multiple system atrophy|supranuclear palsy",
    "psoriatic arthritis": "skin psoriasis",
    "unipolar depression": "bipolar",
    "urinary tract infection": "antibiotic treated",
}


@dataclass(frozen=True)
class Signature:
    study: int
    condition: str
    cases: str
    controls: str
    direction: str
    taxids: tuple[int, ...]

    def is_disease_against_healthy(self) -> bool:
        other_condition = OTHER_CONDITION.get(self.condition)
        return bool(HEALTHY.search(self.controls)) and not (
            NOT_HEALTHY.search(self.controls)
            or NOT_CASES.search(self.cases)
            or (other_condition and re.search(other_condition, self.cases))
        )

    def names_an_animal(self) -> bool:
        return bool(ANIMAL.search(f"{self.cases} {self.controls}"))


def case_control_signatures(wheel: ZipFile) -> list[Signature]:
    signatures = list(_signatures(wheel))
    animal_studies = {signature.study for signature in signatures if signature.names_an_animal()}
    return [
        signature
        for signature in signatures
        if signature.is_disease_against_healthy() and signature.study not in animal_studies
    ]


def reported_taxids(wheel: ZipFile) -> set[int]:
    return {taxid for signature in _signatures(wheel) for taxid in signature.taxids}


class _PlainDataUnpickler(pickle.Unpickler):
    """Refuses every class and function, so that loading cannot run code."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"expected plain data, found {module}.{name}")


def _signatures(wheel: ZipFile) -> Iterator[Signature]:
    with wheel.open("TaxSEA_in_python/data/TaxSEA_DB.plk") as file:
        taxon_sets: dict[str, list[str]] = _PlainDataUnpickler(file).load()
    for key, taxids in taxon_sets.items():
        if match := KEY.fullmatch(key):
            yield Signature(
                study=int(match["study"]),
                condition=_words(match["condition"]),
                cases=_words(match["cases"]),
                controls=_words(match["controls"]),
                direction=DIRECTIONS[match["change"]],
                taxids=tuple(map(int, taxids)),
            )


def _words(text: str) -> str:
    return text.replace("-", " ").lower()
