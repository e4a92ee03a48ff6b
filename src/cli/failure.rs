//! Why a command ends early, and the exit status that says so.

use std::io;
use std::path::Path;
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
    /// The cause alone, on one line. A request for help or the version ends the process here.
    pub fn of_arguments(mistake: &clap::Error) -> Self {
        let text = mistake.to_string();
        let Some(cause) = text.strip_prefix("error: ") else { mistake.exit() };
        let lines = cause.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_cause = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more");
        Self::Usage(lines.take_while(is_cause).collect::<Vec<_>>().join(" "))
    }

    /// How a batch ends, once each file that failed has been named.
    pub fn of_batch(failures: usize, count: usize) -> Outcome {
        if failures == 0 {
            Ok(())
        } else {
            Err(Self::Work(format!("{failures} of {count} files failed")))
        }
    }

    /// Names the file that it is about.
    pub fn within(self, file: &Path) -> Self {
        match self {
            Self::Usage(message) => Self::Usage(format!("{}: {message}", file.display())),
            Self::Work(message) => Self::Work(format!("{}: {message}", file.display())),
            Self::ClosedPipe => self,
        }
    }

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
