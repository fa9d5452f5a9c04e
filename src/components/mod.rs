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

pub use self::download::{Menu, formats, table_choices, table_menu};
pub use self::fields::{Checkbox, RouteSelect, Select, Tabs, TextField, options};
pub use self::figure::{FigureCard, FigureDownload};
pub use self::files::{DropZone, FileButton, OpenFiles, dragged_files};
pub use self::model_form::{MethodSelect, ModelForm};
pub use self::paged::Paged;
pub use self::pair::{PairCard, PairLink, tallies};
pub use self::prompts::Prompts;
pub use self::status::{AlertList, JobBar, Pending};
pub use self::text::{Heading, MicrobeName, Outside, count, percent};
pub use self::theme::{ThemeSwitch, is_dark};
