//! The error of every reader: a cause and, where it has one, a place.

use std::fmt::{self, Display};

/// Text that cannot be read: where, what was found and what was expected.
///
/// It prints as one plain line.
///
/// ```
/// let error = trojka::tron::Game::from_record("\nlx").unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// assert_eq!(error.kind(), trojka::InputErrorKind::Syntax);
/// assert!(error.to_string().starts_with("line 2, column 2: found `x`"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    line: Option<usize>,
    column: Option<usize>,
    kind: InputErrorKind,
    cause: String,
}

/// What sort of fault an [`InputError`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// The text is not in the format.
    Syntax,
    /// The text ends before what it has begun.
    UnexpectedEnd,
    /// A move that the rules do not allow.
    IllegalMove,
    /// A board or an arena that the rules do not allow.
    InvalidBoard,
    /// A format, a version or a rule that this program does not read.
    Unsupported,
    /// More than a stated limit allows, or than memory holds.
    Limit,
    /// The source failed.
    Io,
}

impl InputError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self {
            line: None,
            column: None,
            kind: InputErrorKind::Syntax,
            cause: cause.to_string(),
        }
    }

    pub(crate) fn io(error: &std::io::Error) -> Self {
        Self::new(format!("cannot read: {error}")).with_kind(InputErrorKind::Io)
    }

    pub(crate) fn with_kind(self, kind: InputErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn at_column(mut self, column: usize) -> Self {
        self.column = Some(column);
        self
    }

    /// What is wrong, without the place.
    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> InputErrorKind {
        self.kind
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column of the fault, in characters counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(column)) => write!(f, "column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}
