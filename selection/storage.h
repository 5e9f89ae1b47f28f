// What an engine gives the library to read its blocks with.
//
//     storage(chunk, section)  ->  view          view(cell)  ->  state
//
// The library keeps neither past the call that it was given to, and no view
// past a handler, so the engine's memory may move on any write.

#ifndef RANDOMTICK_SELECTION_STORAGE_H_
#define RANDOMTICK_SELECTION_STORAGE_H_

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>
#include <variant>

#include "randomtick/resources/facts.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace internal {

template <class View>
inline constexpr bool kIsView = requires(const View& view, int cell) {
  { view(cell) } -> std::convertible_to<StateId>;
};

template <class... Views>
inline constexpr bool kIsView<std::variant<Views...>> = (kIsView<Views> && ...);

}  // namespace internal

// A view of one section: a callable from a cell (256 y + 16 z + x) to its
// state, or a std::variant of views. Those in views.h are the fastest. Any
// other view may also have:
//
//     void Prefetch(int cell) const
//     GetStoredView() const, which returns one of those, for whole-section
//     reads
template <class View>
concept SectionView = internal::kIsView<std::remove_cvref_t<View>>;

// A storage that finds a chunk by its position. Section 0 is the lowest.
template <class Blocks>
concept StorageByPosition =
    SectionView<std::invoke_result_t<const Blocks&, ChunkPos, int>>;

// One that also takes the handle that the engine gave to ChunkLoaded().
template <class Blocks>
concept StorageByHandle =
    SectionView<std::invoke_result_t<const Blocks&, ChunkPos, int, void*>>;

template <class Blocks>
concept BlockStorage = StorageByPosition<Blocks> || StorageByHandle<Blocks>;

// A storage that can tell which sections are eligible without reading cells,
// from counts or exact palettes. Select() then calls ReadEligibleSections() in
// place of reading views. `requested` and `masks` have a word for each 32
// sections of each chunk, as in Selection::mask_words(). It must set each
// requested bit of `masks` to whether that section has a ticking block, and
// return true; or return false to have the views read.
template <class Blocks>
concept BulkReadStorage =
    BlockStorage<Blocks> &&
    requires(const Blocks& blocks, std::span<const ChunkPos> chunks,
             const Facts& facts, std::span<const uint32_t> requested,
             std::span<uint32_t> masks) {
      {
        blocks.ReadEligibleSections(chunks, facts, requested, masks)
      } -> std::same_as<bool>;
    };

// The sections of one chunk: a callable from a section to its view.
template <class Sections>
concept ChunkStorage = SectionView<std::invoke_result_t<const Sections&, int>>;

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_STORAGE_H_
