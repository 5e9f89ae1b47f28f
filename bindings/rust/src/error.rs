use std::ffi::CStr;
use std::fmt;

use crate::sys;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A bad size or value, or a view that makes no sense.
    Argument = 1,
    /// The call is not allowed now: from a storage, say, or inside another pass.
    Order,
    /// The chunk is not loaded.
    NotLoaded,
    /// A state id that is out of range, an index with no palette entry, or a position outside
    /// the world.
    Range,
    /// The check found a missed notification or a wrong view.
    Mismatch,
    /// The storage failed.
    Callback,
    /// The library ran out of memory.
    Memory,
    /// A code from a later library.
    Other,
}

/// Why a call failed. The tracker and its picker stay usable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The result of a call into the library.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Its kind. Its message is its `Display`.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn argument(message: &str) -> Self {
        Self {
            kind: ErrorKind::Argument,
            message: message.into(),
        }
    }

    #[cold]
    fn last(status: sys::Status) -> Self {
        use ErrorKind::*;
        let kind = [
            Argument, Order, NotLoaded, Range, Mismatch, Callback, Memory,
        ]
        .into_iter()
        .find(|&kind| kind as sys::Status == status)
        .unwrap_or(Other);
        // SAFETY: the message is a C string, which lasts until this thread's next failure.
        let message = unsafe { CStr::from_ptr(sys::randomtick_last_error()) };
        Self {
            kind,
            message: message.to_string_lossy().into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

#[inline]
pub(crate) fn check(status: sys::Status) -> Result<()> {
    if status == 0 {
        Ok(())
    } else {
        Err(Error::last(status))
    }
}
