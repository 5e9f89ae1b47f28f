#ifndef RANDOMTICK_WORLD_CHUNK_H_
#define RANDOMTICK_WORLD_CHUNK_H_

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/container/inlined_vector.h"
#include "randomtick/world/height.h"
#include "randomtick/world/internal/bands.h"
#include "randomtick/world/internal/state_table.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace internal {
struct ChunkAccess;
}  // namespace internal

// A column of sections, from the world's floor up, and whether it is lit.
//
// Copying a chunk is O(sections) and shares the blocks until they are written.
class Chunk {
 public:
  explicit Chunk(std::vector<Section> sections, bool lit = true);

  // A lit chunk of one state.
  Chunk(WorldHeight height, StateId state)
      : Chunk(std::vector<Section>(height.sections(), Section(state))) {}

  std::span<const Section> sections() const { return sections_; }

  // Returns the state that was there. `section` and `cell` must exist.
  ABSL_ATTRIBUTE_ALWAYS_INLINE StateId Set(int section, int cell,
                                           StateId state) {
    return sections_[section].Set(cell, state, [&] { Unlist(section); });
  }
  void ReplaceSection(int section, Section blocks) {
    sections_[section] = std::move(blocks);
    Unlist(section);
  }

  // Our World ticks only lit chunks. Light levels themselves are the engine's.
  bool lit() const { return lit_; }
  void set_lit(bool lit) { lit_ = lit; }

 private:
  friend struct internal::ChunkAccess;
  friend class World;

  // The usual heights lie inside the chunk, which spares every read and write
  // a cache miss.
  static constexpr size_t kInlineSections = 24;

  void Unlist(int section) {
    tables_[BandOf(section)].unlisted |= BandBit(section);
  }
  // Lists the sections that writes have changed again, in O(all palettes).
  void RebuildStateTables();
  internal::StateTable ListBand(size_t band) const;

  absl::InlinedVector<internal::StateTable, 1> tables_;  // By band.
  bool lit_;
  absl::InlinedVector<Section, kInlineSections> sections_;
};

// Access for section_search.h.
struct internal::ChunkAccess {
  static const StateTable& table(const Chunk& chunk, size_t band) {
    return chunk.tables_[band];
  }
};

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_CHUNK_H_
