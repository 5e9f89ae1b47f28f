// The chunks of the modelled engines. Each section knows how many of its blocks
// tick, or which, and every write keeps that up.

#ifndef RANDOMTICK_BENCH_MODELS_MODEL_CHUNK_H_
#define RANDOMTICK_BENCH_MODELS_MODEL_CHUNK_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

#include "randomtick/bench/models/blocks.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/internal/byte_kernels.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"

namespace randomtick::bench {

// A section with a count of its ticking blocks, as the game keeps.
template <class Blocks>
struct CountedSection {
  CountedSection(const Section& from, std::pmr::memory_resource& memory)
      : blocks(from, memory) {}

  void Recount(const uint8_t* flags) { ticking = blocks.CountTicking(flags); }
  // The cell has started to tick, or has stopped.
  void CellChanged(uint32_t /*cell*/, bool ticks) { ticking += ticks ? 1 : -1; }

  int ticking = 0;
  Blocks blocks;
};

struct CellList {
  std::vector<uint16_t> cells;
};

// A section that also lists its ticking cells, as Paper and its forks do. The
// list comes first, so that it mostly shares a cache line with the count.
struct ListedSection : CellList, CountedSection<PackedBlocks> {
  using CountedSection::CountedSection;

  void Recount(const uint8_t* flags) {
    cells.clear();
    if (blocks.MayTick(flags)) {
      blocks.ForEachCell(flags, [&](uint32_t cell, bool ticks) {
        if (ticks) cells.push_back(cell);
      });
    }
    ticking = static_cast<int>(cells.size());
  }
  void CellChanged(uint32_t cell, bool ticks) {
    if (ticks) {
      cells.push_back(cell);
    } else {
      cells[FindValue(cells, static_cast<uint16_t>(cell))] = cells.back();
      cells.pop_back();
    }
    ticking = static_cast<int>(cells.size());
  }
};

// A mask has one word.
inline constexpr int kMaxModelSections = 64;

// A chunk with an allocation for each section, as in the game.
//
// In its methods, `Kept` says how much of a section the model keeps up. It is
// the section's own type, or its base for a model that needs only the count.
template <class StoredSection>
struct ModelChunk {
  struct Weight {
    uint16_t section;
    uint16_t ticking;
  };

  ModelChunk(ChunkPos place, const Chunk& column,
             std::pmr::memory_resource& memory)
      : pos(place) {
    sections.reserve(column.sections().size());
    for (const Section& section : column.sections())
      sections.push_back(std::make_unique<StoredSection>(section, memory));
  }

  template <class Kept = StoredSection>
  void Recount(const uint8_t* flags) {
    uint64_t eligible = 0;
    for (size_t i = 0; i < sections.size(); ++i) {
      Kept& section = *sections[i];
      section.Recount(flags);
      eligible |= uint64_t{section.ticking > 0} << i;
    }
    mask = eligible;
    weights_are_stale = true;
  }

  // A cell has started to tick, or has stopped.
  template <class Kept = StoredSection>
  void CellChanged(int index, uint32_t cell, bool ticks) {
    Kept& section = *sections[index];
    section.CellChanged(cell, ticks);
    mask = (mask & ~(uint64_t{1} << index)) | uint64_t{section.ticking > 0}
                                                  << index;
    weights_are_stale = true;
  }

  // Calls `visit(index)` for each eligible section. A model without kMasked
  // looks at every section's count, as the game does.
  template <bool kMasked, class Visit>
  void ForEachEligible(Visit visit) const {
    if constexpr (kMasked) {
      // The benchmark's handlers edit only the section being ticked, so the
      // mask need not be read again.
      for (uint64_t rest = mask; rest != 0; rest &= rest - 1)
        visit(std::countr_zero(rest));
    } else {
      for (size_t i = 0; i < sections.size(); ++i) {
        if (sections[i]->ticking > 0) visit(static_cast<int>(i));
      }
    }
  }

  ChunkPos pos;
  uint64_t mask = 0;  // The eligible sections.
  bool lit = true;
  bool weights_are_stale = true;
  int ticking_slot = -1;  // Its place among a server's ticking chunks.
  std::vector<std::unique_ptr<StoredSection>> sections;
  std::vector<Weight> weights;  // Leaf's copy of the eligible sections' counts.
};

// The library's way into those chunks. A chunk's handle is its address.
template <class StoredSection>
struct ModelStorage {
  auto operator()(ChunkPos /*pos*/, int section, void* handle) const {
    return static_cast<const ModelChunk<StoredSection>*>(handle)
        ->sections[section]
        ->blocks.view();
  }
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_MODELS_MODEL_CHUNK_H_
