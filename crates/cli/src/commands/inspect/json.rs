//! The report for scripts.

use commensal_data::Dataset;
use commensal_data::import::{self, Report, Summary};
use serde_json::{Value, json};

pub fn of(dataset: &Dataset, report: &Report) -> Value {
    let counts = |counts: &[(String, usize)]| Value::from_iter(counts.iter().cloned());
    let files = report.files.iter().map(|file| {
        let mut value = json!(file);
        value["left_out"] = counts(&file.left_out);
        value
    });
    let merges = report.merges.iter().map(|merge| {
        json!({"side": merge.side.to_string(), "name": merge.name, "spellings": merge.spellings})
    });
    let unmatched = report.unmatched.iter().map(|unknown| {
        let (name, suggestions) = (&unknown.name, &unknown.suggestions);
        json!({"side": unknown.side.to_string(), "name": name, "suggestions": suggestions})
    });
    let matches = import::matches(dataset).filter_map(|node| {
        let (id, matched) = node.found?;
        Some(json!({"side": node.side.to_string(), "name": node.name, "id": id, "as": matched}))
    });
    let facets = report.facets.iter().map(|f| (f.property.to_string(), counts(&f.values)));
    let mut value = json!(Summary::of(dataset));
    value["files"] = files.collect();
    value["notes"] = json!(report.notes);
    value["filtered"] = counts(&report.filtered);
    value["facets"] = facets.collect();
    value["merges"] = merges.collect();
    value["unmatched"] = unmatched.collect();
    value["matches"] = matches.collect();
    value
}
