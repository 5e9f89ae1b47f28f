use std::ptr;

use crate::error::check;
use crate::rules::lend_rules;
use crate::storage::read;
use crate::{AsView, ChunkPos, RestRule, Result, SectionId, Storage, TickFlags, sys};

/// Reads chunks on loader threads, so that the tick thread need not. It comes from
/// [`Tracker::examiner`](crate::Tracker::examiner), and any number of threads may share it.
#[derive(Debug)]
pub struct Examiner(pub(crate) *mut sys::Examiner);

/// What an [`Examiner`] found in a chunk.
#[derive(Debug)]
pub struct ExaminedChunk {
    pub(crate) chunk: ChunkPos,
    pub(crate) handle: usize,
    pub(crate) found: Found,
}

/// What an [`Examiner`] found in a section.
#[derive(Debug)]
pub struct ExaminedSection {
    pub(crate) chunk: ChunkPos,
    pub(crate) section: i32,
    pub(crate) found: Found,
}

#[derive(Debug)]
pub(crate) struct Found(pub(crate) *mut sys::Examined);

// SAFETY: an examiner is immutable, and belongs to no thread.
unsafe impl Send for Examiner {}
// SAFETY: as above.
unsafe impl Sync for Examiner {}
// SAFETY: it belongs to no thread, and only its owner can use it.
unsafe impl Send for Found {}
// SAFETY: as above.
unsafe impl Sync for Found {}

/// A section's number for C. One that does not fit is past every world, and is refused.
pub(crate) fn section_number(section: usize) -> i32 {
    section.try_into().unwrap_or(i32::MAX)
}

impl Examiner {
    /// An examiner for facts that the tracker is to have later. Once the chunks are examined, give
    /// it to [`Tracker::adopt`](crate::Tracker::adopt) and hand them over.
    pub fn with_facts(&self, facts: &[TickFlags]) -> Result<Self> {
        let mut next = ptr::null_mut();
        // SAFETY: the examiner and the slice are alive.
        check(unsafe {
            sys::randomtick_examiner_with_facts(self.0, facts.as_ptr(), facts.len(), &mut next)
        })?;
        Ok(Self(next))
    }

    /// The same for rest rules.
    pub fn with_rest_rules(&self, rules: &[RestRule<'_>]) -> Result<Self> {
        let mut next = ptr::null_mut();
        // SAFETY: the examiner is alive, and so is every table, with `states` bytes.
        lend_rules(rules, |raw, states| unsafe {
            sys::randomtick_examiner_with_rest_rules(
                self.0,
                raw.as_ptr(),
                raw.len(),
                states,
                &mut next,
            )
        })?;
        Ok(Self(next))
    }

    /// Reads a chunk that is to be loaded with `handle`.
    pub fn chunk(
        &self,
        chunk: ChunkPos,
        handle: usize,
        mut storage: impl Storage,
    ) -> Result<ExaminedChunk> {
        let mut found = Found(ptr::null_mut());
        let pointer = ptr::without_provenance_mut(handle);
        // SAFETY: the examiner is alive.
        read(&mut storage, |raw| unsafe {
            sys::randomtick_examine_chunk(self.0, raw, chunk, pointer, &mut found.0)
        })?;
        Ok(ExaminedChunk {
            chunk,
            handle,
            found,
        })
    }

    /// Reads the blocks that are to replace a section. Rest rules gain nothing from this.
    pub fn section(
        &self,
        chunk: ChunkPos,
        section: usize,
        blocks: impl AsView,
    ) -> Result<ExaminedSection> {
        let mut found = Found(ptr::null_mut());
        let section = section_number(section);
        // SAFETY: the examiner is alive.
        read(&mut |_: SectionId| &blocks, |raw| unsafe {
            sys::randomtick_examine_section(
                self.0,
                raw,
                chunk,
                section,
                ptr::null_mut(),
                &mut found.0,
            )
        })?;
        Ok(ExaminedSection {
            chunk,
            section,
            found,
        })
    }
}

impl Drop for Examiner {
    fn drop(&mut self) {
        // SAFETY: this is its only owner.
        unsafe { sys::randomtick_examiner_destroy(self.0) }
    }
}

impl Drop for Found {
    fn drop(&mut self) {
        // SAFETY: this is its only owner, or it is null.
        unsafe { sys::randomtick_examined_destroy(self.0) }
    }
}
