//! The crate as an engine would use it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread;

use randomtick::*;

const CHUNK: ChunkPos = ChunkPos { x: -2, z: 3 };
const FACTS: [TickFlags; 3] = [TickFlags::NONE, TickFlags::BLOCK, TickFlags::FLUID];

fn tracker() -> Result<Tracker> {
    let tracker = Tracker::new(-16, 1, &FACTS)?;
    tracker.set_ticking(CHUNK, true)?;
    tracker.chunk_loaded(CHUNK, 7)?;
    Ok(tracker)
}

fn all_grass(_: SectionId) -> View<'static> {
    View::uniform(1)
}

fn kind<T>(result: Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

#[test]
fn the_library_has_the_crates_version() {
    let (major, minor, patch) = version();
    assert_eq!(
        format!("{major}.{minor}.{patch}"),
        env!("CARGO_PKG_VERSION")
    );
}

#[test]
fn a_sequence_with_turns_gives_the_games_cells() -> Result<()> {
    let picker = Picker::sequence(tracker()?, 1)?;
    picker.set_generator(12345)?;
    let options = PassOptions {
        turns: true,
        order: Some(&[CHUNK]),
    };
    let mut hits = picker.tick_with(3, options, all_grass)?;
    let turn = hits.next().unwrap()?;
    assert!(turn.is_turn() && turn.pos.chunk() == CHUNK && turn.handle == 7);
    assert_eq!(picker.draw()?, BlockPos { x: 2, y: 11, z: 1 }.cell());
    let cells: Vec<_> = hits.map(|hit| hit.unwrap().pos.cell()).collect();
    assert_eq!(cells, [0xFFF, 0x9C5, 0x928]);
    assert_ne!(picker.generator()?, 12345);
    Ok(())
}

#[test]
fn every_layout_gives_the_same_hits_in_batches_or_one_by_one() -> Result<()> {
    let state = |cell: usize| (cell * cell / 7 % 3) as u8;
    let bytes: Vec<u8> = (0..SECTION_CELLS).map(state).collect();
    let flipped: Vec<u8> = bytes.iter().map(|state| 2 - state).collect();
    let xzy: Vec<u16> = (0..SECTION_CELLS)
        .map(|i| state(i % 16 * 256 + (i & 0xF0) + i / 256).into())
        .collect();
    let pack = |values: &[u8]| {
        values
            .iter()
            .fold(0, |word, &value| word << 2 | u64::from(value))
    };
    let words: Vec<u64> = bytes.chunks(32).map(pack).collect();
    let metas = std::array::from_fn(|i| bytes[2 * i] | bytes[2 * i + 1] << 4);
    let expected: Vec<Hit> = Picker::sampled(tracker()?, 1)?
        .tick(100, |_| View::array(&bytes))?
        .collect::<Result<_>>()?;
    assert!(expected.iter().any(Hit::fluid_ticks) && expected.iter().any(Hit::block_ticks));

    for view in [
        View::array(&flipped).with_palette(&[2_u16, 1, 0]),
        View::array(&xzy).with_axes(Axes::Xzy),
        View::packed(
            &words,
            Packing {
                high_first: true,
                ..Packing::new(2)
            },
        ),
        View::type_and_meta(&[0; SECTION_CELLS], Some(&metas)),
    ] {
        let picker = Picker::sampled(tracker()?, 1)?;
        picker.check_against(|_| view, &[CHUNK], |pos| state(pos.cell()).into())?;
        let mut pass = picker.begin(100, PassOptions::default(), |_| view)?;
        let (mut hits, mut buffer) = (Vec::new(), [Hit::default(); 16]);
        while let batch @ [_, ..] = pass.next_batch(|_| view, &mut buffer)? {
            hits.extend_from_slice(batch);
        }
        assert_eq!(hits, expected);
    }
    Ok(())
}

#[test]
fn a_selection_outlives_notifications() -> Result<()> {
    let mut tracker = Tracker::new(0, 40, &FACTS)?;
    assert_eq!(tracker.select(all_grass)?.iter().len(), 0);
    tracker.chunk_loaded(CHUNK, 0)?;
    tracker.set_ticking(CHUNK, true)?;
    let selection = tracker.select(|id: SectionId| View::uniform((id.section % 19 == 1).into()))?;
    for x in 0..1000 {
        selection.tracker().chunk_loaded(ChunkPos { x, z: 0 }, 0)?;
    }
    selection.tracker().chunk_unloaded(CHUNK)?;
    let found: Vec<(_, Vec<_>)> = selection
        .iter()
        .map(|c| (c.pos, c.sections().collect()))
        .collect();
    assert_eq!(found, [(CHUNK, vec![1, 20, 39])]);
    assert_eq!(tracker.ticking_chunks()?, []);
    Ok(())
}

#[test]
fn what_another_thread_examined_is_not_read_again() -> Result<()> {
    let mut picker = Picker::sampled(tracker()?, 1)?;
    let examiner = picker.examiner()?;
    let unread = |_| -> View<'_> { panic!("it was read") };
    let chunk = thread::scope(|s| {
        s.spawn(|| examiner.chunk(CHUNK, 9, all_grass))
            .join()
            .unwrap()
    });
    picker.examined_chunk_loaded(chunk?)?;
    assert_eq!(picker.select(unread)?.iter().next().unwrap().mask, [1]);
    assert_eq!(picker.tick(1, all_grass)?.next().unwrap()?.handle, 9);
    picker.examined_section_replaced(examiner.section(CHUNK, 0, View::uniform(0))?)?;
    thread::spawn(move || assert_eq!(picker.tick(9, unread).unwrap().count(), 0))
        .join()
        .unwrap();
    Ok(())
}

#[test]
fn later_facts_and_rules_count_once_they_are_adopted() -> Result<()> {
    let picker = Picker::sampled(tracker()?, 1)?;
    let inert = picker.examiner()?.with_facts(&[TickFlags::NONE; 2])?;
    let always_rests = RestRule {
        covers: &[true; 2],
        wakers: &[],
    };
    let resting = picker.examiner()?.with_rest_rules(&[always_rests])?;
    let unchanged = picker.examiner()?;
    for next in [inert, resting] {
        assert_eq!(picker.tick(3, all_grass)?.count(), 3);
        picker.adopt(&next)?;
        assert_eq!(picker.tick(3, all_grass)?.count(), 0);
        picker.adopt(&unchanged)?;
    }
    Ok(())
}

#[test]
fn resting_blocks_come_only_in_an_audit() -> Result<()> {
    let mut picker = Picker::sampled(tracker()?, 1)?;
    let origin = BlockPos::default();
    let waker = Waker {
        min: origin,
        max: origin,
        test: &[true, false, false],
        above: None,
    };
    picker.set_rest_rules(&[RestRule {
        covers: &[false, true, false],
        wakers: &[waker],
    }])?;
    assert_eq!(picker.tick(5, all_grass)?.count(), 0);
    picker.set_audit(true)?;
    assert_eq!(
        picker
            .tick(5, all_grass)?
            .flatten()
            .filter(Hit::resting)
            .count(),
        5
    );
    let short = RestRule {
        covers: &[true; 9],
        wakers: &[waker],
    };
    assert_eq!(
        kind(picker.set_rest_rules(&[short])),
        Some(ErrorKind::Argument)
    );
    Ok(())
}

#[test]
fn mistakes_are_errors() -> Result<()> {
    use ErrorKind::*;
    assert_eq!(kind(Tracker::new(1, 1, &FACTS)), Some(Argument));
    let picker = Picker::sampled(tracker()?, 1)?;
    assert_eq!(
        kind(picker.section_replaced(ChunkPos::default(), 0)),
        Some(NotLoaded)
    );
    assert_eq!(kind(picker.section_replaced(CHUNK, 1 << 32)), Some(Range));
    assert_eq!(
        kind(picker.tick(3, |_| View::array(&[0_u8; 9]))),
        Some(Argument)
    );
    let error = picker.tick(3, |_| View::uniform(3)).err().unwrap();
    assert!(
        error.to_string().contains("state id 3 is out of range"),
        "{error}"
    );

    let meddling = |id| {
        assert_eq!(kind(picker.set_facts(&[])), Some(Order));
        all_grass(id)
    };
    let open = picker.tick(3, meddling)?;
    assert_eq!(kind(picker.tick(3, all_grass)), Some(Order));
    assert_eq!(open.count(), 3);
    assert_eq!(
        kind(picker.check(|_| View::uniform(0), &[CHUNK])),
        Some(Mismatch)
    );
    Ok(())
}

#[test]
fn a_panic_goes_around_the_library_and_no_lock_stays_held() -> Result<()> {
    let picker = Picker::sampled(tracker()?, 1)?;
    let section = Mutex::new(View::uniform(1));
    let mut calls = 0;
    let faulty = |_| {
        calls += 1;
        assert!(calls < 3, "in the storage");
        section.try_lock().unwrap()
    };
    let panic = catch_unwind(AssertUnwindSafe(|| picker.tick(3, faulty).unwrap().count()));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"in the storage"));
    let hits = picker.tick(3, |_| section.try_lock().unwrap())?;
    assert_eq!(
        hits.filter(|hit| hit.is_ok() && section.try_lock().is_ok())
            .count(),
        3
    );
    Ok(())
}

#[test]
fn a_panic_in_drop_during_begin_leaves_no_pass_open() -> Result<()> {
    struct PanicsInDrop;
    impl AsView for PanicsInDrop {
        fn view(&self) -> View<'_> {
            View::uniform(1)
        }
    }
    impl Drop for PanicsInDrop {
        fn drop(&mut self) {
            panic!("in drop");
        }
    }

    let picker = Picker::sampled(tracker()?, 1)?;
    let options = PassOptions::default();
    let guard_panics = || picker.begin(3, options, |_| PanicsInDrop).is_ok();
    assert!(catch_unwind(AssertUnwindSafe(guard_panics)).is_err());
    assert_eq!(picker.tick(3, all_grass)?.count(), 3);

    let captured = PanicsInDrop;
    let storage = move |id| {
        let _owned = &captured;
        all_grass(id)
    };
    assert!(
        catch_unwind(AssertUnwindSafe(|| picker
            .begin(3, options, storage)
            .is_ok()))
        .is_err()
    );
    assert_eq!(picker.tick(3, all_grass)?.count(), 3);
    Ok(())
}

#[test]
fn queued_notifications_keep_their_order() -> Result<()> {
    let mut picker = Picker::sampled(tracker()?, 1)?;
    picker.set_prefetch_mode(PrefetchMode::None)?;
    let (queue, examiner) = (picker.queue()?, picker.examiner()?);
    let pos = BlockPos {
        x: -32,
        y: -16,
        z: 48,
    };
    let sender = queue.clone();
    thread::spawn(move || {
        sender.block_changed(pos, 1, 0)?;
        sender.examined_chunk_loaded(examiner.chunk(CHUNK, 9, all_grass)?)
    })
    .join()
    .unwrap()?;
    picker.check(all_grass, &[CHUNK])?;

    let mut cells = [1_u8; SECTION_CELLS];
    cells[0] = 0;
    queue.block_changed_to(pos, 0)?;
    picker.check(|_| View::array(&cells), &[CHUNK])?;
    picker.block_changed_to(pos, 1)?;
    picker.check(all_grass, &[CHUNK])?;

    queue.set_ticking(CHUNK, false)?;
    picker.apply_queued()?;
    assert_eq!(picker.ticking_chunks()?, []);
    drop(picker);
    queue.chunk_unloaded(CHUNK)
}

/// In the game each of a section's 256 plants grows Binomial(speed, 1 / 4096) times in a pass.
#[test]
fn growth_in_batches_has_the_games_rate() -> Result<()> {
    const CHUNK_COUNT: usize = 100;
    const SPEED: u32 = 12_000;
    let picker = Picker::sampled(Tracker::new(0, 1, &FACTS)?, 1)?;
    let field: [u8; SECTION_CELLS] = std::array::from_fn(|cell| (cell < 256).into());
    let mut chunks = vec![field; CHUNK_COUNT];
    for index in 0..CHUNK_COUNT {
        let chunk = ChunkPos {
            x: index as i32,
            z: 0,
        };
        picker.set_ticking(chunk, true)?;
        picker.chunk_loaded(chunk, index)?;
    }

    let mut pass = picker.begin(SPEED, PassOptions::default(), |id: SectionId| {
        View::array(&chunks[id.handle])
    })?;
    let (mut growth_count, mut buffer) = (0, vec![Hit::default(); 4096]);
    while let batch @ [_, ..] =
        pass.next_batch(|id: SectionId| View::array(&chunks[id.handle]), &mut buffer)?
    {
        for &Hit { pos, handle, .. } in batch {
            let (cells, above) = (
                &mut chunks[handle],
                BlockPos {
                    y: pos.y + 1,
                    ..pos
                },
            );
            if cells[pos.cell()] == 1 && above.y < 16 {
                (cells[pos.cell()], cells[above.cell()]) = (0, 1);
                picker.block_changed(pos, 1, 0)?;
                picker.block_changed(above, 0, 1)?;
                growth_count += 1;
            }
        }
    }
    let ratio = f64::from(growth_count) / (CHUNK_COUNT as f64 * 256.0 * f64::from(SPEED) / 4096.0);
    assert!((ratio - 1.0).abs() < 0.015, "{ratio}");
    Ok(())
}
