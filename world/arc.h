// Atomically counted shared handles, weak handles and copy-on-write.
//
// Unlike std::shared_ptr, an Arc knows whether weak handles exist. That lets
// Mutate() promise that a value never changes while another handle, weak or
// not, refers to it. So a Weak that matches an Arc proves the value unchanged.
//
// Different handles to one value may be used on different threads.

#ifndef RANDOMTICK_WORLD_ARC_H_
#define RANDOMTICK_WORLD_ARC_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "absl/base/attributes.h"

namespace randomtick {

template <class T>
class Weak;

template <class T>
class Arc {
 public:
  Arc() = default;
  explicit Arc(T value) : cell_(new Cell(std::move(value))) {}
  Arc(const Arc& other) : cell_(other.cell_) {
    if (cell_ != nullptr)
      cell_->counts.fetch_add(kStrong, std::memory_order_relaxed);
  }
  Arc(Arc&& other) noexcept : cell_(std::exchange(other.cell_, nullptr)) {}
  Arc& operator=(Arc other) noexcept {
    std::swap(cell_, other.cell_);
    return *this;
  }
  ~Arc() {
    if (cell_ == nullptr) return;
    // The only handle of any kind needs no atomic write.
    if (MutableIfUnique() != nullptr) {
      std::destroy_at(&cell_->value);
      delete cell_;
      return;
    }
    const uint64_t before =
        cell_->counts.fetch_sub(kStrong, std::memory_order_acq_rel);
    if (StrongCount(before) == 1) DropValue(cell_);
  }

  explicit operator bool() const { return cell_ != nullptr; }
  const T& operator*() const { return cell_->value; }
  const T* operator->() const { return &cell_->value; }

  // The value if no other handle, weak or not, refers to it; else null.
  T* MutableIfUnique() {
    Cell& cell = *cell_;
    return cell.counts.load(std::memory_order_acquire) == kStrong + kWeak
               ? &cell.value
               : nullptr;
  }

  // The value, for writing until this handle is next copied or watched. It is
  // first copied if shared, or moved if only weak handles refer to it.
  T& Mutate() {
    if (MutableIfUnique() == nullptr) [[unlikely]]
      Detach();
    return cell_->value;
  }

 private:
  friend class Weak<T>;

  // Both counts share a word, so that one load sees them together. The strong
  // handles jointly hold one weak count.
  static constexpr uint64_t kStrong = 1;
  static constexpr uint64_t kWeak = uint64_t{1} << 32;
  static uint32_t StrongCount(uint64_t counts) {
    return static_cast<uint32_t>(counts);
  }

  struct Cell {
    Cell() {}  // NOLINT(modernize-use-equals-default): `value` comes later.
    explicit Cell(T&& from) : value(std::move(from)) {}
    ~Cell() {}  // NOLINT(modernize-use-equals-default): DropValue ends `value`.

    std::atomic<uint64_t> counts = kStrong + kWeak;
    union {
      T value;
    };
  };

  static void DropValue(Cell* cell) {
    std::destroy_at(&cell->value);
    DropWeak(cell);
  }
  static void DropWeak(Cell* cell) {
    // The last handle needs no atomic write.
    if (cell->counts.load(std::memory_order_acquire) == kWeak ||
        cell->counts.fetch_sub(kWeak, std::memory_order_acq_rel) == kWeak)
      delete cell;
  }

  ABSL_ATTRIBUTE_NOINLINE void Detach() {
    static_assert(std::is_nothrow_move_constructible_v<T>);
    // All that can throw comes before the counts change.
    auto fresh = std::make_unique<Cell>();
    // Giving up the last strong count first keeps Weak::Lock() from racing
    // with the move.
    uint64_t counts = cell_->counts.load(std::memory_order_relaxed);
    while (StrongCount(counts) == 1) {
      if (cell_->counts.compare_exchange_weak(counts, counts - kStrong,
                                              std::memory_order_acq_rel)) {
        std::construct_at(&fresh->value, std::move(cell_->value));
        DropValue(std::exchange(cell_, fresh.release()));
        return;
      }
    }
    std::construct_at(&fresh->value, std::as_const(cell_->value));
    Arc shared;
    shared.cell_ = std::exchange(cell_, fresh.release());
  }

  Cell* cell_ = nullptr;
};

// Watches a value without keeping it alive. It pins the allocation, so the
// address cannot be reused for another value.
template <class T>
class Weak {
 public:
  Weak() = default;
  explicit Weak(const Arc<T>& arc) : Weak(arc.cell_) {}
  Weak(const Weak& other) : Weak(other.cell_) {}
  Weak(Weak&& other) noexcept : cell_(std::exchange(other.cell_, nullptr)) {}
  Weak& operator=(Weak other) noexcept {
    std::swap(cell_, other.cell_);
    return *this;
  }
  ~Weak() {
    if (cell_ != nullptr) Arc<T>::DropWeak(cell_);
  }

  // True if `arc` holds the watched value, which is then unchanged.
  bool Watches(const Arc<T>& arc) const { return cell_ == arc.cell_; }

  // The watched value, or an empty handle if it is gone.
  Arc<T> Lock() const {
    Arc<T> arc;
    if (cell_ == nullptr) return arc;
    uint64_t counts = cell_->counts.load(std::memory_order_relaxed);
    while (Arc<T>::StrongCount(counts) != 0) {
      if (cell_->counts.compare_exchange_weak(counts, counts + Arc<T>::kStrong,
                                              std::memory_order_acquire)) {
        arc.cell_ = cell_;
        break;
      }
    }
    return arc;
  }

 private:
  using Cell = typename Arc<T>::Cell;

  explicit Weak(Cell* cell) : cell_(cell) {
    if (cell_ != nullptr)
      cell_->counts.fetch_add(Arc<T>::kWeak, std::memory_order_relaxed);
  }

  Cell* cell_ = nullptr;
};

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_ARC_H_
