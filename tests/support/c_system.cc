#include "randomtick/tests/support/c_system.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "randomtick/bindings/c/support/from_cpp.h"
#include "randomtick/randomtick.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/selection.h"
#include "randomtick/tests/support/comparison.h"
#include "randomtick/tests/support/external_storage.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/tests/support/system_under_test.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

using c::StatusOf;

class CSystem final : public SystemUnderTest {
 public:
  CSystem(const Model& model, Shape shape)
      : SystemUnderTest(model), shape_(shape) {
    // C has no callable views.
    if (shape.layout == Shape::Layout::kCallable)
      shape_.layout = Shape::Layout::kArray32;
    const randomtick_tracker_def def = {
        sizeof def, model.height().min_y(), model.height().sections(),
        model.facts().table(), model.facts().size()};
    ABSL_CHECK_OK(StatusOf(randomtick_tracker_create(&def, &tracker_)));
    ABSL_CHECK_OK(StatusOf(randomtick_queue_create(tracker_, &queue_)));
    ABSL_CHECK_OK(StatusOf(randomtick_picker_create(
        tracker_, RANDOMTICK_PICKER_SEQUENCE, 0, &sequence_)));
    ABSL_CHECK_OK(StatusOf(randomtick_picker_create(
        tracker_, RANDOMTICK_PICKER_SAMPLED, 0, &sampled_)));
  }
  ~CSystem() override {
    randomtick_picker_destroy(sequence_);
    randomtick_picker_destroy(sampled_);
    ABSL_CHECK_OK(StatusOf(randomtick_tracker_destroy(tracker_)));
    randomtick_queue_destroy(queue_);
  }

  absl::Status Apply(const Change& change) override {
    const Model before = model_;
    if (!model_.Apply(change)) return absl::OkStatus();
    ABSL_RETURN_IF_ERROR(Notify(change, before));
    absl::Status status;
    for (const auto& [pos, chunk] : model_.chunks()) {
      status.Update(
          Send(change, randomtick_set_ticking, randomtick_queue_set_ticking,
               randomtick_chunk_pos{pos.x, pos.z}, model_.Ticks(pos)));
    }
    return status;
  }

  absl::Status Check(const Expected& expected) override {
    const auto select = [&]() -> absl::StatusOr<Selection> {
      randomtick_selection found = {};
      found.struct_size = sizeof found;
      ABSL_RETURN_IF_ERROR(
          StatusOf(randomtick_select(tracker_, storage_, &found)));
      return Selection(
          {reinterpret_cast<const ChunkPos*>(found.chunks), found.chunk_count},
          found.masks, found.words_per_chunk);
    };
    ABSL_RETURN_IF_ERROR(StatusOf(randomtick_apply_queued(tracker_)));
    ABSL_RETURN_IF_ERROR(watch_.Check("C", select, expected, order()));
    const std::vector<ChunkPos> ticking = model_.GetTickingChunks();
    return VerifyCheckResult(StatusOf(randomtick_check(
        tracker_, storage_, ToC(ticking), ticking.size(), nullptr)));
  }

  std::span<const ChunkPos> order() const override {
    const randomtick_chunk_pos* chunks = nullptr;
    size_t count = 0;
    ABSL_CHECK_OK(
        StatusOf(randomtick_ticking_chunks(tracker_, &chunks, &count)));
    return {reinterpret_cast<const ChunkPos*>(chunks), count};
  }

 private:
  // A chunk's handle points to one of these.
  struct StoredChunk {
    ChunkPos pos;
    std::map<int, EncodedSection> sections;  // Encoded when first asked for.
  };

  static const randomtick_chunk_pos* ToC(std::span<const ChunkPos> chunks) {
    return reinterpret_cast<const randomtick_chunk_pos*>(chunks.data());
  }

  static bool DescribeSection(void* context, randomtick_chunk_pos /*pos*/,
                              int32_t section, void* handle,
                              randomtick_view* view) {
    const auto& self = *static_cast<const CSystem*>(context);
    auto& [pos, sections] = *static_cast<StoredChunk*>(handle);
    std::visit(
        [view](const auto& held) { c::Describe(held, *view); },
        sections
            .try_emplace(section, self.model_.cells(pos, section), self.shape_)
            .first->second.view());
    return true;
  }

  // Calls the direct or the queued form of a notification.
  absl::Status Send(const Change& change, auto direct, auto queued,
                    auto... arguments) {
    return StatusOf(change.is_queued ? queued(queue_, arguments...)
                                     : direct(tracker_, arguments...));
  }

  absl::Status Notify(const Change& change, const Model& before) {
    using enum Change::Kind;
    switch (change.kind) {
      case kWrite:
        return NotifyWrites(change, before.cells(change.pos, change.section));
      case kLoad:
      case kReplaceSection:
        return NotifyArrival(change);
      case kUnload:
        chunks_.erase(change.pos);
        return Send(change, randomtick_chunk_unloaded,
                    randomtick_queue_chunk_unloaded,
                    randomtick_chunk_pos{change.pos.x, change.pos.z});
      case kFacts:
        return StatusOf(randomtick_set_facts(tracker_, change.facts->table(),
                                             change.facts->size()));
      case kRules:
        return c::SetRules(tracker_, *change.rules);
      default:
        return absl::OkStatus();
    }
  }

  absl::Status NotifyWrites(const Change& change, Cells cells) {
    chunks_[change.pos]->sections.erase(change.section);
    for (const auto& [cell, state] : change.writes) {
      const auto [x, y, z] =
          model_.height().BlockAt(change.pos, change.section, cell);
      const randomtick_block_pos pos = {x, y, z};
      const StateId before = std::exchange(cells[cell], state);
      ABSL_RETURN_IF_ERROR(
          change.omits_before
              ? Send(change, randomtick_block_changed_to,
                     randomtick_queue_block_changed_to, pos, state)
              : Send(change, randomtick_block_changed,
                     randomtick_queue_block_changed, pos, before, state));
    }
    return absl::OkStatus();
  }

  absl::Status NotifyArrival(const Change& change) {
    const bool whole = change.kind == Change::Kind::kLoad;
    std::unique_ptr<StoredChunk>& chunk = chunks_[change.pos];
    if (whole) chunk = std::make_unique<StoredChunk>(change.pos);
    chunk->sections.erase(change.section);
    const randomtick_chunk_pos pos = {change.pos.x, change.pos.z};
    // Examining fails on a state id that is out of range, and then leaves this
    // null.
    randomtick_examined* examined = nullptr;
    if (change.flag) {
      randomtick_examiner* examiner = nullptr;
      ABSL_RETURN_IF_ERROR(
          StatusOf(randomtick_examiner_create(tracker_, &examiner)));
      whole
          ? randomtick_examine_chunk(examiner, storage_, pos, chunk.get(),
                                     &examined)
          : randomtick_examine_section(examiner, storage_, pos, change.section,
                                       chunk.get(), &examined);
      randomtick_examiner_destroy(examiner);
    }
    const absl::Cleanup destroy = [&] {
      randomtick_examined_destroy(examined);
    };
    return whole
               ? Send(change, randomtick_chunk_loaded,
                      randomtick_queue_chunk_loaded, pos, chunk.get(), examined)
               : Send(change, randomtick_section_replaced,
                      randomtick_queue_section_replaced, pos, change.section,
                      examined);
  }

  bool has_pickers() const override { return true; }
  PositionGenerator& SeedSequence(uint64_t seed) override {
    ABSL_CHECK_OK(StatusOf(randomtick_picker_seed(sequence_, seed)));
    return generator_;
  }
  absl::Status TickSequence(int speed, Handler handler,
                            std::optional<BeforeChunk> before,
                            SequencePicker::Order chunks) override {
    return Tick(sequence_,
                {sizeof(randomtick_pass_def), speed,
                 before.has_value() ? uint32_t{RANDOMTICK_PASS_TURNS} : 0,
                 chunks.has_value() ? ToC(*chunks) : nullptr,
                 chunks.has_value() ? chunks->size() : 0},
                handler, before);
  }
  absl::Status TickSampled(int speed, Handler handler) override {
    return Tick(sampled_, {sizeof(randomtick_pass_def), speed, 0, nullptr, 0},
                handler, std::nullopt);
  }

  absl::Status Tick(randomtick_picker* picker, const randomtick_pass_def& def,
                    Handler handler, std::optional<BeforeChunk> before) {
    // The suite draws from `generator_`, so it goes in and out with each call.
    const auto call = [&](auto function, auto... arguments) {
      randomtick_picker_set_generator(sequence_, generator_.value);
      absl::Status status = StatusOf(function(picker, storage_, arguments...));
      randomtick_picker_get_generator(sequence_, &generator_.value);
      return status;
    };
    ABSL_RETURN_IF_ERROR(call(randomtick_pass_begin, &def));
    const absl::Cleanup end = [picker] { randomtick_pass_end(picker); };
    for (;;) {
      randomtick_hit hit;
      size_t count = 0;
      ABSL_RETURN_IF_ERROR(
          call(randomtick_pass_next, &hit, 1, sizeof hit, &count));
      if (count == 0) return absl::OkStatus();
      const BlockPos pos = {hit.pos.x, hit.pos.y, hit.pos.z};
      ABSL_RETURN_IF_ERROR(Require(hit.handle == chunks_[ChunkOf(pos)].get(),
                                   "a hit has the wrong handle"));
      if (before.has_value() && hit.flags == RANDOMTICK_HIT_TURN) {
        (*before)(ChunkOf(pos), generator_);
      } else if (handler({pos, hit.state,
                          (hit.flags & RANDOMTICK_BLOCK_TICKS) != 0,
                          (hit.flags & RANDOMTICK_FLUID_TICKS) != 0}) ==
                 Pass::kStop) {
        return absl::OkStatus();
      }
    }
  }

  Shape shape_;
  std::map<ChunkPos, std::unique_ptr<StoredChunk>> chunks_;
  randomtick_storage storage_ = {DescribeSection, this};
  randomtick_tracker* tracker_ = nullptr;
  randomtick_queue* queue_ = nullptr;
  randomtick_picker* sequence_ = nullptr;
  randomtick_picker* sampled_ = nullptr;
  PositionGenerator generator_;
  SelectionWatch watch_;
};

}  // namespace

std::unique_ptr<SystemUnderTest> MakeCSystem(const Model& model, Shape shape) {
  return std::make_unique<CSystem>(model, shape);
}

}  // namespace randomtick::test
