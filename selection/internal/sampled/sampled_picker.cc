// The sampled pass. It runs in rounds of at most kRoundTrials trials for each
// section. The index is frozen during a round and refreshed before the next, so
// a block that starts to tick or wakes gets its share of the later rounds.
//
// Writes move sections between buckets, so a stopped round cannot be continued
// on a later index. Its remaining hits are drawn at the stop instead, and the
// next pass delivers them first. Every round is thus delivered in full, which
// is fair. That pass ends at the same cursor of its last round, so that it has
// `speed` trials in all.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/base/nothrow_buffer.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/selection/internal/hit_batch.h"
#include "randomtick/selection/internal/index/indexed_picker.h"
#include "randomtick/selection/internal/layout_access.h"
#include "randomtick/selection/internal/sampled/cell_list.h"
#include "randomtick/selection/internal/sampled/rest_audit.h"
#include "randomtick/selection/internal/sampled/sampled_index.h"
#include "randomtick/selection/internal/sampled/size_buckets.h"
#include "randomtick/selection/internal/sampled/trial_sampler.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

class SampledPickerCore final : public IndexedPicker {
 public:
  SampledPickerCore(TrackerCore& tracker, uint64_t seed)
      : IndexedPicker(tracker), index_(state_), sampler_(seed) {}

  void Seed(uint64_t seed) override {
    sampler_.Seed(seed);
    resume_point_ = {};
  }
  void SetAudit(bool audit) override { next_audit_ = audit; }
  HitBatch& batch() override { return index_.batch(); }

  Result<> BeginPass(const SectionSource& source,
                     const PassOptions& options) override {
    RANDOMTICK_RETURN_IF_ERROR(CheckCanBegin(options.speed));
    if (options.turns || options.order.has_value())
      return MakeError(ErrorCode::kInvalidArgument,
                       "turns and an order need a sequence picker");
    index_.SetAudit(next_audit_);
    RANDOMTICK_RETURN_IF_ERROR(PrepareIndex(index_, source, options.speed));
    remaining_trials_ = speed_ = options.speed;
    is_finished_ = speed_ == 0;
    index_.TakeInterrupt();
    is_round_interrupted_ = false;
    last_cursor_.reset();
    end_cursor_ = kEndOfRound;
    last_round_ = resume_point_.GetCursor();
    if (last_round_.has_value()) {
      remaining_trials_ -= std::min(last_round_->trial_count, speed_);
      RelocateCandidates();
    } else {
      DiscardHits();
    }
    state_.in_pass = true;
    return {};
  }

  Result<bool> FetchBatch(const SectionSource& source,
                          bool handlers_pending) override {
    const bool audit = index_.buckets().audit();
    RecordProgress();
    // In an audit, a handler may wake the next hit.
    if (is_finished_ || (handlers_pending && audit)) return false;
    HitBatch& batch = index_.batch();
    Synchronize(batch);
    is_round_interrupted_ |= index_.TakeInterrupt();
    for (;;) {
      while (next_candidate_ == candidate_count_ && HasUndrawnHits()) {
        DrawCandidates();
        if (!is_round_interrupted_)
          PrefetchCandidates(source, {candidates_.data(), candidate_count_},
                             speed_);
      }
      if (next_candidate_ == candidate_count_ ||
          candidates_[next_candidate_].cursor > end_cursor_) {
        is_finished_ = remaining_trials_ == 0 && !last_round_.has_value();
        if (is_finished_ || (handlers_pending && speed_ > kRoundTrials))
          return false;
        RANDOMTICK_RETURN_IF_ERROR(BeginRound(source));
        continue;
      }
      if (!is_round_interrupted_) break;
      const Result<bool> is_ticking =
          Revalidate(source, candidates_[next_candidate_]);
      if (!is_ticking) return is_ticking;
      if (*is_ticking) break;
      ++next_candidate_;
    }
    Candidate& first = candidates_[next_candidate_];
    if (first.kind == Candidate::Kind::kRestingHit &&
        !IsResting(state_, source, first))
      first.kind = Candidate::Kind::kHit;
    batch.next = &first;
    batch.end = audit || is_round_interrupted_
                    ? &first + 1
                    : candidates_.data() + candidate_count_;
    while (batch.end[-1].cursor > end_cursor_) --batch.end;
    return true;
  }

  void EndPass(bool stopped) noexcept override {
    RecordProgress();
    if (is_finished_) {
      if (speed_ != 0) resume_point_.RecordCompletion();
    } else if (stopped && last_cursor_.has_value()) {
      resume_point_.RecordStop({*last_cursor_, sampler_.trial_count()});
    }
    if (resume_point_.GetCursor().has_value() && (is_finished_ || stopped)) {
      DeferHits();
    } else {
      DiscardHits();
    }
    index_.Unfreeze();
    state_.in_pass = false;
  }

 private:
  static constexpr uint32_t kEndOfRound = UINT32_MAX;

  // A round up to and including the trial at `cursor`.
  struct PartialRound {
    uint32_t cursor;
    uint32_t trial_count;
  };

  bool HasUndrawnHits() const {
    return !sampler_.is_round_finished() || next_deferred_ != deferred_.size();
  }

  void RecordProgress() {
    HitBatch& batch = index_.batch();
    if (batch.next == nullptr) return;
    next_candidate_ = batch.next - candidates_.data();
    last_cursor_ = batch.next[-1].cursor;
    batch.next = batch.end = nullptr;
  }

  // Begins no round if none of the remaining ones can hit.
  Result<> BeginRound(const SectionSource& source) {
    index_.Unfreeze();
    RANDOMTICK_RETURN_IF_ERROR(index_.Refresh(source));
    index_.TakeInterrupt();
    is_round_interrupted_ = false;
    if (remaining_trials_ > kRoundTrials)
      remaining_trials_ -= kRoundTrials * sampler_.SkipEmptyRounds(
                                              index_.buckets(), kRoundTrials,
                                              remaining_trials_ / kRoundTrials);
    uint32_t trial_count = std::min(remaining_trials_, kRoundTrials);
    remaining_trials_ -= trial_count;
    if (trial_count == 0) {
      if (!last_round_.has_value()) return {};
      trial_count = std::min(last_round_->trial_count, speed_);
      end_cursor_ = last_round_->cursor;
      last_round_.reset();
    }
    index_.Freeze();
    sampler_.BeginRound(trial_count);
    return {};
  }

  static Candidate MakeCandidate(const TrialSampler::Hit& hit) {
    const auto [member, cursor, rank] = hit;
    return {member->chunk->pos,
            member->chunk->handle,
            cursor,
            static_cast<uint16_t>(member->cells[rank] & CellList::kCellBits),
            member->section,
            rank < member->awake_count ? Candidate::Kind::kHit
                                       : Candidate::Kind::kRestingHit};
  }

  void DrawCandidates() {
    next_candidate_ = 0;
    if (next_deferred_ != deferred_.size()) {
      candidate_count_ =
          std::min(candidates_.size(), deferred_.size() - next_deferred_);
      std::ranges::copy(
          deferred_.items().subspan(next_deferred_, candidate_count_),
          candidates_.begin());
      next_deferred_ += candidate_count_;
      return RelocateCandidates();
    }
    const std::span<const TrialSampler::Hit> hits =
        sampler_.DrawHits(index_.buckets());
    // This loop is separate from the draws, so that its cache misses overlap.
    for (const TrialSampler::Hit& hit : hits) {
      Prefetch(&hit.member->chunk->pos);
      Prefetch(&hit.member->cells[hit.rank]);
    }
    std::ranges::transform(hits, candidates_.begin(), MakeCandidate);
    candidate_count_ = hits.size();
  }

  // Draws the rest of the round. A hit for which there is no memory is dropped.
  void DeferHits() noexcept {
    if (sampler_.is_round_finished()) return;
    deferred_.Clear();
    next_deferred_ = 0;
    while (!sampler_.is_round_finished()) {
      for (const TrialSampler::Hit& hit : sampler_.DrawHits(index_.buckets()))
        deferred_.TryAppend(MakeCandidate(hit), SIZE_MAX);
    }
    if (deferred_.size() < deferred_.capacity() / 8)
      deferred_.TrySetCapacity(
          std::max(deferred_.kMinCapacity, 2 * deferred_.size()));
  }

  void DiscardHits() noexcept {
    sampler_.EndRound();
    deferred_ = {};
    next_deferred_ = next_candidate_ = candidate_count_ = 0;
  }

  // Updates the handles of candidates that an earlier pass drew, and removes
  // those that must no longer be delivered.
  void RelocateCandidates() {
    const auto remaining =
        std::span(candidates_)
            .subspan(next_candidate_, candidate_count_ - next_candidate_);
    for (const Candidate& candidate : remaining)
      state_.slots.PrefetchFind(candidate.chunk);
    candidate_count_ = next_candidate_;
    for (Candidate candidate : remaining) {
      const int slot = state_.slots.Find(candidate.chunk);
      if (!state_.slots.IsTicking(slot) ||
          (candidate.kind == Candidate::Kind::kRestingHit &&
           !index_.buckets().audit()))
        continue;
      candidate.handle = state_.GetHandle(slot);
      candidates_[candidate_count_++] = candidate;
    }
  }

  // Updates a candidate after a notification. False if its chunk does not tick.
  Result<bool> Revalidate(const SectionSource& source,
                          Candidate& candidate) const {
    const int slot = state_.slots.Find(candidate.chunk);
    if (!state_.slots.IsTicking(slot)) return false;
    candidate.handle = state_.GetHandle(slot);
    if (!index_.IsSectionDirty(slot, candidate.section)) return true;
    // No read has validated this view yet.
    Result<> result;
    source.Describe(
        candidate.chunk, candidate.handle, candidate.section,
        [&](const SectionLayout& layout) { result = ValidateLayout(layout); });
    if (!result)
      return AddPosition(candidate.chunk, candidate.section, result.error());
    return true;
  }

  SampledIndex index_;
  ResumePoint<PartialRound> resume_point_;
  bool next_audit_ = false;

  // Of the open pass.
  uint32_t speed_ = 0;
  uint32_t remaining_trials_ = 0;  // For each section, in later whole rounds.
  std::optional<PartialRound> last_round_;  // Follows those, after a stop.
  uint32_t end_cursor_ = kEndOfRound;       // Of this round.
  std::optional<uint32_t>
      last_cursor_;  // Of the last candidate that was popped.
  bool is_finished_ = false;
  bool is_round_interrupted_ = false;

  // The undelivered hits of the round are the candidates, and then either the
  // deferred ones or the sampler's. The first two outlast a stopped pass.
  size_t next_candidate_ = 0;
  size_t candidate_count_ = 0;
  size_t next_deferred_ = 0;
  NothrowBuffer<Candidate> deferred_;
  std::array<Candidate, TrialSampler::kMaxHits> candidates_;
  TrialSampler sampler_;
};

}  // namespace

std::unique_ptr<PickerCore> CreateSampledPicker(TrackerCore& tracker,
                                                uint64_t seed) {
  return std::make_unique<SampledPickerCore>(tracker, seed);
}

}  // namespace randomtick::internal
