//! The tagged elements of which a MAT file is made. `None` always means that it is damaged.

pub const MATRIX: u32 = 14;
pub const COMPRESSED: u32 = 15;
const UTF8: u32 = 16;

/// A run of elements.
#[derive(Clone, Copy)]
pub struct Elements<'a> {
    pub bytes: &'a [u8],
    pub big_endian: bool,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub kind: u32,
    pub content: Elements<'a>,
}

impl<'a> Elements<'a> {
    /// The item at `index`, among items of `N` bytes, in little-endian order.
    fn item<const N: usize>(&self, index: usize) -> Option<[u8; N]> {
        let mut item = *self.bytes.as_chunks::<N>().0.get(index)?;
        if self.big_endian {
            item.reverse();
        }
        Some(item)
    }

    pub fn take(&mut self) -> Option<Element<'a>> {
        let tag = u32::from_le_bytes(self.item(0)?);
        // An element of up to four bytes packs its size beside its kind.
        let (kind, start, size) = match tag >> 16 {
            0 => (tag, 8_usize, u32::from_le_bytes(self.item(1)?)),
            size => (tag & 0xffff, 4, size),
        };
        let end = start.checked_add(size as usize)?;
        let content = Self { bytes: self.bytes.get(start..end)?, ..*self };
        let padded = if kind == COMPRESSED { end } else { end.next_multiple_of(8) };
        self.bytes = self.bytes.get(padded..).unwrap_or_default();
        Some(Element { kind, content })
    }
}

impl Element<'_> {
    /// Numbers are stored in the smallest type that holds them, whatever their class.
    pub fn number(&self, index: usize) -> Option<f64> {
        let data = &self.content;
        Some(match self.kind {
            1 => i8::from_le_bytes(data.item(index)?).into(),
            2 => u8::from_le_bytes(data.item(index)?).into(),
            3 => i16::from_le_bytes(data.item(index)?).into(),
            4 | 17 => u16::from_le_bytes(data.item(index)?).into(),
            5 => i32::from_le_bytes(data.item(index)?).into(),
            6 | 18 => u32::from_le_bytes(data.item(index)?).into(),
            7 => f32::from_le_bytes(data.item(index)?).into(),
            9 => f64::from_le_bytes(data.item(index)?),
            12 => i64::from_le_bytes(data.item(index)?) as f64,
            13 => u64::from_le_bytes(data.item(index)?) as f64,
            _ => return None,
        })
    }

    pub fn count(&self, index: usize) -> Option<usize> {
        self.number(index).filter(|&number| number >= 0.0).map(|number| number as usize)
    }

    /// The UTF-16 code units of a character array.
    pub fn units(&self) -> Vec<u16> {
        match self.kind {
            UTF8 => String::from_utf8_lossy(self.content.bytes).encode_utf16().collect(),
            _ => (0..).map_while(|index| self.number(index)).map(|unit| unit as u16).collect(),
        }
    }
}
