#ifndef RANDOMTICK_BASE_NOTHROW_BUFFER_H_
#define RANDOMTICK_BASE_NOTHROW_BUFFER_H_

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <utility>

namespace randomtick::internal {

// A growable array of trivial items that reports a failed allocation instead of
// throwing, for use in noexcept functions.
template <class T>
class NothrowBuffer {
 public:
  static constexpr size_t kMinCapacity = 64;

  std::span<const T> items() const { return {items_.get(), size_}; }
  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  void Clear() { size_ = 0; }

  // Returns false if the capacity would exceed `max_capacity`, or the
  // allocation fails.
  bool TryAppend(const T& item, size_t max_capacity) noexcept {
    if (size_ == capacity_) [[unlikely]] {
      const size_t doubled = std::max(kMinCapacity, 2 * capacity_);
      if (doubled > max_capacity || !TrySetCapacity(doubled)) return false;
    }
    items_[size_++] = item;
    return true;
  }

  // `capacity` is at least size().
  [[gnu::noinline]] bool TrySetCapacity(size_t capacity) noexcept {
    std::unique_ptr<T[]> resized(new (std::nothrow) T[capacity]);
    if (resized == nullptr) return false;
    std::copy_n(items_.get(), size_, resized.get());
    items_ = std::move(resized);
    capacity_ = capacity;
    return true;
  }

 private:
  std::unique_ptr<T[]> items_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_NOTHROW_BUFFER_H_
