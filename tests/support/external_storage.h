// Sections as other engines store them.

#ifndef RANDOMTICK_TESTS_SUPPORT_EXTERNAL_STORAGE_H_
#define RANDOMTICK_TESTS_SUPPORT_EXTERNAL_STORAGE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "randomtick/selection/views.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {

struct Shape {
  enum class Layout : uint8_t {
    kCallable,
    kArray8,
    kArray16,
    kArray32,
    kPalette32,
    kPalette64,
    kDirect32,
    kDirect64
  };

  Layout layout = Layout::kCallable;
  AxisOrder axes = AxisOrder::kYzx;
  Padding padding = Padding::kPadded;
  BitOrder bit_order = BitOrder::kLowFirst;

  // The greatest state that histories over this shape use.
  StateId max_state() const;
  std::string ToString() const;
};

// Every layout with every padding and bit order; the axis orders take turns.
std::vector<Shape> AllShapes();

using AnyView =
    std::variant<std::function<StateId(int)>, UniformView, ArrayView<uint8_t>,
                 ArrayView<uint16_t>, ArrayView<uint32_t>,
                 PaletteView<uint32_t>, PaletteView<uint64_t>,
                 DirectView<uint32_t>, DirectView<uint64_t>>;

// Owns exactly the memory that its view may read, so that ASan sees a view that
// is kept too long or reads too far. Palettes get unused and repeated entries.
class EncodedSection {
 public:
  EncodedSection(const Cells& cells, Shape shape);

  const AnyView& view() const { return view_; }

 private:
  template <class T>
  std::span<const T> Keep(std::vector<T> values);
  template <class Id>
  void EncodeArray(const Cells& stored, Shape shape);
  template <class Word>
  void EncodeDirect(const Cells& stored, Shape shape);
  template <class Word>
  void EncodePalette(const Cells& stored, Shape shape);

  std::vector<std::shared_ptr<void>> buffers_;
  AnyView view_;
};

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_EXTERNAL_STORAGE_H_
