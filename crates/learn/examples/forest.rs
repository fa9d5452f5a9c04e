//! Times one forest for `bench/sections/forest.py`: `forest FOLDER WIDTH TREES best|random`.
//!
//! The folder holds `training` and `queries` (row-major little-endian `f32`) and `labels` (a byte
//! each). This writes `scores` there, and prints seconds to fit, seconds to score, and splits.

use std::error::Error;
use std::path::Path;
use std::time::Instant;
use std::{env, fs, io};

use commensal_learn::Cuts;
use commensal_learn::forest::{Forest, Recipe, Splitter};

fn floats(path: &Path) -> io::Result<Vec<f32>> {
    Ok(fs::read(path)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [folder, width, trees, splitter] = &arguments[..] else {
        return Err("usage: forest FOLDER WIDTH TREES best|random".into());
    };
    let folder = Path::new(folder);
    let splitter = if splitter == "best" { Splitter::Best } else { Splitter::Random };
    let recipe = Recipe::new(splitter, trees.parse()?);
    let labels: Vec<_> = fs::read(folder.join("labels"))?.iter().map(|&label| label > 0).collect();
    let (training, queries) = (floats(&folder.join("training"))?, floats(&folder.join("queries"))?);

    let start = Instant::now();
    let cuts = Cuts::fit(&training, width.parse()?);
    let forest = Forest::fit(&cuts.bin(&training), &labels, &recipe, 0).forest;
    let fitting = start.elapsed().as_secs_f64();

    let start = Instant::now();
    let scores = forest.score(&cuts.bin(&queries));
    println!("{fitting} {} {}", start.elapsed().as_secs_f64(), forest.splits());
    let bytes: Vec<_> = scores.into_iter().flat_map(f32::to_le_bytes).collect();
    Ok(fs::write(folder.join("scores"), bytes)?)
}
