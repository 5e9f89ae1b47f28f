//! Finds and picks the blocks that get random ticks.
//!
//! The engine keeps its blocks. It notifies a [`Tracker`] of changes, and gives each call that
//! reads blocks a [`Storage`]. A [`Picker`] then yields each game tick's [`Hit`]s.
//!
//! ```
//! use randomtick::{ChunkPos, Picker, SectionId, TickFlags, Tracker, View};
//!
//! const GRASS: u32 = 1;
//! let facts = [TickFlags::NONE, TickFlags::BLOCK];
//! let picker = Picker::sampled(Tracker::new(0, 2, &facts)?, 1)?;
//! let chunk = ChunkPos { x: 0, z: 0 };
//! picker.chunk_loaded(chunk, 0)?;
//! picker.set_ticking(chunk, true)?;
//!
//! let storage = |_: SectionId| View::uniform(GRASS);
//! assert_eq!(picker.tick(3, storage)?.count(), 6);
//! # Ok::<(), randomtick::Error>(())
//! ```
//!
//! This crate only converts. The C++ library, behind `randomtick.h`, decides everything.

mod error;
mod examine;
mod notifications;
mod picker;
mod rules;
mod storage;
mod sys;
mod tracker;
mod view;

pub use error::{Error, ErrorKind, Result};
pub use examine::{ExaminedChunk, ExaminedSection, Examiner};
pub use notifications::NotificationQueue;
pub use picker::{Hit, Hits, Pass, PassOptions, Picker, PrefetchMode};
pub use rules::{RestRule, TickFlags, Waker};
pub use storage::{AsView, SectionId, Storage};
pub use tracker::{SelectedChunk, Selection, Tracker};
pub use view::{Axes, Element, Entry, Packing, View, Word};

/// Names one block state. What an id means is up to the engine.
pub type StateId = u32;

/// The cells of a section, which are numbered 256 y + 16 z + x.
pub const SECTION_CELLS: usize = 4096;

/// A chunk's position, in chunks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct ChunkPos {
    pub x: i32,
    pub z: i32,
}

/// A block's position, or an offset from one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct BlockPos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl BlockPos {
    /// The chunk that holds the block.
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos {
            x: self.x >> 4,
            z: self.z >> 4,
        }
    }

    /// Its cell in its section.
    pub const fn cell(self) -> usize {
        ((self.y & 15) << 8 | (self.z & 15) << 4 | (self.x & 15)) as usize
    }
}

/// The linked library's version: major, minor and patch.
pub fn version() -> (u32, u32, u32) {
    let number = sys::randomtick_version();
    (number / 1_000_000, number / 1000 % 1000, number % 1000)
}
