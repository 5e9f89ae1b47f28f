#ifndef RANDOMTICK_WORLD_TICKING_AREA_H_
#define RANDOMTICK_WORLD_TICKING_AREA_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"

namespace randomtick {

// The chunks within a player's simulation distance: (2 distance + 1)^2 of them.
struct ChunkSquare {
  // The game allows 2 to 32.
  static constexpr int kMaxDistance = 128;

  ChunkPos center;
  int distance = 0;

  // Refuses a distance or a center out of range.
  absl::Status Check() const;

  bool Contains(ChunkPos pos) const {
    return std::abs(int64_t{pos.x} - center.x) <= distance &&
           std::abs(int64_t{pos.z} - center.z) <= distance;
  }
};

// Calls `visit` for each chunk of `square` that is not in `except`, row by row,
// in O(rows + chunks visited).
void ForEachChunk(ChunkSquare square, std::optional<ChunkSquare> except,
                  absl::FunctionRef<void(ChunkPos)> visit);

// The union of any number of players' squares and of forced chunks, loaded or
// not. A change costs O(chunks that the player's square gains or loses). One
// that throws for lack of memory changes nothing; `on_change` must not throw.
class TickingArea {
 public:
  using PlayerId = uint64_t;
  // Told of each chunk that enters or leaves the area, in a fixed order.
  using OnChange = absl::FunctionRef<void(ChunkPos, bool inside)>;

  bool Contains(ChunkPos pos) const {
    return slots_.Find(pos) != internal::ChunkSlots::kNone;
  }

  // Adds the player or moves it.
  absl::Status SetPlayer(PlayerId player, ChunkSquare square,
                         OnChange on_change);
  void RemovePlayer(PlayerId player, OnChange on_change);
  void SetForced(ChunkPos pos, bool forced, OnChange on_change);

 private:
  // Why a chunk is in the area.
  struct Claims {
    int players = 0;
    bool forced = false;
  };

  void MakeRoom(size_t more);
  Claims& Enter(ChunkPos pos, OnChange on_change);
  void LeaveIfUnclaimed(int slot, OnChange on_change);
  void Release(ChunkPos pos, OnChange on_change);

  std::map<PlayerId, ChunkSquare> players_;
  internal::ChunkSlots slots_;
  std::vector<Claims> claims_;  // By slot.
};

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_TICKING_AREA_H_
