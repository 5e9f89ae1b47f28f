// Reads chunks and sections on loader threads.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "randomtick/base/error.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/internal/height_range.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

namespace {

class ChunkExaminer final : public ExaminerCore {
 public:
  ChunkExaminer(StateClasses classes, HeightRange height,
                ByPickerKind<ChunkIndexBuilder> builders)
      : classes_(std::move(classes)), height_(height), builders_(builders) {}

  std::shared_ptr<const ExaminerCore> WithFacts(Facts facts) const override {
    return std::make_shared<ChunkExaminer>(classes_.WithFacts(std::move(facts)),
                                           height_, builders_);
  }

  std::shared_ptr<const ExaminerCore> WithRules(
      SharedRules rules) const override {
    return std::make_shared<ChunkExaminer>(
        StateClasses(facts(), std::move(rules)), height_, builders_);
  }

  const Facts& facts() const override { return classes_.facts(); }
  HeightRange height() const override { return height_; }

  Result<std::shared_ptr<ExaminedBlocks>> ExamineChunk(
      const SectionSource& source, ChunkPos chunk,
      void* handle) const override {
    auto scan = std::make_shared<ChunkScan>(classes_);
    scan->section_count = height_.sections();
    const auto load = [&](int section, SectionReader& reader) -> Result<> {
      RANDOMTICK_RETURN_IF_ERROR(reader.Read({source, chunk, handle}, section));
      scan->ticking_cells[section] =
          static_cast<int16_t>(reader.FindTickingCell());
      return {};
    };
    bool has_read = false;
    for (size_t kind = 0; kind < builders_.size(); ++kind) {
      if (builders_[kind] == nullptr) continue;
      Result<std::unique_ptr<ChunkIndex>> index =
          builders_[kind](classes_, scan->section_count, load);
      if (!index) return Failure(std::move(index).error());
      scan->indexes[kind] = *std::move(index);
      has_read = true;
    }
    SectionReader reader(classes_);
    for (int section = 0; !has_read && section < scan->section_count; ++section)
      RANDOMTICK_RETURN_IF_ERROR(load(section, reader));
    return scan;
  }

  const StateClasses& classes() const override { return classes_; }

 private:
  StateClasses classes_;
  HeightRange height_;
  ByPickerKind<ChunkIndexBuilder> builders_;  // Null where there is no picker.
};

}  // namespace

std::shared_ptr<const ExaminerCore> CreateExaminer(const TrackerState& state) {
  ByPickerKind<ChunkIndexBuilder> builders = {};
  for (const Index* index : state.indexes) index->AddBuilder(builders);
  return std::make_shared<ChunkExaminer>(state.classes, state.height, builders);
}

Result<std::shared_ptr<ExaminedBlocks>> ExamineSection(
    const SectionLayout& layout, const Facts& facts) {
  const StateClasses classes(facts);
  SectionReader reader(classes);
  RANDOMTICK_RETURN_IF_ERROR(reader.Read(layout));
  return std::make_shared<SectionScan>(facts, reader.ticking());
}

}  // namespace randomtick::internal
