use std::ptr;

use crate::error::check;
use crate::examine::section_number;
use crate::rules::lend_rules;
use crate::storage::{lend, read};
use crate::{
    AsView, BlockPos, ChunkPos, Examiner, NotificationQueue, RestRule, Result, SECTION_CELLS,
    SectionId, StateId, Storage, TickFlags, View, sys,
};

/// The library's model of a world.
///
/// Send each notification after making its change, for loaded chunks that do not tick too. They
/// take `&self`, so that a handler can send them during a pass. A tracker is `Send` but not `Sync`:
/// other threads use its [`queue`](Self::queue).
///
/// ```compile_fail,E0277
/// fn share<T: Sync>() {}
/// share::<randomtick::Tracker>();
/// ```
#[derive(Debug)]
pub struct Tracker {
    pub(crate) raw: *mut sys::Tracker,
    min_y: i32,
}

// SAFETY: any one thread at a time may use a tracker. Its picker owns it, so they move together.
unsafe impl Send for Tracker {}

impl Tracker {
    /// `min_y` is in blocks and a multiple of 16; `sections` is 1 to 254.
    pub fn new(min_y: i32, sections: usize, facts: &[TickFlags]) -> Result<Self> {
        let def = sys::TrackerDef {
            struct_size: size_of::<sys::TrackerDef>(),
            min_y,
            sections: section_number(sections),
            facts: facts.as_ptr(),
            state_count: facts.len(),
        };
        let mut raw = ptr::null_mut();
        // SAFETY: `def` describes a live slice.
        check(unsafe { sys::randomtick_tracker_create(&def, &mut raw) })?;
        Ok(Self { raw, min_y })
    }

    /// Every chunk is read again.
    pub fn set_facts(&self, facts: &[TickFlags]) -> Result<()> {
        // SAFETY: the tracker and the slice are alive.
        check(unsafe { sys::randomtick_set_facts(self.raw, facts.as_ptr(), facts.len()) })
    }

    /// Lets a sampled picker skip the blocks that rest; no rules end that. All tests have one
    /// length. The storage is then asked about loaded neighbours of ticking chunks too.
    pub fn set_rest_rules(&self, rules: &[RestRule<'_>]) -> Result<()> {
        // SAFETY: the tracker is alive, and so is every table, with `states` bytes.
        lend_rules(rules, |raw, states| unsafe {
            sys::randomtick_set_rest_rules(self.raw, raw.as_ptr(), raw.len(), states)
        })
    }

    /// Takes an examiner's facts and rules, so that its chunks will be accepted.
    pub fn adopt(&self, next: &Examiner) -> Result<()> {
        // SAFETY: both are alive.
        check(unsafe { sys::randomtick_adopt(self.raw, next.0) })
    }

    /// For loader threads. Take it after making the picker and setting the rules.
    pub fn examiner(&self) -> Result<Examiner> {
        let mut raw = ptr::null_mut();
        // SAFETY: the tracker is alive.
        check(unsafe { sys::randomtick_examiner_create(self.raw, &mut raw) })?;
        Ok(Examiner(raw))
    }

    /// For notifications from other threads.
    pub fn queue(&self) -> Result<NotificationQueue> {
        let mut raw = ptr::null_mut();
        // SAFETY: the tracker is alive.
        check(unsafe { sys::randomtick_queue_create(self.raw, &mut raw) })?;
        Ok(NotificationQueue::new(raw))
    }

    /// Selections, checks, passes and direct notifications other than writes do this themselves.
    /// Call it before [`Self::ticking_chunks`], or before reusing the handle of a chunk whose
    /// unloading was queued.
    pub fn apply_queued(&self) -> Result<()> {
        // SAFETY: the tracker is alive.
        check(unsafe { sys::randomtick_apply_queued(self.raw) })
    }

    /// The ticking chunks, in the selection's order.
    pub fn ticking_chunks(&self) -> Result<Vec<ChunkPos>> {
        let (mut chunks, mut count) = (ptr::null(), 0);
        // SAFETY: the tracker is alive, and the array is copied before any notification.
        unsafe {
            check(sys::randomtick_ticking_chunks(
                self.raw,
                &mut chunks,
                &mut count,
            ))?;
            Ok(sys::slice(chunks, count).to_vec())
        }
    }

    /// Every ticking chunk, with its eligible sections. A picker needs no call to this.
    pub fn select(&mut self, mut storage: impl Storage) -> Result<Selection<'_>> {
        let mut found = sys::Selection {
            struct_size: size_of::<sys::Selection>(),
            ..Default::default()
        };
        // SAFETY: the arrays last until the next selection, which the borrow rules out.
        unsafe {
            read(&mut storage, |raw| {
                sys::randomtick_select(self.raw, raw, &mut found)
            })?;
            Ok(Selection {
                tracker: self,
                chunks: sys::slice(found.chunks, found.chunk_count),
                masks: sys::slice(found.masks, found.chunk_count * found.words_per_chunk),
                words_per_chunk: found.words_per_chunk,
            })
        }
    }

    /// Looks for missed notifications. It reads every ticking section, so run it in tests, while no
    /// other thread writes blocks. `ticking` is the engine's own list.
    pub fn check(&self, storage: impl Storage, ticking: &[ChunkPos]) -> Result<()> {
        self.check_with(storage, ticking, None)
    }

    /// The same, and compares every view with `plain`, the engine's ordinary way to read a block.
    pub fn check_against(
        &self,
        storage: impl Storage,
        ticking: &[ChunkPos],
        mut plain: impl FnMut(BlockPos) -> StateId,
    ) -> Result<()> {
        struct Copied(Vec<StateId>);
        impl AsView for Copied {
            fn view(&self) -> View<'_> {
                View::array(&self.0)
            }
        }
        let mut copy = |id: SectionId| {
            let block_at = |cell: i32| BlockPos {
                x: id.chunk.x * 16 + cell % 16,
                y: self.min_y + id.section as i32 * 16 + cell / 256,
                z: id.chunk.z * 16 + cell / 16 % 16,
            };
            Copied(
                (0..SECTION_CELLS as i32)
                    .map(block_at)
                    .map(&mut plain)
                    .collect(),
            )
        };
        lend(&mut copy, |copies| {
            self.check_with(storage, ticking, Some(&copies))
        })
    }

    fn check_with(
        &self,
        mut storage: impl Storage,
        ticking: &[ChunkPos],
        plain: Option<&sys::Storage>,
    ) -> Result<()> {
        // SAFETY: the tracker, the slice and both storages are alive.
        read(&mut storage, |raw| unsafe {
            sys::randomtick_check(self.raw, raw, ticking.as_ptr(), ticking.len(), plain)
        })
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        // SAFETY: this is its only owner.
        unsafe { sys::randomtick_tracker_destroy(self.raw) };
    }
}

/// Every ticking chunk, with its eligible sections. Notifications do not change it.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    tracker: &'a Tracker,
    chunks: &'a [ChunkPos],
    masks: &'a [u32],
    words_per_chunk: usize,
}

impl<'a> Selection<'a> {
    /// The chunks, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = SelectedChunk<'a>> + use<'a> {
        let masks = self.masks.chunks_exact(self.words_per_chunk);
        self.chunks
            .iter()
            .zip(masks)
            .map(|(&pos, mask)| SelectedChunk { pos, mask })
    }

    /// The tracker, for sending notifications while the selection is in use.
    pub fn tracker(&self) -> &'a Tracker {
        self.tracker
    }
}

/// One chunk of a [`Selection`].
#[derive(Clone, Copy, Debug)]
pub struct SelectedChunk<'a> {
    /// Where it is.
    pub pos: ChunkPos,
    /// Section s is eligible if bit s % 32 of word s / 32 is set.
    pub mask: &'a [u32],
}

impl<'a> SelectedChunk<'a> {
    /// Its eligible sections, from the bottom up.
    pub fn sections(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.mask
            .iter()
            .enumerate()
            .flat_map(|(word, &(mut bits))| {
                std::iter::from_fn(move || {
                    let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                    bits &= bits - 1;
                    Some(32 * word + lowest)
                })
            })
    }
}
