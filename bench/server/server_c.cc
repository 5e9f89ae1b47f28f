#include "randomtick/bench/server/server_c.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "randomtick/bench/design.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/selectors/library_engine.h"
#include "randomtick/bench/server/handlers.h"
#include "randomtick/bench/server/level.h"
#include "randomtick/bench/server/server.h"
#include "randomtick/bindings/c/support/from_cpp.h"
#include "randomtick/randomtick.h"

namespace randomtick::bench {
namespace {

void Must(randomtick_status code) {
  if (code != RANDOMTICK_OK) [[unlikely]]
    Die(c::StatusOf(code));
}

randomtick_chunk_pos PosOf(const Level::Chunk* chunk) {
  return {chunk->pos.x, chunk->pos.z};
}

bool Describe(void* /*context*/, randomtick_chunk_pos /*pos*/, int32_t section,
              void* handle, randomtick_view* view) {
  const auto* chunk = static_cast<const Level::Chunk*>(handle);
  c::Describe(chunk->sections[section]->blocks.view(), *view);
  return true;
}

constexpr randomtick_storage kStorage = {Describe, nullptr};

class CDesign final : public ServerDesign {
 public:
  CDesign(const Script& script, Level& /*level*/, bool resting) {
    const randomtick_tracker_def def = {
        sizeof def, script.scene->height.min_y(),
        script.scene->height.sections(), script.facts[0].table(),
        script.facts[0].size()};
    Must(randomtick_tracker_create(&def, &tracker_));
    Must(randomtick_picker_create(tracker_, RANDOMTICK_PICKER_SAMPLED, 0,
                                  &picker_));
    if (resting) Check(c::SetRules(tracker_, script.scene->rest_rules));
    if (script.server.has_loader)
      Must(randomtick_examiner_create(tracker_, &examiner_));
  }
  ~CDesign() override {
    randomtick_examiner_destroy(examiner_);
    Must(randomtick_picker_destroy(picker_));
    Must(randomtick_tracker_destroy(tracker_));
  }

  void Prepare(Chunks chunks) override {
    examined_.assign(chunks.size(), nullptr);
    for (size_t i = 0; examiner_ != nullptr && i < chunks.size(); ++i) {
      Must(randomtick_examine_chunk(examiner_, kStorage, PosOf(chunks[i]),
                                    chunks[i], &examined_[i]));
    }
  }

  void Loaded(Chunks chunks) override {
    for (size_t i = 0; i < chunks.size(); ++i) {
      Must(randomtick_chunk_loaded(tracker_, PosOf(chunks[i]), chunks[i],
                                   examined_[i]));
      randomtick_examined_destroy(examined_[i]);
    }
  }

  void TickingChanged(Chunks chunks) override {
    for (const Level::Chunk* chunk : chunks) {
      Must(randomtick_set_ticking(tracker_, PosOf(chunk),
                                  chunk->ticking_slot >= 0));
    }
  }

  void Unloading(Chunks chunks) override {
    for (const Level::Chunk* chunk : chunks)
      Must(randomtick_chunk_unloaded(tracker_, PosOf(chunk)));
  }

  void BlocksChanged(std::span<const BlockChange> changes) override {
    for (const auto& [chunk, pos, before, after] : changes) {
      Must(randomtick_block_changed(tracker_, {pos.x, pos.y, pos.z}, before,
                                    after));
    }
  }

  // These handlers change nothing, so each hit's state is still true.
  void Tick(int speed, Handlers& handlers) override {
    const randomtick_pass_def def = {sizeof def, speed, 0, nullptr, 0};
    Must(randomtick_pass_begin(picker_, kStorage, &def));
    std::array<randomtick_hit, 16> hits;
    for (size_t count = hits.size(); count != 0;) {
      Must(randomtick_pass_next(picker_, kStorage, hits.data(), hits.size(),
                                sizeof hits[0], &count));
      for (const randomtick_hit& hit : std::span(hits).first(count))
        handlers({hit.pos.x, hit.pos.y, hit.pos.z}, hit.state);
    }
    Must(randomtick_pass_end(picker_));
  }

 private:
  randomtick_tracker* tracker_ = nullptr;
  randomtick_picker* picker_ = nullptr;
  randomtick_examiner* examiner_ = nullptr;
  std::vector<randomtick_examined*> examined_;  // From Prepare() to Loaded().
};

constexpr auto kDesigns = std::to_array<Design>({
    InServer<CDesign, /*resting=*/true>({.name = "resting_c",
                                         .promise = Promise::kEffects,
                                         .in_default_run = false}),
    InServer<CDesign, /*resting=*/false>({.name = "sampled_c",
                                          .promise = Promise::kLaw,
                                          .in_default_run = false}),
});

}  // namespace

std::span<const Design> ServerCDesigns() { return kDesigns; }

}  // namespace randomtick::bench
