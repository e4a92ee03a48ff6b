//! The one error type: a kind for programs, and a line for people.

use std::fmt::Display;
use std::path::Path;

/// The result of anything in this crate that can fail.
///
/// ```
/// # use texelflow::*;
/// fn edges() -> Result<Pipeline> {
///     "blur 1.4 | sobel".parse()
/// }
/// ```
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. It displays as one line that names the cause.
///
/// ```
/// # use texelflow::*;
/// let error = "sobl".parse::<Pipeline>().unwrap_err();
/// assert!(error.to_string().ends_with("did you mean `sobel`?"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// An op takes no data at all, so a batch need not try its other files.
    pub(crate) refuses_data: bool,
}

/// The broad cause of an [`Error`].
///
/// ```
/// # use texelflow::*;
/// assert_eq!("blur -1".parse::<Pipeline>().unwrap_err().kind(), ErrorKind::Pipeline);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A mistake in a pipeline: its syntax, a name or a value.
    Pipeline,
    /// A shader that does not compile, or is of no kind that we run.
    Shader,
    /// A file that cannot be read, understood or written.
    File,
    /// An argument that does not fit the call, such as a short slice or a wrong-sized image.
    Argument,
    /// Work beyond a stated limit, ours or the driver's.
    Limit,
    /// An allocation failed.
    OutOfMemory,
    /// There is no OpenGL 4.3 context, or it was lost.
    Context,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        // It may quote a name or a path, and must stay one line.
        let message = message.to_string().replace('\n', "\\n").replace('\r', "\\r");
        Self { kind, message, refuses_data: false }
    }

    /// For the command, whose own failures pass through our closures.
    #[doc(hidden)]
    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::File, cause).within(path.display())
    }

    /// The same, for the command and the Python module.
    #[doc(hidden)]
    pub fn argument(cause: impl Display) -> Self {
        Self::new(ErrorKind::Argument, cause)
    }

    /// Says where it happened: `place: message`.
    #[doc(hidden)]
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        let Self { message, .. } = Self::new(self.kind, format_args!("{place}: {self}"));
        Self { message, ..self }
    }
}

/// Builds an [`Error`]: `error!(Limit, "{count} is too many")`.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)+))
    };
}

/// Returns an [`Error`] unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($($error)+));
        }
    };
}

pub(crate) use {ensure, error};

/// Completes an "unknown name" message with the nearest valid name, or else with all of a few.
pub(crate) fn suggest<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 12;
    let valid: Vec<&str> = valid.into_iter().collect();
    let distance = |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), other);
    match valid.iter().min_by_key(|other| distance(other)) {
        None => String::new(),
        Some(nearest) if distance(nearest) <= name.len().div_ceil(3) => {
            format!("; did you mean `{nearest}`?")
        }
        Some(nearest) if valid.len() > MOST_LISTED => format!("; the nearest is `{nearest}`"),
        Some(_) => format!("; expected one of: {}", valid.join(", ")),
    }
}
