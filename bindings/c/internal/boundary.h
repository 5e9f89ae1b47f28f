// What every C function does at the boundary: it validates the caller's
// pointers and sizes before reading them, and converts any failure to a status.
//
// Internally a failure is an exception, because one may start in the callback,
// below the core. The core's objects stay valid when that happens.

#ifndef RANDOMTICK_BINDINGS_C_INTERNAL_BOUNDARY_H_
#define RANDOMTICK_BINDINGS_C_INTERNAL_BOUNDARY_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "randomtick/base/error.h"
#include "randomtick/randomtick.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/position.h"

namespace randomtick::c {

// The maximum element count of an array from C.
inline constexpr size_t kMaxCount = INT32_MAX;

[[noreturn]] void ThrowFailure(randomtick_status code,
                               std::string_view message);
[[noreturn]] void ThrowError(const internal::Error& error);
[[noreturn]] void ThrowInvalidArgument(std::string_view argument,
                                       std::string_view problem);

// Stores the message of the current exception, and returns its code.
randomtick_status StoreCurrentException() noexcept;

template <class Body>
randomtick_status CatchExceptions(Body body) noexcept {
  try {
    body();
    return RANDOMTICK_OK;
  } catch (...) {
    return StoreCurrentException();
  }
}

template <class T>
T ThrowIfError(internal::Result<T> result) {
  if (!result) [[unlikely]]
    ThrowError(result.error());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class T>
T& Dereference(T* pointer, std::string_view name) {
  if (pointer == nullptr) ThrowInvalidArgument(name, "is null");
  if (!internal::IsAligned(pointer, alignof(T)))
    ThrowInvalidArgument(name, "is misaligned");
  return *pointer;
}

// Zeroes an output parameter, which is its value if the call then fails.
template <class T>
T& ResetOutput(T* pointer, std::string_view name) {
  return Dereference(pointer, name) = {};
}

// Stores the result of `create` in an output parameter.
template <class T>
randomtick_status CreateHandle(T** output, std::string_view name, auto create) {
  return CatchExceptions([&] {
    T*& handle = ResetOutput(output, name);
    handle = create();
  });
}

// An empty array may be null.
template <class T>
std::span<T> MakeSpan(T* first, size_t count, std::string_view name) {
  if (count == 0) return {};
  if (count > kMaxCount)
    ThrowInvalidArgument(name, "has over 2,147,483,647 elements");
  return {&Dereference(first, name), count};
}

// Validates the size that the caller's header gives a struct. `min_size` is its
// size in the first release, which is also its current size.
void CheckStructSize(size_t size, size_t min_size, std::string_view name);

// Rejects a struct from a later header if it sets a field that we do not know.
void CheckUnknownFields(std::span<const std::byte> fields,
                        std::string_view name);

// Element `index` of an array of structs that begin with their size.
template <class T>
T ReadSized(const T* first, std::string_view name, size_t index = 0) {
  const size_t size = Dereference(first, name).struct_size;
  CheckStructSize(size, sizeof(T), name);
  const std::span bytes(
      reinterpret_cast<const std::byte*>(first) + index * size, size);
  CheckUnknownFields(bytes.subspan(sizeof(T)), name);
  T copy;
  std::memcpy(&copy, bytes.data(), sizeof copy);
  if (copy.struct_size != size)
    ThrowInvalidArgument(name, "differ in struct_size");
  return copy;
}

// Writes a struct of the caller's size, with zeros in fields that we lack.
template <class T>
void WriteSized(const T& value, void* destination, size_t size) {
  *static_cast<T*>(destination) = value;
  if (size > sizeof value) [[unlikely]]
    std::memset(static_cast<char*>(destination) + sizeof value, 0,
                size - sizeof value);
}

// Arrays of positions cross the boundary without conversion.
static_assert(sizeof(ChunkPos) == sizeof(randomtick_chunk_pos) &&
              offsetof(ChunkPos, z) == offsetof(randomtick_chunk_pos, z));

inline ChunkPos FromC(randomtick_chunk_pos pos) { return {pos.x, pos.z}; }
inline BlockPos FromC(randomtick_block_pos pos) {
  return {pos.x, pos.y, pos.z};
}
inline std::span<const ChunkPos> FromC(const randomtick_chunk_pos* first,
                                       size_t count, std::string_view name) {
  return MakeSpan(reinterpret_cast<const ChunkPos*>(first), count, name);
}
inline const randomtick_chunk_pos* ToC(std::span<const ChunkPos> chunks) {
  return reinterpret_cast<const randomtick_chunk_pos*>(chunks.data());
}

}  // namespace randomtick::c

#endif  // RANDOMTICK_BINDINGS_C_INTERNAL_BOUNDARY_H_
