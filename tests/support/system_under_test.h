// A thing under test, kept in step with a model of its own.

#ifndef RANDOMTICK_TESTS_SUPPORT_SYSTEM_UNDER_TEST_H_
#define RANDOMTICK_TESTS_SUPPORT_SYSTEM_UNDER_TEST_H_

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/tests/support/comparison.h"
#include "randomtick/tests/support/game_loop.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/world/position.h"

namespace randomtick::test {

enum class Picker : uint8_t { kSequence, kSampled };

class SystemUnderTest {
 public:
  explicit SystemUnderTest(Model model) : model_(std::move(model)) {}
  virtual ~SystemUnderTest() = default;

  virtual absl::Status Apply(const Change& change) = 0;
  // Selects with each selector, and checks the indices of any pickers.
  virtual absl::Status Check(const Expected& expected) = 0;
  // Takes a snapshot, or checks and drops one, if the system has them.
  virtual absl::Status Snapshot(ChunkPos /*pos*/) { return absl::OkStatus(); }
  virtual std::span<const ChunkPos> order() const = 0;

  // Makes the recorded pass's changes, from inside a pass of `picker`. The
  // sequence must equal the record. Sampled hits must each be true when given.
  absl::Status Replay(const RecordedPass& pass, Picker picker);

  // Passes that are each stopped after a few hits must together give the hits
  // of whole passes, in the same order.
  absl::Status CheckStoppedPasses(uint32_t seed);

 protected:
  // The check is to fail just when a ticking chunk has a state id that is out
  // of range.
  absl::Status VerifyCheckResult(const absl::Status& check) const {
    return model_.HasUnknownState()
               ? Require(!check.ok(), "the check missed a bad state")
               : check;
  }

  using Handler = absl::FunctionRef<Pass(const TickedBlock&)>;
  using BeforeChunk = absl::FunctionRef<void(ChunkPos, PositionGenerator&)>;

  virtual bool has_pickers() const = 0;
  // Seeds the sequence picker, and gives its generator.
  virtual PositionGenerator& SeedSequence(uint64_t seed) = 0;
  virtual absl::Status TickSequence(int speed, Handler handler,
                                    std::optional<BeforeChunk> before,
                                    SequencePicker::Order order) = 0;
  virtual absl::Status TickSampled(int speed, Handler handler) = 0;

  Model model_;

 private:
  absl::Status ReplaySequence(const RecordedPass& pass);
  absl::Status ReplaySampled(const RecordedPass& pass, bool sample);
};

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_SYSTEM_UNDER_TEST_H_
