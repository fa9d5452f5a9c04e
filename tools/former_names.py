"""Former names and ids of taxa, from the NCBI Taxonomy of 2013 in Debian's emboss-data."""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path("/usr/share/EMBOSS/data/TAXONOMY")
SHA256 = {
    "names.dmp": "49180baccd7f041c84e2a6019dc65e80f48311181e322d1a959dae559e9220dd",
    "merged.dmp": "c97355ea47728c4bd10f7cd32face23542cb145ac75d13b0e10e5e861ef1b79d",
}
SCIENTIFIC = "scientific name"
# "includes" and "in-part" name other taxa, and common names are too loose.
SAME_TAXON = {
    SCIENTIFIC,
    "synonym",
    "genbank synonym",
    "equivalent name",
    "anamorph",
    "genbank anamorph",
    "teleomorph",
    "acronym",
    "genbank acronym",
}

# Names in wide use that neither release has, with the name of 2024.
LATER_NAMES = {
    "Actinobacteriota": "Actinomycetota",
    "Actinomycetia": "Actinomycetes",
    "Campilobacterota": "Campylobacterota",
    "Corynebacteriales": "Mycobacteriales",
    "Epsilonbacteraeota": "Campylobacterota",
    "Erysipelatoclostridiaceae": "Coprobacillaceae",
    "Erysipelatoclostridium": "Thomasclavelia",
    "Erysipelatoclostridium ramosum": "Thomasclavelia ramosa",
    "Paeniclostridium sordellii": "Paraclostridium sordellii",
    "Patescibacteria": "Patescibacteria group",
    "Peptoclostridium difficile": "Clostridioides difficile",
    "Pseudopropionibacterium": "Arachnia",
    "Pseudopropionibacterium propionicum": "Arachnia propionica",
    "Saccharimonadota": "Candidatus Saccharibacteria",
    "TM7": "Candidatus Saccharibacteria",
    "Tyzzerella nexilis": "[Clostridium] nexile",
    "CMV": "Human betaherpesvirus 5",
    "EBV": "human gammaherpesvirus 4",
    "Epstein-Barr virus": "human gammaherpesvirus 4",
    "HCV": "Hepacivirus hominis",
    "Hepatitis C virus": "Hepacivirus hominis",
    "HIV": "Human immunodeficiency virus",
    "HPV": "Human papillomavirus",
    "Mumps virus": "Mumps orthorubulavirus",
    "SARS-CoV-2": "Severe acute respiratory syndrome coronavirus 2",
    "C. difficile": "Clostridioides difficile",
    "E. coli": "Escherichia coli",
    "H. pylori": "Helicobacter pylori",
}


def names() -> Iterator[tuple[int, str, str]]:
    """Each name's id, text and kind."""
    for taxid, name, _, kind in _rows("names.dmp"):
        if kind in SAME_TAXON:
            yield int(taxid), name, kind


def merged_ids() -> dict[int, int]:
    return {int(old): int(new) for old, new in _rows("merged.dmp")}


def _rows(name: str) -> Iterator[list[str]]:
    path = FOLDER / name
    content = path.read_bytes() if path.exists() else b""
    if hashlib.sha256(content).hexdigest() != SHA256[name]:
        sys.exit(f"{path} is not the pinned file: apt-get install emboss-data=6.6.0+dfsg-12")
    return (line.removesuffix("\t|").split("\t|\t") for line in content.decode().splitlines())
