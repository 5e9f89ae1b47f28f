#include "randomtick/selection/examine.h"

#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "randomtick/base/status.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/internal/core.h"

namespace randomtick {

Examiner Examiner::With(Facts facts) const {
  return Examiner(core_->WithFacts(std::move(facts)));
}

Examiner Examiner::With(const std::optional<RestRules>& rules) const {
  return Examiner(
      core_->WithRules(rules.has_value() ? rules->tables() : nullptr));
}

absl::StatusOr<ExaminedChunk> Examiner::ExamineSource(
    const internal::SectionSource& source) const {
  auto blocks = core_->ExamineChunk(source, {}, nullptr);
  if (!blocks) return internal::ToStatus(blocks.error());
  ExaminedChunk examined;
  examined.blocks_ = *std::move(blocks);
  return examined;
}

absl::StatusOr<ExaminedSection> ExaminedSection::Create(
    const internal::SectionLayout& layout, const Facts& facts) {
  auto blocks = internal::ExamineSection(layout, facts);
  if (!blocks) return internal::ToStatus(blocks.error());
  ExaminedSection examined;
  examined.blocks_ = *std::move(blocks);
  return examined;
}

}  // namespace randomtick
