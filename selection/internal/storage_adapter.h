// Adapts the storages and views of storage.h to the core's SectionSource.

#ifndef RANDOMTICK_SELECTION_INTERNAL_STORAGE_ADAPTER_H_
#define RANDOMTICK_SELECTION_INTERNAL_STORAGE_ADAPTER_H_

#include <array>
#include <cstdint>
#include <span>
#include <variant>

#include "randomtick/resources/facts.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/storage.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

template <class Blocks>
[[gnu::always_inline]] inline decltype(auto) GetView(const Blocks& blocks,
                                                     ChunkPos chunk,
                                                     int section,
                                                     void* handle) {
  if constexpr (StorageByPosition<Blocks>) {
    return blocks(chunk, section);
  } else {
    return blocks(chunk, section, handle);
  }
}

// Calls `visit` with the view itself, or with the one that a variant holds.
template <class View, class Visit>
[[gnu::always_inline]] inline auto VisitView(const View& view, Visit visit) {
  return visit(view);
}
template <class... Views, class Visit>
[[gnu::always_inline]] inline auto VisitView(const std::variant<Views...>& view,
                                             Visit visit) {
  return std::visit([&](const auto& held) { return VisitView(held, visit); },
                    view);
}

template <class Blocks>
[[gnu::always_inline]] inline StateId ReadState(const Blocks& blocks,
                                                const Candidate& candidate) {
  return VisitView(
      GetView(blocks, candidate.chunk, candidate.section, candidate.handle),
      [&](const auto& view) __attribute__((always_inline)) -> StateId {
        return view(int{candidate.cell});
      });
}

// Prefetches the candidates' cells at each vertical offset of `kLayers`.
template <auto kLayers, class Blocks>
void PrefetchLayers(const Blocks& blocks, std::span<const Candidate> cells) {
  for (const Candidate& candidate : cells) {
    if (candidate.kind == Candidate::Kind::kTurn) continue;
    VisitView(
        GetView(blocks, candidate.chunk, candidate.section, candidate.handle),
        [cell = int{candidate.cell}](const auto& view)
            __attribute__((always_inline)) {
              if constexpr (requires { view.Prefetch(cell); }) {
#pragma GCC unroll 8
                for (const int dy : kLayers)
                  view.Prefetch((cell + 256 * dy) & (kSectionCells - 1));
              }
            });
  }
}

inline SectionLayout GetLayout(const UniformView& view) {
  return {.kind = SectionLayout::Kind::kUniform, .state = view.state};
}
template <class Id>
  requires(sizeof(Id) <= sizeof(StateId))
SectionLayout GetLayout(const ArrayView<Id>& view) {
  return {.kind = SectionLayout::Kind::kArray,
          .order = view.order,
          .element_size = sizeof(Id),
          .data = view.ids.data(),
          .element_count = kSectionCells};
}
template <class Word>
SectionLayout GetLayout(const DirectView<Word>& view) {
  return {.kind = SectionLayout::Kind::kPacked,
          .order = view.order,
          .element_size = sizeof(Word),
          .packing = view.packing,
          .data = view.words.data(),
          .element_count = view.words.size()};
}
template <class Word, class Id>
  requires(sizeof(Id) <= sizeof(StateId))
SectionLayout GetLayout(const PaletteView<Word, Id>& view) {
  SectionLayout layout =
      GetLayout(DirectView<Word>{view.words, view.packing, view.order});
  layout.entry_size = sizeof(Id);
  layout.palette = view.palette.data();
  layout.entry_count = view.palette.size();
  return layout;
}

// Excludes a type derived from one of those views, which may read differently.
template <class View>
void GetLayout(const View&) = delete;

// A view of unknown layout is copied, cell by cell, into an array.
template <class View>
void DescribeView(const View& view, SectionSource::Consumer consume) {
  VisitView(view, [consume](const auto& held) {
    if constexpr (requires { internal::GetLayout(held); }) {
      consume(internal::GetLayout(held));
    } else if constexpr (requires { held.GetStoredView(); }) {
      DescribeView(held.GetStoredView(), consume);
    } else {
      std::array<StateId, kSectionCells> states;
      for (int cell = 0; cell < kSectionCells; ++cell)
        states[cell] = held(cell);
      consume(GetLayout(ArrayView<StateId>{states}));
    }
  });
}

template <class Blocks>
class StorageAdapter final : public SectionSource {
 public:
  explicit StorageAdapter(const Blocks& blocks) : blocks_(blocks) {}

  void Describe(ChunkPos chunk, void* handle, int section,
                Consumer consume) const override {
    DescribeView(GetView(blocks_, chunk, section, handle), consume);
  }
  void PrefetchCells(std::span<const Candidate> cells,
                     bool nearby_layers) const override {
    nearby_layers ? PrefetchLayers<kNearbyLayers>(blocks_, cells)
                  : PrefetchLayers<std::array{0}>(blocks_, cells);
  }
  bool has_bulk_read() const override { return BulkReadStorage<Blocks>; }
  bool ReadEligibleSections(std::span<const ChunkPos> chunks,
                            const Facts& facts,
                            std::span<const uint32_t> requested,
                            std::span<uint32_t> masks) const override {
    if constexpr (BulkReadStorage<Blocks>)
      return blocks_.ReadEligibleSections(chunks, facts, requested, masks);
    return false;
  }

 private:
  const Blocks& blocks_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_STORAGE_ADAPTER_H_
