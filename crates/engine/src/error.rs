//! Why a job could not finish, in words for the user.

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Data(#[from] commensal_data::Error),
    /// The request cannot be met as it stands.
    #[error("{0}")]
    Refused(String),
    #[error("the computation failed: {0}")]
    Failed(String),
    /// The same work can still be done on the CPU.
    #[error("the GPU failed: {0}")]
    Gpu(String),
    /// The work was not started, for lack of memory. The page adds the command that does it natively.
    #[error("{cause}")]
    TooLarge { cause: String, command: Option<String> },
}

impl Error {
    /// Says how to do the work natively, if it was too large.
    pub fn or_run(self, command: impl FnOnce() -> Option<String>) -> Self {
        match self {
            Self::TooLarge { cause, .. } => Self::TooLarge { cause, command: command() },
            other => other,
        }
    }
}

impl From<commensal_compute::Error> for Error {
    fn from(cause: commensal_compute::Error) -> Self {
        match cause {
            commensal_compute::Error::Gpu(cause) => Self::Gpu(cause),
            _ => Self::Failed(cause.to_string()),
        }
    }
}

impl From<postcard::Error> for Error {
    fn from(cause: postcard::Error) -> Self {
        Self::Failed(format!("a message could not be read ({cause})"))
    }
}
