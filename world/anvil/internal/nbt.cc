#include "randomtick/world/anvil/internal/nbt.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace randomtick::anvil {
namespace {

constexpr const char* kTooDeep = "nested deeper than the limit of 512";

// The bytes of a number, or of an array's element; zero for other tags.
constexpr std::array<uint8_t, 13> kWidths = {0, 1, 2, 4, 8, 4, 8,
                                             1, 0, 0, 0, 4, 8};

constexpr std::array<std::string_view, 13> kTypeNames = {
    "nothing",    "a byte",       "a short",      "an int",   "a long",
    "a float",    "a double",     "a byte array", "a string", "a list",
    "a compound", "an int array", "a long array"};

uint64_t Width(Tag tag) { return kWidths[std::to_underlying(tag)]; }

}  // namespace

absl::Status NbtReader::status() const {
  if (wrong_type_.has_value()) {
    return absl::DataLossError(absl::StrCat(
        "its field \"", absl::CHexEscape(field_name_.substr(0, 40)),
        "\" holds ", kTypeNames[std::to_underlying(wrong_type_->first)],
        " where the game has ",
        kTypeNames[std::to_underlying(wrong_type_->second)]));
  }
  return ok() ? absl::OkStatus()
              : absl::DataLossError(absl::StrCat("bad NBT at byte ",
                                                 fault_offset_, ": ", fault_));
}

void NbtReader::Fault(const char* cause) {
  if (ok()) {
    fault_ = cause;
    fault_offset_ = at_ - begin_;
  }
  at_ = end_;
}

void NbtReader::FaultOfType(Tag found, Tag expected) {
  if (ok() && found <= Tag::kLongArray) wrong_type_ = {found, expected};
  Fault("unknown tag");
}

void NbtReader::EnterRoot() {
  if (ReadTag() != Tag::kCompound) Fault("the root is not a compound");
  Take(Read<uint16_t>());
}

int32_t NbtReader::ReadInt(Tag tag) {
  if (tag == Tag::kByte) return static_cast<int8_t>(Read<uint8_t>());
  if (tag == Tag::kShort) return static_cast<int16_t>(Read<uint16_t>());
  return Expect(tag, Tag::kInt) ? static_cast<int32_t>(Read<uint32_t>()) : 0;
}

NbtReader::List NbtReader::ReadList(Tag tag) {
  Expect(tag, Tag::kList);
  const List list = {ReadTag(), Read<uint32_t>()};
  // Every element takes a byte at least, which bounds the loops over them.
  if (list.size > static_cast<uint64_t>(end_ - at_))
    Fault("a list runs past the end");
  if (list.tag == Tag::kEnd && list.size != 0)
    Fault("a list has elements but no type");
  return ok() ? list : List{Tag::kEnd, 0};
}

std::string_view NbtReader::ReadArray(Tag tag, Tag expected) {
  return Expect(tag, expected) ? Take(Read<uint32_t>() * Width(tag)) : "";
}

// Works on a local cursor, which stays in a register: skipping is most of the
// reading. After a fault it returns the end.
const char* NbtReader::SkipValue(const char* at, Tag tag, int depth) {
  const char* const end = end_;
  const auto fault = [&](const char* cause) {
    at_ = at;
    Fault(cause);
    return end;
  };
  if (tag != Tag::kCompound) {
    at_ = at;
    SkipOther(tag, depth);
    return at_;
  }
  if (depth >= kMaxDepth) return fault(kTooDeep);
  for (;;) {
    if (at == end) [[unlikely]]
      return fault(kPastTheEnd);
    const auto field = static_cast<Tag>(*at++);
    if (field == Tag::kEnd) return at;
    const auto skip_string = [&] {
      if (end - at < 2 || end - at - 2 < LoadBigEndian<uint16_t>(at))
          [[unlikely]]
        return false;
      at += 2 + LoadBigEndian<uint16_t>(at);
      return true;
    };
    if (!skip_string() || (field == Tag::kString && !skip_string()))
        [[unlikely]]
      return fault(kPastTheEnd);
    if (field != Tag::kString) at = SkipValue(at, field, depth + 1);
  }
}

void NbtReader::SkipOther(Tag tag, int depth) {
  if (IsNumber(tag)) {
    Take(Width(tag));
  } else if (tag == Tag::kString) {
    ReadString(tag);
  } else if (IsArray(tag)) {
    ReadArray(tag, tag);
  } else if (tag != Tag::kList) {
    Fault("unknown tag");
  } else if (depth >= kMaxDepth) {
    Fault(kTooDeep);
  } else if (const List list = ReadList(tag); IsNumber(list.tag)) {
    Take(list.size * Width(list.tag));
  } else {
    for (uint32_t i = 0; i < list.size && ok(); ++i)
      at_ = SkipValue(at_, list.tag, depth + 1);
  }
}

}  // namespace randomtick::anvil
