#include "randomtick/tests/support/external_storage.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "randomtick/selection/views.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {

using enum Shape::Layout;

StateId Shape::max_state() const {
  if (layout == kArray8) return 255;
  return layout == kArray16 ? 65535 : 70000;
}

std::string Shape::ToString() const {
  constexpr std::array kLayouts = {"Callable", "Array8",    "Array16",
                                   "Array32",  "Palette32", "Palette64",
                                   "Direct32", "Direct64"};
  constexpr std::array kAxes = {"Yzx", "Xzy", "Zyx"};
  return absl::StrCat(kLayouts[static_cast<int>(layout)],
                      kAxes[static_cast<int>(axes)],
                      padding == Padding::kTight ? "Tight" : "",
                      bit_order == BitOrder::kHighFirst ? "HighFirst" : "");
}

std::vector<Shape> AllShapes() {
  std::vector<Shape> shapes = {{kCallable}, {kArray8}, {kArray16}, {kArray32}};
  for (const Shape::Layout layout :
       {kPalette32, kPalette64, kDirect32, kDirect64}) {
    for (const Padding padding : {Padding::kPadded, Padding::kTight}) {
      for (const BitOrder order : {BitOrder::kLowFirst, BitOrder::kHighFirst})
        shapes.push_back({layout, AxisOrder::kYzx, padding, order});
    }
  }
  for (size_t i = 0; i < shapes.size(); ++i)
    shapes[i].axes = static_cast<AxisOrder>(i % 3);
  return shapes;
}

template <class T>
std::span<const T> EncodedSection::Keep(std::vector<T> values) {
  values.shrink_to_fit();
  const auto buffer = std::make_shared<std::vector<T>>(std::move(values));
  buffers_.push_back(buffer);
  return *buffer;
}

template <class Id>
void EncodedSection::EncodeArray(const Cells& stored, Shape shape) {
  view_.emplace<ArrayView<Id>>(
      Keep(std::vector<Id>(stored.begin(), stored.end()))
          .template first<kSectionCells>(),
      shape.axes);
}

template <class Word>
void EncodedSection::EncodeDirect(const Cells& stored, Shape shape) {
  const Packing packing = {
      static_cast<int>(std::bit_width(std::ranges::max(stored))), shape.padding,
      shape.bit_order};
  view_.emplace<DirectView<Word>>(Keep(Pack<Word>(stored, packing)), packing,
                                  shape.axes);
}

template <class Word>
void EncodedSection::EncodePalette(const Cells& stored, Shape shape) {
  // Two unused entries, one past any facts; then a twin of the first state.
  std::vector<StateId> palette = {1, 1000000, stored[0]};
  absl::flat_hash_map<StateId, uint32_t> entries;
  Cells indices = {2};
  for (int i = 1; i < kSectionCells; ++i) {
    const auto [entry, added] = entries.try_emplace(stored[i], palette.size());
    if (added) palette.push_back(stored[i]);
    indices[i] = entry->second;
  }
  const Packing packing = {static_cast<int>(std::bit_width(palette.size() - 1)),
                           shape.padding, shape.bit_order};
  view_.emplace<PaletteView<Word>>(Keep(std::move(palette)),
                                   Keep(Pack<Word>(indices, packing)), packing,
                                   shape.axes);
}

EncodedSection::EncodedSection(const Cells& cells, Shape shape) {
  if (shape.layout == kCallable) {
    view_.emplace<0>([kept = Keep(std::vector(cells.begin(), cells.end()))](
                         int cell) { return kept[cell]; });
    return;
  }
  if (std::ranges::count(cells, cells[0]) == kSectionCells) {
    view_.emplace<UniformView>(cells[0]);
    return;
  }
  Cells stored;
  for (int cell = 0; cell < kSectionCells; ++cell) {
    const int x = cell % 16;
    const int z = cell / 16 % 16;
    const int y = cell / 256;
    const std::array places = {256 * y + 16 * z + x, 256 * x + 16 * z + y,
                               256 * z + 16 * y + x};
    stored[places[static_cast<int>(shape.axes)]] = cells[cell];
  }
  if (shape.layout == kArray8) EncodeArray<uint8_t>(stored, shape);
  if (shape.layout == kArray16) EncodeArray<uint16_t>(stored, shape);
  if (shape.layout == kArray32) EncodeArray<uint32_t>(stored, shape);
  if (shape.layout == kPalette32) EncodePalette<uint32_t>(stored, shape);
  if (shape.layout == kPalette64) EncodePalette<uint64_t>(stored, shape);
  if (shape.layout == kDirect32) EncodeDirect<uint32_t>(stored, shape);
  if (shape.layout == kDirect64) EncodeDirect<uint64_t>(stored, shape);
}

}  // namespace randomtick::test
