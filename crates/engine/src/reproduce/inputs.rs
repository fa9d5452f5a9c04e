//! The papers' data, which is recognised by its content and not by its name.

use std::sync::Arc;

use commensal_data::import::{self, Input, Names, Options, Side};
use commensal_data::names::Vocabulary;
use commensal_data::{Dataset, SourceFile};
use sha2::{Digest as _, Sha256};

use super::papers::{Paper, Second};
use super::their_folds;
use crate::{Digest, Error, Result};

struct Known {
    name: &'static str,
    sha256: &'static str,
}

const MD_A: Known = Known {
    name: "MD_A.csv",
    sha256: "0f33b47b56a5ad559adf68b06f9195531f1759f57335b984ac1159f03e4df580",
};
const DS: Known = Known {
    name: "DS.csv",
    sha256: "3167a8657f862a21dacbae8f1a58d3f97cb11ba7eede74f9bbd3e57400912430",
};
const M_D: Known = Known {
    name: "m_d.csv",
    sha256: "eb194359f2d33b6a8f84ddb67671d4689d4c39e3b7b7a8cd612766d33d4359f8",
};
const D_SS: Known = Known {
    name: "d_ss.csv",
    sha256: "d435f3dcc6a62e651f05a7bc9e6f4f9ef81cded525526efa88350c71e7621097",
};
const INTERACTION: Known = Known {
    name: "interaction.mat",
    sha256: "19113c506cb83a3c8cf21ee20596b8fef78557841d1200838300101da93e8b37",
};
/// Microbes and diseases, and links.
const HMDAD_SIZE: ((usize, usize), usize) = ((292, 39), 450);

pub(super) const REPOSITORY: &str = "https://github.com/IamChenHailin/SABMDA (commit 47ba35b)";

pub struct Inputs {
    /// MDAID.
    pub benchmark: Arc<Dataset>,
    /// The ten folds of a paper that published its own, as [`Plan::supplied`].
    ///
    /// [`Plan::supplied`]: crate::evaluation::Plan::supplied
    pub folds: Option<SourceFile>,
    pub second: Option<Arc<Dataset>>,
    /// Other sources by name, to check the case studies against.
    pub others: Vec<(String, Dataset)>,
}

impl Inputs {
    /// Also returns notes on what is missing, and on the files that are not used.
    pub fn recognise(
        paper: &Paper,
        files: Vec<SourceFile>,
        vocabulary: &Vocabulary,
    ) -> Result<(Self, Vec<String>)> {
        let mut pile = Pile { files, vocabulary };
        let (links, similarity) = match (pile.take(&MD_A), pile.take(&DS)) {
            (Some(links), Some(similarity)) => (links, similarity),
            (None, Some(_)) => return Err(pile.refusal(&[MD_A])),
            (Some(_), None) => return Err(pile.refusal(&[DS])),
            (None, None) => return Err(pile.refusal(&[MD_A, DS])),
        };
        let benchmark = pile.import(links.into(), Some(similarity))?;
        let folds = paper.has_folds.then(|| their_folds::take(&mut pile.files, &benchmark));
        let folds = folds.transpose()?.flatten();
        let second = match paper.second {
            Second::Hmdd => pile.hmdd()?,
            Second::Hmdad => pile.hmdad()?,
        };

        let mut notes = Vec::new();
        notes.extend((paper.has_folds && folds.is_none()).then(their_folds::missing));
        notes.extend(second.is_none().then(|| paper.second.missing()));
        notes.extend(pile.files.iter().map(|SourceFile { name, .. }| {
            format!("{name} is not used: it is none of this paper's files.")
        }));
        Ok((Self { benchmark, folds, second, others: Vec::new() }, notes))
    }
}

impl Second {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Hmdd => "HMDD v3.2",
            Self::Hmdad => "HMDAD",
        }
    }

    pub(super) fn missing(self) -> String {
        let place = match self {
            Self::Hmdd => "m_d.csv and d_ss.csv from datasets/ in \
                https://github.com/ningq669/AMHMDA (commit 5afa7b6)"
                .into(),
            Self::Hmdad => format!("interaction.mat from SABMDA/dataset/HMDAD/ in {REPOSITORY}"),
        };
        format!("{} was not given. Add {place}.", self.name())
    }
}

/// The files that have not been recognised yet.
struct Pile<'a> {
    files: Vec<SourceFile>,
    vocabulary: &'a Vocabulary,
}

impl Pile<'_> {
    /// Under its published name, so that no result depends on where the file lies.
    fn take(&mut self, known: &Known) -> Option<SourceFile> {
        let place = self.files.iter().position(|file| sha256(file) == known.sha256)?;
        Some(SourceFile::new(known.name, self.files.remove(place).bytes))
    }

    fn import(&self, links: Input, similarity: Option<SourceFile>) -> Result<Arc<Dataset>> {
        let similarity =
            similarity.map(|file| Input { similarity_of: Some(Side::Disease), ..file.into() });
        let inputs: Vec<_> = [&links].into_iter().chain(&similarity).collect();
        let options = Options { names: Names::Literal, ..Options::default() };
        Ok(Arc::new(import::import(&inputs, &options, self.vocabulary)?.dataset))
    }

    fn hmdd(&mut self) -> Result<Option<Arc<Dataset>>> {
        let both = self.take(&M_D).zip(self.take(&D_SS));
        both.map(|(links, similarity)| self.import(links.into(), Some(similarity))).transpose()
    }

    /// A table of HMDAD's size is preferred, as its names give the diseases a similarity.
    fn hmdad(&mut self) -> Result<Option<Arc<Dataset>>> {
        let nameless = self.take(&INTERACTION);
        for place in 0..self.files.len() {
            let Ok(dataset) = self.import(self.files[place].clone().into(), None) else { continue };
            let links = dataset.links();
            if (links.shape(), links.len()) == HMDAD_SIZE {
                self.files.remove(place);
                return Ok(Some(dataset));
            }
        }
        let answers = [("rows".to_owned(), "diseases".to_owned())].into();
        nameless.map(|file| self.import(Input { answers, ..file.into() }, None)).transpose()
    }

    fn refusal(&self, missing: &[Known]) -> Error {
        let lines = missing.iter().map(|Known { name, sha256: wanted }| {
            let namesake = self.files.iter().find(|file| file.name.ends_with(name));
            let found = namesake.map(|file| format!("; {} has {}", file.name, sha256(file)));
            format!("\n  {name}, with the SHA-256 {wanted}{}", found.unwrap_or_default())
        });
        Error::Refused(format!(
            "the papers' data (MDAID) is needed. No file given is:{}\nGet it from SABMDA/Data/ in \
            {REPOSITORY}",
            lines.collect::<String>()
        ))
    }
}

fn sha256(file: &SourceFile) -> String {
    Digest(Sha256::digest(&file.bytes).into()).to_string()
}
