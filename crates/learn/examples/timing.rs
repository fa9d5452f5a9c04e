//! Times one model for the benchmarks: `timing FOLDER WIDTH TREES best|random` for a forest, or
//! `timing FOLDER WIDTH CLASSIFIER`.
//!
//! The folder holds `training` and `queries` (row-major little-endian `f32`) and `labels` (a byte
//! each). This writes `scores` there, and prints seconds to fit, seconds to score, and a forest's
//! splits.

use std::error::Error;
use std::path::Path;
use std::time::Instant;
use std::{env, fs, io};

use commensal_learn::Cuts;
use commensal_learn::classifier::Classifier;
use commensal_learn::forest::{Forest, Recipe, Splitter};
use futures::executor::block_on;

const USAGE: &str = "usage: timing FOLDER WIDTH (TREES best|random | CLASSIFIER)";

fn floats(path: &Path) -> io::Result<Vec<f32>> {
    Ok(fs::read(path)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
}

/// Also prints the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("{}", start.elapsed().as_secs_f64());
    result
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [folder, width, model @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let (folder, width) = (Path::new(folder), width.parse()?);
    let labels: Vec<_> = fs::read(folder.join("labels"))?.iter().map(|&label| label > 0).collect();
    let (training, queries) = (floats(&folder.join("training"))?, floats(&folder.join("queries"))?);

    let scores = match model {
        [trees, splitter] => {
            let splitter = if splitter == "best" { Splitter::Best } else { Splitter::Random };
            let recipe = Recipe::new(splitter, trees.parse()?);
            let (forest, cuts) = timed(|| {
                let cuts = Cuts::fit(&training, width);
                (Forest::fit(&cuts.bin(&training), &labels, &recipe, 0).forest, cuts)
            });
            let scores = timed(|| forest.score(&cuts.bin(&queries)));
            println!("{}", forest.splits());
            scores
        }
        [kind] => {
            let kind = kind.parse()?;
            let fit = || block_on(Classifier::fit(kind, &training, &labels, 0, &mut |_, _| {}));
            let classifier = timed(fit)?;
            timed(|| classifier.score(&queries))
        }
        _ => return Err(USAGE.into()),
    };
    let bytes: Vec<_> = scores.into_iter().flat_map(f32::to_le_bytes).collect();
    Ok(fs::write(folder.join("scores"), bytes)?)
}
