// Examining blocks ahead of time, on a loader thread, so that the tick thread
// need not read them.

#ifndef RANDOMTICK_SELECTION_EXAMINE_H_
#define RANDOMTICK_SELECTION_EXAMINE_H_

#include <memory>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/internal/storage_adapter.h"
#include "randomtick/selection/storage.h"
#include "randomtick/world/position.h"

namespace randomtick {
namespace internal {
class ExaminedBlocks;
class ExaminerCore;
}  // namespace internal

// All that a tracker and its pickers need to know of one chunk's blocks. Move
// it into ChunkLoaded().
class ExaminedChunk {
 public:
  ExaminedChunk() = default;
  ExaminedChunk(ExaminedChunk&&) = default;
  ExaminedChunk& operator=(ExaminedChunk&&) = default;

 private:
  friend class Examiner;
  friend class Notifier;

  std::shared_ptr<internal::ExaminedBlocks> blocks_;
};

// A copy of a tracker's facts, rest rules and kinds of picker. It is immutable,
// so any number of threads may use it at once. If those have changed when a
// chunk is handed over, the tick thread reads the chunk instead.
class Examiner {
 public:
  // Reads a chunk through `sections(int section)`, which returns a view. Fails,
  // naming the cell, on a state id that is out of range or an index with no
  // palette entry.
  template <ChunkStorage Sections>
  absl::StatusOr<ExaminedChunk> Examine(const Sections& sections) const {
    const auto blocks = [&sections](ChunkPos /*chunk*/,
                                    int section) -> decltype(auto) {
      return sections(section);
    };
    return ExamineSource(internal::StorageAdapter(blocks));
  }

  // An examiner for facts or rules that the tracker is to have later. Once the
  // chunks are examined, pass it to Tracker::Adopt() and hand them over.
  Examiner With(Facts facts) const;
  Examiner With(const std::optional<RestRules>& rules) const;

 private:
  friend class Tracker;

  explicit Examiner(std::shared_ptr<const internal::ExaminerCore> core)
      : core_(std::move(core)) {}

  absl::StatusOr<ExaminedChunk> ExamineSource(
      const internal::SectionSource& source) const;

  std::shared_ptr<const internal::ExaminerCore> core_;
};

class ExaminedSection;

// Safe on any thread. Fails as Examiner::Examine() does.
template <SectionView View>
absl::StatusOr<ExaminedSection> Examine(const View& view, const Facts& facts);

// The ticking cells of one section, for SectionReplaced(). Rest rules span
// sections, so they gain nothing from this: use an Examiner.
class ExaminedSection {
 private:
  template <SectionView View>
  friend absl::StatusOr<ExaminedSection> Examine(const View&, const Facts&);
  friend class Notifier;

  static absl::StatusOr<ExaminedSection> Create(
      const internal::SectionLayout& layout, const Facts& facts);

  std::shared_ptr<internal::ExaminedBlocks> blocks_;
};

template <SectionView View>
absl::StatusOr<ExaminedSection> Examine(const View& view, const Facts& facts) {
  absl::StatusOr<ExaminedSection> examined;
  internal::DescribeView(view, [&](const internal::SectionLayout& layout) {
    examined = ExaminedSection::Create(layout, facts);
  });
  return examined;
}

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_EXAMINE_H_
