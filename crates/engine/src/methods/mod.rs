//! The methods, and the registry of them.

mod contract;
mod drivers;
mod erased;
mod model;
mod parameter;
mod size;

pub use self::contract::{Description, Examples, Prepared};
use self::contract::{Method, OneStage};
pub use self::drivers::{Driver, Drivers, Predicted};
use self::erased::AnyMethod;
pub use self::model::Model;
pub use self::parameter::{Kind, Parameter, Study};
pub use self::size::Size;

mod amhmda;
mod birwhmda;
pub(crate) mod daegcndf;
mod degree;
mod dsae_rf;
mod ease;
mod gaussian;
mod groups;
mod katzhmda;
mod lrlshmda;
mod mhclmda;
mod mnnmda;
mod network;
mod ntshmda;
mod propagation;
mod sabmda;
mod series;
mod sgjmda;
pub(crate) mod stack;
mod walk;

macro_rules! registry {
    ($($method:ty),* $(,)?) => {
        /// Every method; the first is the default.
        pub const METHODS: &[Description] = &[$(<$method as Method>::DESCRIPTION),*];

        /// Apart from `METHODS`, so that the page can list methods without holding their code.
        const BUILDERS: &[fn(&Model) -> Box<dyn AnyMethod>] =
            &[$(|model| Box::new(<$method as Method>::new(model))),*];

        const SECOND_STAGES: &[&[Parameter]] = &[$(<$method as Method>::SECOND_STAGE),*];
    };
}

registry![
    stack::Stack,
    sabmda::Sabmda,
    daegcndf::Daegcndf,
    degree::Degree,
    ease::Ease,
    walk::Walk,
    dsae_rf::DsaeRf,
    sgjmda::Sgjmda,
    amhmda::Amhmda,
    mhclmda::Mhclmda,
    mnnmda::Mnnmda,
    lrlshmda::Lrlshmda,
    ntshmda::Ntshmda,
    katzhmda::Katzhmda,
    birwhmda::Birwhmda
];
