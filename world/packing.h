// How 4,096 small integers are packed into words.

#ifndef RANDOMTICK_WORLD_PACKING_H_
#define RANDOMTICK_WORLD_PACKING_H_

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/world/position.h"

namespace randomtick {

static_assert(std::endian::native == std::endian::little,
              "packed words are read as a stream of bytes");

enum class Padding : uint8_t {
  kPadded,  // A value never straddles two words. Java Edition from 1.16.
  kTight,   // Values follow each other without gaps. Java Edition up to 1.15.
};

enum class BitOrder : uint8_t {
  kLowFirst,   // A word's first value is in its lowest bits, as in the game.
  kHighFirst,  // In its highest bits; any padding is in the lowest.
};

struct Packing {
  int bits = 0;  // Per value, 0 to 32. With 0 there are no words: all are zero.
  Padding padding = Padding::kPadded;
  BitOrder order = BitOrder::kLowFirst;
};

template <class Word>
concept PackedWord =
    std::same_as<Word, uint32_t> || std::same_as<Word, uint64_t>;

// The number of words that a section's values take.
template <PackedWord Word>
constexpr size_t WordCount(Packing packing) {
  constexpr int kWordBits = 8 * sizeof(Word);
  if (packing.bits == 0) return 0;
  if (packing.padding == Padding::kTight)
    return kSectionCells / kWordBits * static_cast<size_t>(packing.bits);
  const int per_word = kWordBits / packing.bits;
  return (kSectionCells + per_word - 1) / per_word;
}

// Rejects a width outside 0 to 32, or a word count that does not match it.
template <PackedWord Word>
internal::Result<> CheckPacking(std::span<const Word> words, Packing packing);

// Value number `index`. The words must pass CheckPacking().
template <PackedWord Word>
[[gnu::always_inline]] inline uint32_t ReadPacked(const Word* words,
                                                  Packing packing,
                                                  uint32_t index) {
  constexpr uint32_t kWordBits = 8 * sizeof(Word);
  // Multiplying by these divides an index below 4,096 by the values per word.
  struct Divisor {
    uint32_t per_word, reciprocal;
  };
  static constexpr auto kDivisors = [] {
    std::array<Divisor, 33> table = {};
    for (uint32_t bits = 1; bits < table.size(); ++bits) {
      const uint32_t per_word = kWordBits / bits;
      table[bits] = {per_word, ((1 << 20) + per_word - 1) / per_word};
    }
    return table;
  }();

  const auto bits = static_cast<uint32_t>(packing.bits);
  if (bits == 0) return 0;
  uint32_t word = index * bits / kWordBits;
  uint32_t offset = index * bits % kWordBits;
  if (packing.padding == Padding::kPadded) {
    word = index * kDivisors[bits].reciprocal >> 20;
    offset = (index - word * kDivisors[bits].per_word) * bits;
  }
  const bool straddles =
      packing.padding == Padding::kTight && offset + bits > kWordBits;
  if (packing.order == BitOrder::kLowFirst) {
    Word value = words[word] >> offset;
    if (straddles) value |= words[word + 1] << (kWordBits - offset);
    return static_cast<uint32_t>(value & ((uint64_t{1} << bits) - 1));
  }
  Word value = words[word] << offset;
  if (straddles) value |= words[word + 1] >> (kWordBits - offset);
  return static_cast<uint32_t>(value >> (kWordBits - bits));
}

// One byte for each cell of a section.
using CellBytes = std::array<uint8_t, kSectionCells>;

// All values at once, many times faster than ReadPacked(). At most 8 bits.
template <PackedWord Word>
void UnpackBytes(std::span<const Word> words, Packing packing, CellBytes& out);

// Packs `values`, which must fit `packing.bits`. For tests and tools: it is
// slow.
template <PackedWord Word>
std::vector<Word> Pack(std::span<const uint32_t, kSectionCells> values,
                       Packing packing) {
  constexpr int kWordBits = 8 * sizeof(Word);
  const bool low_first = packing.order == BitOrder::kLowFirst;
  std::vector<Word> words(WordCount<Word>(packing));
  int at = 0;
  for (const uint32_t value : values) {
    if (packing.padding == Padding::kPadded &&
        at % kWordBits + packing.bits > kWordBits) {
      at += kWordBits - at % kWordBits;
    }
    for (int bit = 0; bit < packing.bits; ++bit, ++at) {
      const Word set = value >> (low_first ? bit : packing.bits - 1 - bit) & 1;
      words[at / kWordBits] |=
          set << (low_first ? at % kWordBits : kWordBits - 1 - at % kWordBits);
    }
  }
  return words;
}

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_PACKING_H_
