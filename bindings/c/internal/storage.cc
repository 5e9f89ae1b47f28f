#include "bindings/c/internal/storage.h"

#include <span>
#include <utility>

#include "bindings/c/internal/boundary.h"
#include "randomtick/randomtick.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/position.h"

namespace randomtick::c {

using internal::SectionLayout;

static_assert(std::to_underlying(SectionLayout::Kind::kUniform) ==
                  RANDOMTICK_LAYOUT_UNIFORM &&
              std::to_underlying(SectionLayout::Kind::kArray) ==
                  RANDOMTICK_LAYOUT_ARRAY &&
              std::to_underlying(SectionLayout::Kind::kPacked) ==
                  RANDOMTICK_LAYOUT_PACKED &&
              std::to_underlying(SectionLayout::Kind::kTypeAndMeta) ==
                  RANDOMTICK_LAYOUT_TYPE_AND_META &&
              std::to_underlying(AxisOrder::kXzy) == RANDOMTICK_AXES_XZY &&
              std::to_underlying(AxisOrder::kZyx) == RANDOMTICK_AXES_ZYX &&
              std::to_underlying(Padding::kTight) == RANDOMTICK_PACKING_TIGHT &&
              std::to_underlying(BitOrder::kHighFirst) << 1 ==
                  RANDOMTICK_PACKING_HIGH_FIRST);

void CallbackSource::Describe(ChunkPos chunk, void* handle, int section,
                              Consumer consume) const {
  consume(GetLayout(chunk, handle, section));
}

void CallbackSource::PrefetchCells(std::span<const internal::Candidate> cells,
                                   bool nearby_layers) const {
  for (const internal::Candidate& candidate : cells) {
    if (candidate.kind == internal::Candidate::Kind::kTurn) continue;
    const SectionLayout layout =
        GetLayout(candidate.chunk, candidate.handle, candidate.section);
    internal::PrefetchCell(layout, candidate.cell, nearby_layers);
  }
}

void CallbackSource::ThrowInSection(ChunkPos chunk, int section,
                                    randomtick_status code,
                                    const char* message) {
  ThrowFailure(
      code,
      internal::AddPosition(chunk, section, {{}, message}).error().message);
}

void CallbackSource::ThrowLayoutError(ChunkPos chunk, int section,
                                      const SectionLayout& layout,
                                      internal::LayoutDefect defect) {
  ThrowError(
      internal::AddPosition(chunk, section,
                            internal::MakeLayoutError(layout, defect).error())
          .error());
}

}  // namespace randomtick::c
