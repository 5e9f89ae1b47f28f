//! An engine whose sections are behind locks. Players on other threads turn a lawn's grass to
//! dirt and queue their notifications. The grass grows back, and rests where no dirt is near.

use std::sync::RwLock;
use std::thread;

use randomtick::{
    AsView, BlockPos, ChunkPos, NotificationQueue, Picker, RestRule, Result, SECTION_CELLS,
    SectionId, TickFlags, Tracker, View, Waker,
};

const AIR: u16 = 0;
const DIRT: u16 = 1;
const GRASS: u16 = 2;

/// The world is 3 x 3 chunks of one section, and only the middle one ticks.
const MIDDLE: ChunkPos = ChunkPos { x: 1, z: 1 };

struct Section(Box<[u16; SECTION_CELLS]>);

impl AsView for Section {
    fn view(&self) -> View<'_> {
        View::array(&self.0[..])
    }
}

struct World {
    sections: Vec<RwLock<Section>>, // A chunk's handle is its index here.
    queue: NotificationQueue,
}

impl World {
    fn section_at(&self, pos: BlockPos) -> &RwLock<Section> {
        &self.sections[(pos.chunk().z * 3 + pos.chunk().x) as usize]
    }

    fn get(&self, pos: BlockPos) -> u16 {
        self.section_at(pos).read().unwrap().0[pos.cell()]
    }

    /// Any thread may call this.
    fn set(&self, pos: BlockPos, state: u16) {
        let mut section = self.section_at(pos).write().unwrap();
        section.0[pos.cell()] = state;
        // Sending under the lock keeps a cell's notifications in the order of its writes.
        self.queue.block_changed_to(pos, state.into()).unwrap();
    }

    /// The random tick. Another thread may have changed the block, so it is read again.
    fn spread(&self, pos: BlockPos) {
        for (dx, dz) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let next = BlockPos {
                x: pos.x + dx,
                y: pos.y,
                z: pos.z + dz,
            };
            if self.get(pos) == GRASS && self.get(next) == DIRT {
                self.set(next, GRASS);
            }
        }
    }
}

fn lawn() -> RwLock<Section> {
    let cells = std::array::from_fn(|cell| if cell < 256 { GRASS } else { AIR });
    RwLock::new(Section(Box::new(cells)))
}

fn main() -> Result<()> {
    let facts = [TickFlags::NONE, TickFlags::NONE, TickFlags::BLOCK];
    let picker = Picker::sampled(Tracker::new(0, 1, &facts)?, 1)?;
    let world = World {
        sections: (0..9).map(|_| lawn()).collect(),
        queue: picker.queue()?,
    };
    let storage = |id: SectionId| world.sections[id.handle].read().unwrap();

    let is = |state| [AIR, DIRT, GRASS].map(|each| each == state);
    let dirt_beside = Waker {
        min: BlockPos { x: -1, y: 0, z: -1 },
        max: BlockPos { x: 1, y: 0, z: 1 },
        test: &is(DIRT),
        above: None,
    };
    picker.set_rest_rules(&[RestRule {
        covers: &is(GRASS),
        wakers: &[dirt_beside],
    }])?;
    for handle in 0..9 {
        picker.chunk_loaded(
            ChunkPos {
                x: handle % 3,
                z: handle / 3,
            },
            handle as usize,
        )?;
    }
    picker.set_ticking(MIDDLE, true)?;

    let tick = || -> Result<()> {
        for hit in picker.tick(3, storage)? {
            world.spread(hit?.pos);
        }
        Ok(())
    };

    let resting_hits = (0..1000)
        .map(|_| picker.tick(3, storage).map(Iterator::count))
        .sum::<Result<usize>>()?;
    let paths = [20, 27].map(|z| (18..30).map(move |x| BlockPos { x, y: 0, z }));
    thread::scope(|scope| {
        let players = paths
            .clone()
            .map(|path| scope.spawn(|| path.for_each(|pos| world.set(pos, DIRT))));
        while !players.iter().all(|player| player.is_finished()) {
            tick()?;
        }
        Ok(())
    })?;
    while paths
        .iter()
        .cloned()
        .flatten()
        .any(|pos| world.get(pos) == DIRT)
    {
        tick()?;
    }

    picker.check_against(storage, &[MIDDLE], |pos| world.get(pos).into())?;
    println!("the lawn got {resting_hits} hits while it rested, and grew back");
    Ok(())
}
