// For the tests and the benchmark, which drive the C interface with the C++
// library's views and rules.

#ifndef RANDOMTICK_BINDINGS_C_SUPPORT_FROM_CPP_H_
#define RANDOMTICK_BINDINGS_C_SUPPORT_FROM_CPP_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "randomtick/randomtick.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/packing.h"

namespace randomtick::c {

inline absl::Status StatusOf(randomtick_status code) {
  return code == RANDOMTICK_OK ? absl::OkStatus()
                               : absl::UnknownError(randomtick_last_error());
}

// Describes the memory of a view from selection/views.h in a zeroed `out`.
template <class View>
void Describe(const View& view, randomtick_view& out) {
  [[maybe_unused]] const auto set_data = [&](uint8_t layout, auto elements,
                                             auto order) {
    out.layout = layout;
    out.axes = std::to_underlying(order);
    out.data = elements.data();
    out.element_size = sizeof elements[0];
    out.element_count = elements.size();
  };
  if constexpr (requires { view.state; }) {
    out.layout = RANDOMTICK_LAYOUT_UNIFORM;
    out.state = view.state;
  }
  if constexpr (requires { view.ids; })
    set_data(RANDOMTICK_LAYOUT_ARRAY, view.ids, view.order);
  if constexpr (requires { view.words; }) {
    set_data(RANDOMTICK_LAYOUT_PACKED, view.words, view.order);
    out.bits = view.packing.bits;
    if (view.packing.padding == Padding::kTight)
      out.packing |= RANDOMTICK_PACKING_TIGHT;
    if (view.packing.order == BitOrder::kHighFirst)
      out.packing |= RANDOMTICK_PACKING_HIGH_FIRST;
  }
  if constexpr (requires { view.palette; }) {
    out.palette = view.palette.data();
    out.entry_size = sizeof view.palette[0];
    out.entry_count = view.palette.size();
  }
}

// Turns the rules back into tables, and gives those to the tracker.
absl::Status SetRules(randomtick_tracker* tracker,
                      const std::optional<RestRules>& rules);

}  // namespace randomtick::c

#endif  // RANDOMTICK_BINDINGS_C_SUPPORT_FROM_CPP_H_
