use std::ops::BitOr;
use std::ptr;

use crate::error::check;
use crate::{BlockPos, Error, Result, sys};

/// What ticks randomly in one state. Facts are a slice of these, by state.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickFlags(u8);

impl TickFlags {
    /// Nothing does.
    pub const NONE: Self = Self(0);
    /// The block does.
    pub const BLOCK: Self = Self(sys::BLOCK_TICKS);
    /// Its fluid does.
    pub const FLUID: Self = Self(sys::FLUID_TICKS);
}

impl BitOr for TickFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Something near a block that could make its tick matter. A test is a slice, by state.
#[derive(Clone, Copy, Debug)]
pub struct Waker<'a> {
    /// The lowest corner of a box of offsets, each from -4 to 4.
    pub min: BlockPos,
    /// The highest, which is included.
    pub max: BlockPos,
    /// It matches at a cell of the box whose state passes this...
    pub test: &'a [bool],
    /// ...if the state above that cell passes this.
    pub above: Option<&'a [bool]>,
}

/// The engine's word that some blocks do nothing while no waker matches.
#[derive(Clone, Copy, Debug)]
pub struct RestRule<'a> {
    /// Which states it is about.
    pub covers: &'a [bool],
    /// With none, they always rest.
    pub wakers: &'a [Waker<'a>],
}

/// Makes one call into the library, with the rules in their C form and their number of states.
pub(crate) fn lend_rules(
    rules: &[RestRule<'_>],
    call: impl FnOnce(&[sys::RestRule], usize) -> sys::Status,
) -> Result<()> {
    let states = rules.first().map_or(0, |rule| rule.covers.len());
    let table = |test: &[bool]| match test.len() == states {
        true => Ok(test.as_ptr()),
        false => Err(Error::argument("the rest rules' tests differ in length")),
    };
    let convert = |waker: &Waker<'_>| {
        Ok(sys::Waker {
            struct_size: size_of::<sys::Waker>(),
            min: waker.min,
            max: waker.max,
            test: table(waker.test)?,
            above: waker.above.map_or(Ok(ptr::null()), table)?,
        })
    };
    let wakers = rules
        .iter()
        .map(|rule| rule.wakers.iter().map(convert).collect());
    let wakers: Vec<Vec<_>> = wakers.collect::<Result<_>>()?;
    let mut raw = Vec::new();
    for (rule, wakers) in rules.iter().zip(&wakers) {
        raw.push(sys::RestRule {
            struct_size: size_of::<sys::RestRule>(),
            covers: table(rule.covers)?,
            wakers: wakers.as_ptr(),
            waker_count: wakers.len(),
        });
    }
    check(call(&raw, states))
}
