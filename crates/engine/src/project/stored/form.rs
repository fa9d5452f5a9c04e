//! How a stored type stands for a live one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bulk::{from_bytes, to_bytes};
use crate::project::archive::{Entries, NUMBERS};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("this project file is damaged ({0})")]
    Damaged(String),
    #[error(
        "this project file has format version {0}, and this release reads only up to {most}; \
        open it with a newer release",
        most = super::FORMAT
    )]
    Newer(u64),
    /// A method or a setting of another release.
    #[error("{0}")]
    Unknown(String),
}

pub fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string())
}

pub fn ensure(holds: bool, otherwise: &str) -> Result<(), Fault> {
    holds.ok_or_else(|| damaged(otherwise))
}

pub trait Form<Live>: Sized {
    fn store(live: &Live, blocks: &mut Entries) -> Self;

    /// Takes its blocks away.
    fn restore(self, blocks: &mut Entries) -> Result<Live, Fault>;
}

/// Declares a stored record with the fields of a live one. If the live one changes, this stops
/// compiling; then convert by hand, and leave the stored fields as they are.
macro_rules! record {
    ($($name:ident for $live:path { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Serialize, Deserialize)]
        pub struct $name {
            $($field: $kind),*
        }

        impl Form<$live> for $name {
            fn store(live: &$live, blocks: &mut Entries) -> Self {
                Self { $($field: Form::store(&live.$field, blocks)),* }
            }

            fn restore(self, blocks: &mut Entries) -> Result<$live, Fault> {
                type Live = $live;
                Ok(Live { $($field: self.$field.restore(blocks)?),* })
            }
        }
    )*};
}

/// The same for a choice among words.
macro_rules! words {
    ($($name:ident for $live:path { $($word:ident),* })*) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            $($word),*
        }

        impl Form<$live> for $name {
            fn store(live: &$live, _: &mut Entries) -> Self {
                type Live = $live;
                match live { $(Live::$word => Self::$word),* }
            }

            fn restore(self, _: &mut Entries) -> Result<$live, Fault> {
                type Live = $live;
                Ok(match self { $(Self::$word => Live::$word),* })
            }
        }
    )*};
}

pub(super) use {record, words};

macro_rules! as_they_are {
    ($($kind:ty),*) => {$(
        impl Form<Self> for $kind {
            fn store(live: &Self, _: &mut Entries) -> Self {
                live.to_owned()
            }

            fn restore(self, _: &mut Entries) -> Result<Self, Fault> {
                Ok(self)
            }
        }
    )*};
}

as_they_are!(bool, u16, u32, usize, f64, String, (String, u8), (String, usize), (f32, f32));
as_they_are!(BTreeSet<String>, BTreeMap<String, String>);

impl<Live, S: Form<Live>> Form<Vec<Live>> for Vec<S> {
    fn store(live: &Vec<Live>, blocks: &mut Entries) -> Self {
        live.iter().map(|item| S::store(item, blocks)).collect()
    }

    fn restore(self, blocks: &mut Entries) -> Result<Vec<Live>, Fault> {
        self.into_iter().map(|item| item.restore(blocks)).collect()
    }
}

impl<Live, S: Form<Live>, const N: usize> Form<[Live; N]> for Vec<S> {
    fn store(live: &[Live; N], blocks: &mut Entries) -> Self {
        live.iter().map(|item| S::store(item, blocks)).collect()
    }

    fn restore(self, blocks: &mut Entries) -> Result<[Live; N], Fault> {
        let items: Vec<Live> = self.restore(blocks)?;
        items.try_into().map_err(|_| damaged("a list has the wrong length"))
    }
}

impl<Live, S: Form<Live>> Form<Option<Live>> for Option<S> {
    fn store(live: &Option<Live>, blocks: &mut Entries) -> Self {
        live.as_ref().map(|item| S::store(item, blocks))
    }

    fn restore(self, blocks: &mut Entries) -> Result<Option<Live>, Fault> {
        self.map(|item| item.restore(blocks)).transpose()
    }
}

impl<Live, S: Form<Live>> Form<Arc<Live>> for Box<S> {
    fn store(live: &Arc<Live>, blocks: &mut Entries) -> Self {
        Box::new(S::store(live, blocks))
    }

    fn restore(self, blocks: &mut Entries) -> Result<Arc<Live>, Fault> {
        S::restore(*self, blocks).map(Arc::new)
    }
}

/// The name of an entry of the archive.
#[derive(Serialize, Deserialize)]
pub struct Block(String);

impl Block {
    fn new(bytes: Vec<u8>, extension: &str, blocks: &mut Entries) -> Self {
        let name = format!("blocks/{}.{extension}", blocks.len());
        blocks.insert(name.clone(), bytes);
        Self(name)
    }

    pub fn of_numbers(numbers: &[f32], blocks: &mut Entries) -> Self {
        Self::new(to_bytes(numbers), NUMBERS, blocks)
    }
}

impl Form<Vec<u8>> for Block {
    fn store(live: &Vec<u8>, blocks: &mut Entries) -> Self {
        Self::new(live.clone(), "bin", blocks)
    }

    fn restore(self, blocks: &mut Entries) -> Result<Vec<u8>, Fault> {
        blocks.remove(&self.0).ok_or_else(|| damaged(format!("{:?} is missing", self.0)))
    }
}

impl Form<Vec<f32>> for Block {
    fn store(live: &Vec<f32>, blocks: &mut Entries) -> Self {
        Self::of_numbers(live, blocks)
    }

    fn restore(self, blocks: &mut Entries) -> Result<Vec<f32>, Fault> {
        let bytes: Vec<u8> = self.restore(blocks)?;
        let numbers = from_bytes(&bytes);
        ensure(numbers.iter().all(|number| number.is_finite()), "a number is not finite")?;
        Ok(numbers)
    }
}
