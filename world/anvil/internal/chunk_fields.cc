#include "randomtick/world/anvil/internal/chunk_fields.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "randomtick/world/anvil/internal/formats.h"
#include "randomtick/world/anvil/internal/nbt.h"

namespace randomtick::anvil {
namespace {

// A section's Y is a byte; light may add one above and one below.
constexpr uint32_t kMaxSavedSections = 258;
// A real palette has at most 4,097 entries.
constexpr uint32_t kMaxPaletteEntries = 8192;

bool IsIdentifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return absl::ascii_islower(c) || absl::ascii_isdigit(c) ||
           std::string_view("_:./-").contains(c);
  });
}

bool IsFull(std::string_view status) {
  return status == "full" || status == "postprocessed" || status == "fullchunk";
}

std::string_view ReadStatus(NbtReader& nbt, Tag tag) {
  return absl::StripPrefix(nbt.ReadString(tag), "minecraft:");
}

std::string_view ReadTargetStatus(NbtReader& nbt, Tag tag) {
  std::string_view target;
  if (!nbt.EnterCompound(tag)) return target;
  while (const auto field = nbt.NextField()) {
    if (field->name == "target_status") {
      target = ReadStatus(nbt, field->tag);
    } else {
      nbt.Skip(field->tag);
    }
  }
  return target;
}

// For a field that we can do without: one of another type counts as missing.
std::optional<int> ReadHint(NbtReader& nbt, Tag tag) {
  if (tag >= Tag::kByte && tag <= Tag::kInt) return nbt.ReadInt(tag);
  nbt.Skip(tag);
  return std::nullopt;
}

}  // namespace

absl::Status ChunkFields::Read(std::string_view bytes) {
  header_ = {};
  done_ = false;
  sections_.clear();
  entries_.clear();
  NbtReader nbt(bytes);
  nbt.EnterRoot();
  ABSL_RETURN_IF_ERROR(ReadFields(nbt));
  // Palettes are a surer sign than a version that cannot have had them.
  if (header_.data_version < kFirstWithPalettes && !sections_.empty())
    header_.data_version = 0;
  return nbt.status();
}

absl::StatusOr<bool> ChunkFields::IsFinished() const {
  const int version = header_.data_version;
  const auto& status = header_.status;
  if (header_.has_numeric_ids ||
      (header_.in_level && version < kFirstWithPalettes && sections_.empty() &&
       !status.has_value()))
    return absl::UnimplementedError(kBeforePalettes);
  if (!status.has_value()) {
    if (header_.has_sections) return !sections_.empty();
    return absl::DataLossError(
        "it has neither sections nor a status, so it is not terrain");
  }
  if (!IsIdentifier(*status)) {
    return absl::DataLossError(
        absl::StrCat("its status is garbled: \"",
                     absl::CHexEscape(status->substr(0, 40)), "\""));
  }
  const std::string_view before_upgrade = header_.below_zero_target;
  return IsFull(*status) || header_.retrogen_target == "full" ||
         before_upgrade == "full" || before_upgrade == "heightmaps" ||
         (before_upgrade == "spawn" &&
          (version == 0 || version >= kFirstWithoutHeightmapsStatus));
}

absl::Status ChunkFields::ReadFields(NbtReader& nbt) {
  while (const auto field = done_ ? std::nullopt : nbt.NextField()) {
    const auto [tag, name] = *field;
    if (name == "Level" && !header_.in_level && nbt.EnterCompound(tag)) {
      header_.in_level = true;
      ABSL_RETURN_IF_ERROR(ReadFields(nbt));
    } else if (name == "DataVersion") {
      header_.data_version = ReadHint(nbt, tag).value_or(0);
    } else if (name == "xPos") {
      header_.x = ReadHint(nbt, tag);
    } else if (name == "yPos") {
      header_.y = ReadHint(nbt, tag);
    } else if (name == "zPos") {
      header_.z = ReadHint(nbt, tag);
    } else if (name == "Status" || name == "status") {
      header_.status = ReadStatus(nbt, tag);
      // The rest of an unfinished chunk is of no use, unless an upgrade left a
      // "target_status". The search starts at its rarest letter.
      done_ = !IsFull(*header_.status) && header_.below_zero_target.empty() &&
              header_.retrogen_target.empty() &&
              !nbt.rest().contains("get_status");
    } else if (name == "below_zero_retrogen") {
      header_.below_zero_target = ReadTargetStatus(nbt, tag);
    } else if (name == "retrogen") {
      header_.retrogen_target = ReadTargetStatus(nbt, tag);
    } else if (name == "sections" || name == "Sections") {
      ABSL_RETURN_IF_ERROR(ReadSections(nbt, tag));
    } else {
      nbt.Skip(tag);
    }
  }
  return absl::OkStatus();
}

absl::Status ChunkFields::ReadSections(NbtReader& nbt, Tag tag) {
  header_.has_sections = true;
  const NbtReader::List list = nbt.ReadList(tag);
  if (sections_.size() + list.size > kMaxSavedSections) {
    return absl::ResourceExhaustedError(
        absl::StrCat("it lists more than ", kMaxSavedSections, " sections"));
  }
  for (uint32_t i = 0; i < list.size && nbt.EnterCompound(list.tag); ++i) {
    SavedSection& section = sections_.emplace_back();
    ABSL_RETURN_IF_ERROR(ReadSectionFields(nbt, /*nested=*/false, section));
    if (!section.nested && section.entry_count == 0 && section.words.empty())
      sections_.pop_back();
  }
  return absl::OkStatus();
}

absl::Status ChunkFields::ReadSectionFields(NbtReader& nbt, bool nested,
                                            SavedSection& section) {
  while (const auto field = nbt.NextField()) {
    const auto [tag, name] = *field;
    if (name == "Y" && !nested) {
      section.y = nbt.ReadInt(tag);
    } else if (name == "block_states" && !nested && nbt.EnterCompound(tag)) {
      section.nested = true;
      ABSL_RETURN_IF_ERROR(ReadSectionFields(nbt, /*nested=*/true, section));
    } else if (nested ? name == "palette" : name == "Palette") {
      if (section.entry_count != 0)
        return absl::DataLossError("a section has two palettes");
      ABSL_RETURN_IF_ERROR(ReadPalette(nbt, tag, section));
    } else if (nested ? name == "data" : name == "BlockStates") {
      section.words = nbt.ReadArray(tag, Tag::kLongArray);
    } else {
      header_.has_numeric_ids |= tag == Tag::kByteArray && name == "Blocks";
      nbt.Skip(tag);
    }
  }
  return absl::OkStatus();
}

absl::Status ChunkFields::ReadPalette(NbtReader& nbt, Tag tag,
                                      SavedSection& section) {
  // An array of numbers passes as one entry, to be refused with those in lists.
  const NbtReader::List list =
      IsArray(tag) ? NbtReader::List{tag, 1} : nbt.ReadList(tag);
  if (list.size > kMaxPaletteEntries) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "a palette has more than ", kMaxPaletteEntries, " entries"));
  }
  section.entry_tag = list.tag;
  section.first_entry = entries_.size();
  section.entry_count = list.size;
  for (uint32_t i = 0; i < list.size; ++i)
    entries_.push_back(nbt.Skip(list.tag));
  return absl::OkStatus();
}

}  // namespace randomtick::anvil
