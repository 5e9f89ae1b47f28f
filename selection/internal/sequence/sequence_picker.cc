// The sequence pass. It filters many of the game's draws at once. Those stay
// valid until the engine draws from the generator or sends a notification; the
// pass then continues from the last candidate that was popped.

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/base/random.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/hit_batch.h"
#include "randomtick/selection/internal/index/indexed_picker.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/internal/sequence/draw_filter.h"
#include "randomtick/selection/internal/sequence/sequence_index.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

// A position in a pass, before the next draw or turn.
struct Cursor {
  static constexpr int kBeforeTurn = -1;

  size_t chunk = 0;  // An index into the order.
  int section = kBeforeTurn;
  uint32_t draw_count = 0;  // Taken in that section; may be all.

  friend auto operator<=>(const Cursor&, const Cursor&) = default;
};

// The remainder of one ChunkBatch. Its draws are numbered through its sections,
// and its turns by chunk.
struct BatchRange {
  const ChunkBatch* chunks = nullptr;  // Null if there is no current range.
  size_t first_chunk;
  Cursor end;
  uint64_t next_draw;
  uint64_t end_draw;
  size_t next_turn;
  size_t end_turn;
};

class SequencePickerCore final : public IndexedPicker {
 public:
  SequencePickerCore(TrackerCore& tracker, uint64_t seed)
      : IndexedPicker(tracker), index_(state_), random_(seed) {}

  void Seed(uint64_t seed) override {
    random_ = Random(seed);
    resume_point_ = {};
  }
  HitBatch& batch() override { return index_.batch(); }

  Result<> BeginPass(const SectionSource& source,
                     const PassOptions& options) override {
    RANDOMTICK_RETURN_IF_ERROR(CheckCanBegin(options.speed));
    // The order may be ticking_chunks(), which queued notifications invalidate.
    if (options.order.has_value()) index_.SetOrder(options.order);
    RANDOMTICK_RETURN_IF_ERROR(PrepareIndex(index_, source, options.speed));
    if (!options.order.has_value()) index_.SetOrder(std::nullopt);
    speed_ = options.speed;
    has_turns_ = options.turns;
    limits_batches_ = options.defers_handlers && speed_ > kRoundTrials;
    is_finished_ = false;
    filter_size_ = kMaxFilteredDraws;
    range_.chunks = nullptr;
    cursor_ = {};
    end_ = {index_.order().size()};
    wrap_end_ = resume_point_.GetCursor();
    if (wrap_end_.has_value() && *wrap_end_ < end_) {
      wrap_end_->draw_count = std::min(wrap_end_->draw_count, speed_);
      cursor_ = *wrap_end_;
    } else {
      wrap_end_.reset();
    }
    if (speed_ != 0 && !has_turns_ && random_.Next() >> 63 != 0)
      index_.batch().generator.NextCell();
    state_.in_pass = true;
    return {};
  }

  Result<bool> FetchBatch(const SectionSource& source,
                          bool handlers_pending) override {
    if (speed_ == 0 || is_finished_ || (handlers_pending && limits_batches_))
      return false;
    HitBatch& batch = index_.batch();
    Synchronize(batch);
    const bool was_notified = index_.TakeInterrupt();
    if (batch.next != nullptr) {
      const size_t popped_count = batch.next - candidates_.data();
      if (was_notified ||
          batch.generator.value != batch.expected_generator_value) {
        const uint64_t first_draw = range_.next_draw;
        RewindToCandidate(popped_count - 1);
        filter_size_ = std::clamp<uint64_t>(
            filter_size_ / 4 + (range_.next_draw - first_draw), kMinFilterSize,
            kMaxFilteredDraws);
        if (was_notified) range_.chunks = nullptr;
      } else if (popped_count != candidate_count_) {
        ExposeCandidates(popped_count);
        return true;
      } else {
        CommitFilter();
      }
      batch.next = batch.end = nullptr;
    }

    for (;;) {
      if (range_.chunks == nullptr) {
        RANDOMTICK_RETURN_IF_ERROR(index_.Refresh(source));
        index_.TakeInterrupt();
        is_finished_ = cursor_ >= end_ && !wrap_end_.has_value();
        if (is_finished_) return false;
        BeginRange();
      }
      FilterNextDraws();
      if (candidate_count_ != 0) break;
      CommitFilter();
    }
    PrefetchCandidates(source, {candidates_.data(), candidate_count_}, speed_);
    ExposeCandidates(0);
    return true;
  }

  void EndPass(bool stopped) noexcept override {
    HitBatch& batch = index_.batch();
    if (is_finished_) {
      resume_point_.RecordCompletion();
    } else if (stopped && batch.next != nullptr) {
      RewindToCandidate(batch.next - 1 - candidates_.data());
      resume_point_.RecordStop(cursor_);
    }
    batch.next = batch.end = nullptr;
    state_.in_pass = false;
  }

 private:
  // An interruption wastes the remainder of a filter, so the number of draws
  // that are filtered at once follows the intervals between interruptions.
  static constexpr uint32_t kMinFilterSize = 16;
  static constexpr size_t kMaxCandidates =
      kMaxFilteredDraws + ChunkBatch::kChunkCount;

  void BeginRange() {
    if (cursor_ >= end_ && wrap_end_.has_value()) {
      cursor_ = {};
      end_ = *wrap_end_;
      wrap_end_.reset();
    }
    const ChunkBatch& chunks =
        index_.GetChunkBatch(cursor_.chunk / ChunkBatch::kChunkCount);
    const size_t first_chunk =
        cursor_.chunk / ChunkBatch::kChunkCount * ChunkBatch::kChunkCount;
    const auto count_draws_before = [&](Cursor cursor) {
      const size_t chunk = cursor.chunk - first_chunk;
      uint64_t rank = chunks.first_sections[chunk];
      if (cursor.section == Cursor::kBeforeTurn) return rank * speed_;
      const size_t end = chunks.first_sections[chunk + 1];
      while (rank != end && chunks.sections[rank].section < cursor.section)
        ++rank;
      const bool is_eligible =
          rank != end && chunks.sections[rank].section == cursor.section;
      return rank * speed_ + (is_eligible ? cursor.draw_count : 0);
    };
    const auto count_turns_before = [&](Cursor cursor) {
      return has_turns_ ? cursor.chunk - first_chunk +
                              size_t{cursor.section != Cursor::kBeforeTurn}
                        : 0;
    };
    const Cursor end =
        std::min(end_, Cursor{first_chunk + ChunkBatch::kChunkCount});
    range_ = {&chunks,
              first_chunk,
              end,
              count_draws_before(cursor_),
              count_draws_before(end),
              count_turns_before(cursor_),
              count_turns_before(end)};

    // As in the game, a section takes all its draws once it has begun, even if
    // nothing in it ticks any more.
    PositionGenerator& generator = index_.batch().generator;
    if (cursor_.draw_count != 0 &&
        range_.next_draw ==
            count_draws_before({cursor_.chunk, cursor_.section}))
      generator = SkipDraws(generator, speed_ - cursor_.draw_count);
  }

  // Fills `candidates_` with the hits and turns of the next draws.
  void FilterNextDraws() {
    const ChunkBatch& chunks = *range_.chunks;
    const uint64_t first_draw = range_.next_draw;
    const uint32_t start_value = index_.batch().generator.value;
    const auto get_draw_of_turn = [&](size_t turn) {
      return uint64_t{chunks.first_sections[turn]} * speed_ - first_draw;
    };
    // The number of turns is limited like that of draws.
    const size_t end_turn =
        std::min(range_.end_turn, range_.next_turn + filter_size_);
    const uint64_t max_draws = end_turn == range_.end_turn
                                   ? range_.end_draw - first_draw
                                   : get_draw_of_turn(end_turn);
    const auto draw_count =
        static_cast<uint32_t>(std::min<uint64_t>(max_draws, filter_size_));

    const size_t first_rank = first_draw / speed_;
    FilteredDraws hits;
    const size_t hit_count = FilterDraws(
        {&chunks.outlines[first_rank], chunks.cells.data() + first_rank, speed_,
         static_cast<uint32_t>(first_draw % speed_)},
        {start_value}, draw_count, hits);

    const ChunkPos* positions = index_.order().data() + range_.first_chunk;
    const ChunkBatch::SectionRef* sections =
        chunks.sections.data() + first_rank;
    size_t count = 0;
    size_t turn = range_.next_turn;
    const auto add_turns_up_to = [&](uint32_t draw) {
      for (; turn < end_turn && get_draw_of_turn(turn) <= draw; ++turn) {
        if (!chunks.is_ticking[turn]) continue;
        origins_[count] = turn;
        candidates_[count++] = {
            positions[turn],
            chunks.handles[turn],
            kDrawJumps[get_draw_of_turn(turn)].Apply(start_value),
            0,
            0,
            Candidate::Kind::kTurn};
      }
    };
    for (const FilteredDraw hit : std::span(hits).first(hit_count)) {
      add_turns_up_to(hit.number());
      const auto [chunk, section] = sections[hit.section()];
      origins_[count] = hit.bits;
      candidates_[count++] = {positions[chunk],
                              chunks.handles[chunk],
                              kDrawJumps[hit.number() + 1].Apply(start_value),
                              static_cast<uint16_t>(hit.cell()),
                              section,
                              Candidate::Kind::kHit};
    }
    add_turns_up_to(draw_count);
    filter_draw_count_ = draw_count;
    filter_start_value_ = start_value;
    filter_end_turn_ = turn;
    candidate_count_ = count;
  }

  void CommitFilter() {
    index_.batch().generator.value =
        kDrawJumps[filter_draw_count_].Apply(filter_start_value_);
    filter_size_ = std::min(2 * filter_size_, kMaxFilteredDraws);
    range_.next_draw += filter_draw_count_;
    range_.next_turn = filter_end_turn_;
    if (range_.next_draw != range_.end_draw ||
        range_.next_turn < range_.end_turn)
      return;
    cursor_ = range_.end;
    range_.chunks = nullptr;
  }

  // Moves the cursor and the range to just after a candidate of the last
  // filter.
  void RewindToCandidate(size_t index) {
    if (candidates_[index].kind == Candidate::Kind::kTurn) {
      const size_t turn = origins_[index];
      range_.next_turn = turn + 1;
      range_.next_draw = uint64_t{range_.chunks->first_sections[turn]} * speed_;
      cursor_ = {range_.first_chunk + turn, 0, 0};
      return;
    }
    const FilteredDraw hit = {origins_[index]};
    const uint64_t rank = range_.next_draw / speed_ + hit.section();
    const auto [chunk, section] = range_.chunks->sections[rank];
    if (has_turns_) range_.next_turn = chunk + 1;
    range_.next_draw += hit.number() + 1;
    cursor_ = {range_.first_chunk + chunk, section,
               static_cast<uint32_t>(range_.next_draw - rank * speed_)};
  }

  void ExposeCandidates(size_t first) {
    index_.batch().next = candidates_.data() + first;
    index_.batch().end =
        candidates_.data() + (limits_batches_ ? first + 1 : candidate_count_);
  }

  SequenceIndex index_;
  Random random_;  // Decides which passes take an extra draw.
  ResumePoint<Cursor> resume_point_;

  // Of the open pass.
  uint32_t speed_ = 0;
  bool has_turns_ = false;
  // Set if a batch has one hit, because a handler that ran later would miss too
  // many draws of its section.
  bool limits_batches_ = false;
  bool is_finished_ = false;
  uint32_t filter_size_ = kMaxFilteredDraws;
  Cursor cursor_;
  Cursor end_;
  std::optional<Cursor> wrap_end_;  // Set until the pass wraps around.
  BatchRange range_ = {};

  // Of the last filter, which began at `range_.next_draw`.
  uint32_t filter_draw_count_ = 0;
  uint32_t filter_start_value_ = 0;
  size_t filter_end_turn_ = 0;
  size_t candidate_count_ = 0;
  // For each candidate, its FilteredDraw or, for a turn, the turn's number.
  std::array<uint32_t, kMaxCandidates> origins_;
  std::array<Candidate, kMaxCandidates> candidates_;
};

}  // namespace

std::unique_ptr<PickerCore> CreateSequencePicker(TrackerCore& tracker,
                                                 uint64_t seed) {
  return std::make_unique<SequencePickerCore>(tracker, seed);
}

}  // namespace randomtick::internal
