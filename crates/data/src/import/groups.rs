//! Whether a study compares a disease with health.

use crate::names::Vocabulary;

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    /// Also where the file does not name the controls.
    AgainstHealthy,
    /// The file has the healthy as its cases, so its directions are the wrong way round.
    Reversed,
    Subgroups,
}

impl Comparison {
    pub fn of(cases: &str, controls: &str, disease: &str) -> Self {
        match (is_healthy(cases, disease), is_healthy(controls, disease)) {
            (true, false) => Self::Reversed,
            (false, true) => Self::AgainstHealthy,
            (false, false) if controls.is_empty() => Self::AgainstHealthy,
            _ => Self::Subgroups,
        }
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn is_healthy(group: &str, disease: &str) -> bool {
    let group = words(group);
    let has = |wanted: &[&str]| group.iter().any(|word| wanted.contains(&word.as_str()));
    let negated = |at: usize| at > 0 && ["no", "non", "not", "without"].contains(&&*group[at - 1]);
    // Curators misspell it often.
    let healthy = group
        .iter()
        .position(|word| word.starts_with("he") && strsim::osa_distance(word, "healthy") <= 1);
    // The unaffected tissue of a patient is not a healthy person.
    if has(&["adjacent", "unhealthy", "paracancerous"]) {
        return false;
    }
    if let Some(at) = healthy {
        return !negated(at);
    }
    let disease = words(disease);
    let lacks_it = (1..group.len()).any(|at| negated(at) && group[at..] == disease);
    let is_control =
        has(&["control", "controls", "hc", "hcs", "normal", "uninfected", "unaffected", "lean"]);
    let is_ill = has(&["tissue", "tissues", "disease", "diseased", "glycemic", "poor"]);
    lacks_it || is_control && !is_ill
}

/// BugSigDB's conditions include diets, drugs and ages. The ontology lacks some diseases, which
/// their names then give away.
pub fn is_disease(name: &str, id: &str, vocabulary: &Vocabulary) -> bool {
    const ENDINGS: &[&str] = &[
        "disease",
        "disorder",
        "syndrome",
        "infection",
        "cancer",
        "neoplasia",
        "neoplasm",
        "tumor",
        "allergy",
        "failure",
        "injury",
        "deficiency",
        "itis",
        "oma",
        "osis",
        "iasis",
        "emia",
        "pathy",
        "diabetes",
        "depression",
        "sepsis",
    ];
    let sounds_ill = |word: &String| ENDINGS.iter().any(|ending| word.ends_with(ending));
    let words = words(name);
    let is_measure = words.iter().any(|word| ["measurement", "response"].contains(&word.as_str()));
    vocabulary.ontology.knows(name)
        || vocabulary.ontology.knows(id)
        || id.starts_with("MONDO")
        || !is_measure && words.iter().any(sounds_ill)
}
