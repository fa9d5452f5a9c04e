//! The project file. The fixture's links are made up, and it is never written again.

use std::io::{Cursor, Read, Write};

use commensal_data::SourceFile;
use commensal_data::import::{Decision, Imported, Report, Side};
use commensal_engine::Result;
use commensal_engine::project::{Data, Finished, Project, Sources};
use serde_json::{Value, json};

use crate::support::{job, model};

const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.commensal");

fn read(bytes: &[u8]) -> Result<(Project, Vec<String>)> {
    Project::read(&SourceFile::new("p.commensal", bytes))
}

/// Reads the fixture with one value of its index replaced.
fn read_with(pointer: &str, value: Value) -> Result<(Project, Vec<String>)> {
    let mut old = zip::ZipArchive::new(Cursor::new(VERSION_1)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for place in 0..old.len() {
        let (mut entry, mut bytes) = (old.by_index(place).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        if place == 0 {
            let mut index: Value = serde_json::from_slice(&bytes).unwrap();
            *index.pointer_mut(pointer).unwrap() = value.clone();
            bytes = index.to_string().into_bytes();
        }
        let name = String::from_utf8_lossy(entry.name_raw());
        new.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(&bytes).unwrap();
    }
    read(&new.finish().unwrap().into_inner())
}

#[test]
fn version_1_is_read_with_its_ids_decisions_and_results() {
    let (project, notes) = read(VERSION_1).unwrap();
    assert_eq!(notes, [""; 0]);
    let dataset = &project.data.dataset;
    assert_eq!(dataset.links().shape(), (6, 4));
    assert_eq!(dataset.microbes[0].taxon.as_ref().unwrap().id, 816);
    assert_eq!(dataset.diseases[0].term.as_ref().unwrap().id, "DOID:2841");
    let decision = &project.data.sources.options.decisions[&(Side::Microbe, "Bug one".into())];
    assert_eq!(*decision, Decision::Match("Prevotella".into()));
    let titles: Vec<_> = project.results.all().iter().map(Finished::title).collect();
    let expected = [
        "Scores of degree, seed 0",
        "Hit rates of stack, by links, seed 0",
        "Scores of stack, seed 0",
        "Sweep of sabmda, by links, seed 0",
        "Comparison of ease, degree, by links, seed 0",
    ];
    assert_eq!(titles, expected);

    let kept = project.results.scores(&job(dataset, model("degree", "")), None).unwrap();
    assert_eq!(kept.scores, crate::support::predict(dataset, model("degree", "")).unwrap());
}

#[test]
fn writing_and_reading_change_nothing() {
    let (mut project, _) = read(VERSION_1).unwrap();
    project.check = Some(project.data.clone());
    project.taxa = Some(SourceFile::new("<b>x</b>", "=1+1").into());
    assert_eq!(read(&project.write().unwrap()).unwrap().0, project);
    let sent = postcard::to_stdvec(&project).unwrap();
    assert_eq!(postcard::from_bytes::<Project>(&sent).unwrap(), project);
}

#[test]
fn a_correction_for_either_side_is_kept_for_the_side_that_has_the_name() {
    let dataset = crate::support::listed("Dorea,gout");
    let mut sources = Sources::default();
    let either =
        [Side::Microbe, Side::Disease].map(|side| ((side, "Gout".into()), Decision::Apart));
    sources.options.decisions.extend(either.clone());
    let data = Data::new(sources, Imported { dataset, report: Report::default() });
    assert_eq!(Vec::from_iter(data.sources.options.decisions), either[1..]);
}

#[test]
fn stored_ids_are_not_looked_up_again() {
    let (project, _) = read_with("/data/dataset/microbes/0/taxon/id", json!(7)).unwrap();
    assert_eq!(project.data.dataset.microbes[0].taxon.as_ref().unwrap().id, 7);
}

#[test]
fn a_newer_format_is_refused_by_its_number() {
    let refusal = read_with("/format_version", json!(2)).unwrap_err().to_string();
    assert!(
        refusal.starts_with("p.commensal: this project file has format version 2"),
        "{refusal}"
    );
}

#[test]
fn a_result_of_an_unknown_method_is_left_out_with_a_note() {
    let (project, notes) = read_with("/results/0/scores/model/method", json!("later")).unwrap();
    assert_eq!(project.results.all().len(), 4);
    assert!(notes[0].contains("no method \"later\""), "{notes:?}");
}

#[test]
fn parts_that_contradict_each_other_are_refused() {
    for (pointer, value) in [
        ("/data/dataset/evidence", json!([])),
        ("/data/dataset/evidence/0/microbe", json!(6)),
        ("/data/dataset/evidence/0/study", json!(99)),
        ("/data/dataset/evidence/0/spellings/1", json!(9)),
        ("/data/dataset/disease_similarity/supplied/order", json!(3)),
        ("/results/0/scores/predicted/microbes", json!(5)),
        ("/results/0/scores/predicted/scores", json!("elsewhere")),
        ("/results/4/evaluation/evaluation/degree", json!(2)),
        ("/results/4/evaluation/evaluation/rows/0/folds", json!([])),
    ] {
        let refusal = read_with(pointer, value).unwrap_err().to_string();
        assert!(refusal.contains("is damaged"), "{pointer}: {refusal}");
    }
}

#[test]
fn a_cut_or_a_changed_byte_never_gives_other_content() {
    let (whole, _) = read(VERSION_1).unwrap();
    for place in (0..VERSION_1.len()).step_by(37) {
        assert!(read(&VERSION_1[..place]).is_err(), "cut at {place}");
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= 0x10;
        assert!(read(&bytes).ok().is_none_or(|(read, _)| read == whole), "byte {place}");
    }
}
