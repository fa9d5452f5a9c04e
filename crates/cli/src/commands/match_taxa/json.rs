//! The results for scripts.

use commensal_engine::matching::{Match, Matched, Matches, Status};
use serde_json::{Value, json};

pub fn of(Match { dataset, list, .. }: &Match, matches: &Matches) -> Value {
    let diseases = matches.diseases.iter().map(|test| {
        json!({
            "disease": dataset[test.disease].name,
            "shared": test.shared,
            "known": test.known,
            "expected": test.expected,
            "p": test.p,
            "fdr": test.fdr,
            "agree": test.agree,
            "disagree": test.disagree,
        })
    });
    let suggestions = matches.suggestions.iter().map(|suggestion| {
        let microbe = &dataset[suggestion.microbe];
        json!({
            "name": microbe.name,
            "taxid": microbe.taxon.as_ref().map(|taxon| taxon.id),
            "score": suggestion.score,
            "through": suggestion.through.iter().map(|&d| dataset[d].name.as_str()).collect::<Value>(),
            "tested": suggestion.was_tested,
        })
    });
    let background = &matches.background;
    json!({
        "read_as": list.read_as,
        "rows": list.rows,
        "disease": dataset[matches.disease].name,
        "taxa": matches.taxa.iter().map(taxon).collect::<Value>(),
        "background": {
            "source": if background.is_tested { "tested" } else { "data" },
            "taxa": background.taxa,
            "hits": background.hits,
            "text": background.text,
        },
        "diseases": diseases.collect::<Value>(),
        "suggestions": suggestions.collect::<Value>(),
    })
}

fn taxon(Matched { input, microbe, finding, status, studies }: &Matched) -> Value {
    let is_recognised = *status != Status::Unrecognised;
    json!({
        "input": input,
        "name": is_recognised.then_some(&microbe.name),
        "taxid": microbe.taxon.as_ref().map(|taxon| taxon.id),
        "rank": microbe.taxon.as_ref().map(|taxon| taxon.rank.to_string()),
        "direction": finding.direction.map(|direction| direction.to_string()),
        "effect": finding.effect,
        "status": <&str>::from(status),
        "studies": studies.all,
        "raised": studies.raised,
        "lowered": studies.lowered,
    })
}
