//! Damaged files give sound data or an error that names them, in little memory.

pub mod damage;
mod findings;
mod samples;

use std::collections::HashSet;

use commensal_data::export::{self, Format};
use commensal_data::import::{self, Input, Names, Options, Question, Side, taxa};
use commensal_data::{Dataset, DiseaseSimilarity, Error, Supplied, Table, names};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use self::damage::{Files, TABLE, Unit, campaign, damaged, in_little_memory};
use crate::formats::writers::{Mat, gzip, workbook};
use crate::{VOCABULARY, file, links, load};

const TEXT: &[Unit] = &[Unit::Line, Unit::Cell, Unit::Token, Unit::Byte];
const JSON: &[Unit] = &[Unit::Token, Unit::After(b','), Unit::After(b'"'), Unit::After(b'{')];
const XML: &[Unit] = &[Unit::Token, Unit::Line, Unit::After(b'<'), Unit::After(b'"')];
const BINARY: &[Unit] = &[Unit::Integer, Unit::Integer, Unit::Byte];

/// The options, and which choice the user takes at each question.
#[derive(Debug)]
struct User {
    options: Options,
    choices: [Index; 4],
}

fn user() -> impl Strategy<Value = User> {
    any::<([bool; 3], [Index; 4])>().prop_map(|([literal, keep_all, genus], choices)| {
        let names = if literal { Names::Literal } else { Names::Resolve };
        let mut options = Options { names, keep_all, ..Options::default() };
        options.filter.roll_up_to_genus = genus;
        User { options, choices }
    })
}

impl User {
    fn answer(&self, question: &Question, input: &mut Input) {
        let offered = question.choices.iter().map(|choice| &*choice.0);
        let offered: Vec<_> = offered.chain(question.free_text.then_some("0.5")).collect();
        assert!(!offered.is_empty(), "there is no answer to {question:?}");
        let answer = *self.choices[input.answers.len() % self.choices.len()].get(&offered);
        let earlier = input.answers.insert(question.key.clone(), answer.into());
        assert_eq!(earlier, None, "asked again: {question:?}");
    }

    fn import(&self, files: Files, similarity_of: Option<Side>) {
        let named = files.0.iter().zip(1..).map(|(bytes, n)| file(&format!("file {n}"), bytes));
        let mut inputs: Vec<_> = named.collect();
        inputs[0].similarity_of = similarity_of;
        in_little_memory(|| {
            inputs
                .iter()
                .flat_map(|input| Table::read_all(&input.file))
                .flatten()
                .for_each(check_table);
            loop {
                let read = import::import(&Vec::from_iter(&inputs), &self.options, &VOCABULARY);
                let question = match read {
                    Ok(imported) => return check_dataset(&imported.dataset),
                    Err(error) => match error.question() {
                        Some(question) => question.clone(),
                        None => return check_error(&error),
                    },
                };
                let asked = inputs.iter_mut().find(|input| input.file.name == question.file);
                self.answer(&question, asked.unwrap());
            }
        });
    }

    fn read_taxa(&self, bytes: &[u8]) {
        let mut input = file("file 1", bytes);
        let list = loop {
            let taxa::Reading { questions, list } = match taxa::read(&input, &VOCABULARY.taxonomy) {
                Ok(reading) => reading,
                Err(error) => return check_error(&error),
            };
            match questions.iter().find(|asked| asked.answer.is_none()) {
                Some(open) => self.answer(&open.question, &mut input),
                None => break list.expect("no question is open"),
            }
        };
        assert!(list.hits.len() + list.others.len() > 0);
        assert!(list.hits.iter().flat_map(|hit| hit.1.effect).all(f64::is_finite));
    }
}

fn check_table(table: Table) {
    assert!(table.rows().all(|row| row.cells().last().is_some_and(|cell| !cell.is_empty())));
}

fn check_error(error: &Error) {
    let message = error.to_string();
    assert!(message.starts_with("file ") && message.len() < 1000, "{message}");
}

fn check_dataset(dataset: &Dataset) {
    let mut seen = HashSet::new();
    for node in import::matches(dataset) {
        assert!(!node.name.trim().is_empty() && seen.insert((node.side, node.name)), "{node:?}");
    }
    let exported = load(&[file("links", export::links(dataset, Format::Tsv))], Names::Literal);
    assert_eq!(links(&exported.unwrap().dataset), links(dataset));
    if let DiseaseSimilarity::Supplied(supplied) = &dataset.disease_similarity {
        check_similarity(supplied, dataset.diseases.len());
    }
    dataset.microbe_similarity.iter().for_each(|own| check_similarity(own, dataset.microbes.len()));
}

fn check_similarity(Supplied { order, values, .. }: &Supplied, nodes: usize) {
    assert_eq!((*order, values.len()), (nodes, nodes * nodes));
    for (place, value) in values.iter().enumerate() {
        assert!(
            (0.0..=1.0).contains(value) && *value == values[place % order * order + place / order]
        );
    }
}

proptest! {
    #![proptest_config(campaign(500))]

    #[test]
    fn delimited_text(files in damaged(samples::texts(), TEXT), user in user()) {
        user.import(files, None);
    }

    #[test]
    fn json(files in damaged(samples::json(), JSON), user in user()) {
        user.import(files, None);
    }

    /// An archive's checksums would keep edits from reaching the reader of its sheets.
    #[test]
    fn sheets(sheets in damaged(samples::sheets(), XML), user in user()) {
        let sheets: Vec<_> = sheets.0.iter().map(|sheet| String::from_utf8_lossy(sheet)).collect();
        let bytes = workbook(&sheets.iter().map(|sheet| &**sheet).collect::<Vec<_>>());
        user.import(Files::of([&bytes]), None);
        in_little_memory(|| user.read_taxa(&bytes));
    }

    #[test]
    fn archives(
        files in damaged([workbook(&["<sheetData/>"]), gzip(b"Dorea,gout")].map(|b| Files::of([b])), BINARY),
        user in user(),
    ) {
        user.import(files, None);
    }

    #[test]
    fn mat_variables(
        (mat, variables) in select(&[Mat::LITTLE, Mat::BIG][..])
            .prop_flat_map(|mat| (Just(mat), damaged(samples::variables(mat), BINARY))),
        is_packed: bool,
        user in user(),
    ) {
        let stored = variables.0.into_iter().map(|v| if is_packed { mat.packed(&v) } else { v });
        user.import(Files::of([mat.file(&stored.collect::<Vec<_>>())]), None);
    }

    #[test]
    fn lists(files in damaged(samples::lists(), TABLE), user in user()) {
        user.import(files, None);
    }

    #[test]
    fn matrices(files in damaged(samples::matrices(), TABLE), user in user()) {
        user.import(files, None);
    }

    #[test]
    fn similarities(
        files in damaged(samples::similarities(), TABLE),
        side in select(&[None, Some(Side::Disease), Some(Side::Microbe)][..]),
        user in user(),
    ) {
        user.import(files, side);
    }

    #[test]
    fn taxon_lists(files in damaged(samples::taxa(), TABLE), user in user()) {
        in_little_memory(|| user.read_taxa(&files.0[0]));
    }

    #[test]
    fn lineages_and_names(files in damaged(samples::names(), &[Unit::Token, Unit::Byte]), id: Option<u16>) {
        let (name, taxonomy) = (String::from_utf8_lossy(&files.0[0]), &VOCABULARY.taxonomy);
        in_little_memory(|| {
            if let Some(taxon) = taxonomy.resolve(&name, id.map(u32::from)) {
                assert_eq!(taxonomy.by_id(taxon.id), Some(taxon));
            }
            assert_eq!(names::display_name(&name).is_empty(), name.trim().is_empty());
            assert!(taxonomy.suggest(&name).iter().all(|near| taxonomy.knows(near)));
            assert!(VOCABULARY.ontology.suggest(&name).iter().all(|near| VOCABULARY.ontology.knows(near)));
        });
    }
}
