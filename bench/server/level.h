#ifndef RANDOMTICK_BENCH_SERVER_LEVEL_H_
#define RANDOMTICK_BENCH_SERVER_LEVEL_H_

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "randomtick/bench/models/model_chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// The modelled server's blocks, in the game's layout. Its chunks and sections
// have room for what the models keep there; the library's designs leave that
// alone.
class Level {
 public:
  using Chunk = ModelChunk<ListedSection>;

  Level(WorldHeight height, StateId air) : height_(height), air_(air) {}

  // Null if it is not loaded. Like the game, it remembers the last one found.
  Chunk* Find(ChunkPos pos) {
    return last_ != nullptr && last_->pos == pos ? last_ : LookUp(pos);
  }

  // Air where nothing is loaded.
  StateId Get(BlockPos pos) {
    const Chunk* chunk = Find(ChunkOf(pos));
    const int section = height_.SectionAt(pos.y);
    if (chunk == nullptr || !height_.Contains(section)) return air_;
    return chunk->sections[section]->blocks.Get(CellOf(pos));
  }

  void Add(std::unique_ptr<Chunk> chunk) {
    std::unique_ptr<Chunk>& entry = chunks_[chunk->pos];
    entry = std::move(chunk);
  }
  // The chunk must not be ticking.
  void Remove(ChunkPos pos) {
    last_ = nullptr;
    chunks_.erase(pos);
  }

  // A newly ticking chunk goes last, and the last takes a leaver's place. The
  // library keeps the same order, so the exact designs' hits can be compared.
  void SetTicking(Chunk& chunk, bool ticking) {
    if (ticking) {
      chunk.ticking_slot = static_cast<int>(ticking_.size());
      ticking_.push_back(&chunk);
      return;
    }
    ticking_.back()->ticking_slot = chunk.ticking_slot;
    ticking_[std::exchange(chunk.ticking_slot, -1)] = ticking_.back();
    ticking_.pop_back();
  }

  std::span<Chunk* const> ticking() const { return ticking_; }
  const auto& chunks() const { return chunks_; }

 private:
  // Out of line, since the handlers read blocks in many places.
  [[gnu::noinline]] Chunk* LookUp(ChunkPos pos) {
    const auto entry = chunks_.find(pos);
    return entry == chunks_.end() ? nullptr : last_ = entry->second.get();
  }

  WorldHeight height_;
  StateId air_;
  absl::flat_hash_map<ChunkPos, std::unique_ptr<Chunk>> chunks_;
  std::vector<Chunk*> ticking_;
  Chunk* last_ = nullptr;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SERVER_LEVEL_H_
