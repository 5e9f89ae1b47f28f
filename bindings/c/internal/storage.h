#ifndef RANDOMTICK_BINDINGS_C_INTERNAL_STORAGE_H_
#define RANDOMTICK_BINDINGS_C_INTERNAL_STORAGE_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "bindings/c/internal/boundary.h"
#include "randomtick/randomtick.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::c {

// The C callback as a SectionSource. Its calls throw if the callback fails.
class CallbackSource final : public internal::SectionSource {
 public:
  explicit CallbackSource(randomtick_storage storage) : storage_(storage) {
    if (storage.describe == nullptr)
      ThrowInvalidArgument("describe", "is null");
  }

  void Describe(ChunkPos chunk, void* handle, int section,
                Consumer consume) const override;
  void PrefetchCells(std::span<const internal::Candidate> cells,
                     bool nearby_layers) const override;

  // The memory is valid until the next callback.
  [[gnu::always_inline]] internal::SectionLayout GetValidLayout(
      ChunkPos chunk, void* handle, int section) const {
    const internal::SectionLayout layout = GetLayout(chunk, handle, section);
    if (const auto defect = internal::FindDefect(layout);
        defect != internal::LayoutDefect::kNone) [[unlikely]]
      ThrowLayoutError(chunk, section, internal::SectionLayout(layout), defect);
    return layout;
  }

 private:
  [[gnu::always_inline]] internal::SectionLayout GetLayout(ChunkPos chunk,
                                                           void* handle,
                                                           int section) const {
    randomtick_view view = {};
    if (!storage_.describe(storage_.context, {chunk.x, chunk.z}, section,
                           handle, &view)) [[unlikely]]
      ThrowInSection(chunk, section, RANDOMTICK_ERROR_CALLBACK,
                     "the callback returned false");
    // The loads are aligned, because one that spans two recent stores stalls.
    const auto load_reserved = [&view](auto value, size_t offset) {
      std::memcpy(&value, view.reserved + offset, sizeof value);
      return value;
    };
    if ((load_reserved(uint16_t{}, 0) | load_reserved(uint32_t{}, 2) |
         load_reserved(uint64_t{}, 6)) != 0) [[unlikely]]
      ThrowInSection(chunk, section, RANDOMTICK_ERROR_ARGUMENT,
                     "invalid view: reserved is not zero");
    if (view.entry_size == 1 && view.layout != RANDOMTICK_LAYOUT_UNIFORM)
        [[unlikely]]
      ThrowInSection(chunk, section, RANDOMTICK_ERROR_ARGUMENT,
                     "invalid view: entry_size is 1, expected 2 or 4");
    return {.kind = static_cast<internal::SectionLayout::Kind>(view.layout),
            .order = static_cast<AxisOrder>(view.axes),
            .element_size = view.element_size,
            .entry_size = view.entry_size,
            .state = view.state,
            .packing = {view.bits, static_cast<Padding>(view.packing & 1),
                        static_cast<BitOrder>(view.packing >> 1)},
            .data = view.data,
            .element_count = view.element_count,
            .palette = view.palette,
            .entry_count = view.entry_count,
            .metas = view.metas};
  }

  [[noreturn]] static void ThrowInSection(ChunkPos chunk, int section,
                                          randomtick_status code,
                                          const char* message);
  [[noreturn]] static void ThrowLayoutError(
      ChunkPos chunk, int section, const internal::SectionLayout& layout,
      internal::LayoutDefect defect);

  randomtick_storage storage_;
};

}  // namespace randomtick::c

#endif  // RANDOMTICK_BINDINGS_C_INTERNAL_STORAGE_H_
