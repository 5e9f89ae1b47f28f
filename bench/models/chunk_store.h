#ifndef RANDOMTICK_BENCH_MODELS_CHUNK_STORE_H_
#define RANDOMTICK_BENCH_MODELS_CHUNK_STORE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/bench/models/blocks.h"
#include "randomtick/bench/models/model_chunk.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {

// The chunks of a modelled engine, found by position. The map and the ticking
// area are the library's own, so that neither side gains by them.
template <class StoredSection>
class ChunkStore {
 public:
  using StoredChunk = ModelChunk<StoredSection>;

  explicit ChunkStore(const Script& script)
      : scene_(*script.scene),
        height_(scene_.height),
        prefetches_(script.writes.size() > 2) {
    for (size_t player = 0; player < script.players.size(); ++player)
      Move(static_cast<int>(player), script.players[player]);
    for (const Placement& chunk : script.chunks) {
      Prebuild(chunk);
      LoadNext();
    }
    for (const BlockWrite& write : script.earlier_writes)
      Write(write, [](const auto&... /*change*/) {});
  }

  StoredChunk& At(ChunkPos pos) const { return *chunks_[slots_.Find(pos)]; }
  std::span<const std::unique_ptr<StoredChunk>> all() const { return chunks_; }
  std::span<const std::unique_ptr<StoredChunk>> ticking() const {
    return all().first(slots_.ticking_count());
  }

  // Writes a block, then calls `changed(chunk, section, write, state before)`.
  template <class Changed>
  void Write(BlockWrite write, Changed changed) {
    WriteIn(At(ChunkOf(write.pos)), write, changed);
  }

  // The same for many writes. It finds and prefetches a group's blocks before
  // it writes any, so that their cache misses overlap.
  template <class Changed>
  void WriteBatch(std::span<const BlockWrite> writes, Changed changed) {
    if (!prefetches_) {
      for (const BlockWrite& write : writes) Write(write, changed);
      return;
    }
    constexpr size_t kGroup = 32;
    std::array<StoredChunk*, kGroup> chunks;
    std::array<const StoredSection*, kGroup> sections;
    while (!writes.empty()) {
      const size_t count = std::min(kGroup, writes.size());
      for (size_t i = 0; i < count; ++i) {
        chunks[i] = &At(ChunkOf(writes[i].pos));
        sections[i] =
            chunks[i]->sections[height_.SectionAt(writes[i].pos.y)].get();
        internal::Prefetch(sections[i]);
      }
      for (size_t i = 0; i < count; ++i)
        sections[i]->blocks.Prefetch(CellOf(writes[i].pos));
      for (size_t i = 0; i < count; ++i)
        WriteIn(*chunks[i], writes[i], changed);
      writes = writes.subspan(count);
    }
  }

  // Builds a chunk. LoadNext() loads them in the order that they were built.
  StoredChunk& Prebuild(Placement chunk) {
    return *built_.emplace_back(std::make_unique<StoredChunk>(
        chunk.pos, scene_.columns[chunk.column], memory_));
  }
  void LoadNext() {
    const ChunkPos pos = built_.front()->pos;
    chunks_.push_back(std::move(built_.front()));
    built_.pop_front();
    slots_.SetTicking(slots_.Add(pos), area_.Contains(pos), Swapper());
  }
  void Unload(ChunkPos pos) {
    slots_.Remove(slots_.SetTicking(slots_.Find(pos), false, Swapper()),
                  Swapper());
    chunks_.pop_back();
  }
  void Move(int player, ChunkSquare square) {
    ABSL_CHECK_OK(
        area_.SetPlayer(player, square, [this](ChunkPos pos, bool inside) {
          if (const int slot = slots_.Find(pos);
              slot != internal::ChunkSlots::kNone)
            slots_.SetTicking(slot, inside, Swapper());
        }));
  }

 private:
  auto Swapper() {
    return [this](int a, int b) { std::swap(chunks_[a], chunks_[b]); };
  }

  template <class Changed>
  void WriteIn(StoredChunk& chunk, BlockWrite write, Changed changed) {
    const int index = height_.SectionAt(write.pos.y);
    changed(chunk, index, write,
            chunk.sections[index]->blocks.Set(CellOf(write.pos), write.state));
  }

  const Scene& scene_;
  WorldHeight height_;
  // Prefetching pays when each tick writes elsewhere. It would only slow a
  // script that flips the same blocks, which stay in the cache.
  bool prefetches_;
  ArrayMemory memory_;
  internal::ChunkSlots slots_;
  std::vector<std::unique_ptr<StoredChunk>> chunks_;  // By slot.
  std::deque<std::unique_ptr<StoredChunk>> built_;
  TickingArea area_;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_MODELS_CHUNK_STORE_H_
