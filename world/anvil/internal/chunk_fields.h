// The fields of a chunk's NBT that matter to us, found in any layout from 1.13
// on. The version may come last, so nothing is decoded until all has been read.

#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_CHUNK_FIELDS_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_CHUNK_FIELDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/world/anvil/internal/nbt.h"

namespace randomtick::anvil {

// It holds views into the NBT, and keeps its room for the next Read().
class ChunkFields {
 public:
  // A section that holds blocks, and not only light.
  struct SavedSection {
    std::optional<int> y;
    Tag entry_tag = Tag::kEnd;
    size_t first_entry = 0;
    size_t entry_count = 0;
    std::string_view words;  // Big-endian.
    bool nested = false;     // In `block_states`, as from 1.18.
  };

  // Other programs than the game may leave out any of these.
  struct Header {
    int data_version = 0;
    std::optional<int> x, y, z;  // In chunks; y is the world's floor.
    bool in_level = false;       // In `Level`, as before 1.18.
    bool has_sections = false;
    bool has_numeric_ids = false;  // As before 1.13.
    std::optional<std::string_view> status;
    // An upgrade sets the status back, and notes here where it was: in the
    // first from 1.18, and in the second from 26.4.
    std::string_view below_zero_target;
    std::string_view retrogen_target;
  };

  absl::Status Read(std::string_view bytes);

  // Whether the game had generated all of the chunk. Fails for NBT that is not
  // terrain, and with kUnimplemented for a chunk from before 1.13.
  absl::StatusOr<bool> IsFinished() const;

  const Header& header() const { return header_; }
  std::span<const SavedSection> sections() const { return sections_; }
  // The bytes of each entry of a section's palette.
  std::span<const std::string_view> palette(const SavedSection& section) const {
    return std::span(entries_).subspan(section.first_entry,
                                       section.entry_count);
  }

 private:
  absl::Status ReadFields(NbtReader& nbt);
  absl::Status ReadSections(NbtReader& nbt, Tag tag);
  absl::Status ReadSectionFields(NbtReader& nbt, bool nested,
                                 SavedSection& section);
  absl::Status ReadPalette(NbtReader& nbt, Tag tag, SavedSection& section);

  Header header_;
  bool done_ = false;  // Nothing more need be read.
  std::vector<SavedSection> sections_;
  std::vector<std::string_view> entries_;
};

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_CHUNK_FIELDS_H_
