use commensal_data::import::{
    self, Decision, Filter, Imported, Input, Names, Options, Property, Side,
};
use commensal_data::{DiseaseSimilarity, Result};

use crate::{VOCABULARY, counts, file, links};

const REPORTS: &str = "microbe,disease,direction,body site,pmid
Dorea,asthma,raised,Feces,1
Dorea,asthma,raised,\"Saliva, feces\",2
Dorea longicatena,asthma,lowered,Saliva,3
Dorea formicigenerans,gout,lowered,,4
Bacillota,gout,raised,Feces,4
Bacillota,gout,raised,Colon,4
Zork,acne,,Skin,5
";

const RENAMED: &str = "microbe,disease
Firmicutes,asthma
Bacillota,gout
Clostridium difficile,gout
Clostridioides_difficile,gout
Blautia wexlarae,astma
";

fn load(inputs: &[Input], options: &Options) -> Result<Imported> {
    import::import(&inputs.iter().collect::<Vec<_>>(), options, &VOCABULARY)
}

fn filtered(filter: Filter) -> Result<Imported> {
    load(&[file("data/a.csv", REPORTS)], &Options { filter, ..Options::default() })
}

fn only(property: Property, values: &[&str]) -> Result<Imported> {
    let mut filter = Filter::default();
    filter.chosen_mut(property).extend(values.iter().map(|&value| value.to_owned()));
    filtered(filter)
}

fn decided(text: &str, decisions: &[(Side, &str, Decision)]) -> Imported {
    let decisions =
        decisions.iter().map(|(side, name, what)| ((*side, (*name).into()), what.clone()));
    let options = Options { decisions: decisions.collect(), ..Options::default() };
    load(&[file("a.csv", text)], &options).unwrap()
}

fn microbes(imported: &Imported) -> Vec<&str> {
    imported.dataset.microbes.iter().map(|microbe| &*microbe.name).collect()
}

#[test]
fn a_filter_drops_reports_and_the_nodes_left_without_one() {
    let Imported { dataset, report } = only(Property::Rank, &["Species"]).unwrap();
    let expected = ["Dorea formicigenerans > gout", "Dorea longicatena > asthma"];
    assert!(links(&dataset).iter().eq(expected));
    assert_eq!((counts(&dataset), dataset.studies.len()), ((2, 2, 2), 2));
    assert_eq!(report.filtered, [("another rank".to_owned(), 5)]);
}

#[test]
fn each_property_keeps_the_reports_with_any_chosen_value() {
    let reports = |property, values| only(property, values).unwrap().dataset.evidence.len();
    assert_eq!(reports(Property::BodySite, &["FECES"]), 3);
    assert_eq!(reports(Property::BodySite, &["saliva", "unknown"]), 3);
    assert_eq!(reports(Property::Direction, &["lowered"]), 2);
    assert_eq!(reports(Property::Rank, &["unknown"]), 1);
    assert_eq!(reports(Property::Source, &["a.csv"]), 7);
}

#[test]
fn facets_count_the_reports_before_filtering() {
    let report = only(Property::Direction, &["lowered"]).unwrap().report;
    let sites = report.facets.iter().find(|facet| facet.property == Property::BodySite).unwrap();
    let sites: Vec<_> = sites.values.iter().map(|(site, count)| (&**site, *count)).collect();
    assert_eq!(sites, [("Feces", 3), ("Saliva", 2), ("Colon", 1), ("Skin", 1), ("unknown", 1)]);
}

#[test]
fn a_value_that_no_report_has_is_pointed_out() {
    let error = only(Property::BodySite, &["bile"]).unwrap_err().to_string();
    assert!(error.contains("body site \"bile\"; the data has \"Feces\", \"Saliva\""), "{error}");
    let notes = only(Property::BodySite, &["bile", "unknown"]).unwrap().report.notes;
    assert_eq!(notes, ["No report has the body site \"bile\"."]);
}

fn at_site(sites: &[&str], wanted: &str) -> Imported {
    let rows = sites.iter().enumerate().map(|(n, site)| format!("bug {n},gout,{site}\n"));
    let list = file("a.csv", format!("microbe,disease,site\n{}", rows.collect::<String>()));
    let filter = Filter { body_sites: [wanted.into()].into(), ..Filter::default() };
    load(&[list], &Options { filter, ..Options::default() }).unwrap()
}

#[test]
fn a_body_site_is_one_however_it_is_spelt() {
    let sites = ["Stool", "Faeces", "Feces", "fecal sample", "stool; feces", "Vaginal swab"];
    for wanted in ["feces", "STOOL", "faecal"] {
        let Imported { dataset, report } = at_site(&sites, wanted);
        assert_eq!(dataset.evidence.len(), 5, "{wanted}");
        assert_eq!(report.facets[1].values, [("Feces".into(), 5), ("Vagina".into(), 1)]);
    }
}

#[test]
fn left_out_sites_that_are_unknown_or_named_alike_are_pointed_out() {
    let notes = at_site(&["Colon", "Colon tissue", "Colonoscope", ""], "colon").report.notes;
    assert_eq!(notes, ["The body site filter also leaves out \"Colon tissue\", \"unknown\"."]);
}

#[test]
fn the_host_filter_takes_any_spelling_of_humans() {
    let list = file("a.csv", "microbe,disease,host\nDorea,gout,Human\nRothia,gout,");
    let filter = Filter { hosts: ["human".into()].into(), ..Filter::default() };
    let imported = load(&[list], &Options { filter, ..Options::default() }).unwrap();
    assert_eq!(microbes(&imported), ["Dorea"]);
}

#[test]
fn a_publication_is_one_study_however_often_it_is_repeated() {
    let filter = Filter { least_studies: 2, ..Filter::default() };
    let inputs = [file("a.csv", REPORTS), file("b.csv", REPORTS)];
    let dataset = load(&inputs, &Options { filter, ..Options::default() }).unwrap().dataset;
    assert!(links(&dataset).iter().eq(["Dorea > asthma"]));
    assert!(filtered(Filter { least_studies: 3, ..Filter::default() }).is_err());
}

#[test]
fn rolling_up_joins_species_to_their_genus_and_leaves_the_rest() {
    for names in [Names::Resolve, Names::Literal] {
        let filter = Filter { roll_up_to_genus: true, ..Filter::default() };
        let options = Options { filter, names, ..Options::default() };
        let imported = load(&[file("a.csv", REPORTS)], &options).unwrap();
        assert_eq!(microbes(&imported), ["Dorea", "Bacillota", "Zork"]);
        assert_eq!(counts(&imported.dataset), (3, 3, 4));
    }
}

#[test]
fn merges_and_near_misses_are_reported() {
    let imported = decided(RENAMED, &[]);
    assert_eq!(microbes(&imported), ["Bacillota", "Clostridioides difficile", "Blautia wexlarae"]);
    let report = imported.report;
    assert_eq!(report.merges.len(), 2);
    assert_eq!(report.merges[0].spellings, ["Firmicutes", "Bacillota"]);
    let near: Vec<_> = report.unmatched.iter().map(|u| (u.side, &*u.suggestions[0])).collect();
    assert_eq!(near, [(Side::Microbe, "Blautia wexlerae"), (Side::Disease, "asthma")]);
}

#[test]
fn merges_of_different_names_come_before_those_of_letter_cases() {
    let merges =
        decided("dorea,gout\nDorea,acne\nFirmicutes,gout\nBacillota,acne", &[]).report.merges;
    assert!(merges.iter().map(|merge| &merge.name).eq(["Bacillota", "Dorea"]));
}

#[test]
fn a_merge_can_be_undone() {
    let imported = decided(RENAMED, &[(Side::Microbe, "Firmicutes", Decision::Apart)]);
    assert_eq!(microbes(&imported)[..2], ["Firmicutes", "Bacillota"]);
    assert_eq!(imported.dataset.microbes[0].taxon, None);
    assert_eq!(imported.report.merges.len(), 1);
}

#[test]
fn a_match_can_be_corrected_by_name_or_id() {
    let decisions = [
        (Side::Microbe, "blautia wexlarae", Decision::Match("418240".into())),
        (Side::Disease, "astma", Decision::Match("asthma".into())),
        (Side::Microbe, "Frimicutes", Decision::Apart),
    ];
    let Imported { dataset, report } = decided(RENAMED, &decisions);
    assert!(links(&dataset).contains("Blautia wexlerae > asthma"));
    assert_eq!((dataset.diseases.len(), report.unmatched.len()), (2, 0));
    assert!(report.notes[0].contains("The nearest is \"Firmicutes\""), "{:?}", report.notes);
}

#[test]
fn homonyms_get_names_of_their_own() {
    let text = "microbe,disease\np__Actinobacteria,gout\nc__Actinobacteria,gout\nBacillus,gout\n";
    assert_eq!(counts(&decided(text, &[]).dataset), (3, 1, 3));
    let text = "microbe,disease,taxid\nbug,gout,816\nbug,gout,817\n";
    assert_eq!(microbes(&decided(text, &[])), ["bug", "bug (species)"]);
}

#[test]
fn a_name_without_an_id_joins_the_same_name_with_one() {
    let imported = decided("microbe,disease,taxid\nbug,gout,\nBug,acne,816\n", &[]);
    assert_eq!(counts(&imported.dataset), (1, 2, 2));
    assert_eq!(imported.dataset.microbes[0].taxon.as_ref().unwrap().id, 816);
}

#[test]
fn a_subtype_with_its_parents_id_stays_apart() {
    let text = "microbe,disease,doid\nDorea,asthma,DOID:2841\nDorea,allergic asthma,DOID:2841\n";
    assert_eq!(counts(&decided(text, &[]).dataset), (1, 2, 2));
}

#[test]
fn a_supplied_similarity_follows_the_filtered_diseases() {
    let square = ",asthma,gout,acne\nasthma,1,0.2,0.4\ngout,0.2,1,0.6\nacne,0.4,0.6,1\n";
    let filter = Filter { ranks: ["phylum".into(), "unknown".into()].into(), ..Filter::default() };
    let inputs = [file("a.csv", REPORTS), file("s.csv", square)];
    let dataset = load(&inputs, &Options { filter, ..Options::default() }).unwrap().dataset;
    let DiseaseSimilarity::Supplied(supplied) = dataset.disease_similarity else { panic!() };
    assert_eq!(supplied.values, [1.0, 0.6, 0.6, 1.0]);
}
