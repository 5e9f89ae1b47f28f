#include "randomtick/world/anvil/internal/chunk_decoder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/files.h"
#include "randomtick/world/anvil/internal/chunk_fields.h"
#include "randomtick/world/anvil/internal/formats.h"
#include "randomtick/world/anvil/internal/palette_entries.h"
#include "randomtick/world/height.h"
#include "randomtick/world/internal/byte_kernels.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::anvil {
namespace {

// The narrowest packing that takes `word_count` words. Some servers write
// indices wider than the palette needs. With no version, the count also tells
// the padding: the two kinds take equally many words only where they are alike.
std::optional<Packing> FindPacking(size_t entries, size_t word_count,
                                   int data_version) {
  for (int bits = std::max<int>(4, std::bit_width(entries - 1)); bits <= 16;
       ++bits) {
    for (const Padding padding : {Padding::kPadded, Padding::kTight}) {
      const bool possible =
          data_version == 0 ||
          (padding == Padding::kTight) == (data_version < kFirstPadded);
      if (possible && WordCount<uint64_t>({bits, padding}) == word_count)
        return Packing{bits, padding};
    }
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<ChunkDecoder::Decoded> ChunkDecoder::Decode(
    std::string_view bytes) {
  last_uniform_ = {};
  ABSL_RETURN_IF_ERROR(fields_.Read(bytes));
  ABSL_ASSIGN_OR_RETURN(const bool finished, fields_.IsFinished());
  const ChunkFields::Header& header = fields_.header();
  Decoded chunk = {{header.x.value_or(0), header.z.value_or(0)}};
  if (finished) {
    ABSL_RETURN_IF_ERROR(StackSections(chunk));
  }
  return chunk;
}

absl::StatusOr<Section> ChunkDecoder::DecodeSection(const SavedSection& saved) {
  const std::span<const std::string_view> entries = fields_.palette(saved);
  const int data_version = fields_.header().data_version;
  if (entries.empty()) return absl::DataLossError("it has no palette");
  // The sky is one state in section after section.
  const bool uniform =
      entries.size() == 1 && (saved.nested || saved.words.empty());
  const std::pair entry(saved.entry_tag, uniform ? entries[0] : "");
  if (std::exchange(last_uniform_, entry) == entry && uniform)
    return Section(palette_[0]);
  ABSL_RETURN_IF_ERROR(
      entries_.Identify(data_version, saved.entry_tag, entries, palette_));
  if (uniform) return Section(palette_[0]);

  const size_t word_count = saved.words.size() / 8;
  const std::optional<Packing> packing =
      FindPacking(entries.size(), word_count, data_version);
  if (!packing.has_value()) {
    return absl::DataLossError(
        absl::StrCat(word_count, " words of indices do not fit a palette of ",
                     entries.size()));
  }
  if (words_.size() < word_count) words_.resize(word_count);
  const std::span words(words_.data(), word_count);
  SwapWords(reinterpret_cast<const uint8_t*>(saved.words.data()), words);
  return Section::FromPacked(palette_, words, *packing);
}

bool ChunkDecoder::IsAirBelowFloor(const SavedSection& saved) const {
  return saved.y < fields_.header().y && saved.entry_count == 1 &&
         fields_.palette(saved)[0].contains(PaletteEntries::kAirAsString);
}

absl::Status ChunkDecoder::StackSections(Decoded& chunk) {
  // As in the game, a section's own Y places it. The chunk's yPos only tells
  // how far down there is air.
  const ChunkFields::Header& header = fields_.header();
  // A missing height counts as one that is out of range.
  constexpr int kNoY = 128;
  const auto is_byte = [](int y) { return y >= -128 && y <= 127; };
  const int header_y = header.y.value_or(kNoY);
  // Before 1.18 air is left out, and nothing says how tall the world is.
  const bool classic =
      header.in_level &&
      std::ranges::none_of(fields_.sections(), &SavedSection::nested);
  int lowest = classic ? 0 : 127;
  int highest = classic ? 15 : -128;
  int kept = 0;
  for (const SavedSection& saved : fields_.sections()) {
    const int y = saved.y.value_or(kNoY);
    if (!is_byte(y))
      return absl::DataLossError("a section has no Y from -128 to 127");
    if (IsAirBelowFloor(saved)) continue;
    lowest = std::min(lowest, y);
    highest = std::max(highest, y);
    ++kept;
  }
  if (lowest > highest) lowest = highest = is_byte(header_y) ? header_y : 0;
  if (is_byte(header_y) && highest - header_y < WorldHeight::kMaxSections)
    lowest = std::min(lowest, header_y);

  ABSL_ASSIGN_OR_RETURN(const WorldHeight height,
                        WorldHeight::Create(16 * lowest, highest - lowest + 1));
  StateId air = 0;
  if (kept < height.sections()) {
    ABSL_ASSIGN_OR_RETURN(air, entries_.Air(header.data_version));
  }
  chunk.min_y = height.min_y();
  chunk.sections.assign(height.sections(), Section(air));
  std::array<bool, WorldHeight::kMaxSections> seen = {};
  for (const SavedSection& saved : fields_.sections()) {
    if (IsAirBelowFloor(saved)) continue;
    const int y = saved.y.value_or(0);
    absl::StatusOr<Section> section =
        std::exchange(seen[y - lowest], true)
            ? absl::DataLossError("it is listed twice")
            : DecodeSection(saved);
    if (!section.ok())
      return ErrorIn(absl::StrCat("section Y=", y), section.status());
    chunk.sections[y - lowest] = *std::move(section);
  }
  return absl::OkStatus();
}

}  // namespace randomtick::anvil
