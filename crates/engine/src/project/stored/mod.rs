//! Format version 1, which docs/projects.md describes. Every later release must read it, so no
//! name or type here may change. A new version gets types of its own, and a conversion from these.

mod data;
mod form;
mod results;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::form::{Fault, Form, damaged, ensure};
use super::archive::{self, Entries, INDEX};
use super::{Project, Results};
use crate::{Error, VERSION};

const FORMAT: u64 = 1;

/// All that every version's index has.
#[derive(Deserialize)]
struct Header {
    format_version: u64,
}

#[derive(Serialize, Deserialize)]
struct Index {
    format_version: u64,
    written_by: String,
    settings: BTreeMap<String, String>,
    data: data::Data,
    check: Option<data::Data>,
    taxa: Option<data::Input>,
    results: Vec<results::Finished>,
}

pub fn write(project: &Project) -> crate::Result<Vec<u8>> {
    let mut blocks = Entries::new();
    let index = Index {
        format_version: FORMAT,
        written_by: format!("commensal {VERSION}"),
        settings: project.settings.clone(),
        data: Form::store(&project.data, &mut blocks),
        check: Form::store(&project.check, &mut blocks),
        taxa: Form::store(&project.taxa, &mut blocks),
        results: Form::store(&project.results.0, &mut blocks),
    };
    let packed = || archive::pack(serde_json::to_vec(&index)?, blocks);
    packed().map_err(|cause| Error::Failed(format!("the project could not be packed ({cause})")))
}

pub fn read(bytes: &[u8]) -> Result<(Project, Vec<String>), Fault> {
    let blocks = &mut archive::unpack(bytes).map_err(damaged)?;
    let text = blocks.remove(INDEX).ok_or_else(|| damaged(format!("{INDEX} is missing")))?;
    let Header { format_version } = serde_json::from_slice(&text).map_err(damaged)?;
    if format_version > FORMAT {
        return Err(Fault::Newer(format_version));
    }
    ensure(format_version == FORMAT, "there is no format version 0")?;
    let index: Index = serde_json::from_slice(&text).map_err(damaged)?;
    let mut project = Project {
        settings: index.settings,
        data: index.data.restore(blocks)?,
        check: index.check.restore(blocks)?,
        taxa: index.taxa.restore(blocks)?,
        results: Results::default(),
    };
    project.check.iter().chain([&project.data]).try_for_each(|own| data::check(&own.dataset))?;
    let mut notes = Vec::new();
    for result in index.results {
        match result.restore(blocks) {
            Err(Fault::Unknown(cause)) => notes.push(format!(
                "A result from {} was left out: {cause}.",
                index.written_by.escape_debug()
            )),
            restored => {
                let result = restored?;
                results::check(&result, &project.data.dataset)?;
                project.results.0.push(result);
            }
        }
    }
    Ok((project, notes))
}
