//! Each fold's training links, similarities and test pairs, as files.

use std::io::{Cursor, Write};
use std::iter::once;
use std::sync::Arc;

use commensal_data::export::{self, Cell, Format};
use commensal_data::{Dataset, SourceFile};
use serde::{Deserialize, Serialize};
use zip::ZipWriter;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;

use super::fold_file;
use super::stamp::Stamp;
use crate::evaluation::{Folds, Plan};
use crate::run::{Context, Job};
use crate::similarity::{Fused, disease_prior};
use crate::{Error, Matrix, Result, ranking};

/// Hands over the files one at a time, the stamp first, since together they can be large.
///
/// The fused similarities are left out, with a note, if the microbes' would hold more than
/// `most_cells` numbers over all folds.
pub fn export_folds<E: From<Error>>(
    dataset: &Dataset,
    plan: &Plan,
    most_cells: u64,
    context: &Context,
    mut receive: impl FnMut(SourceFile) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let folds = Folds::new(dataset, plan)?;
    receive(Stamp::new(dataset, plan, &folds).file())?;
    receive(SourceFile::new("folds.csv", folds.table(dataset)))?;
    folds.notes.iter().for_each(|note| context.note(note));

    let microbes: Vec<_> = dataset.microbes.iter().map(|microbe| microbe.name.as_str()).collect();
    let diseases: Vec<_> = dataset.diseases.iter().map(|disease| disease.name.as_str()).collect();
    let fits = (microbes.len() as u64).pow(2) * folds.count() as u64 <= most_cells;
    if !fits {
        let count = microbes.len();
        context.note(format!("The similarities of {count} microbes are too large to export."));
    }
    for fold in 0..folds.count() {
        context.stage("Writing the folds", fold, folds.count());
        let mut write = |content, bytes| receive(SourceFile::new(fold_file(fold, content), bytes));
        let training = folds.training(dataset, fold)?;
        let mut links = Matrix::zeros(microbes.len(), diseases.len());
        training.links.pairs().for_each(|pair| links[pair.cell()] = 1.0);
        write("training", ranking::matrix(dataset, &links, Format::Tsv))?;
        write("test", test_pairs(dataset, &folds, fold))?;
        write("disease-prior", square("disease", &diseases, &disease_prior(&training.dataset)))?;
        if fits {
            let fused = Fused::new(&training);
            write("disease-similarity", square("disease", &diseases, &fused.diseases))?;
            write("microbe-similarity", square("microbe", &microbes, &fused.microbes))?;
        }
    }
    Ok(())
}

fn test_pairs(dataset: &Dataset, folds: &Folds, fold: usize) -> Vec<u8> {
    let rows = folds.tested(fold).into_iter().map(|pair| {
        let label = usize::from(folds.folds[fold].held_out.binary_search(&pair).is_ok());
        [
            Cell::from(&dataset[pair.microbe].name),
            (&dataset[pair.disease].name).into(),
            label.into(),
        ]
    });
    export::table(Format::Tsv, ["microbe", "disease", "label"], rows)
}

fn square(corner: &str, names: &[&str], similarity: &Matrix) -> Vec<u8> {
    // It is symmetric, and a column is contiguous.
    let rows =
        names.iter().zip(similarity.as_slice().chunks(names.len())).map(|(&name, values)| {
            once(Cell::from(name)).chain(values.iter().map(|&value| value.into()))
        });
    export::table(Format::Tsv, once(corner).chain(names.iter().copied()), rows)
}

/// The files of [`export_folds`] as one zip archive, for a download.
#[derive(Clone, Serialize, Deserialize)]
pub struct ExportFolds {
    pub dataset: Arc<Dataset>,
    pub plan: Plan,
}

impl Job for ExportFolds {
    type Output = SourceFile;

    async fn run(&self, context: &Context) -> Result<SourceFile> {
        // The archive is held in memory, at about 5 bytes a similarity and 3 a test pair.
        const MOST_CELLS: u64 = 15_000_000;
        const MOST_PAIRS: u64 = 60_000_000;
        let Dataset { microbes, diseases, .. } = &*self.dataset;
        let folds = Folds::new(&self.dataset, &self.plan)?.count();
        if microbes.len() as u64 * diseases.len() as u64 * folds as u64 > MOST_PAIRS {
            return Err(Error::Refused(format!(
                "{folds} folds of this data are too large for the browser; choose fewer, or use \
                `commensal evaluate --export-folds`"
            )));
        }
        let failed = |cause: ZipError| Error::Failed(cause.to_string());
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let quickly = SimpleFileOptions::default().compression_level(Some(2));
        export_folds(&self.dataset, &self.plan, MOST_CELLS, context, |file| {
            archive.start_file(file.name, quickly).map_err(failed)?;
            archive.write_all(&file.bytes).map_err(|cause| failed(cause.into()))
        })?;
        Ok(SourceFile::new("folds.zip", archive.finish().map_err(failed)?.into_inner()))
    }
}
