// The tracker's facts, rules, examiners, selection and check.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/c/internal/boundary.h"
#include "bindings/c/internal/handles.h"
#include "bindings/c/internal/storage.h"
#include "randomtick/randomtick.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

struct randomtick_examiner {
  std::shared_ptr<const randomtick::internal::ExaminerCore> core;
};

namespace randomtick::c {
namespace {

Facts MakeFacts(const uint8_t* first, size_t state_count) {
  const std::span table = MakeSpan(first, state_count, "facts");
  return {table.size(), [table](StateId state) {
            const uint8_t flags = table[state];
            if (flags > (RANDOMTICK_BLOCK_TICKS | RANDOMTICK_FLUID_TICKS))
              ThrowInvalidArgument("facts", "has unknown flags at index " +
                                                std::to_string(state));
            return TickFlags{(flags & RANDOMTICK_BLOCK_TICKS) != 0,
                             (flags & RANDOMTICK_FLUID_TICKS) != 0};
          }};
}

// A null table gives no test, which the core rejects where one is required.
StateTest MakeTest(const uint8_t* table) {
  if (table == nullptr) return {};
  return [table](StateId state) { return table[state] != 0; };
}

void CheckCount(std::string_view name, size_t count, size_t limit) {
  if (count > limit)
    ThrowInvalidArgument(name, "is " + std::to_string(count) +
                                   ", above the limit of " +
                                   std::to_string(limit));
}

RestRule MakeRule(const randomtick_rest_rule& input) {
  CheckCount("waker_count", input.waker_count, RestRuleLimits::kMaxWakers);
  RestRule rule = {MakeTest(input.covers)};
  for (size_t i = 0; i < input.waker_count; ++i) {
    const auto [size, min, max, test, above] =
        ReadSized(input.wakers, "wakers", i);
    rule.wakers.push_back({{{min.x, max.x}, {min.y, max.y}, {min.z, max.z}},
                           MakeTest(test),
                           MakeTest(above)});
  }
  return rule;
}

internal::SharedRules MakeRules(const randomtick_rest_rule* input,
                                size_t rule_count, size_t state_count) {
  if (rule_count == 0) return nullptr;
  CheckCount("rule_count", rule_count, RestRuleLimits::kMaxRules);
  CheckCount("state_count", state_count, kMaxCount);
  std::vector<RestRule> rules;
  rules.reserve(rule_count);
  for (size_t i = 0; i < rule_count; ++i)
    rules.push_back(MakeRule(ReadSized(input, "rules", i)));
  return ThrowIfError(internal::RestTables::Create(state_count, rules));
}

const internal::ExaminerCore& GetExaminer(const randomtick_examiner* examiner) {
  return *Dereference(examiner, "examiner").core;
}

}  // namespace

// With C linkage, these are the header's functions, whatever the namespace.
extern "C" {

randomtick_status randomtick_tracker_create(const randomtick_tracker_def* def,
                                            randomtick_tracker** tracker) {
  return CreateHandle(tracker, "tracker", [&] {
    const randomtick_tracker_def input = ReadSized(def, "def");
    const auto height = ThrowIfError(
        internal::HeightRange::Create(input.min_y, input.sections));
    return new randomtick_tracker{internal::CreateTracker(
        height, MakeFacts(input.facts, input.state_count))};
  });
}

randomtick_status randomtick_tracker_destroy(randomtick_tracker* tracker) {
  return CatchExceptions([&] {
    if (tracker == nullptr) return;
    if (GetTracker(tracker).has_pickers())
      ThrowFailure(RANDOMTICK_ERROR_ORDER,
                   "destroy a tracker's pickers before it");
    delete tracker;
  });
}

randomtick_status randomtick_set_facts(randomtick_tracker* tracker,
                                       const uint8_t* facts,
                                       size_t state_count) {
  return CatchExceptions(
      [&] { GetTracker(tracker).SetFacts(MakeFacts(facts, state_count)); });
}

randomtick_status randomtick_set_rest_rules(randomtick_tracker* tracker,
                                            const randomtick_rest_rule* rules,
                                            size_t rule_count,
                                            size_t state_count) {
  return CatchExceptions([&] {
    GetTracker(tracker).SetRules(MakeRules(rules, rule_count, state_count));
  });
}

randomtick_status randomtick_examiner_create(randomtick_tracker* tracker,
                                             randomtick_examiner** examiner) {
  return CreateHandle(examiner, "examiner", [&] {
    return new randomtick_examiner{
        internal::CreateExaminer(GetTracker(tracker).state())};
  });
}

void randomtick_examiner_destroy(randomtick_examiner* examiner) {
  delete examiner;
}

randomtick_status randomtick_examiner_with_facts(
    const randomtick_examiner* examiner, const uint8_t* facts,
    size_t state_count, randomtick_examiner** next) {
  return CreateHandle(next, "next", [&] {
    return new randomtick_examiner{
        GetExaminer(examiner).WithFacts(MakeFacts(facts, state_count))};
  });
}

randomtick_status randomtick_examiner_with_rest_rules(
    const randomtick_examiner* examiner, const randomtick_rest_rule* rules,
    size_t rule_count, size_t state_count, randomtick_examiner** next) {
  return CreateHandle(next, "next", [&] {
    return new randomtick_examiner{GetExaminer(examiner).WithRules(
        MakeRules(rules, rule_count, state_count))};
  });
}

randomtick_status randomtick_adopt(randomtick_tracker* tracker,
                                   const randomtick_examiner* next) {
  return CatchExceptions(
      [&] { GetTracker(tracker).Adopt(*Dereference(next, "next").core); });
}

randomtick_status randomtick_examine_chunk(const randomtick_examiner* examiner,
                                           randomtick_storage storage,
                                           randomtick_chunk_pos chunk,
                                           void* handle,
                                           randomtick_examined** examined) {
  return CreateHandle(examined, "examined", [&] {
    return new randomtick_examined{
        FromC(chunk), randomtick_examined::kWholeChunk,
        ThrowIfError(GetExaminer(examiner).ExamineChunk(CallbackSource(storage),
                                                        FromC(chunk), handle))};
  });
}

randomtick_status randomtick_examine_section(
    const randomtick_examiner* examiner, randomtick_storage storage,
    randomtick_chunk_pos chunk, int32_t section, void* handle,
    randomtick_examined** examined) {
  return CreateHandle(examined, "examined", [&] {
    const internal::ExaminerCore& core = GetExaminer(examiner);
    ThrowIfError(core.height().CheckSection(section));
    const internal::SectionLayout layout =
        CallbackSource(storage).GetValidLayout(FromC(chunk), handle, section);
    return new randomtick_examined{
        FromC(chunk), section,
        ThrowIfError(internal::ExamineSection(layout, core.facts()))};
  });
}

void randomtick_examined_destroy(randomtick_examined* examined) {
  delete examined;
}

randomtick_status randomtick_select(randomtick_tracker* tracker,
                                    randomtick_storage storage,
                                    randomtick_selection* selection) {
  return CatchExceptions([&] {
    const size_t size = Dereference(selection, "selection").struct_size;
    CheckStructSize(size, sizeof *selection, "selection");
    const ReadScope scope(tracker);
    const Selection result =
        ThrowIfError(tracker->core->Select(CallbackSource(storage)));
    WriteSized(randomtick_selection{size, ToC(result.positions()),
                                    result.size(), result.mask_words().data(),
                                    result.words_per_chunk()},
               selection, size);
  });
}

randomtick_status randomtick_ticking_chunks(randomtick_tracker* tracker,
                                            const randomtick_chunk_pos** chunks,
                                            size_t* count) {
  return CatchExceptions([&] {
    ResetOutput(chunks, "chunks");
    ResetOutput(count, "count");
    const std::span<const ChunkPos> ticking =
        GetTracker(tracker).ticking_chunks();
    *chunks = ToC(ticking);
    *count = ticking.size();
  });
}

randomtick_status randomtick_check(randomtick_tracker* tracker,
                                   randomtick_storage storage,
                                   const randomtick_chunk_pos* ticking,
                                   size_t ticking_count,
                                   const randomtick_storage* plain) {
  return CatchExceptions([&] {
    const ReadScope scope(tracker);
    const CallbackSource source(storage);
    const std::span<const ChunkPos> chunks =
        FromC(ticking, ticking_count, "ticking");
    if (plain == nullptr)
      return ThrowIfError(tracker->core->Check(source, chunks, std::nullopt));
    const CallbackSource reference(Dereference(plain, "plain"));
    const auto read_reference = [&](ChunkPos chunk, int section,
                                    std::span<StateId, kSectionCells> states) {
      const internal::SectionLayout layout =
          reference.GetValidLayout(chunk, nullptr, section);
      for (int cell = 0; cell < kSectionCells; ++cell)
        states[cell] = internal::ReadCell(layout, cell);
    };
    ThrowIfError(tracker->core->Check(source, chunks, read_reference));
  });
}

}  // extern "C"

}  // namespace randomtick::c
