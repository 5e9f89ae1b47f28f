#include "randomtick/selection/internal/index/consistency_check.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/base/function_ref.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/layout_access.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {
namespace {

Result<> CompareTickingChunks(const TrackerState& state,
                              std::span<const ChunkPos> ticking) {
  std::vector<bool> is_listed(state.slots.ticking_count());
  for (const ChunkPos pos : ticking) {
    const int slot = state.slots.Find(pos);
    if (!state.slots.IsTicking(slot))
      return MakeMismatchError("chunk " + pos.ToString() +
                               " ticks in the engine but not in the index");
    is_listed[slot] = true;
  }
  for (int slot = 0; slot < state.slots.ticking_count(); ++slot) {
    if (is_listed[slot]) continue;
    return MakeMismatchError("chunk " + state.slots.position(slot).ToString() +
                             " ticks in the index but not in the engine");
  }
  return {};
}

// Calls `check(slot, section)` for each section of each ticking chunk, and adds
// the position to its error.
Result<> CheckEachSection(const TrackerState& state,
                          FunctionRef<Result<>(int, int)> check) {
  for (int slot = 0; slot < state.slots.ticking_count(); ++slot) {
    for (int section = 0; section < state.height.sections(); ++section) {
      if (const Result<> result = check(slot, section); !result)
        return AddPosition(state.slots.position(slot), section, result.error());
    }
  }
  return {};
}

Result<> VisitLayout(const ChunkSource& chunk, int section,
                     FunctionRef<Result<>(const SectionLayout&)> visit) {
  Result<> result;
  chunk.source.Describe(
      chunk.pos, chunk.handle, section,
      [&](const SectionLayout& layout) { result = visit(layout); });
  return result;
}

Result<> CompareView(const TrackerState& state, const SectionSource& source,
                     TrackerCore::ReferenceReader read_reference, int slot,
                     int section) {
  // The reference is read first: any call into the engine invalidates a view.
  std::array<StateId, kSectionCells> expected;
  read_reference(state.slots.position(slot), section, expected);
  return VisitLayout(
      state.GetChunkSource(source, slot), section,
      [&](const SectionLayout& layout) -> Result<> {
        RANDOMTICK_RETURN_IF_ERROR(ValidateLayout(layout));
        for (int cell = 0; cell < kSectionCells; ++cell) {
          const StateId actual = ReadCell(layout, cell);
          if (actual == expected[cell]) continue;
          return MakeError(ErrorCode::kMismatch,
                           FormatCell(state, slot, section, cell), " is state ",
                           expected[cell], ", but its view gives ", actual,
                           "; check the view's axis order and packing, and the "
                           "chunk's handle");
        }
        return {};
      });
}

}  // namespace

Result<> CheckConsistency(
    const TrackerState& state, const SectionSource& source,
    std::span<const ChunkPos> ticking,
    std::optional<TrackerCore::ReferenceReader> read_reference) {
  RANDOMTICK_RETURN_IF_ERROR(CompareTickingChunks(state, ticking));
  // A wrong view explains any other difference, so it is reported first.
  if (read_reference.has_value()) {
    RANDOMTICK_RETURN_IF_ERROR(
        CheckEachSection(state, [&](int slot, int section) {
          return CompareView(state, source, *read_reference, slot, section);
        }));
  }

  // The index of a picker whose handler made this call may be frozen.
  std::vector<Index*> indexes = state.indexes;
  std::erase_if(indexes, [](const Index* index) { return index->is_frozen(); });
  for (Index* index : indexes)
    RANDOMTICK_RETURN_IF_ERROR(index->Refresh(source));

  SectionReader reader(state.classes);
  reader.SetUnpackCondition(0, /*unpack_all=*/true);
  const auto check_section = [&](int slot, int section) -> Result<> {
    RANDOMTICK_RETURN_IF_ERROR(VisitLayout(
        state.GetChunkSource(source, slot), section,
        [&](const SectionLayout& layout) { return reader.Read(layout); }));
    for (const Index* index : indexes)
      RANDOMTICK_RETURN_IF_ERROR(
          index->CheckSection(slot, section, reader.ticking()));
    return {};
  };
  RANDOMTICK_RETURN_IF_ERROR(CheckEachSection(state, check_section));
  for (const Index* index : indexes)
    RANDOMTICK_RETURN_IF_ERROR(index->CheckRestingCells(source));
  return {};
}

}  // namespace randomtick::internal
