#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_NBT_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_NBT_H_

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/status.h"

namespace randomtick::anvil {

enum class Tag : uint8_t {
  kEnd,
  kByte,
  kShort,
  kInt,
  kLong,
  kFloat,
  kDouble,
  kByteArray,
  kString,
  kList,
  kCompound,
  kIntArray,
  kLongArray
};

constexpr bool IsNumber(Tag tag) {
  return tag >= Tag::kByte && tag <= Tag::kDouble;
}
constexpr bool IsArray(Tag tag) {
  return tag == Tag::kByteArray || tag == Tag::kIntArray ||
         tag == Tag::kLongArray;
}

template <std::unsigned_integral T>
T LoadBigEndian(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return std::byteswap(value);
}

// Reads big-endian NBT front to back, in place, allocating nothing.
//
// After the first fault every read gives an empty value and every loop ends, so
// a caller checks status() once, at the end.
class NbtReader {
 public:
  // The game's own limit.
  static constexpr int kMaxDepth = 512;

  struct Field {
    Tag tag;
    std::string_view name;
  };
  struct List {
    Tag tag;  // Of the elements.
    uint32_t size;
  };

  explicit NbtReader(std::string_view bytes)
      : begin_(bytes.data()), at_(begin_), end_(begin_ + bytes.size()) {}

  bool ok() const { return fault_ == nullptr; }
  absl::Status status() const;

  // Steps inside the root compound.
  void EnterRoot();

  // The next field of the current compound, whose value must then be read or
  // skipped; nothing at the compound's end.
  std::optional<Field> NextField() {
    const Tag tag = ReadTag();
    if (tag == Tag::kEnd) return std::nullopt;
    const std::string_view name = Take(Read<uint16_t>());
    if (ok()) field_name_ = name;
    return Field{tag, name};
  }

  // Each takes the tag of the next value, and faults if it is of another kind.
  bool EnterCompound(Tag tag) { return Expect(tag, Tag::kCompound); }
  int32_t ReadInt(Tag tag);  // A byte, short or int.
  std::string_view ReadString(Tag tag) {
    return Expect(tag, Tag::kString) ? Take(Read<uint16_t>()) : "";
  }
  List ReadList(Tag tag);
  // The elements' big-endian bytes.
  std::string_view ReadArray(Tag tag, Tag expected);

  // Steps over a value, and returns its bytes.
  std::string_view Skip(Tag tag) {
    const char* start = at_;
    at_ = SkipValue(at_, tag, 0);
    return {start, at_};
  }

  // The bytes not yet read.
  std::string_view rest() const { return {at_, end_}; }

 private:
  static constexpr const char* kPastTheEnd = "a value runs past the end";

  void Fault(const char* cause);
  bool Expect(Tag found, Tag expected) {
    if (found != expected) [[unlikely]]
      FaultOfType(found, expected);
    return found == expected;
  }
  void FaultOfType(Tag found, Tag expected);

  std::string_view Take(uint64_t size) {
    if (size > static_cast<uint64_t>(end_ - at_)) [[unlikely]] {
      Fault(kPastTheEnd);
      return {};
    }
    return {std::exchange(at_, at_ + size), size};
  }
  template <class T>
  T Read() {
    const std::string_view bytes = Take(sizeof(T));
    return bytes.empty() ? 0 : LoadBigEndian<T>(bytes.data());
  }
  Tag ReadTag() { return static_cast<Tag>(Read<uint8_t>()); }

  const char* SkipValue(const char* at, Tag tag, int depth);
  void SkipOther(Tag tag, int depth);

  const char* begin_;
  const char* at_;
  const char* end_;
  const char* fault_ = nullptr;
  size_t fault_offset_ = 0;
  // For sound NBT that is not what the caller expects: the last field met, and
  // the types found and expected.
  std::string_view field_name_;
  std::optional<std::pair<Tag, Tag>> wrong_type_;
};

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_NBT_H_
