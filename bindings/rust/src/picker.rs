use std::iter::FusedIterator;
use std::ops::Deref;
use std::ptr;

use crate::error::check;
use crate::storage::{lend, read};
use crate::{BlockPos, ChunkPos, Result, Selection, StateId, Storage, Tracker, sys};

/// One random tick, or a chunk's turn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hit {
    /// The block. For a turn, the chunk's lowest corner.
    pub pos: BlockPos,
    /// Its state when the hit was fetched. Read it again if it may have changed since.
    pub state: StateId,
    /// The number that its chunk was loaded with.
    pub handle: usize,
    pub(crate) flags: u32,
    pub(crate) reserved: u32,
}

impl Hit {
    /// Whether to tick the block.
    pub fn block_ticks(&self) -> bool {
        self.flags & u32::from(sys::BLOCK_TICKS) != 0
    }

    /// Whether to tick the fluid, after the block.
    pub fn fluid_ticks(&self) -> bool {
        self.flags & u32::from(sys::FLUID_TICKS) != 0
    }

    /// Only in an audit: rest rules would have skipped this hit.
    pub fn resting(&self) -> bool {
        self.flags & sys::HIT_RESTING != 0
    }

    /// Only with [`PassOptions::turns`]: this is no hit, but the start of a chunk.
    pub fn is_turn(&self) -> bool {
        self.flags & sys::HIT_TURN != 0
    }
}

/// What only a sequence picker can do in a pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct PassOptions<'a> {
    /// Each ticking chunk begins with a turn, for the game's draws for precipitation. Without
    /// turns, half of the passes begin with one extra draw in their place.
    pub turns: bool,
    /// The engine's order of chunks, in place of the selection's.
    pub order: Option<&'a [ChunkPos]>,
}

/// What a picker loads into the cache ahead of the handlers. It never changes the hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PrefetchMode {
    /// Nothing.
    None,
    /// The hit cells: for a world that stays in the cache.
    Cells,
    /// Also nearby blocks, which handlers read: for a server.
    #[default]
    Surroundings,
}

/// A tracker that also picks blocks. It derefs to the [`Tracker`], for notifications.
#[derive(Debug)]
pub struct Picker {
    raw: *mut sys::Picker,
    // It is never lent mutably, or it could be swapped from under `raw`.
    tracker: Tracker,
}

// SAFETY: any one thread at a time may use a picker, and its tracker moves with it.
unsafe impl Send for Picker {}

impl Picker {
    /// Picks with the game's distribution, at a cost that follows the hits.
    pub fn sampled(tracker: Tracker, seed: u64) -> Result<Self> {
        Self::new(tracker, sys::PICKER_SAMPLED, seed)
    }

    /// Picks the game's own cells in the game's order. It ignores rest rules.
    pub fn sequence(tracker: Tracker, seed: u64) -> Result<Self> {
        Self::new(tracker, sys::PICKER_SEQUENCE, seed)
    }

    fn new(tracker: Tracker, kind: i32, seed: u64) -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: the tracker is alive, and is dropped after the picker.
        check(unsafe { sys::randomtick_picker_create(tracker.raw, kind, seed, &mut raw) })?;
        Ok(Self { raw, tracker })
    }

    /// Starts the random numbers anew, and forgets where a pass was stopped.
    pub fn seed(&mut self, seed: u64) -> Result<()> {
        // SAFETY: the picker is alive.
        check(unsafe { sys::randomtick_picker_seed(self.raw, seed) })
    }

    /// Chooses what is loaded into the cache ahead of the handlers.
    pub fn set_prefetch_mode(&mut self, mode: PrefetchMode) -> Result<()> {
        // SAFETY: the picker is alive.
        check(unsafe { sys::randomtick_picker_set_prefetch(self.raw, mode as i32) })
    }

    /// Sampled only. In an audit, the hits that rest rules would skip come too, marked
    /// [`Hit::resting`], and a batch has one hit.
    pub fn set_audit(&mut self, audit: bool) -> Result<()> {
        // SAFETY: the picker is alive.
        check(unsafe { sys::randomtick_picker_set_audit(self.raw, audit) })
    }

    /// Sequence only: the value of the game's position generator.
    pub fn generator(&self) -> Result<u32> {
        let mut value = 0;
        // SAFETY: the picker is alive.
        check(unsafe { sys::randomtick_picker_get_generator(self.raw, &mut value) })?;
        Ok(value)
    }

    /// Sequence only: sets that value.
    pub fn set_generator(&self, value: u32) -> Result<()> {
        // SAFETY: the picker is alive.
        check(unsafe { sys::randomtick_picker_set_generator(self.raw, value) })
    }

    /// Sequence only: takes one draw from the generator, as a cell.
    pub fn draw(&self) -> Result<usize> {
        let mut cell = 0;
        // SAFETY: the picker is alive.
        check(unsafe { sys::randomtick_picker_draw(self.raw, &mut cell) })?;
        Ok(cell as usize)
    }

    /// As [`Tracker::select`].
    pub fn select(&mut self, storage: impl Storage) -> Result<Selection<'_>> {
        self.tracker.select(storage)
    }

    /// One game tick's hits. Each is picked when it is asked for, so it sees the notifications sent
    /// so far, and leaving the loop early is fair: the next pass starts there.
    pub fn tick<S: Storage>(&self, speed: u32, storage: S) -> Result<Hits<'_, S>> {
        self.tick_with(speed, PassOptions::default(), storage)
    }

    /// The same, with options.
    pub fn tick_with<S: Storage>(
        &self,
        speed: u32,
        options: PassOptions<'_>,
        mut storage: S,
    ) -> Result<Hits<'_, S>> {
        let pass = self.begin(speed, options, |id| storage.section(id))?;
        Ok(Hits {
            pass: Some(pass),
            storage,
        })
    }

    /// Opens a pass that gives batches. It keeps no storage, so the world may be borrowed mutably
    /// between them.
    pub fn begin(
        &self,
        speed: u32,
        options: PassOptions<'_>,
        mut storage: impl Storage,
    ) -> Result<Pass<'_>> {
        let def = sys::PassDef {
            struct_size: size_of::<sys::PassDef>(),
            speed: speed
                .try_into()
                .map_err(|_| crate::Error::argument("the speed is over 2^31 - 1"))?,
            flags: u32::from(options.turns) * sys::PASS_TURNS,
            order: options.order.map_or(ptr::null(), <[_]>::as_ptr),
            order_count: options.order.map_or(0, <[_]>::len),
        };
        // The pass has an owner before any guard or the storage is dropped, so a panic there ends it.
        let mut pass = None;
        lend(&mut storage, |raw| {
            // SAFETY: the picker is alive, and `def` describes a live slice.
            check(unsafe { sys::randomtick_pass_begin(self.raw, raw, &def) })?;
            pass = Some(Pass(self));
            Ok(())
        })?;
        drop(storage);
        Ok(pass.expect("lend() succeeds only if its call does"))
    }
}

impl Deref for Picker {
    type Target = Tracker;

    fn deref(&self) -> &Tracker {
        &self.tracker
    }
}

impl Drop for Picker {
    fn drop(&mut self) {
        // SAFETY: this is its only owner, and the tracker is still alive.
        unsafe { sys::randomtick_picker_destroy(self.raw) };
    }
}

/// An open pass. Dropping it ends it, and the next starts after the last hit fetched.
#[derive(Debug)]
pub struct Pass<'a>(&'a Picker);

impl Pass<'_> {
    /// Fills `buffer` with the next hits, and returns that part. It covers at most 16 trials of a
    /// section, so it may be short, and is empty only once the pass is finished. After an error,
    /// which loses that batch, the pass can only be dropped.
    pub fn next_batch<'b>(
        &mut self,
        mut storage: impl Storage,
        buffer: &'b mut [Hit],
    ) -> Result<&'b [Hit]> {
        let (hits, capacity, mut count) = (buffer.as_mut_ptr(), buffer.len(), 0);
        // SAFETY: the picker and the buffer are alive, and any bits are a valid `Hit`.
        read(&mut storage, |raw| unsafe {
            sys::randomtick_pass_next(
                self.0.raw,
                raw,
                hits,
                capacity,
                size_of::<Hit>(),
                &mut count,
            )
        })?;
        Ok(&buffer[..count])
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        // SAFETY: the picker is alive.
        unsafe { sys::randomtick_pass_end(self.0.raw) };
    }
}

/// The hits of one pass. It ends after an error.
#[derive(Debug)]
#[must_use = "a pass picks only as it is iterated"]
pub struct Hits<'a, S> {
    pass: Option<Pass<'a>>,
    storage: S,
}

impl<S: Storage> Iterator for Hits<'_, S> {
    type Item = Result<Hit>;

    fn next(&mut self) -> Option<Result<Hit>> {
        let mut buffer = [Hit::default()];
        let batch = self
            .pass
            .as_mut()?
            .next_batch(|id| self.storage.section(id), &mut buffer);
        let hit = batch.map(|hits| hits.first().copied()).transpose();
        if !matches!(hit, Some(Ok(_))) {
            self.pass = None;
        }
        hit
    }
}

impl<S: Storage> FusedIterator for Hits<'_, S> {}
