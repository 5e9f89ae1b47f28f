#include "randomtick/bench/server/server.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/random.h"
#include "randomtick/bench/allocations.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/models/blocks.h"
#include "randomtick/bench/scenes/block_kinds.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/server/handlers.h"
#include "randomtick/bench/server/level.h"
#include "randomtick/bench/stopwatch.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {
namespace {

constexpr size_t kTicksPerSecond = 20;

// Stands for entities, networking and the other 49 ms of a tick.
void EvictCaches() {
  constexpr size_t kBytes = size_t{96} << 20;
  static std::vector<uint8_t> other_work(kBytes);
  volatile uint8_t* bytes = other_work.data();
  for (size_t i = 0; i < kBytes; i += 64) bytes[i] = bytes[i] + 1;
}

// Players stand far apart. Each has a square of ticking chunks inside a ring of
// loaded ones, and heads east, so chunks come and go in "rows" along z.
class Server final : public Contestant {
 public:
  Server(const Script& script, MakeServerDesign make_design)
      : script_(script),
        scene_(*script.scene),
        make_design_(make_design),
        distance_(scene_.players[0].distance),
        level_(scene_.height, scene_.states.air),
        handlers_(level_, scene_) {
    // The scene's square is tiled over the whole world. Where a save has no
    // chunk, another of its chunks fills the gap.
    const int side = 2 * distance_ + 1;
    for (int i = 0; i < side * side; ++i)
      tile_.push_back(i % static_cast<int>(scene_.columns.size()));
    const ChunkSquare square = scene_.players[0];
    for (const auto [pos, column] : scene_.chunks) {
      if (square.Contains(pos))
        ColumnAt({pos.x - square.center.x, pos.z - square.center.z}) = column;
    }
  }

  void Start() override {
    design_ = make_design_(script_, level_);
    Stopwatch unused;
    for (int i = 0; i < script_.server.players; ++i) {
      const ChunkPos player = {5 * i, (2 * distance_ + 48) * i};
      players_.push_back(player);
      // Chunks arrive one by one, so that what a design allocates for a chunk
      // lies near that chunk in memory, as it does in a real server.
      for (int dx = -distance_ - 1; dx <= distance_ + 1; ++dx) {
        for (int dz = -distance_ - 1; dz <= distance_ + 1; ++dz) {
          Build({player.x + dx, player.z + dz});
          JoinLevel(PrepareBuilt(unused), unused);
        }
      }
      for (int dx = -distance_; dx <= distance_; ++dx)
        SetRowTicking({player.x + dx, player.z}, true, unused);
    }
    design_->Tick(1, handlers_);
    handlers_.TakeOutcome();
  }

  // The designs' random numbers run on from the last sample's.
  absl::StatusOr<Outcome> Play(uint64_t /*seed*/,
                               Stopwatches& watches) override {
    for (int tick = 0; tick < script_.ticks; ++tick) Tick(watches);
    if (const std::optional<BlockWrite>& block = handlers_.wrongly_resting()) {
      return absl::InternalError(absl::StrCat(
          "the audit failed: the block at ", block->pos, " (state ",
          block->state, ") was resting, but its handler had something to do"));
    }
    return handlers_.TakeOutcome();
  }

  std::optional<int64_t> FreeIndex() override {
    const auto inside = static_cast<int64_t>(design_->BytesInsideChunk() *
                                             level_.chunks().size());
    const AllocationCounter counter;
    design_.reset();
    for (const auto& [pos, chunk] : level_.chunks()) {
      std::exchange(chunk->weights, {});
      for (const auto& section : chunk->sections)
        std::exchange(section->cells, {});
    }
    return inside - counter.held_bytes();
  }

 private:
  using Chunks = std::vector<Level::Chunk*>;

  void Tick(Stopwatches& watches) {
    // One player in four crosses a chunk border each second.
    std::vector<ChunkPos> moved;
    for (size_t i = 0; i < players_.size(); i += 4) {
      if ((tick_ + i / 4) % kTicksPerSecond != 0) continue;
      ++players_[i].x;
      moved.push_back(players_[i]);
    }
    ++tick_;

    // A loader's work is done before the caches are emptied, so the tick thread
    // finds it as cold as if another core had done it.
    Stopwatch& watch = watches.tick_thread;
    const bool has_loader = script_.server.has_loader;
    if (!has_loader) EvictCaches();
    for (const auto [x, z] : moved) {
      for (int dz = -distance_ - 1; dz <= distance_ + 1; ++dz)
        Build({x + distance_ + 1, z + dz});
    }
    const Chunks arrivals = PrepareBuilt(has_loader ? watches.loader : watch);
    if (has_loader) EvictCaches();

    JoinLevel(arrivals, watch);
    for (const auto [x, z] : moved) {
      SetRowTicking({x + distance_, z}, true, watch);
      SetRowTicking({x - distance_ - 1, z}, false, watch);
      UnloadRow({x - distance_ - 2, z}, watch);
    }
    changes_.clear();
    Dig();
    WriteAtRandom();
    watch.Time([&] {
      design_->BlocksChanged(changes_);
      design_->Tick(script_.speed, handlers_);
    });
    watch.EndTick();
  }

  int& ColumnAt(ChunkPos pos) {
    const int side = 2 * distance_ + 1;
    const auto wrap = [&](int at) {
      return (at % side + side + distance_) % side;
    };
    return tile_[wrap(pos.z) * side + wrap(pos.x)];
  }

  void Build(ChunkPos pos) {
    built_.push_back(std::make_unique<Level::Chunk>(
        pos, scene_.columns[ColumnAt(pos)],
        design_->VisitsEverySection() ? apart_
                                      : *std::pmr::new_delete_resource()));
  }

  Chunks PrepareBuilt(Stopwatch& watch) {
    Chunks chunks;
    for (const auto& chunk : built_) chunks.push_back(chunk.get());
    if (!chunks.empty()) watch.Time([&] { design_->Prepare(chunks); });
    return chunks;
  }

  void JoinLevel(const Chunks& prepared, Stopwatch& watch) {
    if (prepared.empty()) return;
    for (auto& chunk : built_) level_.Add(std::move(chunk));
    built_.clear();
    watch.Time([&] { design_->Loaded(prepared); });
  }

  Chunks Row(ChunkPos middle, int reach) {
    Chunks row;
    for (int dz = -reach; dz <= reach; ++dz)
      row.push_back(level_.Find({middle.x, middle.z + dz}));
    return row;
  }

  void SetRowTicking(ChunkPos middle, bool ticking, Stopwatch& watch) {
    const Chunks row = Row(middle, distance_);
    for (Level::Chunk* chunk : row) level_.SetTicking(*chunk, ticking);
    watch.Time([&] { design_->TickingChanged(row); });
  }

  void UnloadRow(ChunkPos middle, Stopwatch& watch) {
    const Chunks row = Row(middle, distance_ + 1);
    watch.Time([&] { design_->Unloading(row); });
    for (const Level::Chunk* chunk : row) level_.Remove(chunk->pos);
  }

  // Returns the write that would undo this one.
  BlockWrite Write(BlockWrite write) {
    const auto [pos, state] = write;
    Level::Chunk* chunk = level_.Find(ChunkOf(pos));
    // At a tiny distance, a hole's chunk can unload before the hole is filled.
    if (chunk == nullptr) return write;
    const StateId before =
        chunk->sections[scene_.height.SectionAt(pos.y)]->blocks.Set(CellOf(pos),
                                                                    state);
    changes_.push_back({chunk, pos, before, state});
    return {pos, before};
  }

  // Each player digs out the top block of a spot nearby. It comes back a second
  // later.
  void Dig() {
    for (; refills_.size() >= kTicksPerSecond * players_.size();
         refills_.pop_front())
      Write(refills_.front());
    const int floor = scene_.height.min_y();
    for (const ChunkPos player : players_) {
      const auto spot = static_cast<int>(random_.Below(size_t{48} * 48));
      BlockPos pos = {(player.x - 1) * 16 + spot % 48,
                      floor + scene_.height.sections() * 16 - 1,
                      (player.z - 1) * 16 + spot / 48};
      while (pos.y > floor && (scene_.kinds[level_.Get(pos)] & kAir) != 0)
        --pos.y;
      refills_.push_back(Write({pos, scene_.states.air}));
    }
  }

  void WriteAtRandom() {
    const auto ticking = level_.ticking();
    for (int i = 0; i < script_.server.random_writes; ++i) {
      const ChunkPos chunk = ticking[random_.Below(ticking.size())]->pos;
      Write(RandomWrite(chunk, scene_.height, script_.server.written, random_));
    }
  }

  const Script& script_;
  const Scene& scene_;
  MakeServerDesign make_design_;
  int distance_;
  std::vector<int> tile_;  // The scene's column at each place of its square.
  ArrayMemory apart_;
  Level level_;
  Handlers handlers_;
  std::unique_ptr<ServerDesign> design_;
  std::vector<ChunkPos> players_;
  std::vector<std::unique_ptr<Level::Chunk>> built_;  // Not yet in the level.
  std::deque<BlockWrite> refills_;                    // Oldest first.
  std::vector<BlockChange> changes_;                  // This tick's.
  internal::Random random_{3};
  size_t tick_ = 0;
};

}  // namespace

std::unique_ptr<Contestant> MakeServer(const Script& script,
                                       MakeServerDesign make_design) {
  return std::make_unique<Server>(script, make_design);
}

}  // namespace randomtick::bench
