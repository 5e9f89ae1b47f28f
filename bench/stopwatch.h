#ifndef RANDOMTICK_BENCH_STOPWATCH_H_
#define RANDOMTICK_BENCH_STOPWATCH_H_

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <utility>

#include "randomtick/bench/allocations.h"

namespace randomtick::bench {

// Adds up the parts of a sample that a design is billed for.
//
// One that "inspects" also counts the allocations of those parts, and asks to
// be told of every tick's end. Both cost time, so only the discarded round has
// such a stopwatch.
class Stopwatch {
 public:
  explicit Stopwatch(bool inspects = false) : inspects_(inspects) {}

  void Start() {
    if (inspects_) counter_.emplace();
    started_ = Clock::now();
  }
  void Stop() {
    total_ += Clock::now() - started_;
    if (!counter_.has_value()) return;
    allocations_ += counter_->allocations();
    allocated_bytes_ += counter_->allocated_bytes();
    counter_.reset();
  }
  template <class Work>
  void Time(Work work) {
    Start();
    work();
    Stop();
  }
  // Call it while stopped.
  void EndTick() {
    worst_ = std::max(worst_, total_ - std::exchange(before_tick_, total_));
  }

  bool inspects() const { return inspects_; }
  double micros() const { return Micros(total_).count(); }
  // Zero if no tick's end was told.
  double worst_tick_micros() const { return Micros(worst_).count(); }
  int64_t allocations() const { return allocations_; }
  int64_t allocated_bytes() const { return allocated_bytes_; }

 private:
  using Clock = std::chrono::steady_clock;
  using Micros = std::chrono::duration<double, std::micro>;

  bool inspects_;
  Clock::time_point started_;
  Clock::duration total_ = {};
  Clock::duration before_tick_ = {};
  Clock::duration worst_ = {};
  std::optional<AllocationCounter> counter_;
  int64_t allocations_ = 0;
  int64_t allocated_bytes_ = 0;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_STOPWATCH_H_
