//! One name for a body site, however a database spells it.

use super::{key, tidy};

/// These say how a site was sampled, and not which.
const SAMPLING: [&str; 6] = ["sample", "samples", "specimen", "specimens", "swab", "swabs"];

/// Each name, and the others of the same site. A part of a site, or its tissue, stays apart.
const SITES: [(&str, &str); 21] = [
    ("Feces", "faeces|fecal|faecal|stool|stools"),
    ("Gastrointestinal tract", "gut|gi tract|digestive tract"),
    ("Esophagus", "oesophagus|esophageal|oesophageal"),
    ("Rectum", "rectal"),
    ("Mouth", "oral|oral cavity"),
    ("Saliva", "salivary"),
    ("Oral rinse", "oral wash|mouth rinse|mouth wash|mouthwash"),
    ("Dental plaque", "oral plaque"),
    ("Subgingival plaque", "subgingival dental plaque"),
    ("Supragingival plaque", "supragingival dental plaque"),
    ("Nose", "nasal|nasal cavity"),
    ("Nasopharynx", "nasopharyngeal"),
    ("Oropharynx", "oropharyngeal"),
    ("Throat", "pharynx|pharyngeal"),
    ("Bronchoalveolar lavage", "bronchoalveolar lavage fluid|bal|balf"),
    ("Vagina", "vaginal"),
    ("Cervix", "cervical|uterine cervix"),
    ("Urine", "urinary"),
    ("Skin", "skin of body"),
    ("Blood", "bloodstream"),
    ("Conjunctiva", "conjunctival"),
];

/// "Stool", "Faeces" and "fecal sample" are all "Feces". An unknown site is kept as typed.
pub fn site(typed: &str) -> String {
    let key = key(typed);
    let words: Vec<_> = key.split(' ').filter(|word| !SAMPLING.contains(word)).collect();
    let words = words.join(" ");
    let known = SITES.iter().find(|(name, others)| {
        name.eq_ignore_ascii_case(&words) || others.split('|').any(|other| other == words)
    });
    known.map_or_else(|| tidy(typed), |(name, _)| (*name).to_owned())
}
