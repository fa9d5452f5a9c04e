//! A report's methods paragraph, and the works that it cites.

use std::collections::BTreeSet;
use std::path::Path;

use commensal_data::{Dataset, DiseaseSimilarity, assets};

use super::Report;
use super::html::{Document, Html};
use crate::VERSION;
use crate::evaluation::{Evaluation, Split};
use crate::ranking::Order;
use crate::worth::Worth;

/// How the text cites each, its reference, and its DOI. A work is listed if the text cites it.
const WORKS: [(&str, &str, Option<&str>); 7] = [
    (
        "Chen and Chen, 2025",
        "Chen and Chen (2025). Ensemble learning based on matrix completion improves microbe-disease association prediction. Briefings in Bioinformatics.",
        None,
    ),
    (
        "Geistlinger et al., 2024",
        "Geistlinger et al. (2024). BugSigDB captures patterns of differential abundance across a broad range of host-associated microbial signatures. Nature Biotechnology.",
        Some("10.1038/s41587-023-01872-y"),
    ),
    (
        "Lu et al., 2023",
        "Lu et al. (2023). Predicting potential microbe-disease associations based on auto-encoder and graph convolution network. BMC Bioinformatics.",
        None,
    ),
    (
        "Nadeau and Bengio, 2003",
        "Nadeau and Bengio (2003). Inference for the generalization error. Machine Learning 52, 239–281.",
        Some("10.1023/A:1024068626366"),
    ),
    (
        "Schoch et al., 2020",
        "Schoch et al. (2020). NCBI Taxonomy: a comprehensive update on curation, resources and tools. Database 2020, baaa062.",
        Some("10.1093/database/baaa062"),
    ),
    (
        "Schriml et al., 2022",
        "Schriml et al. (2022). The Human Disease Ontology 2022 update. Nucleic Acids Research 50, D1255–D1261.",
        Some("10.1093/nar/gkab1063"),
    ),
    (
        "Steck, 2019",
        "Steck (2019). Embarrassingly shallow autoencoders for sparse data. The World Wide Web Conference, 3251–3257.",
        Some("10.1145/3308558.3313710"),
    ),
];

pub(super) fn paragraph(report: &Report, evaluation: Option<&Evaluation>) -> String {
    let sentences = [data(&report.ranking.dataset), model(report)];
    let validation = evaluation.map(|evaluation| validation(report, evaluation));
    sentences.into_iter().chain(validation).collect::<Vec<_>>().join(" ")
}

pub(super) fn references(document: &mut Document, text: &str) {
    let cited = WORKS.iter().filter(|work| text.contains(work.0)).map(|&(_, reference, doi)| {
        Html::from(reference).and(" ").and(doi.map(Html::doi).unwrap_or_default()).within("li")
    });
    document.add("h2", "References");
    document.add("ul", cited.collect::<Html>());
}

fn data(dataset: &Dataset) -> String {
    let sources: BTreeSet<_> = dataset.studies.iter().map(|study| study.source.as_str()).collect();
    let named = sources.into_iter().map(|source| match source {
        assets::EXAMPLE_NAME => {
            "a 2022 extract of BugSigDB (Geistlinger et al., 2024; CC BY 4.0)".into()
        }
        path => Path::new(path).file_name().unwrap_or_default().to_string_lossy(),
    });
    let mut text = format!(
        "The data comprised {} links between {} microbes and {} diseases, from {}. Of these, {} \
        microbes were matched to the NCBI Taxonomy (Schoch et al., 2020) and {} diseases to the \
        Disease Ontology (Schriml et al., 2022).",
        dataset.links().len(),
        dataset.microbes.len(),
        dataset.diseases.len(),
        named.collect::<Vec<_>>().join(" and "),
        dataset.microbes.iter().filter(|microbe| microbe.taxon.is_some()).count(),
        dataset.diseases.iter().filter(|disease| disease.term.is_some()).count(),
    );
    match &dataset.disease_similarity {
        DiseaseSimilarity::Ontology => {}
        DiseaseSimilarity::None => text += " No prior similarity of diseases was used.",
        DiseaseSimilarity::Supplied(given) => {
            text += &format!(" Disease similarity was read from {}.", given.source);
        }
    }
    if let Some(given) = &dataset.microbe_similarity {
        text += &format!(" Microbe similarity was read from {}.", given.source);
    }
    text
}

fn model(Report { ranking, worth, .. }: &Report) -> String {
    let Worth { model, seed, split, .. } = worth;
    let method = model.description();
    let changed: Vec<_> = model.changed().iter().map(|(k, v)| format!("{k} = {v}")).collect();
    let but =
        if changed.is_empty() { String::new() } else { format!(" except {}", changed.join(", ")) };
    let (first, rest) = method.summary.split_at(1);
    let mut text = format!(
        "Pairs were scored in Commensal {VERSION} with the method “{}”, which {}{rest} Settings \
        were the defaults{but}, with seed {}.",
        method.title,
        first.to_lowercase(),
        seed.0,
    );
    if *split == Split::Diseases {
        text += " The method saw no link of this disease.";
    }
    if let Some(rank) = ranking.query.rank {
        text += &format!(" Only candidates of rank {rank} were listed.");
    }
    if ranking.query.order == Order::Specific {
        text += " They were ordered by how far their place by score exceeds their place by link counts.";
    }
    text
}

fn validation(report: &Report, evaluation: &Evaluation) -> String {
    let mut text = format!(
        "Quality was measured by {}-fold cross-validation over {}, with all that derives from \
        links recomputed from each fold's training links.",
        evaluation.folds.len(),
        report.worth.split,
    );
    if evaluation.degree != 0 {
        text += " The method was compared with counting links, on the same folds, by the \
            corrected resampled t-test (Nadeau and Bengio, 2003).";
    }
    text
}
