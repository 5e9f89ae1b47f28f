// How the core reads an engine's blocks.

#ifndef RANDOMTICK_SELECTION_INTERNAL_SECTION_SOURCE_H_
#define RANDOMTICK_SELECTION_INTERNAL_SECTION_SOURCE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/base/function_ref.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// Describes one section in the engine's memory. With a palette the stored
// values are palette indices; without one they are state ids.
struct SectionLayout {
  enum class Kind : uint8_t {
    kUniform = 1,  // Every cell is `state`.
    kArray,        // `data` is 4,096 values of 1, 2 or 4 bytes.
    kPacked,       // `data` is words of 4 or 8 bytes.
    kTypeAndMeta,  // `data` is 4,096 bytes; a value is 16 x type + meta.
  };

  Kind kind;
  AxisOrder order = AxisOrder::kYzx;
  uint8_t element_size = 0;  // Of `data`, in bytes.
  uint8_t entry_size = 0;    // Of `palette`: 1, 2 or 4 bytes, or 0 for none.
  StateId state = 0;
  Packing packing = {};
  const void* data = nullptr;
  size_t element_count = 0;
  const void* palette = nullptr;
  size_t entry_count = 0;
  const uint8_t* metas = nullptr;  // 2,048 bytes, or null for zeros.
};

// A cell that a picker has chosen. It is a hit if its state ticks when read.
struct Candidate {
  enum class Kind : uint8_t {
    kHit,
    kRestingHit,  // Only in an audit.
    kTurn,        // Not a cell: the start of a chunk in a sequence pass.
  };

  ChunkPos chunk;
  void* handle;
  // The generator's value after this draw or, in a sampled pass, the trial's
  // position in its round.
  uint32_t cursor;
  uint16_t cell;
  uint8_t section;
  Kind kind;
};

// The vertical offsets from a hit at which handlers usually read.
inline constexpr std::array<int, 5> kNearbyLayers = {1, -1, -2, -3, 2};

// An engine's storage, with its type erased. Its calls may throw.
class SectionSource {
 public:
  // The described memory is valid only during this call.
  using Consumer = FunctionRef<void(const SectionLayout&)>;

  virtual void Describe(ChunkPos chunk, void* handle, int section,
                        Consumer consume) const = 0;

  // Prefetches each cell or, with `nearby_layers`, that cell in kNearbyLayers.
  virtual void PrefetchCells(std::span<const Candidate> cells,
                             bool nearby_layers) const = 0;

  // The optional bulk read of storage.h.
  virtual bool has_bulk_read() const { return false; }
  virtual bool ReadEligibleSections(std::span<const ChunkPos> /*chunks*/,
                                    const Facts& /*facts*/,
                                    std::span<const uint32_t> /*requested*/,
                                    std::span<uint32_t> /*masks*/) const {
    return false;
  }

 protected:
  ~SectionSource() = default;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SECTION_SOURCE_H_
