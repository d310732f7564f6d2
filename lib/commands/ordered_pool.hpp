// Work done on several threads and finished in order on one. Only a few pieces are under way at a time, so a stream
// of any length passes through in bounded memory.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace tilingcalc {

// Counts the cores that this process may run on.
size_t available_cores();

class OrderedPool {
 public:
  // Runs on any thread, and returns what remains to be done, in order, on the thread that submitted it.
  using Work = std::function<std::function<void()>()>;

  // With one job there is no other thread.
  explicit OrderedPool(size_t jobs) : jobs_(jobs) {}
  // Drops the work that has not begun.
  ~OrderedPool();

  // Both finish earlier work, and pass on what it throws.
  void submit(Work work);
  void drain();

 private:
  using Task = std::packaged_task<std::function<void()>()>;

  void serve();
  void finish_oldest();

  size_t jobs_;
  std::vector<std::thread> threads_;
  std::deque<std::future<std::function<void()>>> unfinished_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> waiting_;
  bool closing_ = false;
};

}  // namespace tilingcalc
