//! The part of the fragment that says which data a view is of.

use commensal_data::assets::EXAMPLE_NAME;
use commensal_data::import::{Names, Options, Property};
use commensal_engine::{Error, Result};
use strum::VariantArray;

use super::route::Params;
use super::{PUBLIC_SOURCES, Route, Sources};

const KEYS: [&str; 3] = ["project", "source", "read"];

/// An absent part is empty. Private data has only its project's id, which is random.
#[derive(Clone, Default, PartialEq)]
pub struct Link {
    pub project: String,
    /// The example, or a public source.
    pub source: String,
    /// The options that it is read with.
    read: String,
}

impl Link {
    pub fn named(route: Route) -> Self {
        let [project, source, read] = KEYS.map(|key| route.get(key).unwrap_or_default());
        Self { project, source, read }
    }

    pub fn of(project: String, sources: &Sources) -> Self {
        match public_name(sources) {
            Some(name) => Self { project, source: name.into(), read: write(&sources.options) },
            None => Self { project, ..Self::default() },
        }
    }

    pub fn is_of_same_data(&self, other: &Self) -> bool {
        !self.project.is_empty() && self.project == other.project
            || !self.source.is_empty() && (&self.source, &self.read) == (&other.source, &other.read)
    }

    pub fn put(&self, params: &mut Params) {
        for (key, value) in KEYS.into_iter().zip([&self.project, &self.source, &self.read]) {
            match value.is_empty() {
                true => params.remove(key),
                false => params.insert(key.into(), value.clone()),
            };
        }
    }

    /// Fetches a public source.
    pub async fn sources(&self) -> Result<Sources> {
        let mut sources = Sources { options: read(&self.read), ..Sources::default() };
        if self.source == EXAMPLE_NAME {
            return Ok(Sources { example: true, ..sources });
        }
        let public = PUBLIC_SOURCES.iter().find(|public| public.name == self.source);
        let public = public.ok_or_else(|| {
            Error::Refused(
                "This link is to private data that this browser does not keep. Its project file \
                must go with it: open that file here."
                    .into(),
            )
        })?;
        public.fetch().await?.into_iter().for_each(|file| sources.add(file));
        Ok(Sources { public: Some(public.name.into()), ..sources })
    }
}

/// None where the data holds anything of the user's: a file, a corrected name or an answer.
pub fn public_name(sources: &Sources) -> Option<&'static str> {
    let Sources { example, inputs, options, public } = sources;
    if !options.decisions.is_empty() || inputs.iter().any(|input| !input.answers.is_empty()) {
        return None;
    }
    if *example {
        return inputs.is_empty().then_some(EXAMPLE_NAME);
    }
    let source = PUBLIC_SOURCES.iter().find(|source| Some(source.name) == public.as_deref())?;
    (inputs.len() == source.files.len()).then_some(source.name)
}

fn write(options: &Options) -> String {
    let Options { names, no_disease_similarity, filter, keep_all, decisions: _ } = options;
    let mut text = form_urlencoded::Serializer::new(String::new());
    for (key, is_on) in [
        ("literal", *names == Names::Literal),
        ("no-similarity", *no_disease_similarity),
        ("keep-all", *keep_all),
        ("genus", filter.roll_up_to_genus),
    ] {
        if is_on {
            text.append_key_only(key);
        }
    }
    if filter.least_studies > 0 {
        text.append_pair("studies", &filter.least_studies.to_string());
    }
    for &property in Property::VARIANTS {
        for value in filter.chosen(property) {
            text.append_pair(&property.to_string(), value);
        }
    }
    text.finish()
}

fn read(text: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in form_urlencoded::parse(text.as_bytes()) {
        match &*key {
            "literal" => options.names = Names::Literal,
            "no-similarity" => options.no_disease_similarity = true,
            "keep-all" => options.keep_all = true,
            "genus" => options.filter.roll_up_to_genus = true,
            "studies" => options.filter.least_studies = value.parse().unwrap_or_default(),
            key => {
                if let Some(&property) = Property::VARIANTS.iter().find(|p| p.to_string() == key) {
                    options.filter.chosen_mut(property).insert(value.into_owned());
                }
            }
        }
    }
    options
}
