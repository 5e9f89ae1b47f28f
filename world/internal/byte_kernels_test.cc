#include "randomtick/world/internal/byte_kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/tests/support/for_each_vector_target.h"
#include "randomtick/world/internal/bit_streams.h"
#include "randomtick/world/position.h"

namespace randomtick {
namespace {

using Cells = std::array<uint8_t, kSectionCells>;

TEST(ByteKernels, EqualPlainLoops) {
  std::mt19937 random(1);
  for (const int kinds : {1, 2, 7, 9, 16, 17, 33, 64, 65, 200, 256}) {
    Cells cells;
    std::vector<uint16_t> counts(kinds);
    for (uint8_t& cell : cells) ++counts[cell = random() % kinds];
    const std::vector<uint8_t> marked = {0, static_cast<uint8_t>(kinds / 2),
                                         static_cast<uint8_t>(kinds - 1)};
    ForEachVectorTarget([&] {
      std::vector<uint16_t> counted(kinds, 9);
      CountBytes(cells.data(), counted);
      EXPECT_EQ(counted, counts);
      EXPECT_EQ(MaxByte(cells.data()), kinds - 1);

      std::array<uint8_t, kSectionCells / 8> bitmap;
      MarkBytes(cells.data(), marked, bitmap.data());
      for (int i = 0; i < kSectionCells; ++i)
        ASSERT_EQ((bitmap[i / 8] >> i % 8 & 1) != 0,
                  std::ranges::count(marked, cells[i]) != 0);

      const int bits =
          std::max<int>(1, std::bit_width(static_cast<unsigned>(kinds - 1)));
      std::vector<uint8_t> stream(size_t{512} * bits);
      GatherBits(cells.data(), bits, stream.data());
      Cells again;
      SpreadBits(stream.data(), bits, again.data());
      EXPECT_EQ(again, cells);
      if (bits != 4) return;
      CountNibbles(stream.data(), counted = std::vector<uint16_t>(kinds, 9));
      EXPECT_EQ(counted, counts);
    });
  }
}

TEST(ByteKernels, FindAndSwapAtEveryLength) {
  ForEachVectorTarget([] {
    for (size_t size = 0; size < 70; ++size) {
      std::vector<uint16_t> shorts(size);
      std::iota(shorts.begin(), shorts.end(), 0);
      const std::vector<uint32_t> ints(shorts.begin(), shorts.end());
      for (size_t value = 0; value < size + 2; ++value) {
        ASSERT_EQ(FindValue(shorts, static_cast<uint16_t>(value)),
                  std::min(value, size));
        ASSERT_EQ(FindValue(ints, static_cast<uint32_t>(value)),
                  std::min(value, size));
      }
      std::vector<uint8_t> bytes(8 * size);
      for (size_t i = 0; i < size; ++i) bytes[8 * i + 6] = i;
      std::vector<uint64_t> words(size);
      SwapWords(bytes.data(), words);
      for (size_t i = 0; i < size; ++i) ASSERT_EQ(words[i], i << 8);
    }
  });
}

}  // namespace

}  // namespace randomtick
