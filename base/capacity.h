// Lets a vector's capacity shrink with its use.

#ifndef RANDOMTICK_BASE_CAPACITY_H_
#define RANDOMTICK_BASE_CAPACITY_H_

#include <cstddef>
#include <utility>
#include <vector>

namespace randomtick::internal {

// Sets the capacity of `items` to exactly `capacity`, which is at least its
// size. If this throws, `items` is unchanged.
template <class T>
void SetCapacity(std::vector<T>& items, size_t capacity) {
  if (capacity >= items.capacity()) return items.reserve(capacity);
  std::vector<T> smaller;
  smaller.reserve(capacity);
  for (T& item : items) smaller.push_back(std::move(item));
  items.swap(smaller);
}

// The margin keeps a world of steady size from allocating.
constexpr bool IsOversized(size_t capacity, size_t required) {
  return capacity > required + required / 2 + 32;
}

// Shrinks an oversized vector to `required`, which is at least its size.
template <class T>
void ReleaseUnusedCapacity(std::vector<T>& items, size_t required) {
  if (IsOversized(items.capacity(), required)) SetCapacity(items, required);
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_CAPACITY_H_
