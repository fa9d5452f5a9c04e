//! Parts that more than one view uses.

mod download;
mod fields;
mod figure;
mod files;
mod model_form;
mod paged;
mod pair;
mod prompts;
mod status;
mod text;
mod theme;

pub use self::download::{Menu, Saving, formats, save, table_menu, written};
pub use self::fields::{Checkbox, Select, Tabs, TextField};
pub use self::figure::{FigureCard, FigureDownload};
pub use self::files::{DropZone, FileButton, OpenFiles};
pub use self::model_form::ModelForm;
pub use self::paged::Paged;
pub use self::pair::{PairCard, PairLink, tallies};
pub use self::prompts::Prompts;
pub use self::status::{AlertList, JobBar, Pending};
pub use self::text::{MicrobeName, Outside, count, percent};
pub use self::theme::{ThemeSwitch, is_dark};
