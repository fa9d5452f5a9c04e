//! Splits a microbe's name or lineage, as people and profilers write them, into its named levels.

use super::index::taxon_key;
use super::{Rank, tidy};

const DOMAINS: [&str; 7] =
    ["bacteria", "archaea", "eukaryota", "eukarya", "fungi", "viruses", "root"];
/// Words that stand where a classifier had no name.
const NO_NAME: [&str; 17] = [
    "sp",
    "spp",
    "unclassified",
    "unassigned",
    "unidentified",
    "unknown",
    "uncultured",
    "ambiguous",
    "taxa",
    "other",
    "na",
    "noname",
    "bacterium",
    "organism",
    "gut",
    "human",
    "metagenome",
];
/// Beside a name, these say that nothing more is known.
const OPEN_ENDINGS: [&str; 6] = ["sp", "spp", "unclassified", "noname", "species", "other"];
/// These begin names that mean something only under their parent.
const RELATIVE: [&str; 5] = ["incertae", "family", "subgroup", "clade", "group"];
/// No real lineage is deeper, and each level costs a search.
const MOST_LEVELS: usize = 40;

pub struct Level {
    pub name: String,
    pub rank: Option<Rank>,
}

/// From the top down, without the empty and unclassified levels.
pub fn levels(text: &str) -> Vec<Level> {
    let parts = split(text.trim());
    let mut levels = Vec::<Level>::new();
    for part in &parts {
        let (name, rank) = ranked(part.trim());
        let key = taxon_key(name);
        if parts.len() > 1 && key.split(' ').all(|word| word.is_empty() || NO_NAME.contains(&word))
        {
            continue;
        }
        let name = match levels.last() {
            Some(above) if needs_parent(name, &key, rank, above) => {
                format!("{} {name}", above.name)
            }
            _ => name.to_owned(),
        };
        levels.push(Level { name, rank });
    }
    levels
}

/// The name for a microbe that does not resolve: of a lineage, its last named level.
pub fn display_name(text: &str) -> String {
    let levels = levels(text);
    let Some((last, above)) = levels.split_last() else { return tidy(text) };
    let name = tidy(&last.name.replace('_', " "));
    if name.is_empty() || last.name == text.trim() {
        return tidy(text);
    }
    match (last.rank, above.last()) {
        (Some(rank), Some(parent)) if parent.name == last.name => format!("{name} ({rank})"),
        (None, Some(parent)) if parent.name == last.name => format!("{name} (in {name})"),
        _ => name,
    }
}

/// As in `g__Dorea`.
pub fn has_rank_prefix(text: &str) -> bool {
    text.trim_start().get(1..3) == Some("__")
}

/// The `X` of `X sp.`, `X.unclassified`, `unclassified X` and NCBI's `X sp. (in: firmicutes)`.
pub fn left_open(name: &str) -> Option<String> {
    let key = taxon_key(name.split_once("(in:").map_or(name, |(open, _)| open));
    let ending = key.rsplit_once(' ').filter(|(_, last)| OPEN_ENDINGS.contains(last));
    ending.map(|(stem, _)| stem).or_else(|| key.strip_prefix("unclassified ")).map(str::to_owned)
}

/// Other ways to write the name, for when it is not found as it is.
pub fn respellings(name: &str) -> impl Iterator<Item = String> {
    let key = taxon_key(name);
    let words: Vec<_> = key.split(' ').collect();
    let subspecies = match words[..] {
        [genus, species, epithet] | [genus, species, "ssp" | "subspecies", epithet] => {
            Some(format!("{genus} {species} subsp {epithet}"))
        }
        _ => None,
    };
    let strain = words.iter().any(|word| matches!(*word, "str" | "strain")).then(|| {
        let kept = words.iter().filter(|word| !matches!(**word, "str" | "strain"));
        kept.copied().collect::<Vec<_>>().join(" ")
    });
    let strain = strain.filter(|_| !matches!(words.last(), Some(&("str" | "strain"))));
    [without_gtdb_letters(name), subspecies, strain].into_iter().flatten()
}

/// GTDB marks the parts of a taxon that it has split: `Blautia_A wexlerae`, `Firmicutes_A`.
fn without_gtdb_letters(name: &str) -> Option<String> {
    let is_mark = |part: &str| part.len() <= 2 && part.bytes().all(|b| b.is_ascii_uppercase());
    let words = name.split(' ').flat_map(|word| {
        let parts = word.split('_').enumerate();
        parts.filter(|&(place, part)| place == 0 || !is_mark(part)).map(|(_, part)| part)
    });
    let words: Vec<_> = words.collect();
    (words.len() <= 2 && name.contains('_')).then(|| words.join(" "))
}

fn split(text: &str) -> Vec<&str> {
    if text.contains(['|', ';']) {
        return text.splitn(MOST_LEVELS, ['|', ';']).collect();
    }
    // Dots and commas also stand within names, so a rank's prefix must follow them.
    let mut parts = Vec::new();
    let mut start = 0;
    for (place, _) in text.match_indices(['.', ',', ' ']) {
        let rest = &text[place + 1..];
        if parts.len() < MOST_LEVELS && (rest.starts_with("__") || prefixed(rest, "__").is_some()) {
            parts.push(text[start..place].trim_end_matches([',', '.', ' ']));
            start = place + 1;
        }
    }
    parts.push(&text[start..]);
    if parts.len() == 1 && is_dotted_lineage(text) {
        return text.splitn(MOST_LEVELS, '.').collect();
    }
    parts
}

/// LEfSe's `Bacteria.Firmicutes.Bacilli`, and not R's `Eubacterium.rectale`.
fn is_dotted_lineage(text: &str) -> bool {
    let is_taxon = |part: &&str| {
        part.len() > 3
            && part.starts_with(|c: char| c.is_ascii_uppercase())
            && part.bytes().skip(1).all(|b| b.is_ascii_lowercase())
    };
    let Some((top, _)) = text.split_once('.') else { return false };
    let from_a_domain = DOMAINS.iter().any(|domain| ranked(top).0.eq_ignore_ascii_case(domain));
    from_a_domain || text.split('.').take(3).filter(is_taxon).count() == 3
}

/// A level without its mark of rank: `g__Dorea`, `g_Dorea`, `D_5__Dorea` or `Dorea (genus)`.
fn ranked(part: &str) -> (&str, Option<Rank>) {
    let suffixed = || {
        let (name, rank) = part.strip_suffix([')', '>'])?.rsplit_once(['(', '<'])?;
        Some((name.trim_end(), Some(rank.parse().ok()?)))
    };
    let prefix = ["__", "_", ":"].into_iter().find_map(|mark| prefixed(part, mark));
    prefix.or_else(suffixed).unwrap_or((part, None))
}

fn prefixed<'a>(part: &'a str, mark: &str) -> Option<(&'a str, Option<Rank>)> {
    let (letter, rest) = part.split_at_checked(if part.starts_with("sk") { 2 } else { 1 })?;
    if letter == "D" && mark == "__" {
        let numbered = rest.strip_prefix('_')?.trim_start_matches(|c: char| c.is_ascii_digit());
        return Some((numbered.strip_prefix(mark)?, None));
    }
    let name = rest.strip_prefix(mark)?;
    // `s_aureus` is an abbreviation, while `S__aureus` can only be a rank.
    if mark != "__" && name.starts_with(char::is_lowercase) {
        return None;
    }
    let rank = match letter.to_ascii_lowercase().as_str() {
        // Profilers call both domains and kingdoms `k`.
        "d" | "k" | "sk" => None,
        "p" => Some(Rank::Phylum),
        "c" => Some(Rank::Class),
        "o" => Some(Rank::Order),
        "f" => Some(Rank::Family),
        "g" => Some(Rank::Genus),
        "s" => Some(Rank::Species),
        "t" => Some(Rank::Strain),
        _ => return None,
    };
    Some((name, rank))
}

/// Greengenes' `g__Dorea; s__longicatena`, MetaPhlAn's `t__SGB4581` and SILVA's `Family_XI`.
fn needs_parent(name: &str, key: &str, rank: Option<Rank>, above: &Level) -> bool {
    let first = key.split(' ').next().unwrap_or_default();
    if key.starts_with(&format!("{} ", taxon_key(&above.name))) {
        return false;
    }
    let epithet = name.starts_with(char::is_lowercase)
        && (first == key || first == "sp")
        && match rank {
            Some(rank) => rank == Rank::Species,
            None => above.name.trim_start_matches('[').starts_with(char::is_uppercase),
        };
    epithet || rank == Some(Rank::Strain) || RELATIVE.contains(&first)
}
