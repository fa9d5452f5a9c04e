//! Finds the few names that are spelt almost like a wanted one, among many thousands.

use super::index::taxon_key;

const MOST: usize = 3;
/// One edit is allowed for each so many letters.
const LETTERS_PER_EDIT: usize = 5;
const MOST_EDITS: usize = 4;
/// A name may be this much longer than its key, as `[Clostridium] leptum` is.
const PUNCTUATION: usize = 2;

/// Collects the closest of the names offered to it, each with what it stands for.
pub struct Closest<T> {
    wanted: String,
    letters: Letters,
    edits: usize,
    found: Vec<(usize, T)>,
}

impl<T: Copy + PartialEq> Closest<T> {
    pub fn to(name: &str) -> Self {
        let wanted = taxon_key(name);
        let edits = (wanted.len() / LETTERS_PER_EDIT).min(MOST_EDITS);
        Self { letters: Letters::of(&wanted), edits, wanted, found: Vec::new() }
    }

    pub fn offer(&mut self, name: &str, meaning: T) {
        if name.len().abs_diff(self.wanted.len()) <= self.edits + PUNCTUATION {
            self.offer_counted(name, &Letters::of(name), meaning);
        }
    }

    pub fn offer_counted(&mut self, name: &str, letters: &Letters, meaning: T) {
        // An edit changes two counts at most, and this bound spares nearly all comparisons.
        if self.letters.difference(letters) > 2 * self.edits {
            return;
        }
        // Another number is another strain or type, and no slip.
        let digits = |name| str::bytes(name).filter(u8::is_ascii_digit);
        if !digits(name).eq(digits(&self.wanted)) {
            return;
        }
        let edits = strsim::osa_distance(&self.wanted, &taxon_key(name));
        if edits <= self.edits {
            self.found.push((edits, meaning));
        }
    }

    /// The closest first, and then `otherwise` if there is room.
    pub fn finish(mut self, otherwise: Option<T>) -> Vec<T> {
        self.found.sort_by_key(|&(edits, _)| edits);
        self.found.truncate(MOST * MOST);
        let mut best = Vec::new();
        for meaning in self.found.into_iter().map(|(_, meaning)| meaning).chain(otherwise) {
            if best.len() < MOST && !best.contains(&meaning) {
                best.push(meaning);
            }
        }
        best
    }
}

/// How often each letter of the alphabet occurs in a name.
pub struct Letters([u8; 32]);

impl Letters {
    pub fn of(name: &str) -> Self {
        let mut counts = [0_u8; 32];
        for letter in name.bytes().filter(u8::is_ascii_alphabetic) {
            let count = &mut counts[usize::from(letter & 31)];
            *count = count.saturating_add(1);
        }
        Self(counts)
    }

    fn difference(&self, other: &Self) -> usize {
        self.0.iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>() as usize
    }
}
