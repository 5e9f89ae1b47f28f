#include "randomtick/resources/facts.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "randomtick/base/function_ref.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

void Facts::FillTable(internal::FunctionRef<TickFlags(StateId)> ticks) {
  auto table = std::make_shared<uint8_t[]>(size_ + 1);
  for (size_t state = 0; state < size_; ++state) {
    const TickFlags flags = ticks(static_cast<StateId>(state));
    table.get()[state] =
        (flags.block ? kBlockTicks : 0) | (flags.fluid ? kFluidTicks : 0);
  }
  table.get()[size_] = kUnknown;
  table_ = std::move(table);
}

Facts::Facts(std::span<const TickFlags> table)
    : Facts(table.size(), [table](StateId state) { return table[state]; }) {}

}  // namespace randomtick
