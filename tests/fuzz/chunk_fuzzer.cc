#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "randomtick/world/anvil/internal/chunk_decoder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  anvil::ChunkDecoder decoder;
  const auto chunk = decoder.Decode(input);
  if (!chunk.ok()) return;
  const size_t states = decoder.entries().TakeNew().size();
  for (const Section& section : chunk->sections) {
    int cells = 0;
    section.ForEachState([&](StateId /*state*/, int uses) { cells += uses; });
    ABSL_CHECK_EQ(cells, kSectionCells);
    ABSL_CHECK_LT(section.Get(kSectionCells - 1), states);
  }
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
