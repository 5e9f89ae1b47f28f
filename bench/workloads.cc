#include "randomtick/bench/workloads.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "randomtick/base/random.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/resources/facts.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {
namespace {

constexpr int kBusyWrites = 1000;

// The lowest corner block of the first `chunks` chunks alternates.
void FlipCorners(Script& script, size_t chunks) {
  script.writes.resize(2);
  for (size_t parity = 0; parity < 2; ++parity) {
    for (const Placement& chunk : std::span(script.chunks).first(chunks)) {
      script.writes[parity].push_back(
          {script.scene->height.BlockAt(chunk.pos, 0, 0),
           script.scene->states.inert[parity]});
    }
  }
}

void EditOnePercent(Script& script) {
  FlipCorners(script, (script.chunks.size() + 99) / 100);
}
void EditAllSingly(Script& script) {
  FlipCorners(script, script.chunks.size());
}
void EditAll(Script& script) {
  EditAllSingly(script);
  script.batches_writes = true;
}

// A different tenth of the chunks on each tick.
void PickTenths(Script& script, std::vector<ChunkPos> Events::* list) {
  internal::Random random(2);
  std::vector<Placement> chunks = script.chunks;
  script.events.resize(script.ticks);
  for (Events& events : script.events) {
    for (size_t i = 0; i < (chunks.size() + 9) / 10; ++i) {
      std::swap(chunks[i], chunks[i + random.Below(chunks.size() - i)]);
      (events.*list).push_back(chunks[i].pos);
    }
  }
}

void Relight(Script& script) { PickTenths(script, &Events::relit); }

// Every entry of every palette, for random writes to draw from. If they drew a
// cell's state, nearly all would be air and stone, and little would change.
std::vector<StateId> PaletteEntries(const Scene& scene) {
  std::vector<StateId> states;
  for (const Chunk& column : scene.columns) {
    for (const Section& section : column.sections())
      section.ForEachState(
          [&](StateId state, int /*uses*/) { states.push_back(state); });
  }
  return states;
}

std::vector<std::vector<BlockWrite>> RandomWrites(const Script& script,
                                                  size_t ticks) {
  const std::vector<StateId> states = PaletteEntries(*script.scene);
  internal::Random random(3);
  std::vector<std::vector<BlockWrite>> by_tick(ticks);
  for (std::vector<BlockWrite>& writes : by_tick) {
    writes.reserve(kBusyWrites);
    for (int i = 0; i < kBusyWrites; ++i) {
      const ChunkPos chunk =
          script.chunks[random.Below(script.chunks.size())].pos;
      writes.push_back(
          RandomWrite(chunk, script.scene->height, states, random));
    }
  }
  return by_tick;
}

void BusySingly(Script& script) {
  script.writes = RandomWrites(script, script.ticks);
}
void Busy(Script& script) {
  BusySingly(script);
  script.batches_writes = true;
}

// The writes of a usual sample of `busy`, or fewer in a small scene.
void AfterBusy(Script& script) {
  for (const std::vector<BlockWrite>& writes :
       RandomWrites(script, std::min<size_t>(300, script.chunks.size())))
    script.earlier_writes.append_range(writes);
}

void Snapshots(Script& script) {
  Busy(script);
  PickTenths(script, &Events::snapshots);
}

// The first player walks east, a chunk every fourth tick.
void Walk(Script& script) {
  ChunkSquare square = script.players[0];
  absl::flat_hash_set<ChunkPos> loaded;
  for (const Placement& chunk : script.chunks) loaded.insert(chunk.pos);
  script.events.resize(script.ticks);
  size_t arrivals = 0;
  for (size_t tick = 0; tick < script.events.size(); tick += 4) {
    Events& events = script.events[tick];
    const ChunkSquare before = std::exchange(
        square, {{square.center.x + 1, square.center.z}, square.distance});
    ForEachChunk(before, square, [&](ChunkPos pos) {
      if (loaded.erase(pos) != 0) events.unloaded.push_back(pos);
    });
    ForEachChunk(square, before, [&](ChunkPos pos) {
      if (!loaded.insert(pos).second) return;
      events.loaded.push_back(
          {pos, static_cast<int>(arrivals++ % script.scene->columns.size())});
    });
    events.moves.push_back({0, square});
  }
}

// Ten by ten players, whose squares just touch, wander about their homes. The
// scene's columns are tiled under them.
void Crowd(Script& script) {
  constexpr int kSide = 10;
  constexpr int kDistance = 8;
  constexpr int kSpacing = 2 * kDistance + 1;
  constexpr int kRoam = 2;
  constexpr int kMovesPerTick = 5;
  script.chunks.clear();
  for (int z = -kDistance - kRoam; z < kSide * kSpacing - kDistance + kRoam;
       ++z) {
    for (int x = -kDistance - kRoam; x < kSide * kSpacing - kDistance + kRoam;
         ++x) {
      script.chunks.push_back({{x, z},
                               static_cast<int>(script.chunks.size() %
                                                script.scene->columns.size())});
    }
  }
  script.players.clear();
  for (int i = 0; i < kSide * kSide; ++i)
    script.players.push_back(
        {{i % kSide * kSpacing, i / kSide * kSpacing}, kDistance});

  internal::Random random(4);
  std::vector<ChunkSquare> squares = script.players;
  script.events.resize(script.ticks);
  for (Events& events : script.events) {
    for (int i = 0; i < kMovesPerTick; ++i) {
      const uint32_t player = random.Below(squares.size());
      const auto axis = random.Below(2) == 0 ? &ChunkPos::x : &ChunkPos::z;
      int32_t& at = squares[player].center.*axis;
      const int step = random.Below(2) == 0 ? 1 : -1;
      at += std::abs(at + step - script.players[player].center.*axis) > kRoam
                ? -step
                : step;
      events.moves.push_back({static_cast<int>(player), squares[player]});
    }
  }
  Busy(script);
}

// Few scenes have crops, so one write in twenty plants one.
void Grow(Script& script) {
  Busy(script);
  script.handlers_edit = true;
  for (std::vector<BlockWrite>& writes : script.writes) {
    for (size_t i = 0; i < writes.size(); i += 20)
      writes[i].state = script.scene->states.wheat[0];
  }
}

void NoLoader(Script& script) { script.server.has_loader = false; }

void BusyServer(Script& script) {
  script.server.random_writes = kBusyWrites;
  script.server.written = PaletteEntries(*script.scene);
}

// Workloads whose ticks are long take fewer of them. For a server, this is one
// second of play.
constexpr int kFewTicks = 20;

constexpr auto kWorkloads = std::to_array<Workload>({
    {"server",
     "A running server: players move and dig, chunks come and go, caches are "
     "cold, and handlers make the game's block reads.",
     nullptr, Job::kServe, Reset::kNever, kFewTicks},
    {"server_no_loader",
     "The server with no loader thread: the tick thread prepares new chunks.",
     NoLoader, Job::kServe, Reset::kNever, kFewTicks},
    {"server_busy", "The server under 1,000 more writes a tick, at random.",
     BusyServer, Job::kServe, Reset::kNever, kFewTicks},
    {"steady", "Select in an unchanging world, the first fill included.",
     nullptr, Job::kSelect, Reset::kOnce},
    {"cold", "Make the selector anew, then select.", nullptr, Job::kSelect,
     Reset::kRecreateEachTick, kFewTicks},
    {"reload", "Replace the facts, then select.", nullptr, Job::kSelect,
     Reset::kReloadEachTick, kFewTicks},
    {"edit_1pct", "Flip a block in 1% of the chunks, then select.",
     EditOnePercent, Job::kSelect, Reset::kOnce},
    {"edit_all", "Flip a block in every chunk, in one batch, then select.",
     EditAll, Job::kSelect, Reset::kOnce},
    {"edit_all_single", "As edit_all, with a call for each write.",
     EditAllSingly, Job::kSelect, Reset::kOnce},
    {"warm", "Select in an unchanging world, after the first fill."},
    {"relight", "Update the light of a tenth of the chunks, then select.",
     Relight},
    {"busy", "Make 1,000 random writes in one batch, then select.", Busy},
    {"busy_single", "As busy, with a call for each write.", BusySingly},
    {"cold_after_busy", "As cold, in chunks that busy's writes have changed.",
     AfterBusy, Job::kSelect, Reset::kRecreateEachTick, kFewTicks},
    {"snapshots", "As busy, with snapshots held of a tenth of the chunks.",
     Snapshots},
    {"walk", "A player crosses a chunk border every fourth tick; select.",
     Walk},
    {"crowd", "As busy, over 30,276 chunks, while five of 100 players move.",
     Crowd},
    {"pick_speed_3", "A pass at speed 3 whose handler only sums its hits.",
     nullptr, Job::kPick},
    {"pick_speed_100", "The same pass at speed 100.",
     [](Script& script) { script.speed = 100; }, Job::kPick},
    {"grow", "The writes of busy, then a pass in which grass and wheat change.",
     Grow, Job::kPick},
    {"index_chunk", "Index one chunk afresh, as when it loads.", nullptr,
     Job::kIndex},
});

Facts CopyOf(const Facts& facts) {
  return {facts.size(), [&](StateId state) {
            return TickFlags{(facts.flags(state) & Facts::kBlockTicks) != 0,
                             (facts.flags(state) & Facts::kFluidTicks) != 0};
          }};
}

}  // namespace

bool Workload::RunsOn(const Scene& scene) const {
  const bool is_large = fill == Crowd || job == Job::kServe;
  return !is_large || (scene.name != "dense" && scene.name != "scattered");
}

Script Workload::Prepare(const Scene& scene, int ticks, int players) const {
  Script script = {.scene = &scene,
                   .ticks = ticks,
                   .job = job,
                   .reset = reset,
                   .facts = {scene.facts, CopyOf(scene.facts)},
                   .chunks = scene.chunks,
                   .players = scene.players,
                   .server = {.players = players}};
  if (fill != nullptr) fill(script);
  return script;
}

BlockWrite RandomWrite(ChunkPos chunk, WorldHeight height,
                       std::span<const StateId> states,
                       internal::Random& random) {
  const auto section = static_cast<int>(random.Below(height.sections()));
  const auto cell = static_cast<int>(random.Below(kSectionCells));
  return {height.BlockAt(chunk, section, cell),
          states[random.Below(states.size())]};
}

std::span<const Workload> AllWorkloads() { return kWorkloads; }

}  // namespace randomtick::bench
