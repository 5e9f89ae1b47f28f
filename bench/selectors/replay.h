// Plays a script on an "engine": one design with the storage that it works on.
// It is a template so that no design pays for a virtual call in a tick. An
// engine has:
//
//   Engine(const Script&)          builds its chunks
//   Recreate()                     makes its selector or index anew
//   Select(), Digest(), SetFacts() if it selects
//   Seed(), Pick(), Index()        if it picks
//   Write(), WriteBatch(), Read()  if it runs the workloads that write
//   Relight(), Prebuild(), Load(), Unload(), Move(), Hold()
//                                  if it runs those that have events

#ifndef RANDOMTICK_BENCH_SELECTORS_REPLAY_H_
#define RANDOMTICK_BENCH_SELECTORS_REPLAY_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/base/random.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/stopwatch.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// What every design does with a selection on every tick: it reads each chunk's
// position and mask, from wherever it keeps them.
struct SelectionReader {
  uint32_t sections = 0;
  uint32_t sum = 0;

  void ReadPosition(ChunkPos pos) { sum += pos.x + pos.z; }
  // The sum is the same whether masks come in words of 32 bits or of 64.
  template <class Word>
  void ReadMask(Word mask) {
    sections += std::popcount(mask);
    sum += static_cast<uint32_t>(mask + (uint64_t{mask} >> 32));
  }
  // For a design that lists its sections in place of a mask.
  void ReadSection(int section) {
    ++sections;
    sum += uint32_t{1} << (section & 31);
  }
};

// A chunk's part of the thorough digest that is taken of a sample's last
// selection. The parts are summed, since selectors promise no order of chunks.
inline uint64_t DigestOf(ChunkPos pos, const std::vector<int>& sections) {
  uint64_t digest = internal::Random(std::bit_cast<uint64_t>(pos)).Next();
  for (const int section : sections)
    digest = internal::Random(digest + section).Next();
  return digest;
}

// Stands for a handler that does nothing.
struct SumHits {
  Outcome outcome;

  void operator()(BlockPos pos, StateId state) { outcome.AddHit(pos, state); }
};

// Wheat ages; grass dies one time in eight, or spreads to dirt nearby.
template <class Engine>
struct GrowPlants {
  Engine& engine;
  const KnownStates& states;
  internal::Random random;
  Outcome outcome = {};

  void operator()(BlockPos pos, StateId state) {
    outcome.AddHit(pos, state);
    if (state == states.grass) {
      const auto bits = static_cast<int>(random.Below(512));
      // Flipping low bits stays inside the section, and so inside the scene.
      const BlockPos near = {pos.x ^ (bits & 3), pos.y ^ (bits >> 2 & 3),
                             pos.z ^ (bits >> 4 & 3)};
      if (bits >> 6 == 0) {
        Change(pos, states.dirt);
      } else if (engine.Read(near) == states.dirt) {
        Change(near, states.grass);
      }
    } else if (const auto age = std::ranges::find(states.wheat, state);
               age < states.wheat.end() - 1) {
      Change(pos, age[1]);
    }
  }
  void Change(BlockPos pos, StateId state) {
    ++outcome.effects;
    engine.Write(pos, state);
  }
};

template <class Engine>
class Replay final : public Contestant {
 public:
  explicit Replay(const Script& script) : script_(script), engine_(script) {}

  static std::unique_ptr<Contestant> Make(const Script& script) {
    return std::make_unique<Replay>(script);
  }

  void Start() override {
    engine_.Recreate();
    if constexpr (kSelects) {
      engine_.Select();
    } else {
      SumHits unused;
      engine_.Pick(1, unused);
    }
  }

  absl::StatusOr<Outcome> Play(uint64_t seed, Stopwatches& watches) override {
    watch_ = &watches.tick_thread;
    Outcome outcome;
    if constexpr (kSelects) {
      watch_->Time([&] { outcome = PlaySelections(); });
      outcome.digest += engine_.Digest();
    } else {
      engine_.Seed(seed);
      watch_->Time([&] { outcome = PlayPasses(seed); });
    }
    return outcome;
  }

 private:
  static constexpr bool kSelects = requires(Engine engine) { engine.Digest(); };
  static constexpr bool kWrites =
      requires(Engine engine) { engine.Write(BlockPos(), 0); };
  static constexpr bool kHasEvents =
      kSelects && requires(Engine engine) { engine.Unload(ChunkPos()); };

  template <class Tick>
  void ForEachTick(Tick tick) {
    size_t write_step = 0;
    for (int number = 0, ticks = script_.ticks; number < ticks; ++number) {
      if constexpr (kHasEvents) {
        if (!script_.events.empty()) ApplyEvents(number);
      }
      if constexpr (kWrites) {
        if (!script_.writes.empty()) {
          ApplyWrites(script_.writes[write_step]);
          if (++write_step == script_.writes.size()) write_step = 0;
        }
      }
      tick(number);
      if (watch_->inspects()) [[unlikely]] {
        watch_->Stop();
        watch_->EndTick();
        watch_->Start();
      }
    }
  }

  void ApplyWrites(std::span<const BlockWrite> writes) {
    if (script_.batches_writes) return engine_.WriteBatch(writes);
    for (const BlockWrite& write : writes)
      engine_.Write(write.pos, write.state);
  }

  void ApplyEvents(size_t tick) {
    // Chunks that will load are built ahead with the clock stopped, as a loader
    // thread would build them. Doing so in stretches bounds their memory. A
    // usual sample is one stretch: reused memory scatters the models' many
    // small allocations, which slows them more than it slows the library.
    constexpr size_t kStretch = 300;
    if (tick % kStretch == 0) {
      watch_->Stop();
      for (size_t i = tick; i < tick + kStretch && i < script_.events.size();
           ++i) {
        for (const Placement& chunk : script_.events[i].loaded)
          engine_.Prebuild(chunk);
      }
      watch_->Start();
    }
    const Events& events = script_.events[tick];
    if constexpr (requires { engine_.Hold(events.snapshots); })
      engine_.Hold(events.snapshots);
    for (const ChunkPos pos : events.relit) engine_.Relight(pos);
    for (const ChunkPos pos : events.unloaded) engine_.Unload(pos);
    for (const Placement& chunk : events.loaded) engine_.Load(chunk.pos);
    for (const PlayerMove& move : events.moves)
      engine_.Move(move.player, move.square);
  }

  Outcome PlaySelections() {
    const Reset reset = script_.reset;
    if (reset == Reset::kOnce) engine_.Recreate();
    Outcome outcome;
    ForEachTick([&](int number) {
      if (reset == Reset::kRecreateEachTick) engine_.Recreate();
      if (reset == Reset::kReloadEachTick)
        engine_.SetFacts(script_.facts[++reloads_ % 2]);
      const SelectionReader read = engine_.Select();
      outcome.found += read.sections;
      outcome.digest += uint64_t{read.sum} * (number + 1);
    });
    return outcome;
  }

  Outcome PlayPasses(uint64_t seed) {
    if constexpr (kWrites) {
      if (script_.handlers_edit) {
        GrowPlants<Engine> grow = {engine_, script_.scene->states,
                                   internal::Random(~seed)};
        ForEachTick([&](int /*number*/) { engine_.Pick(script_.speed, grow); });
        return grow.outcome;
      }
    }
    SumHits sum;
    if (script_.job == Job::kIndex) {
      ForEachTick([&](int number) {
        const size_t slot = number % script_.chunks.size();
        engine_.Index(slot);
        // The library's pickers put off reading a chunk until the next pass. So
        // one runs before any chunk comes round again, and one at the end.
        if (slot + 1 == script_.chunks.size() || number + 1 == script_.ticks)
          engine_.Pick(1, sum);
      });
    } else {
      ForEachTick([&](int /*number*/) { engine_.Pick(script_.speed, sum); });
    }
    return sum.outcome;
  }

  const Script& script_;
  Engine engine_;
  Stopwatch* watch_ = nullptr;
  size_t reloads_ = 0;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SELECTORS_REPLAY_H_
