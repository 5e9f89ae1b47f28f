use std::any::Any;
use std::cell::Ref;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::{Arc, MutexGuard, RwLockReadGuard};

use crate::error::check;
use crate::{ChunkPos, Result, View, sys};

/// The section that a [`Storage`] is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectionId {
    /// Its chunk.
    pub chunk: ChunkPos,
    /// 0 is the lowest.
    pub section: usize,
    /// The number that the chunk was loaded with.
    pub handle: usize,
}

/// A section, or something that keeps one readable, such as a lock's guard.
pub trait AsView {
    /// Where its blocks are.
    fn view(&self) -> View<'_>;
}

impl AsView for View<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        *self
    }
}

macro_rules! through {
    ($($pointer:ty),*) => {$(
        impl<T: AsView + ?Sized> AsView for $pointer {
            fn view(&self) -> View<'_> {
                (**self).view()
            }
        }
    )*};
}
through!(
    &T,
    Box<T>,
    Rc<T>,
    Arc<T>,
    Ref<'_, T>,
    MutexGuard<'_, T>,
    RwLockReadGuard<'_, T>
);

/// The engine's blocks: any closure from a [`SectionId`] to an [`AsView`].
///
/// One section is held at a time, and none once the call into the library returns, so a handler
/// may take write locks. It runs a few times for each hit, so make it quick. If it panics, the
/// panic goes on from the call into the library, and the tracker stays usable.
pub trait Storage {
    /// What is held while the library reads a section.
    type Section: AsView;

    /// Finds a section.
    fn section(&mut self, id: SectionId) -> Self::Section;
}

impl<F: FnMut(SectionId) -> S, S: AsView> Storage for F {
    type Section = S;

    fn section(&mut self, id: SectionId) -> S {
        self(id)
    }
}

/// A storage for the length of one call into the library.
struct Lent<'a, S: Storage> {
    storage: &'a mut S,
    held: Option<S::Section>,
    panic: Option<Box<dyn Any + Send>>,
}

unsafe extern "C" fn describe<S: Storage>(
    context: *mut c_void,
    chunk: ChunkPos,
    section: i32,
    handle: *mut c_void,
    view: *mut sys::View,
) -> bool {
    // SAFETY: `lend` made the context, and nothing else uses it during the call.
    let (lent, view) = unsafe { (&mut *context.cast::<Lent<'_, S>>(), &mut *view) };
    let id = SectionId {
        chunk,
        section: section as usize,
        handle: handle.addr(),
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        lent.held = None; // Its lock may be the next one's too.
        *view = lent.held.insert(lent.storage.section(id)).view().raw;
    }));
    outcome.map_err(|panic| lent.panic = Some(panic)).is_ok()
}

/// Makes one call into the library, with `storage` in its C form.
pub(crate) fn lend<S: Storage>(
    storage: &mut S,
    call: impl FnOnce(sys::Storage) -> Result<()>,
) -> Result<()> {
    let mut lent = Lent {
        storage,
        held: None,
        panic: None,
    };
    let result = call(sys::Storage {
        describe: describe::<S>,
        context: (&raw mut lent).cast(),
    });
    // Letting go before the panic goes on leaves a mutex unpoisoned.
    lent.held = None;
    lent.panic
        .map_or(result, |panic| panic::resume_unwind(panic))
}

/// The same for a call that gives a bare status.
pub(crate) fn read<S: Storage>(
    storage: &mut S,
    call: impl FnOnce(sys::Storage) -> sys::Status,
) -> Result<()> {
    lend(storage, |raw| check(call(raw)))
}
