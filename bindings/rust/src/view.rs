use std::marker::PhantomData;

use crate::{SECTION_CELLS, StateId, sys};

mod sealed {
    pub trait Sealed {}
}

/// What an array may hold: `u8`, `u16` or `u32`.
pub trait Element: sealed::Sealed {}
/// What a palette may hold: `u16` or `u32`.
pub trait Entry: sealed::Sealed {}
/// What values may be packed into: `u32`, `u64` or `i64`.
pub trait Word: sealed::Sealed {}

macro_rules! implement {
    ($name:path: $($type:ty),*) => { $(impl $name for $type {})* };
}
implement!(sealed::Sealed: u8, u16, u32, u64, i64);
implement!(Element: u8, u16, u32);
implement!(Entry: u16, u32);
implement!(Word: u32, u64, i64);

/// The axes of the stored values, from the slowest to the fastest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    /// 256 y + 16 z + x: Java Edition.
    #[default]
    Yzx,
    /// 256 x + 16 z + y: Bedrock Edition.
    Xzy,
    /// 256 z + 16 y + x.
    Zyx,
}

/// How values are packed into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packing {
    /// For each value, 0 to 32. With 0 there are no words.
    pub bits: u8,
    /// Values follow each other without gaps, and may straddle two words.
    pub tight: bool,
    /// A word's first value is in its highest bits.
    pub high_first: bool,
}

impl Packing {
    /// The game's own packing.
    pub const fn new(bits: u8) -> Self {
        Self {
            bits,
            tight: false,
            high_first: false,
        }
    }
}

/// One section's blocks, borrowed from the engine. If a slice has the wrong length, the call that
/// reads it fails.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) raw: sys::View,
    memory: PhantomData<&'a [u8]>,
}

// SAFETY: a view is shared references to integers.
unsafe impl Send for View<'_> {}
// SAFETY: as above.
unsafe impl Sync for View<'_> {}

impl<'a> View<'a> {
    #[inline]
    fn over<T>(layout: u8, data: &'a [T]) -> Self {
        let raw = sys::View {
            layout,
            data: data.as_ptr().cast(),
            element_size: size_of::<T>() as u8,
            element_count: data.len(),
            ..Default::default()
        };
        Self {
            raw,
            memory: PhantomData,
        }
    }

    /// One state in every cell. For an absent section, give the state of air.
    #[inline]
    pub fn uniform(state: StateId) -> Self {
        let raw = sys::View {
            layout: sys::LAYOUT_UNIFORM,
            state,
            ..Default::default()
        };
        Self {
            raw,
            memory: PhantomData,
        }
    }

    /// 4,096 values.
    #[inline]
    pub fn array<T: Element>(values: &'a [T]) -> Self {
        Self::over(sys::LAYOUT_ARRAY, values)
    }

    /// 4,096 values packed into words.
    #[inline]
    pub fn packed<T: Word>(words: &'a [T], packing: Packing) -> Self {
        let mut view = Self::over(sys::LAYOUT_PACKED, words);
        view.raw.bits = packing.bits;
        view.raw.packing = (u8::from(packing.tight) * sys::PACKING_TIGHT)
            | (u8::from(packing.high_first) * sys::PACKING_HIGH_FIRST);
        view
    }

    /// 4,096 types, and metas of four bits, low half first. A value is 16 x type + meta.
    #[inline]
    pub fn type_and_meta(types: &'a [u8], metas: Option<&'a [u8; SECTION_CELLS / 2]>) -> Self {
        let mut view = Self::over(sys::LAYOUT_TYPE_AND_META, types);
        view.raw.metas = metas.map_or(std::ptr::null(), |metas| metas.as_ptr());
        view
    }

    /// Makes the values indices into a palette, whose entries may be unused or repeated.
    #[inline]
    #[must_use]
    pub fn with_palette<T: Entry>(mut self, palette: &'a [T]) -> Self {
        self.raw.palette = palette.as_ptr().cast();
        self.raw.entry_size = size_of::<T>() as u8;
        self.raw.entry_count = palette.len();
        self
    }

    /// Says in which order the values are stored.
    #[inline]
    #[must_use]
    pub fn with_axes(mut self, axes: Axes) -> Self {
        self.raw.axes = axes as u8;
        self
    }
}
