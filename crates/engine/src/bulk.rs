//! Scores as one run of bytes. Number by number, millions of them would stall the page.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use crate::Scores;

pub fn serialize<S: Serializer>(scores: &Scores, to: S) -> Result<S::Ok, S::Error> {
    (scores.shape(), ByteBuf::from(to_bytes(scores.as_slice()))).serialize(to)
}

pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Scores, D::Error> {
    let ((rows, columns), bytes): ((usize, usize), &[u8]) = Deserialize::deserialize(from)?;
    let values = from_bytes(bytes);
    if rows.checked_mul(columns) != Some(values.len()) {
        return Err(D::Error::custom("the scores do not fill their matrix"));
    }
    Ok(Scores::from_vec(rows, columns, values))
}

pub fn to_bytes(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

pub fn from_bytes(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect()
}
