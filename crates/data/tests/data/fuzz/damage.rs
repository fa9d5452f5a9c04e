//! Damages sample files along their own structure. The engine's fuzz tests use this file too.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// No damaged file is much longer, so none has a reason to need `MOST_MEMORY`.
const LONGEST: usize = 30_000;
const MOST_MEMORY: u64 = 128 << 20;

/// Cells that mean something to some reader, or that lie at the edge of a type.
const WORDS: &str = "~ ~\"~'~\"\"~,~;~\t~\n~\r~|~#~#N/A~NA~NaN~inf~-~.~_~__~=1~\u{feff}~\u{a0}~é~İ~ß~菌~\
    🦠~\u{301}~0~1~2~-1~0.5~0,5~1e-320~1e39~1e308~<0.05~255~65536~2147483648~4294967295~4294967296~\
    18446744073709551615~yes~up~down~absent~healthy~mouse~microbe~disease~taxid~doid~label~genus~\
    species~coef~qval~lfc_~metadata~source~name~all~gout~asthma~Dorea~Bacteria~DOID:2841~816~g__~s__~\
    D_5__~ sp.~ (genus)~unclassified~sep=~null~[]~{}~[[~{\"a\":~&#0;~XFD1048576~A0";
const INTEGERS: [u32; 16] =
    [0, 1, 2, 3, 4, 5, 6, 8, 9, 14, 15, 16, 0x4_0005, 50_000, i32::MAX as u32, u32::MAX];

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override this.
pub fn campaign(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn in_little_memory(read: impl FnOnce()) {
    // The counter does not recover from a panic within it.
    let mut outcome = Ok(());
    let peak =
        allocation_counter::measure(|| outcome = catch_unwind(AssertUnwindSafe(read))).bytes_max;
    outcome.unwrap_or_else(|panic| resume_unwind(panic));
    assert!(peak < MOST_MEMORY, "it took {} MB", peak >> 20);
}

/// What an edit takes a file to be made of.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    Line,
    Cell,
    Column,
    /// Letters and digits, or what lies between them.
    Token,
    /// What follows each such byte: `<` for the tags of XML.
    After(u8),
    /// Four bytes, as are the tags and sizes of a MAT file.
    Integer,
    Byte,
}

pub const TABLE: &[Unit] = &[Unit::Line, Unit::Cell, Unit::Cell, Unit::Column, Unit::Token];

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Replace,
    Insert,
    Remove,
    Swap,
    Copy,
    Repeat(usize),
    Cut,
}

#[derive(Clone, Debug)]
pub struct Edit {
    change: Change,
    at: Index,
    other: Index,
}

impl Edit {
    pub fn any() -> impl Strategy<Value = Self> {
        use Change::{Copy, Cut, Insert, Remove, Repeat, Replace, Swap};
        const USUAL: &[Change] =
            &[Replace, Replace, Replace, Insert, Remove, Remove, Swap, Copy, Repeat(1)];
        let change = prop_oneof![
            20 => select(USUAL),
            1 => select(&[Cut, Repeat(30), Repeat(5000)][..]),
        ];
        (change, any::<[Index; 2]>()).prop_map(|(change, [at, other])| Self { change, at, other })
    }

    /// Changes a run of pieces. A piece is repeated at most `room` times.
    pub fn change<T: Clone>(&self, pieces: &mut Vec<T>, new: T, room: impl Fn(&T) -> usize) {
        if pieces.is_empty() {
            return pieces.push(new);
        }
        let [at, other] = [self.at, self.other].map(|index| index.index(pieces.len()));
        match self.change {
            Change::Replace => pieces[at] = new,
            Change::Insert => pieces.insert(at, new),
            Change::Remove => drop(pieces.remove(at)),
            Change::Swap => pieces.swap(at, other),
            Change::Copy => pieces[at] = pieces[other].clone(),
            Change::Repeat(times) => {
                let copies = vec![pieces[at].clone(); times.min(room(&pieces[at]))];
                pieces.splice(at..at, copies);
            }
            Change::Cut => pieces.truncate(at),
        }
    }

    fn apply(&self, file: &[u8], unit: Unit, word: Index) -> Vec<u8> {
        let integer = word.get(&INTEGERS).to_le_bytes();
        let word = word.get(&WORDS.split('~').collect::<Vec<_>>()).as_bytes();
        let lines: Vec<_> = file.split(|&byte| byte == b'\n').collect();
        let copies = if matches!(unit, Unit::Column) { lines.len() } else { 1 };
        let room = LONGEST.saturating_sub(file.len()) / copies;
        let joined = |pieces: Vec<&[u8]>, new: &[u8], glue: &[u8]| {
            let mut pieces: Vec<&[u8]> = pieces;
            self.change(&mut pieces, new, |piece| room / (piece.len() + 1));
            pieces.join(glue)
        };
        let cut = |text: &[u8], at: u8| joined(text.split(|&b| b == at).collect(), word, &[at]);
        match unit {
            Unit::Line => cut(file, b'\n'),
            Unit::After(mark) => cut(file, mark),
            Unit::Cell | Unit::Column => {
                let delimiter = b"\t,;".iter().copied().find(|d| file.contains(d)).unwrap_or(b' ');
                let chosen = self.other.index(lines.len());
                let lines = lines.iter().enumerate().map(|(place, line)| {
                    if copies > 1 || place == chosen { cut(line, delimiter) } else { line.to_vec() }
                });
                lines.collect::<Vec<_>>().join(&b'\n')
            }
            Unit::Token => {
                let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
                joined(file.chunk_by(|a, b| is_letter(a) == is_letter(b)).collect(), word, b"")
            }
            Unit::Integer => joined(file.chunks(4).collect(), &integer, b""),
            Unit::Byte => joined(file.chunks(1).collect(), &integer[..1], b""),
        }
    }
}

/// Files that are read together.
#[derive(Clone)]
pub struct Files(pub Vec<Vec<u8>>);

impl Files {
    pub fn of<T: AsRef<[u8]>>(files: impl IntoIterator<Item = T>) -> Self {
        Self(files.into_iter().map(|file| file.as_ref().to_vec()).collect())
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|file| writeln!(formatter, "b\"{}\"", file.escape_ascii()))
    }
}

/// One of the samples, after a few edits.
pub fn damaged(
    samples: impl IntoIterator<Item = Files>,
    units: &'static [Unit],
) -> impl Strategy<Value = Files> {
    let edits = vec((Edit::any(), select(units), any::<[Index; 2]>()), 1..6);
    (select(Vec::from_iter(samples)), edits).prop_map(|(mut files, edits)| {
        for (edit, unit, [file, word]) in edits {
            let file = file.get_mut(&mut files.0);
            *file = edit.apply(file, unit, word);
        }
        files
    })
}
