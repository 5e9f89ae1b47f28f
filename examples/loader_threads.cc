// Keeps the two slow jobs off the tick thread: reading the chunks that a
// teleport brings, and reading them all again for new facts. Other threads send
// their notifications through the queue.

#include <array>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/notifier.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"

using namespace randomtick;

using Cube = std::array<uint16_t, kSectionCells>;

struct MyChunk {
  ChunkPos pos;
  std::array<Cube, 4> sections = {};
};

int main() {
  const auto ticking = [](StateId state) {
    return Facts(2, [state](StateId id) { return TickFlags{id == state}; });
  };
  Tracker tracker(WorldHeight::Create(0, 4).value(), ticking(1));
  SampledPicker picker(tracker, /*seed=*/1);

  // A player is to arrive. The engine can say so before it has the chunks.
  std::vector<MyChunk> chunks(25);
  for (int i = 0; MyChunk& chunk : chunks) {
    chunk.pos = {i % 5, i / 5};
    chunk.sections[0].fill(1);
    ABSL_CHECK_OK(tracker.SetTicking(chunk.pos, true));
    ++i;
  }

  const auto examine = [](const Examiner& examiner, const MyChunk& chunk) {
    const auto sections = [&](int section) {
      return ArrayView<uint16_t>{chunk.sections[section]};
    };
    return examiner.Examine(sections).value();
  };
  const auto blocks = [](ChunkPos /*pos*/, int section, void* handle) {
    return ArrayView<uint16_t>{
        static_cast<MyChunk*>(handle)->sections[section]};
  };
  const auto tick = [&] {
    int hits = 0;
    ABSL_CHECK_OK(picker.Tick(blocks, 3, [&](TickedBlock /*hit*/) { ++hits; }));
    return hits;
  };

  // A loader thread examines each chunk, and then edits one.
  NotificationQueue queue = tracker.queue();
  std::jthread([&, examiner = tracker.examiner()] {
    for (MyChunk& chunk : chunks) {
      ABSL_CHECK_OK(queue.ChunkLoaded(chunk.pos, examine(examiner, chunk),
                                      {.handle = &chunk}));
    }
    for (int cell = 0; cell < kSectionCells; ++cell) {
      chunks[0].sections[1][cell] = 1;
      queue.BlockChanged(tracker.height().BlockAt(chunks[0].pos, 1, cell), 1);
    }
  }).join();
  absl::PrintF("%d hits", tick());

  // For new facts, examine under those while the old ones still tick, and then
  // change over between two ticks. Then report any writes made in between.
  const Examiner next = tracker.examiner().With(ticking(0));
  std::vector<ExaminedChunk> examined;
  std::jthread loader([&] {
    for (const MyChunk& chunk : chunks)
      examined.push_back(examine(next, chunk));
  });
  tick();
  loader.join();
  tracker.Adopt(next);
  for (size_t i = 0; i < chunks.size(); ++i) {
    ABSL_CHECK_OK(tracker.ChunkLoaded(chunks[i].pos, std::move(examined[i]),
                                      {.handle = &chunks[i]}));
  }
  absl::PrintF(", then %d\n", tick());
}
