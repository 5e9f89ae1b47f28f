// An engine in C. Grass spreads east along one row of a chunk.

#include <stdio.h>
#include <stdlib.h>

#include "randomtick/randomtick.h"

enum { kDirt, kGrass, kStates };

// One chunk of four sections. A cell is 256 y + 16 z + x.
static uint16_t sections[4][4096];

static void must(randomtick_status status) {
  if (status == RANDOMTICK_OK) return;
  fprintf(stderr, "%s\n", randomtick_last_error());
  exit(1);
}

static bool describe(void*, randomtick_chunk_pos, int32_t section, void*,
                     randomtick_view* view) {
  view->layout = RANDOMTICK_LAYOUT_ARRAY;
  view->data = sections[section];
  view->element_size = sizeof(uint16_t);
  view->element_count = 4096;
  return true;
}

static uint16_t* block_at(randomtick_block_pos pos) {
  return &sections[pos.y / 16][pos.y % 16 * 256 + pos.z * 16 + pos.x];
}

static void set_block(randomtick_tracker* tracker, randomtick_block_pos pos,
                      uint16_t state) {
  const uint16_t before = *block_at(pos);
  *block_at(pos) = state;
  must(randomtick_block_changed(tracker, pos, before, state));
}

static void spread(randomtick_tracker* tracker, randomtick_block_pos pos) {
  if (*block_at(pos) == kGrass && ++pos.x < 16) set_block(tracker, pos, kGrass);
}

int main() {
  const uint8_t facts[kStates] = {[kGrass] = RANDOMTICK_BLOCK_TICKS};
  const randomtick_tracker_def def = {.struct_size = sizeof def,
                                      .sections = 4,
                                      .facts = facts,
                                      .state_count = kStates};
  randomtick_tracker* tracker;
  randomtick_picker* picker;
  must(randomtick_tracker_create(&def, &tracker));
  must(
      randomtick_picker_create(tracker, RANDOMTICK_PICKER_SAMPLED, 1, &picker));

  const randomtick_chunk_pos chunk = {0, 0};
  must(randomtick_chunk_loaded(tracker, chunk, nullptr, nullptr));
  must(randomtick_set_ticking(tracker, chunk, true));
  set_block(tracker, (randomtick_block_pos){0, 40, 0}, kGrass);

  const randomtick_storage storage = {.describe = describe};
  int ticks = 0;
  for (; *block_at((randomtick_block_pos){15, 40, 0}) == kDirt; ++ticks) {
    const randomtick_pass_def pass = {.struct_size = sizeof pass, .speed = 3};
    must(randomtick_pass_begin(picker, storage, &pass));
    randomtick_hit hits[64];
    size_t count;
    do {
      must(randomtick_pass_next(picker, storage, hits, 64, sizeof *hits,
                                &count));
      for (size_t i = 0; i < count; ++i) spread(tracker, hits[i].pos);
    } while (count != 0);
    must(randomtick_pass_end(picker));
  }

  must(randomtick_check(tracker, storage, &chunk, 1, nullptr));
  must(randomtick_picker_destroy(picker));
  must(randomtick_tracker_destroy(tracker));
  printf("grass crossed the chunk in %d ticks\n", ticks);
}
