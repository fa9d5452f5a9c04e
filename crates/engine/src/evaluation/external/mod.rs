//! Evaluating another program: folds go out as files, and its score matrices come back.

mod export;
mod scores;
mod stamp;

pub use self::export::{ExportFolds, export_folds};
pub use self::scores::{ReadScores, is_score_file, is_score_set};
pub use self::stamp::{STAMP, data_hash};

/// Folds count from 0, as in [`super::Folds::table`].
fn fold_file(fold: usize, content: &str) -> String {
    format!("fold-{fold}-{content}.tsv")
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
