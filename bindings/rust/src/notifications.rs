use std::ptr;
use std::sync::Arc;

use crate::error::check;
use crate::examine::section_number;
use crate::{BlockPos, ChunkPos, ExaminedChunk, ExaminedSection, Result, StateId, Tracker, sys};

/// A handle to a tracker's queue, from [`Tracker::queue`]. Any threads may use it and its clones at
/// once, and it may outlive the tracker.
///
/// Queued and direct notifications have one order: that of the calls. So send each while holding
/// the lock that ordered its change. A notification about a chunk that is not loaded is ignored.
#[derive(Clone, Debug)]
pub struct NotificationQueue {
    handle: Arc<QueueHandle>,
}

#[derive(Debug)]
struct QueueHandle(*mut sys::Queue);

// SAFETY: the C library synchronizes every use of a queue.
unsafe impl Send for QueueHandle {}
// SAFETY: as above.
unsafe impl Sync for QueueHandle {}

impl Drop for QueueHandle {
    fn drop(&mut self) {
        // SAFETY: this is its only owner.
        unsafe { sys::randomtick_queue_destroy(self.0) }
    }
}

impl NotificationQueue {
    pub(crate) fn new(raw: *mut sys::Queue) -> Self {
        Self {
            handle: Arc::new(QueueHandle(raw)),
        }
    }
}

/// Implements the notifications for `$target`, given the field path of its C handle and the C
/// functions that take it.
macro_rules! impl_notifications {
    ($target:ty, $($raw:tt).+: $block_changed:ident, $block_changed_to:ident,
     $section_replaced:ident, $chunk_loaded:ident, $chunk_unloaded:ident, $set_ticking:ident) => {
        impl $target {
            /// Sets the cell, so it may be repeated. A write to a chunk that is not loaded, or
            /// outside the world, is ignored. `before` only lets an irrelevant write be discarded
            /// early.
            #[inline]
            pub fn block_changed(&self, pos: BlockPos, before: StateId, after: StateId) -> Result<()> {
                // SAFETY: the handle is alive.
                check(unsafe { sys::$block_changed(self.$($raw).+, pos, before, after) })
            }

            /// The same, if the old state is not known, or in place of several writes to the cell.
            #[inline]
            pub fn block_changed_to(&self, pos: BlockPos, after: StateId) -> Result<()> {
                // SAFETY: the handle is alive.
                check(unsafe { sys::$block_changed_to(self.$($raw).+, pos, after) })
            }

            /// For any bulk edit.
            pub fn section_replaced(&self, chunk: ChunkPos, section: usize) -> Result<()> {
                let section = section_number(section);
                // SAFETY: the handle is alive.
                check(unsafe { sys::$section_replaced(self.$($raw).+, chunk, section, ptr::null_mut()) })
            }

            /// The same, with no reading left for the tick thread.
            pub fn examined_section_replaced(&self, examined: ExaminedSection) -> Result<()> {
                let ExaminedSection { chunk, section, found } = examined;
                // SAFETY: both handles are alive.
                check(unsafe { sys::$section_replaced(self.$($raw).+, chunk, section, found.0) })
            }

            /// Also for a chunk whose blocks were all replaced. It ticks as [`Self::set_ticking`]
            /// last specified. `handle` is any number, such as an index; it is passed to the storage
            /// and with each hit.
            pub fn chunk_loaded(&self, chunk: ChunkPos, handle: usize) -> Result<()> {
                let handle = ptr::without_provenance_mut(handle);
                // SAFETY: the C handle is alive, and the library never dereferences `handle`.
                check(unsafe { sys::$chunk_loaded(self.$($raw).+, chunk, handle, ptr::null_mut()) })
            }

            /// The same, with no reading left for the tick thread. Then report any writes since it
            /// was examined.
            pub fn examined_chunk_loaded(&self, examined: ExaminedChunk) -> Result<()> {
                let ExaminedChunk { chunk, handle, found } = examined;
                let handle = ptr::without_provenance_mut(handle);
                // SAFETY: both C handles are alive, and the library never dereferences `handle`.
                check(unsafe { sys::$chunk_loaded(self.$($raw).+, chunk, handle, found.0) })
            }

            /// Forgets the chunk, and that it was set to tick, even if it has not loaded.
            pub fn chunk_unloaded(&self, chunk: ChunkPos) -> Result<()> {
                // SAFETY: the handle is alive.
                check(unsafe { sys::$chunk_unloaded(self.$($raw).+, chunk) })
            }

            /// It may precede the chunk's load.
            pub fn set_ticking(&self, chunk: ChunkPos, ticking: bool) -> Result<()> {
                // SAFETY: the handle is alive.
                check(unsafe { sys::$set_ticking(self.$($raw).+, chunk, ticking) })
            }
        }
    };
}

impl_notifications!(Tracker, raw: randomtick_block_changed, randomtick_block_changed_to,
    randomtick_section_replaced, randomtick_chunk_loaded, randomtick_chunk_unloaded,
    randomtick_set_ticking);
impl_notifications!(NotificationQueue, handle.0: randomtick_queue_block_changed,
    randomtick_queue_block_changed_to, randomtick_queue_section_replaced,
    randomtick_queue_chunk_loaded, randomtick_queue_chunk_unloaded, randomtick_queue_set_ticking);
