#include "randomtick/world/packing.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/tests/support/for_each_vector_target.h"
#include "randomtick/world/position.h"

namespace randomtick {
namespace {

template <class Word>
void ExpectRoundTrip(Packing packing) {
  std::mt19937 random(packing.bits);
  std::array<uint32_t, kSectionCells> values;
  for (uint32_t& value : values)
    value = random() & ((uint64_t{1} << packing.bits) - 1);
  const std::vector<Word> words = Pack<Word>(values, packing);
  ASSERT_TRUE(CheckPacking<Word>(words, packing).has_value());
  for (int i = 0; i < kSectionCells; ++i)
    ASSERT_EQ(ReadPacked(words.data(), packing, i), values[i]);
  if (packing.bits > 8) return;
  ForEachVectorTarget([&] {
    CellBytes bytes;
    UnpackBytes<Word>(words, packing, bytes);
    EXPECT_TRUE(std::ranges::equal(bytes, values));
  });
}

TEST(Packing, EveryLayoutReadsBack) {
  for (int bits = 0; bits <= 32; ++bits) {
    SCOPED_TRACE(bits);
    for (const Padding padding : {Padding::kPadded, Padding::kTight}) {
      for (const BitOrder order : {BitOrder::kLowFirst, BitOrder::kHighFirst}) {
        ExpectRoundTrip<uint32_t>({bits, padding, order});
        ExpectRoundTrip<uint64_t>({bits, padding, order});
      }
    }
  }
}

TEST(Packing, PutsBitsWhereTheFormatsSay) {
  std::array<uint32_t, kSectionCells> values = {1, 2};
  values[12] = 0b10011;
  EXPECT_EQ(Pack<uint64_t>(values, {5})[0], 0b00010'00001);
  EXPECT_EQ(Pack<uint64_t>(values, {5})[1], 0b10011);
  EXPECT_EQ(Pack<uint64_t>(values, {5, Padding::kTight})[0] >> 60, 0b0011);
  EXPECT_EQ(Pack<uint64_t>(values, {5, Padding::kTight})[1], 1);
  EXPECT_EQ(
      Pack<uint32_t>(values, {5, Padding::kPadded, BitOrder::kHighFirst})[0] >>
          22,
      0b00001'00010);
  EXPECT_EQ(WordCount<uint64_t>({5}), 342);
}

TEST(Packing, RejectsWrongSizes) {
  const std::vector<uint64_t> words(255);
  EXPECT_EQ(CheckPacking<uint64_t>(words, {4}).error().message,
            "the word count is 255, expected 256 for bits=4");
  EXPECT_FALSE(CheckPacking<uint64_t>(words, {33}).has_value());
}

}  // namespace

}  // namespace randomtick
