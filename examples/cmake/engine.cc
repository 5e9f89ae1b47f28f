// A C++17 engine that keeps types and metas in separate arrays, and leaves out
// the arrays that are all zeros. Wheat grows by a change of its meta alone.

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <stdexcept>

#include "randomtick/randomtick.h"

namespace {

constexpr uint8_t kWheat = 59;
constexpr uint8_t kRipe = 7;

void Must(randomtick_status status) {
  if (status != RANDOMTICK_OK)
    throw std::runtime_error(randomtick_last_error());
}

struct Section {
  std::unique_ptr<std::array<uint8_t, 4096>> types;
  std::unique_ptr<std::array<uint8_t, 2048>> metas;
};

struct Chunk {
  static int CellOf(randomtick_block_pos pos) {
    return (pos.y & 15) * 256 + (pos.z & 15) * 16 + (pos.x & 15);
  }

  // A state is 16 x type + meta.
  uint32_t Get(randomtick_block_pos pos) const {
    const auto& [types, metas] = sections[pos.y / 16];
    const int cell = CellOf(pos);
    return (types ? (*types)[cell] * 16 : 0) +
           (metas ? (*metas)[cell / 2] >> (cell % 2 * 4) & 15 : 0);
  }

  void SetType(randomtick_block_pos pos, uint8_t type) {
    const uint32_t before = Get(pos);
    auto& types = sections[pos.y / 16].types;
    if (!types) types = std::make_unique<std::array<uint8_t, 4096>>();
    (*types)[CellOf(pos)] = type;
    Must(randomtick_block_changed(tracker, pos, before, Get(pos)));
  }

  // This path is the easy one to forget.
  void SetMeta(randomtick_block_pos pos, uint8_t meta) {
    const uint32_t before = Get(pos);
    auto& metas = sections[pos.y / 16].metas;
    if (!metas) metas = std::make_unique<std::array<uint8_t, 2048>>();
    const int cell = CellOf(pos);
    (*metas)[cell / 2] ^= ((before & 15) ^ meta) << (cell % 2 * 4);
    Must(randomtick_block_changed(tracker, pos, before, Get(pos)));
  }

  randomtick_tracker* tracker;
  std::array<Section, 16> sections;
};

bool Describe(void* /*context*/, randomtick_chunk_pos /*pos*/, int32_t section,
              void* handle, randomtick_view* view) {
  const auto& [types, metas] = static_cast<Chunk*>(handle)->sections[section];
  if (!types) {
    view->layout = RANDOMTICK_LAYOUT_UNIFORM;
    view->state = 0;  // Air.
    return true;
  }
  view->layout = RANDOMTICK_LAYOUT_TYPE_AND_META;
  view->data = types->data();
  view->element_size = 1;
  view->element_count = types->size();
  view->metas = metas ? metas->data() : nullptr;
  return true;
}

constexpr randomtick_storage kStorage = {Describe, nullptr};

// One game tick. Returns the number of plants that ripened.
int Tick(randomtick_picker* picker) {
  const randomtick_pass_def pass = {sizeof pass, /*speed=*/3, 0, nullptr, 0};
  Must(randomtick_pass_begin(picker, kStorage, &pass));
  int ripened = 0;
  std::array<randomtick_hit, 64> hits;
  for (size_t count = 1; count != 0;) {
    Must(randomtick_pass_next(picker, kStorage, hits.data(), hits.size(),
                              sizeof hits[0], &count));
    for (size_t i = 0; i < count; ++i) {
      Chunk& chunk = *static_cast<Chunk*>(hits[i].handle);
      // An earlier hit of this batch may have changed the block.
      const uint32_t age = chunk.Get(hits[i].pos) % 16;
      if (age == kRipe) continue;
      chunk.SetMeta(hits[i].pos, age + 1);
      if (age + 1 == kRipe) ++ripened;
    }
  }
  Must(randomtick_pass_end(picker));
  return ripened;
}

}  // namespace

int main() {
  std::array<uint8_t, 4096> facts = {};
  for (int age = 0; age < kRipe; ++age)
    facts[16 * kWheat + age] = RANDOMTICK_BLOCK_TICKS;
  const randomtick_tracker_def def = {sizeof def, /*min_y=*/0, /*sections=*/16,
                                      facts.data(), facts.size()};
  randomtick_tracker* tracker = nullptr;
  randomtick_picker* picker = nullptr;
  Must(randomtick_tracker_create(&def, &tracker));
  Must(
      randomtick_picker_create(tracker, RANDOMTICK_PICKER_SAMPLED, 1, &picker));

  const randomtick_chunk_pos pos = {0, 0};
  Chunk chunk = {tracker, {}};
  Must(randomtick_chunk_loaded(tracker, pos, &chunk, nullptr));
  Must(randomtick_set_ticking(tracker, pos, true));
  for (int i = 0; i < 256; ++i) chunk.SetType({i % 16, 64, i / 16}, kWheat);

  int ticks = 0;
  for (int ripe = 0; ripe < 256; ++ticks) ripe += Tick(picker);
  Must(randomtick_check(tracker, kStorage, &pos, 1, nullptr));
  Must(randomtick_picker_destroy(picker));
  Must(randomtick_tracker_destroy(tracker));
  std::printf("256 plants were ripe after %d ticks\n", ticks);
}
