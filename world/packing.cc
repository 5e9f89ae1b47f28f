#include "randomtick/world/packing.h"

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/world/internal/bit_streams.h"
#include "randomtick/world/position.h"

namespace randomtick {
namespace {

// Closes the gaps of padded words, giving a stream of values, low bits first.
template <class Word>
void RemovePadding(std::span<const Word> words, int used_bits, uint64_t* out) {
  const uint64_t mask = (uint64_t{1} << used_bits) - 1;
  uint64_t pending = 0;
  int pending_bits = 0;
  for (const Word word : words) {
    const uint64_t values = word & mask;
    pending |= values << pending_bits;
    pending_bits += used_bits;
    if (pending_bits >= 64) {
      *out++ = pending;
      pending_bits -= 64;
      pending = values >> (used_bits - pending_bits);
    }
  }
  *out = pending;
}

}  // namespace

template <PackedWord Word>
internal::Result<> CheckPacking(std::span<const Word> words, Packing packing) {
  if (packing.bits < 0 || packing.bits > 32) {
    return internal::MakeError(internal::ErrorCode::kInvalidArgument,
                               "bits is ", packing.bits, ", expected 0 to 32");
  }
  if (words.size() != WordCount<Word>(packing)) {
    return internal::MakeError(internal::ErrorCode::kInvalidArgument,
                               "the word count is ", words.size(),
                               ", expected ", WordCount<Word>(packing),
                               " for bits=", packing.bits);
  }
  return {};
}

template <PackedWord Word>
void UnpackBytes(std::span<const Word> words, Packing packing, CellBytes& out) {
  constexpr int kWordBits = 8 * sizeof(Word);
  assert(packing.bits <= 8);
  if (packing.bits == 0) {
    out.fill(0);
  } else if (packing.order == BitOrder::kHighFirst) {
    for (int i = 0; i < kSectionCells; ++i)
      out[i] = ReadPacked(words.data(), packing, i);
  } else if (packing.padding == Padding::kTight ||
             kWordBits % packing.bits == 0) {
    SpreadBits(reinterpret_cast<const uint8_t*>(words.data()), packing.bits,
               out.data());
  } else {
    if constexpr (kWordBits == 64) {
      if (SpreadPadded(words, packing.bits, out.data())) return;
    }
    std::array<uint64_t, kSectionCells / 8> stream;
    RemovePadding(words, kWordBits - kWordBits % packing.bits, stream.data());
    SpreadBits(reinterpret_cast<const uint8_t*>(stream.data()), packing.bits,
               out.data());
  }
}

template internal::Result<> CheckPacking(std::span<const uint32_t>, Packing);
template internal::Result<> CheckPacking(std::span<const uint64_t>, Packing);
template void UnpackBytes(std::span<const uint32_t>, Packing, CellBytes&);
template void UnpackBytes(std::span<const uint64_t>, Packing, CellBytes&);

}  // namespace randomtick
