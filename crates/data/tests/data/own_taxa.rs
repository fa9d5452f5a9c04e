//! Reading a user's own list or result table.

use commensal_data::import::Input;
use commensal_data::import::taxa::{self, Reading, TaxonList};
use commensal_data::{Result, names};

use crate::{VOCABULARY, file};

/// `answers` is written as `key=value key=value`.
fn reading(bytes: impl AsRef<[u8]>, answers: &str) -> Result<Reading> {
    let answers = answers.split_whitespace().map(|answer| answer.split_once('=').unwrap());
    let answers = answers.map(|(key, value)| (key.into(), value.into())).collect();
    taxa::read(&Input { answers, ..file("taxa.tsv", bytes) }, &VOCABULARY.taxonomy)
}

fn list(bytes: impl AsRef<[u8]>, answers: &str) -> TaxonList {
    reading(bytes, answers).unwrap().list.expect("every question is answered")
}

/// Each hit by its current name, or `?` and its own, and then its direction.
fn hits(text: &str, answers: &str) -> String {
    let hits = list(text, answers).hits.into_iter().map(|(named, finding)| {
        let name = named.taxon.map_or_else(|| format!("?{}", named.input), |taxon| taxon.name);
        names::tidy(&format!(
            "{name} {}",
            finding.direction.map_or(String::new(), |d| d.to_string())
        ))
    });
    hits.collect::<Vec<_>>().join(", ")
}

fn open_questions(text: &str, answers: &str) -> Vec<String> {
    let Reading { questions, list } = reading(text, answers).unwrap();
    assert_eq!(list, None);
    questions.into_iter().filter(|a| a.answer.is_none()).map(|a| a.question.key).collect()
}

const MAASLIN: &str = "feature\tmetadata\tvalue\tcoef\tpval\tqval\n\
    Escherichia.coli\tdiagnosis\tCD\t0.5\t0.001\t0.01\nDorea\tdiagnosis\tCD\t-0.2\t0.001\t0.04\n\
    Blautia\tdiagnosis\tCD\t-0.1\t0.01\t0.05\nRothia\tdiagnosis\tUC\t0.3\t0.001\t0.01\n\
    Sutterella\tage\tage\t0.1\t0.001\t0.2\n";

#[test]
fn plain_lists_are_read_however_they_are_laid_out() {
    for text in [
        "Blautia\nDorea\nRoseburia",
        "Genus\nBlautia\nDorea\nRoseburia\nDorea\n",
        "Blautia, Dorea, Roseburia",
        "Blautia; Dorea; Roseburia",
        "Blautia, Dorea,\nRoseburia\n",
        "572511\n189330\n841\n",
        "Bacteria;Firmicutes;Blautia\nBacteria;Firmicutes;Dorea\nBacteria;Firmicutes;Roseburia",
        "My title\nid,who,reads\na1,Blautia,5\na2,Dorea,7\na3,Roseburia,0\n",
    ] {
        assert_eq!(hits(text, ""), "Blautia, Dorea, Roseburia", "{text}");
    }
}

#[test]
fn a_list_keeps_its_unknown_names_and_its_directions() {
    assert_eq!(hits("Nosuchia\nBacteria\nDorea", ""), "?Nosuchia, Bacteria, Dorea");
    assert_eq!(hits("Blautia\tup\nDorea\tdown", ""), "Blautia raised, Dorea lowered");
}

#[test]
fn a_table_of_several_contrasts_asks_for_one() {
    assert_eq!(open_questions(MAASLIN, ""), ["contrast"]);
    assert_eq!(open_questions(MAASLIN, "contrast=diagnosis"), ["contrast"]);
    let chosen = "contrast=diagnosis=CD";
    assert_eq!(hits(MAASLIN, chosen), "Escherichia coli raised, Dorea lowered");
    assert_eq!(hits(MAASLIN, &format!("{chosen} max-q=0.02")), "Escherichia coli raised");
    assert_eq!(
        hits(MAASLIN, &format!("{chosen} min-effect=0.3 case=negative")),
        "Escherichia coli lowered"
    );
}

#[test]
fn a_retyped_contrast_and_a_second_header_change_nothing() {
    let edited =
        format!("Who\t\t\tResults\n{}", MAASLIN.replace("Dorea\tdiagnosis", "Dorea\tDiagnosis."));
    assert_eq!(hits(&edited, "contrast=diagnosis=CD"), "Escherichia coli raised, Dorea lowered");
}

#[test]
fn only_a_cut_table_takes_tested_taxa_from_its_other_contrasts() {
    let tested = |text: &str| {
        let list = list(text, "contrast=diagnosis=CD");
        (list.others.len(), list.is_cut)
    };
    assert_eq!(tested(MAASLIN), (3, true));
    assert_eq!(tested(&MAASLIN.replace("0.2\n", "0.9\n")), (1, false));
}

#[test]
fn lefse_has_hits_only_where_it_names_a_class() {
    let text = "Bacteria.Firmicutes.Dorea\t4.1\till\t3.5\t0.01\nBacteria.Firmicutes\t5.0\t\t\t-\n\
        Bacteria.Firmicutes.Blautia\t4.2\twell\t2.5\t0.02\n";
    assert_eq!(open_questions(text, ""), ["case"]);
    assert_eq!(hits(text, "case=ill"), "Dorea raised, Blautia lowered");
    assert_eq!(hits(text, "case=none min-effect=3"), "Dorea");
    assert_eq!(list(text, "case=well").hits[0].1.effect, Some(-3.5));
}

#[test]
fn deseq2_is_read_with_row_names_or_with_rank_columns() {
    let named = "baseMean\tlog2FoldChange\tpvalue\tpadj\nDorea\t9\t-2\t0.001\t0.01\n\
        Blautia\t9\t1\t0.01\t0.6\nRothia\t0\t1\t0.01\tNA\n";
    assert_eq!(open_questions(named, ""), ["case"]);
    assert_eq!(hits(named, "case=positive"), "Dorea lowered");
    assert_eq!(list(named, "case=positive").others.len(), 1, "Rothia was not tested");
    let ranked = "\"\",log2FoldChange,padj,Family,Genus,Species\n\
        ASV1,2,0.01,Lachnospiraceae,Dorea,longicatena\nASV2,-1,0.01,Lachnospiraceae,NA,NA\n";
    assert_eq!(hits(ranked, "case=positive"), "Dorea longicatena raised, Lachnospiraceae lowered");
}

#[test]
fn ancom_bc_has_its_contrasts_side_by_side() {
    let text = "taxon,lfc_(Intercept),lfc_age,lfc_groupCD,q_(Intercept),q_age,q_groupCD\n\
        Dorea,1,0.1,-1,0,0.01,0.5\nBlautia,1,0.1,2,0,0.9,0.01\n";
    assert_eq!(open_questions(text, ""), ["contrast"]);
    assert_eq!(hits(text, "contrast=groupCD"), "Blautia raised");
}

#[test]
fn aldex2_is_judged_by_its_adjusted_values() {
    let text = ",diff.btw,effect,we.ep,we.eBH,wi.ep,wi.eBH\n\
        Dorea,3,1.2,0.001,0.01,0.001,0.01\nBlautia,1,0.4,0.01,0.3,0.01,0.3\n";
    assert_eq!(hits(text, "case=negative"), "Dorea lowered");
}

#[test]
fn rows_that_disagree_about_a_taxon_leave_it_without_direction() {
    let text = "taxon,logFC,FDR\nDorea,1,<0.05\nDorea,−2,0.01\nBlautia,1,0.9\nBlautia,−3,0.01\n";
    assert_eq!(hits(text, "case=positive"), "Dorea, Blautia lowered");
}

#[test]
fn bad_values_are_refused_by_row() {
    let error = |text, answers| reading(text, answers).unwrap_err().to_string();
    assert_eq!(
        error("taxon,padj\nDorea,0.1\nBlautia,O.2\n", ""),
        "taxa.tsv, row 3: \"O.2\" under \"padj\" is not a number"
    );
    assert!(
        error("taxon,padj\nDorea,5\n", "").contains("row 2: 5 under \"padj\" is not from 0 to 1")
    );
    assert!(error("taxon,padj\nDorea,0.1\n", "max-q=5").contains("not a number from 0 to 1"));
    assert!(error("taxon,padj\n", "").contains("no taxa"));
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_has_the_counts_of_its_files() {
    let folder = std::env::var("COMMENSAL_DATA").expect("COMMENSAL_DATA names the data folder");
    for (name, answers, rows_hits_and_others) in [
        ("maaslin2_results.tsv", "contrast=dysbiosisCD", (207, 38, 79 - 38)),
        ("lefse_hmp_small_aerobiosis.results", "case=High_O2", (1091, 51, 1091 - 51)),
        ("metaphlan4_merged_abundance_table.txt", "", (77, 77, 0)),
        ("qiime2_taxonomy.tsv", "", (770, 385, 0)),
        ("gtdbtk_minigut.bac120.summary.tsv", "", (6, 4, 0)),
    ] {
        let list = list(std::fs::read(format!("{folder}/taxon-lists/{name}")).unwrap(), answers);
        assert_eq!((list.rows, list.hits.len(), list.others.len()), rows_hits_and_others, "{name}");
    }
}
