"""Chooses the taxa to bundle, and lists their names in the order that the engine searches."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import former_names
from ncbi import ARCHAEA, BACTERIA, MERGED, VIRUSES, Taxon, Taxonomy

RANKS = ["domain", "phylum", "class", "order", "family", "genus", "species", "strain", "other"]
# Genera of fungi and protists whose species are bundled even where they have no genome.
FOUND_IN_PEOPLE = """
    Acanthamoeba Acremonium Alternaria Apiotrichum Aspergillus Aureobasidium Babesia Balantioides
    Blastocystis Blastomyces Candida Chilomastix Cladosporium Clavispora Coccidioides Cryptococcus
    Cryptosporidium Curvularia Cutaneotrichosporon Cyberlindnera Cyclospora Cystoisospora
    Debaryomyces Dientamoeba Diutina Encephalitozoon Endolimax Entamoeba Enterocytozoon Epicoccum
    Epidermophyton Exophiala Filobasidium Fusarium Geotrichum Giardia Hanseniaspora Histoplasma
    Iodamoeba Kazachstania Kluyveromyces Leishmania Lichtheimia Malassezia Meyerozyma Microsporum
    Mucor Naegleria Naganishia Nakaseomyces Paecilomyces Penicillium Pentatrichomonas Pichia
    Plasmodium Pneumocystis Rhizopus Rhodotorula Saccharomyces Scedosporium Sporobolomyces
    Sporothrix Talaromyces Torulaspora Toxoplasma Trichoderma Trichomonas Trichophyton Trichosporon
    Trypanosoma Wallemia Wickerhamomyces Yarrowia
"""
# Unnamed species that studies of people report, and the viruses of people.
FROM_PEOPLE = re.compile(r"oral taxon|CAG:|butyrate-producing|^uncultured \w+ (sp\.|bacterium)$")
HUMAN_VIRUS = re.compile(r"([Hh]uman|Torque teno|[Hh]epatitis) [\w -]{1,32}$")
# Bacteroidales, Clostridia, Erysipelotrichia, Negativicutes, Fusobacteriia and Coriobacteriia.
GUT_ANAEROBES = {171549, 186801, 526524, 909932, 203490, 84998}
# The tailed phages' taxa were abolished without successors, but studies still report them.
TAILED_PHAGES = 2731619
ABOLISHED = {
    Taxon(28883, TAILED_PHAGES, "order", "Caudovirales"),
    Taxon(10662, 28883, "family", "Myoviridae"),
    Taxon(10699, 28883, "family", "Siphoviridae"),
    Taxon(10744, 28883, "family", "Podoviridae"),
}
BARE_SPECIES = re.compile(r"(?P<genus>(Candidatus )?\w+) spp?\.")
# A synonym with its authors and year, which nobody types, or one for a loose group.
CITATION = re.compile(r"\b(1[789]|20)\d\d\)?$|\b(et al|cluster|group)\b|[\t|]")

Row = tuple[str, int, object, str]


@dataclass(frozen=True)
class Name:
    text: str
    taxon: Taxon
    age: int  # 0 for the name of 2024, 1 for a former scientific name, 2 for a synonym


def key(name: str) -> str:
    """The same as `taxon_key` in crates/data/src/names/index.rs, for ASCII."""
    return " ".join(re.findall("[a-z0-9]+", name.lower())).removeprefix("candidatus ")


def choose(taxonomy: Taxonomy, reported: set[int]) -> set[Taxon]:
    """The microbes worth bundling, with those in `reported` and all their ancestors."""
    genera = set(FOUND_IN_PEOPLE.split())
    once_in_genera = {
        taxid for taxid, text, _ in former_names.names() if text.partition(" ")[0] in genera
    }

    def is_wanted(taxid: int) -> bool:
        name, lineage = taxonomy.name(taxid), taxonomy.lineage(taxid)
        if name == "environmental samples" or not name.isascii():
            return False
        if taxid in reported:
            return True
        rank = taxonomy.main_rank(taxid)
        sequenced = taxid in taxonomy.sequenced
        in_species = any(taxonomy.main_rank(above) == "species" for above in lineage)
        prokaryote = BACTERIA in lineage or ARCHAEA in lineage
        if not in_species:
            return bool(rank) or prokaryote or not name.startswith(("unclassified", "Influenza"))
        named = bool(rank) and taxonomy.is_specified(taxid)
        if sequenced:
            return True
        if prokaryote:
            subspecies = name.split()[2:-1] == ["subsp."]
            isolate = bool(rank) and not name.startswith("uncultured") and "clone" not in name
            from_gut = isolate and not GUT_ANAEROBES.isdisjoint(lineage)
            return named or subspecies or from_gut or bool(FROM_PEOPLE.search(name))
        if VIRUSES in lineage:
            kind = bool(rank) or name.endswith("virus")
            in_people = kind and not taxonomy.in_people.isdisjoint(lineage[:2])
            return in_people or bool(HUMAN_VIRUS.match(name))
        return named and (name.split()[0].strip("[]") in genera or taxid in once_in_genera)

    wanted = (taxonomy.taxon(taxid) for taxid in taxonomy.microbes() if is_wanted(taxid))
    return ABOLISHED | {above for taxon in wanted for above in taxonomy.with_ancestors(taxon)}


def table(taxonomy: Taxonomy, taxa: set[Taxon]) -> list[Row]:
    """Retired ids, and then every current and former name."""
    by_id = {taxon.id: taxon for taxon in taxa}
    by_name = _unique_names(taxa)
    former = list(former_names.names())

    # An id that has gone was merged into the taxon that now has its scientific name.
    retired = {
        taxid: by_name[text].id
        for taxid, text, kind in former
        if kind == former_names.SCIENTIFIC and text in by_name and not taxonomy.has(taxid)
    }
    retired = _absorbed_genera(taxonomy, former) | retired | MERGED
    retired |= {old: retired.get(new, new) for old, new in former_names.merged_ids().items()}
    retired = {
        old: new
        for old, new in retired.items()
        if new in by_id and old not in by_id and not taxonomy.has(old)
    }

    names = [Name(taxon.name, taxon, 0) for taxon in taxa]
    names += [Name(old, by_name[new], 1) for old, new in former_names.LATER_NAMES.items()]
    names += [Name(t.name.split(" (ex ")[0], t, 1) for t in taxa if " (ex " in t.name]
    for taxid, text, kind in former:
        taxon = by_id.get(retired.get(taxid, taxid))
        scientific = kind == former_names.SCIENTIFIC
        # Plant viruses share their acronyms with human ones, as CMV does.
        if taxon and "acronym" in kind and not _infects_people(taxonomy, taxon):
            continue
        if taxon and text.isascii() and (scientific or _is_typed(text, taxon)):
            names.append(Name(text, taxon, 1 if scientific else 2))
    return [("", old, new, "") for old, new in sorted(retired.items())] + rows(taxonomy, names)


def rows(taxonomy: Taxonomy, names: Iterable[Name]) -> list[Row]:
    """Sorted by key. Among homonyms, the one most likely meant comes first."""
    homonyms = defaultdict(list)
    for name in names:
        homonyms[key(name.text)].append(name)

    def claim(name: Name) -> tuple[bool, int, int]:
        lineage = taxonomy.lineage(TAILED_PHAGES if name.taxon in ABOLISHED else name.taxon.id)
        eukaryote = BACTERIA not in lineage and ARCHAEA not in lineage
        return eukaryote, name.age, RANKS.index(name.taxon.rank)

    listed: list[Row] = []
    for _, group in sorted(item for item in homonyms.items() if item[0]):
        best: dict[Taxon, Name] = {}
        for name in sorted(group, key=lambda name: (claim(name), name.taxon.id, name.text)):
            best.setdefault(name.taxon, name)
        claims = Counter(map(claim, best.values()))
        for taxon, name in best.items():
            if name.age == 0:
                listed.append((name.text, taxon.id, taxon.parent, taxon.rank))
            elif claims[claim(name)] == 1:
                listed.append((name.text, taxon.id, "", ""))
    return listed


def _absorbed_genera(taxonomy: Taxonomy, former: list[tuple[int, str, str]]) -> dict[int, int]:
    """Each genus that has gone, where all of its named species are now in one other genus."""
    scientific = [(taxid, text) for taxid, text, kind in former if kind == former_names.SCIENTIFIC]
    gone = {text: taxid for taxid, text in scientific if not taxonomy.has(taxid)}
    homes = defaultdict(set)
    for taxid, text in scientific:
        genus, _, epithet = text.partition(" ")
        if genus in gone and epithet.isalpha() and taxonomy.has(taxid):
            lineage = taxonomy.lineage(taxid)
            homes[gone[genus]].add(
                next((above for above in lineage if taxonomy.main_rank(above) == "genus"), 0)
            )
    return {old: new.pop() for old, new in homes.items() if len(new) == 1}


def _infects_people(taxonomy: Taxonomy, taxon: Taxon) -> bool:
    return bool({taxon.id, taxon.parent} & taxonomy.in_people or HUMAN_VIRUS.match(taxon.name))


def _unique_names(taxa: set[Taxon]) -> dict[str, Taxon]:
    uses = Counter(taxon.name for taxon in taxa)
    return {taxon.name: taxon for taxon in taxa if uses[taxon.name] == 1}


def _is_typed(synonym: str, taxon: Taxon) -> bool:
    """Whether people use it. A strain's synonyms are mostly its numbers in culture collections."""
    if taxon.rank == "strain" and len(synonym.split()) > 4:
        return False
    return not CITATION.search(synonym) and not BARE_SPECIES.fullmatch(synonym)
