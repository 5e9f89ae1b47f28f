#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_ORDERED_WORK_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_ORDERED_WORK_H_

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"

namespace randomtick::anvil {

// Runs `produce(worker, task)` for tasks 0 to `tasks` - 1 on `workers` threads,
// and gives each result to `consume(worker, result)` on the calling thread, in
// the tasks' order, until that fails. Each worker takes its tasks in rising
// order, and only a few results a worker wait at any time. One worker means the
// calling thread alone. An exception from either function stops the workers,
// and is thrown on the calling thread.
template <class Produce, class Consume>
absl::Status RunInOrder(size_t tasks, size_t workers, Produce produce,
                        Consume consume) {
  if (workers == 1) {
    absl::Status status;
    for (size_t task = 0; task < tasks && status.ok(); ++task)
      status = consume(0, produce(0, task));
    return status;
  }

  using Done = std::pair<size_t, std::invoke_result_t<Produce, size_t, size_t>>;
  std::vector<std::optional<Done>> window(2 * workers);
  std::mutex mutex;
  std::condition_variable changed;
  size_t started = 0;
  size_t consumed = 0;
  std::exception_ptr thrown;
  const auto take_tasks = [&](size_t worker) {
    for (std::unique_lock lock(mutex);;) {
      changed.wait(lock, [&] {
        return started == tasks || started < consumed + window.size();
      });
      if (started == tasks) return;
      const size_t task = started++;
      lock.unlock();
      Done done(worker, produce(worker, task));
      lock.lock();
      window[task % window.size()] = std::move(done);
      changed.notify_all();
    }
  };
  const auto work = [&](size_t worker) {
    try {
      take_tasks(worker);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      thrown = std::current_exception();
      changed.notify_all();
    }
  };
  std::vector<std::thread> threads;
  const absl::Cleanup join = [&] {
    {
      const std::scoped_lock lock(mutex);
      started = tasks;
    }
    changed.notify_all();
    for (std::thread& thread : threads) thread.join();
  };
  threads.reserve(workers);
  for (size_t worker = 0; worker < workers; ++worker)
    threads.emplace_back(work, worker);

  for (size_t task = 0; task < tasks; ++task) {
    std::unique_lock lock(mutex);
    std::optional<Done>& slot = window[task % window.size()];
    while (!slot.has_value() && !thrown) changed.wait(lock);
    if (thrown || !slot.has_value()) std::rethrow_exception(thrown);
    Done done = *std::move(slot);
    slot.reset();
    ++consumed;
    lock.unlock();
    changed.notify_all();
    if (absl::Status status = consume(done.first, std::move(done.second));
        !status.ok())
      return status;
  }
  return absl::OkStatus();
}

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_ORDERED_WORK_H_
