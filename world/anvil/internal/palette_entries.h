#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_PALETTE_ENTRIES_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_PALETTE_ENTRIES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/state_id.h"

namespace randomtick::anvil {

// Gives palette entries provisional ids, 0, 1, 2..., by their bytes, so that an
// entry is parsed only when first seen. One per thread.
class PaletteEntries {
 public:
  // Room for about 200,000 distinct entries; a large modded world has 50,000.
  // Passing it fails with kAborted: it is no one chunk's fault.
  static constexpr size_t kMaxBytes = size_t{64} << 20;
  // A real entry has a few hundred bytes.
  static constexpr size_t kMaxEntryBytes = 16384;

  // The name of air, as NBT writes a string.
  static constexpr std::string_view kAirAsString = {"\0\15minecraft:air", 15};

  // Sets `ids` for `entries`, which are the bytes of list elements of type
  // `tag`.
  absl::Status Identify(int data_version, Tag tag,
                        std::span<const std::string_view> entries,
                        std::vector<StateId>& ids);
  absl::StatusOr<StateId> Air(int data_version);

  // The states that have got an id since the last call, in the ids' order.
  std::vector<SavedState> TakeNew() { return std::exchange(new_states_, {}); }

 private:
  struct Entry {
    std::string bytes;
    int data_version;
    Tag tag;
  };

  // The slot that holds the entry, or the free one where it belongs.
  uint32_t& SlotFor(std::string_view bytes, int data_version, Tag tag);
  absl::Status Add(std::string_view bytes, int data_version, Tag tag);

  std::vector<Entry> entries_;  // By id.
  // A hash table of ids plus one, at most a quarter full. Abseil's tables may
  // be left unfit to destroy when an allocation fails.
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(1024);
  std::vector<SavedState> new_states_;
  size_t bytes_ = 0;
};

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_PALETTE_ENTRIES_H_
