//! The example with its default results, computed when the site is built. With it the page shows a
//! ranking before the engine has been downloaded.

mod compact;

use std::io::Read;
use std::sync::Arc;

use commensal_data::import::{Imported, Options};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use self::compact::Compact;
use crate::jobs::{Import, Predict};
use crate::methods::{Drivers, Model, Predicted};
use crate::run::{Context, Job, Seed};
use crate::worth::{HitRates, Worth};
use crate::{Digest, Error, Result};

#[derive(Serialize, Deserialize)]
pub struct Prebuilt {
    pub imported: Imported,
    /// The [`Predict::key`] of the scores.
    pub key: Digest,
    /// Packing rounds all but each disease's best scores.
    pub predicted: Predicted,
    /// The [`Worth::key`] of the hit rates.
    pub worth_key: Digest,
    pub hit_rates: HitRates,
}

type Packed = (Imported, Digest, Compact, Drivers, Digest, HitRates);

impl Prebuilt {
    pub const FILE: &str = "example.bin";
    /// So many candidates of each disease keep their exact scores and order.
    pub const EXACT_CANDIDATES: usize = 100;
    /// The rest are rounded down to one of so many steps.
    pub const STEPS: u8 = 127;

    pub fn pack(self) -> Result<Vec<u8>> {
        let Self { imported, key, predicted, worth_key, hit_rates } = self;
        let scores = Compact::new(&predicted.scores, &imported.dataset.links());
        let packed: Packed = (imported, key, scores, predicted.drivers, worth_key, hit_rates);
        read_all(GzEncoder::new(postcard::to_stdvec(&packed)?.as_slice(), Compression::best()))
    }

    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let packed: Packed = postcard::from_bytes(&read_all(GzDecoder::new(bytes))?)?;
        let (imported, key, scores, drivers, worth_key, hit_rates) = packed;
        let predicted = Predicted { scores: scores.expand().ok_or_else(damaged)?, drivers };
        Ok(Self { imported, key, predicted, worth_key, hit_rates })
    }
}

fn read_all(mut reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = reader.read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|_| damaged())
}

fn damaged() -> Error {
    Error::Refused(format!("{} is damaged", Prebuilt::FILE))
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
        let (model, seed) = (Model::default(), Seed::default());
        let predict = Predict { dataset: dataset.clone(), model: model.clone(), seed };
        let worth = Worth::new(dataset, model, seed, false);
        Ok(Prebuilt {
            imported,
            key: predict.key(),
            predicted: predict.run(context).await?,
            worth_key: worth.key(),
            hit_rates: worth.run(context).await?,
        })
    }
}
