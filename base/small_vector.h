#ifndef RANDOMTICK_BASE_SMALL_VECTOR_H_
#define RANDOMTICK_BASE_SMALL_VECTOR_H_

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace randomtick::internal {

// A vector of trivially copyable items that does not allocate for up to
// `kInlineCapacity` of them. It stands in for absl::InlinedVector in code that
// must not depend on Abseil.
template <class T, size_t kInlineCapacity>
  requires std::is_trivially_copyable_v<T>
class SmallVector {
 public:
  SmallVector() {}  // NOLINT(modernize-use-equals-default): the union needs it.
  SmallVector(const SmallVector&) = delete;
  SmallVector& operator=(const SmallVector&) = delete;

  auto* data(this auto& self) {
    return self.heap_.empty() ? self.inline_ : self.heap_.data();
  }
  auto* begin(this auto& self) { return self.data(); }
  auto* end(this auto& self) { return self.data() + self.size_; }
  auto& operator[](this auto& self, size_t index) { return self.data()[index]; }
  size_t size() const { return size_; }

  // If this throws, the vector is unchanged.
  void insert(const T* position, const T& item) {
    const size_t index = position - data();
    if (size_ == std::max(kInlineCapacity, heap_.size())) {
      std::vector<T> larger(2 * size_);
      std::copy_n(data(), size_, larger.data());
      heap_.swap(larger);
    }
    std::copy_backward(begin() + index, end(), end() + 1);
    data()[index] = item;
    ++size_;
  }
  void push_back(const T& item) { insert(end(), item); }
  void erase(T* position) {
    std::copy(position + 1, end(), position);
    --size_;
  }
  // Moves the items back inline, if they fit.
  void shrink_to_fit() {
    if (heap_.empty() || size_ > kInlineCapacity) return;
    std::copy_n(heap_.data(), size_, inline_);
    heap_ = std::vector<T>();
  }

 private:
  size_t size_ = 0;
  union {
    T inline_[kInlineCapacity];
  };
  std::vector<T> heap_;  // Its size is the capacity; empty while inline.
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_SMALL_VECTOR_H_
