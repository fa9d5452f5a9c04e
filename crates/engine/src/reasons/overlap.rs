//! How many partners two nodes share, from profiles held as bits.

pub struct Profiles {
    words: usize,
    bits: Vec<u64>,
    /// Each node's number of partners.
    sizes: Vec<u32>,
}

impl Profiles {
    /// `cells` holds each node with one of its partners.
    pub fn new(nodes: usize, partners: usize, cells: impl Iterator<Item = (usize, usize)>) -> Self {
        let words = partners.div_ceil(64);
        let (mut bits, mut sizes) = (vec![0; nodes * words], vec![0; nodes]);
        for (node, partner) in cells {
            bits[node * words + partner / 64] |= 1 << (partner % 64);
            sizes[node] += 1;
        }
        Self { words, bits, sizes }
    }

    pub fn shared(&self, a: usize, b: usize) -> u32 {
        let profile = |node: usize| &self.bits[node * self.words..][..self.words];
        profile(a).iter().zip(profile(b)).map(|(a, b)| (a & b).count_ones()).sum()
    }

    pub fn cosine(&self, a: usize, b: usize) -> f32 {
        match self.shared(a, b) {
            0 => 0.0,
            shared => shared as f32 / (self.sizes[a] as f32 * self.sizes[b] as f32).sqrt(),
        }
    }
}
