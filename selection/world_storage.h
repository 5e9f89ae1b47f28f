#ifndef RANDOMTICK_SELECTION_WORLD_STORAGE_H_
#define RANDOMTICK_SELECTION_WORLD_STORAGE_H_

#include <cstdint>
#include <span>
#include <variant>

#include "absl/status/status.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick {

// A view (storage.h) of one of our sections.
struct WorldSectionView {
  StateId operator()(int cell) const { return section->Get(cell); }
  void Prefetch(int cell) const { section->Prefetch(cell); }
  std::variant<UniformView, PaletteView<uint64_t>> GetStoredView() const {
    if (section->uniform()) return UniformView{section->Get(0)};
    const auto [palette, words, packing] = section->packed();
    return PaletteView<uint64_t>{palette, words, packing};
  }

  const Section* section;
};

// Our World as a storage with a bulk read (storage.h).
class WorldStorage {
 public:
  explicit WorldStorage(const World& world) : world_(&world) {}

  [[gnu::always_inline]] WorldSectionView operator()(ChunkPos pos,
                                                     int section) const {
    return {&world_->Find(pos)->sections()[section]};
  }

  bool ReadEligibleSections(std::span<const ChunkPos> chunks,
                            const Facts& facts,
                            std::span<const uint32_t> requested,
                            std::span<uint32_t> masks) const;

 private:
  const World* world_;
};

// Fails, naming the first such cell, if `chunk` has a state id that is out of
// range for `facts`.
absl::Status CheckStateIds(ChunkPos pos, const Chunk& chunk,
                           const Facts& facts);

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_WORLD_STORAGE_H_
