#include "randomtick/world/internal/state_table.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "randomtick/world/internal/bands.h"
#include "randomtick/world/internal/state_numbers.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

StateTable StateTable::Of(std::span<const Section> band) {
  // With more states than this, sections have too little in common for a table
  // to be worth its bytes.
  constexpr size_t kMaxStates = 512;
  size_t most = 0;
  for (const Section& section : band) most += section.state_count();
  StateNumbers numbers(std::min(most, kMaxStates + 1));
  std::array<Entry, kMaxStates + 1> listed;
  size_t size = 0;
  for (size_t i = 0; i < band.size() && size <= kMaxStates; ++i) {
    band[i].ForEachState([&](StateId state, int /*uses*/) {
      if (size > kMaxStates) return;
      const size_t number = numbers.Number(state);
      if (number == size) listed[size++] = {state, 0};
      listed[number].sections |= uint32_t{1} << i;
    });
  }
  StateTable table;
  if (size > kMaxStates) {
    table.unlisted = FullBand(0, static_cast<int>(band.size()));
    return table;
  }
  table.size = (size + kStep - 1) / kStep * kStep;
  auto copy = std::make_shared<Entry[]>(table.size);
  std::copy_n(listed.begin(), size, copy.get());
  table.entries = std::move(copy);
  table.bound = std::ranges::max(numbers.states());
  return table;
}

}  // namespace randomtick::internal
