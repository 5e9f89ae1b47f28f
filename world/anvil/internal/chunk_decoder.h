#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_CHUNK_DECODER_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_CHUNK_DECODER_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/world/anvil/internal/chunk_fields.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/anvil/internal/palette_entries.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::anvil {

// Turns a chunk's NBT into sections. Their states are the provisional ids of
// entries(). One per thread.
class ChunkDecoder {
 public:
  struct Decoded {
    ChunkPos pos;  // As the chunk itself says, or zero.
    int min_y = 0;
    // Without gaps: missing ones are air. Empty if the chunk is not finished.
    std::vector<Section> sections = {};
  };

  // Fails with kUnimplemented for a chunk with numeric ids.
  absl::StatusOr<Decoded> Decode(std::string_view bytes);

  PaletteEntries& entries() { return entries_; }

 private:
  using SavedSection = ChunkFields::SavedSection;

  absl::StatusOr<Section> DecodeSection(const SavedSection& saved);
  // True for a section that an upgrade made out of the light below the floor.
  bool IsAirBelowFloor(const SavedSection& saved) const;
  absl::Status StackSections(Decoded& chunk);

  ChunkFields fields_;
  PaletteEntries entries_;
  std::vector<StateId> palette_;
  // The entry that `palette_` was made from, if it has just one.
  std::pair<Tag, std::string_view> last_uniform_;
  std::vector<uint64_t> words_;
};

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_CHUNK_DECODER_H_
