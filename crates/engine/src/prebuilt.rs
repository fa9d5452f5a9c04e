//! The example with its default results, computed when the site is built. With it the page shows a
//! ranking before the engine has been downloaded.

use std::io::Read;
use std::sync::Arc;

use commensal_data::import::{Imported, Options};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use crate::jobs::{Import, Predict};
use crate::methods::{Model, Predicted};
use crate::run::{Context, Job, Seed};
use crate::{Digest, Error, Result};

#[derive(Serialize, Deserialize)]
pub struct Prebuilt {
    pub imported: Imported,
    /// The [`Predict::key`] of the scores.
    pub key: Digest,
    pub predicted: Predicted,
}

impl Prebuilt {
    pub const FILE: &str = "example.bin";

    pub fn pack(&self) -> Result<Vec<u8>> {
        read_all(GzEncoder::new(postcard::to_stdvec(self)?.as_slice(), Compression::best()))
    }

    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        Ok(postcard::from_bytes(&read_all(GzDecoder::new(bytes))?)?)
    }
}

fn read_all(mut reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = reader.read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|_| Error::Refused(format!("{} is damaged", Prebuilt::FILE)))
}

#[derive(Serialize, Deserialize)]
pub struct Prebuild;

impl Job for Prebuild {
    type Output = Prebuilt;

    async fn run(&self, context: &Context) -> Result<Prebuilt> {
        let options = Options::default();
        let import = Import { example: true, inputs: Vec::new(), options, assets: None };
        let imported = import.run(context).await?;
        let dataset = Arc::new(imported.dataset.clone());
        let predict = Predict { dataset, model: Model::default(), seed: Seed::default() };
        Ok(Prebuilt { imported, key: predict.key(), predicted: predict.run(context).await? })
    }
}
