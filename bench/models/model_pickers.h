// Models of how other engines pick the blocks that tick, written from
// descriptions of them. Each one's Pick() runs a pass over pointers to
// ModelChunks, and calls `handler(BlockPos, StateId)` for each hit.

#ifndef RANDOMTICK_BENCH_MODELS_MODEL_PICKERS_H_
#define RANDOMTICK_BENCH_MODELS_MODEL_PICKERS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "randomtick/base/random.h"
#include "randomtick/bench/models/model_chunk.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// What a pass needs to know besides its chunks.
struct PassSetting {
  WorldHeight height;
  const uint8_t* flags;  // By state; zero if it does not tick.
  int speed;
};

// The game's own sequence: draw a cell, read its block, test the flag. With
// kMasked it is SteelMC's design.
template <bool kMasked>
class ProbingPicker {
 public:
  void Seed(uint64_t seed) {
    coin_ = internal::Random(seed);
    generator_.value = static_cast<uint32_t>(seed);
  }

  template <class Chunks, class Handler>
  void Pick(Chunks chunks, PassSetting pass, Handler& handler) {
    PositionGenerator generator = generator_;
    // The extra draw that SequencePicker takes in place of precipitation's.
    if (coin_.Next() >> 63 != 0) generator.NextCell();
    for (const auto& chunk : chunks) {
      chunk->template ForEachEligible<kMasked>([&](int index) {
        const auto& blocks = chunk->sections[index]->blocks;
        for (int i = 0; i < pass.speed; ++i) {
          const int cell = generator.NextCell();
          const StateId state = blocks.Get(cell);
          if (pass.flags[state] != 0)
            handler(pass.height.BlockAt(chunk->pos, index, cell), state);
        }
      });
    }
    generator_ = generator;
  }

 private:
  PositionGenerator generator_;
  internal::Random coin_{0};
};

// What the pickers that draw from lists of ticking cells share.
class ListPicker {
 public:
  void Seed(uint64_t seed) { seed_ = internal::Random(seed).Next(); }

 protected:
  // The step of java.util.Random. Callers take the high ones of its 48 bits.
  static uint64_t Next(uint64_t& seed) {
    return seed = (seed * 25214903917 + 11) & ((uint64_t{1} << 48) - 1);
  }

  template <class Handler>
  static void Hit(const ModelChunk<ListedSection>& chunk, int index,
                  uint32_t rank, WorldHeight height, Handler& handler) {
    const ListedSection& section = *chunk.sections[index];
    const int cell = section.cells[rank];
    handler(height.BlockAt(chunk.pos, index, cell), section.blocks.Get(cell));
  }

  uint64_t seed_ = 1;
};

// Paper's design: one random number a trial, which is a hit if the list is that
// long. It has the game's distribution.
template <bool kMasked>
class PaperPicker : public ListPicker {
 public:
  template <class Chunks, class Handler>
  void Pick(Chunks chunks, PassSetting pass, Handler& handler) {
    uint64_t seed = seed_;
    for (const auto& chunk : chunks) {
      chunk->template ForEachEligible<kMasked>([&](int index) {
        const ListedSection& section = *chunk->sections[index];
        uint32_t ticking = section.ticking;
        for (int i = 0; i < pass.speed; ++i) {
          const uint32_t rank = Next(seed) >> 16 & (kSectionCells - 1);
          if (rank >= ticking) [[likely]]
            continue;
          Hit(*chunk, index, rank, pass.height, handler);
          ticking = section.ticking;  // The handler may have changed it.
        }
      });
    }
    seed_ = seed;
  }
};

// Leaf's design: a quarter of the chunks at four times the weight, then evenly
// spaced picks. Only its mean is right.
class LeafPicker : public ListPicker {
 public:
  template <class Chunks, class Handler>
  void Pick(Chunks chunks, PassSetting pass, Handler& handler) {
    uint64_t seed = seed_;
    auto until_pick = static_cast<int64_t>(Next(seed) >> 36);
    for (size_t group = 0; group < chunks.size(); group += 4) {
      if (Next(seed) >> 46 != 0) continue;
      for (size_t c = group; c < std::min(group + 4, chunks.size()); ++c) {
        ModelChunk<ListedSection>& chunk = *chunks[c];
        if (chunk.weights_are_stale) Weigh(chunk);
        for (const auto [index, ticking] : chunk.weights) {
          for (until_pick -= int64_t{4} * pass.speed * ticking; until_pick < 0;
               until_pick += kSectionCells) {
            const uint32_t rank = (Next(seed) >> 16) * ticking >> 32;
            // A handler may have shortened the list.
            if (rank < chunk.sections[index]->cells.size())
              Hit(chunk, index, rank, pass.height, handler);
          }
        }
      }
    }
    seed_ = seed;
  }

 private:
  static void Weigh(ModelChunk<ListedSection>& chunk) {
    chunk.weights_are_stale = false;
    chunk.weights.clear();
    chunk.ForEachEligible<true>([&](int index) {
      chunk.weights.emplace_back(index, chunk.sections[index]->ticking);
    });
  }
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_MODELS_MODEL_PICKERS_H_
