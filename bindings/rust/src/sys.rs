//! The declarations of `randomtick.h`.

use std::ffi::{c_char, c_void};

use crate::{BlockPos, ChunkPos, Hit, TickFlags};

pub type Status = i32;

pub const LAYOUT_UNIFORM: u8 = 1;
pub const LAYOUT_ARRAY: u8 = 2;
pub const LAYOUT_PACKED: u8 = 3;
pub const LAYOUT_TYPE_AND_META: u8 = 4;
pub const PACKING_TIGHT: u8 = 1;
pub const PACKING_HIGH_FIRST: u8 = 2;
pub const BLOCK_TICKS: u8 = 1;
pub const FLUID_TICKS: u8 = 2;
pub const PICKER_SAMPLED: i32 = 1;
pub const PICKER_SEQUENCE: i32 = 2;
pub const PASS_TURNS: u32 = 1;
pub const HIT_RESTING: u32 = 4;
pub const HIT_TURN: u32 = 8;

macro_rules! opaque {
    ($($name:ident),*) => { $(#[repr(C)] pub struct $name([u8; 0]);)* };
}
opaque!(Tracker, Picker, Examiner, Examined, Queue);

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub state: u32,
    pub layout: u8,
    pub axes: u8,
    pub element_size: u8,
    pub entry_size: u8,
    pub bits: u8,
    pub packing: u8,
    pub reserved: [u8; 14],
    pub data: *const c_void,
    pub element_count: usize,
    pub palette: *const c_void,
    pub entry_count: usize,
    pub metas: *const u8,
}

#[repr(C)]
pub struct Storage {
    pub describe: unsafe extern "C" fn(*mut c_void, ChunkPos, i32, *mut c_void, *mut View) -> bool,
    pub context: *mut c_void,
}

#[repr(C)]
pub struct TrackerDef {
    pub struct_size: usize,
    pub min_y: i32,
    pub sections: i32,
    pub facts: *const TickFlags,
    pub state_count: usize,
}

#[repr(C)]
pub struct Waker {
    pub struct_size: usize,
    pub min: BlockPos,
    pub max: BlockPos,
    pub test: *const bool,
    pub above: *const bool,
}

#[repr(C)]
pub struct RestRule {
    pub struct_size: usize,
    pub covers: *const bool,
    pub wakers: *const Waker,
    pub waker_count: usize,
}

#[repr(C)]
#[derive(Default)]
pub struct Selection {
    pub struct_size: usize,
    pub chunks: *const ChunkPos,
    pub chunk_count: usize,
    pub masks: *const u32,
    pub words_per_chunk: usize,
}

#[repr(C)]
pub struct PassDef {
    pub struct_size: usize,
    pub speed: i32,
    pub flags: u32,
    pub order: *const ChunkPos,
    pub order_count: usize,
}

#[rustfmt::skip]
unsafe extern "C" {
    pub safe fn randomtick_version() -> u32;
    pub safe fn randomtick_last_error() -> *const c_char;

    pub fn randomtick_tracker_create(def: &TrackerDef, tracker: &mut *mut Tracker) -> Status;
    pub fn randomtick_tracker_destroy(tracker: *mut Tracker) -> Status;
    pub fn randomtick_set_facts(tracker: *mut Tracker, facts: *const TickFlags, count: usize) -> Status;
    pub fn randomtick_set_rest_rules(tracker: *mut Tracker, rules: *const RestRule, count: usize, states: usize) -> Status;

    pub fn randomtick_examiner_create(tracker: *mut Tracker, examiner: &mut *mut Examiner) -> Status;
    pub fn randomtick_examiner_destroy(examiner: *mut Examiner);
    pub fn randomtick_examiner_with_facts(examiner: *const Examiner, facts: *const TickFlags, count: usize, next: &mut *mut Examiner) -> Status;
    pub fn randomtick_examiner_with_rest_rules(examiner: *const Examiner, rules: *const RestRule, count: usize, states: usize, next: &mut *mut Examiner) -> Status;
    pub fn randomtick_adopt(tracker: *mut Tracker, next: *const Examiner) -> Status;
    pub fn randomtick_examine_chunk(examiner: *const Examiner, storage: Storage, chunk: ChunkPos, handle: *mut c_void, examined: &mut *mut Examined) -> Status;
    pub fn randomtick_examine_section(examiner: *const Examiner, storage: Storage, chunk: ChunkPos, section: i32, handle: *mut c_void, examined: &mut *mut Examined) -> Status;
    pub fn randomtick_examined_destroy(examined: *mut Examined);

    pub fn randomtick_block_changed(tracker: *mut Tracker, pos: BlockPos, before: u32, after: u32) -> Status;
    pub fn randomtick_block_changed_to(tracker: *mut Tracker, pos: BlockPos, after: u32) -> Status;
    pub fn randomtick_section_replaced(tracker: *mut Tracker, chunk: ChunkPos, section: i32, examined: *mut Examined) -> Status;
    pub fn randomtick_chunk_loaded(tracker: *mut Tracker, chunk: ChunkPos, handle: *mut c_void, examined: *mut Examined) -> Status;
    pub fn randomtick_chunk_unloaded(tracker: *mut Tracker, chunk: ChunkPos) -> Status;
    pub fn randomtick_set_ticking(tracker: *mut Tracker, chunk: ChunkPos, ticking: bool) -> Status;

    pub fn randomtick_queue_create(tracker: *mut Tracker, queue: &mut *mut Queue) -> Status;
    pub fn randomtick_queue_destroy(queue: *mut Queue);
    pub fn randomtick_queue_block_changed(queue: *mut Queue, pos: BlockPos, before: u32, after: u32) -> Status;
    pub fn randomtick_queue_block_changed_to(queue: *mut Queue, pos: BlockPos, after: u32) -> Status;
    pub fn randomtick_queue_section_replaced(queue: *mut Queue, chunk: ChunkPos, section: i32, examined: *mut Examined) -> Status;
    pub fn randomtick_queue_chunk_loaded(queue: *mut Queue, chunk: ChunkPos, handle: *mut c_void, examined: *mut Examined) -> Status;
    pub fn randomtick_queue_chunk_unloaded(queue: *mut Queue, chunk: ChunkPos) -> Status;
    pub fn randomtick_queue_set_ticking(queue: *mut Queue, chunk: ChunkPos, ticking: bool) -> Status;
    pub fn randomtick_apply_queued(tracker: *mut Tracker) -> Status;

    pub fn randomtick_select(tracker: *mut Tracker, storage: Storage, selection: &mut Selection) -> Status;
    pub fn randomtick_ticking_chunks(tracker: *mut Tracker, chunks: &mut *const ChunkPos, count: &mut usize) -> Status;
    pub fn randomtick_check(tracker: *mut Tracker, storage: Storage, ticking: *const ChunkPos, count: usize, plain: Option<&Storage>) -> Status;

    pub fn randomtick_picker_create(tracker: *mut Tracker, kind: i32, seed: u64, picker: &mut *mut Picker) -> Status;
    pub fn randomtick_picker_destroy(picker: *mut Picker) -> Status;
    pub fn randomtick_picker_seed(picker: *mut Picker, seed: u64) -> Status;
    pub fn randomtick_picker_set_prefetch(picker: *mut Picker, mode: i32) -> Status;
    pub fn randomtick_picker_set_audit(picker: *mut Picker, audit: bool) -> Status;
    pub fn randomtick_picker_get_generator(picker: *mut Picker, value: &mut u32) -> Status;
    pub fn randomtick_picker_set_generator(picker: *mut Picker, value: u32) -> Status;
    pub fn randomtick_picker_draw(picker: *mut Picker, cell: &mut i32) -> Status;

    pub fn randomtick_pass_begin(picker: *mut Picker, storage: Storage, def: &PassDef) -> Status;
    pub fn randomtick_pass_next(picker: *mut Picker, storage: Storage, hits: *mut Hit, capacity: usize, hit_size: usize, count: &mut usize) -> Status;
    pub fn randomtick_pass_end(picker: *mut Picker) -> Status;
}

/// A slice from C, where an empty array may be null.
///
/// # Safety
///
/// Unless `count` is zero, it must be an array that stays unchanged for `'a`.
pub unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if count == 0 {
        return &[];
    }
    // SAFETY: the caller has promised it.
    unsafe { std::slice::from_raw_parts(first, count) }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::mem::offset_of;
    use std::process::{Command, Stdio};

    use super::*;
    use crate::{Axes, ErrorKind, PrefetchMode};

    fn field_size<S, F>(_: fn(&S) -> &F) -> usize {
        size_of::<F>()
    }

    /// Has the C compiler confirm each size, alignment, offset and constant.
    #[test]
    fn layouts_are_the_c_compilers() {
        let mut source = String::from("#include \"randomtick.h\"\n");
        let mut claim = |expression: &str, value: usize| {
            source += &format!("_Static_assert({expression} == {value}, \"{expression}\");\n");
        };
        macro_rules! layout {
            ($rust:ty, $c:literal: $($field:ident)*) => {
                claim(concat!("sizeof(randomtick_", $c, ")"), size_of::<$rust>());
                claim(concat!("_Alignof(randomtick_", $c, ")"), align_of::<$rust>());
                $(
                    let (name, size) = (stringify!($field), field_size(|s: &$rust| &s.$field));
                    claim(&format!("offsetof(randomtick_{}, {name})", $c), offset_of!($rust, $field));
                    claim(&format!("sizeof(((randomtick_{}*)0)->{name})", $c), size);
                )*
            };
        }
        layout!(ChunkPos, "chunk_pos": x z);
        layout!(BlockPos, "block_pos": x y z);
        layout!(View, "view": state layout axes element_size entry_size bits packing reserved
            data element_count palette entry_count metas);
        layout!(Storage, "storage": describe context);
        layout!(TrackerDef, "tracker_def": struct_size min_y sections facts state_count);
        layout!(Waker, "waker": struct_size min max test above);
        layout!(RestRule, "rest_rule": struct_size covers wakers waker_count);
        layout!(Selection, "selection": struct_size chunks chunk_count masks words_per_chunk);
        layout!(PassDef, "pass_def": struct_size speed flags order order_count);
        layout!(Hit, "hit": pos state handle flags reserved);

        macro_rules! constants {
            ($($name:ident $(= $value:expr)?),*) => {
                $(claim(concat!("RANDOMTICK_", stringify!($name)), constants!(@ $name $($value)?));)*
            };
            (@ $name:ident) => { $name as usize };
            (@ $name:ident $value:expr) => { $value as usize };
        }
        constants! {
            LAYOUT_UNIFORM, LAYOUT_ARRAY, LAYOUT_PACKED, LAYOUT_TYPE_AND_META, PACKING_TIGHT,
            PACKING_HIGH_FIRST, BLOCK_TICKS, FLUID_TICKS, PICKER_SAMPLED, PICKER_SEQUENCE,
            PASS_TURNS, HIT_RESTING, HIT_TURN,
            AXES_YZX = Axes::Yzx, AXES_XZY = Axes::Xzy, AXES_ZYX = Axes::Zyx,
            PREFETCH_NONE = PrefetchMode::None, PREFETCH_CELLS = PrefetchMode::Cells,
            PREFETCH_SURROUNDINGS = PrefetchMode::Surroundings,
            ERROR_ARGUMENT = ErrorKind::Argument, ERROR_ORDER = ErrorKind::Order,
            ERROR_NOT_LOADED = ErrorKind::NotLoaded, ERROR_RANGE = ErrorKind::Range,
            ERROR_MISMATCH = ErrorKind::Mismatch, ERROR_CALLBACK = ErrorKind::Callback,
            ERROR_MEMORY = ErrorKind::Memory
        }

        let mut compiler = Command::new(std::env::var_os("CC").unwrap_or("cc".into()))
            .args(["-std=c11", "-fsyntax-only", "-xc", "-"])
            .arg(concat!("-I", env!("CARGO_MANIFEST_DIR"), "/../c"))
            .stdin(Stdio::piped())
            .spawn()
            .expect("a C compiler");
        compiler
            .stdin
            .take()
            .unwrap()
            .write_all(source.as_bytes())
            .unwrap();
        assert!(compiler.wait().unwrap().success());
    }
}
