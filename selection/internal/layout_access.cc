#include "randomtick/selection/internal/layout_access.h"

#include <string_view>
#include <utility>

#include "randomtick/base/error.h"
#include "randomtick/selection/internal/section_source.h"

namespace randomtick::internal {

Failure MakeLayoutError(const SectionLayout& layout, LayoutDefect defect) {
  using Kind = SectionLayout::Kind;
  const auto reject = [](std::string_view field, int64_t value,
                         std::string_view expected) {
    return MakeError(ErrorCode::kInvalidArgument, "invalid view: ", field,
                     " is ", value, ", expected ", expected);
  };
  switch (defect) {
    case LayoutDefect::kKind:
      return reject("layout", std::to_underlying(layout.kind), "1 to 4");
    case LayoutDefect::kElementSize:
      return reject("element_size", layout.element_size,
                    layout.kind == Kind::kPacked  ? "4 or 8"
                    : layout.kind == Kind::kArray ? "1, 2 or 4"
                                                  : "1");
    case LayoutDefect::kBits:
      return reject("bits", layout.packing.bits, "0 to 32");
    case LayoutDefect::kPacking:
      return reject("packing",
                    std::to_underlying(layout.packing.order) << 1 |
                        std::to_underlying(layout.packing.padding),
                    "0 to 3");
    case LayoutDefect::kAxes:
      return reject("axes", std::to_underlying(layout.order), "0 to 2");
    case LayoutDefect::kElementCount:
      if (layout.kind != Kind::kPacked)
        return reject("element_count",
                      static_cast<int64_t>(layout.element_count), "4096");
      return MakeError(ErrorCode::kInvalidArgument,
                       "invalid view: element_count is ", layout.element_count,
                       ", expected ", GetExpectedElementCount(layout),
                       " for a packed layout with bits=", layout.packing.bits,
                       " and element_size=", layout.element_size);
    case LayoutDefect::kEntrySize:
      return reject("entry_size", layout.entry_size,
                    "2 or 4 with a palette, and 0 without");
    case LayoutDefect::kEntryCount:
      return reject("entry_count", static_cast<int64_t>(layout.entry_count),
                    "1 to 2^31 - 1");
    default:
      return MakeError(ErrorCode::kInvalidArgument, "invalid view: ",
                       defect == LayoutDefect::kData ? "data" : "palette",
                       " is null or misaligned");
  }
}

}  // namespace randomtick::internal
