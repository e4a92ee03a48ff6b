//! Why a command ends early, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use texelflow::ErrorKind;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// The command line or the pipeline is wrong.
    Usage(String),
    /// The work could not be done.
    Work(String),
    /// Whoever read our output has seen enough.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Work(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        log::error!("{message}");
        ExitCode::from(status)
    }
}

impl From<texelflow::Error> for Failure {
    fn from(error: texelflow::Error) -> Self {
        match error.kind() {
            ErrorKind::Pipeline | ErrorKind::Argument => Self::Usage(error.to_string()),
            _ => Self::Work(error.to_string()),
        }
    }
}

/// Files go through the library, so what fails here is standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Work(format!("standard output: {error}")),
        }
    }
}
