#include "tilingcalc/commands/ordered_pool.hpp"

#include <sched.h>

#include <algorithm>

namespace tilingcalc {
namespace {

// So many pieces may wait beyond one for each thread, so that a slow piece does not leave the other threads idle.
constexpr size_t kSparePieces = 16;

}  // namespace

size_t available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

OrderedPool::~OrderedPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void OrderedPool::submit(Work work) {
  if (jobs_ == 1) return work()();
  Task task(std::move(work));
  unfinished_.push_back(task.get_future());
  {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(task));
  }
  changed_.notify_one();
  if (threads_.size() < jobs_) threads_.emplace_back([this] { serve(); });
  while (unfinished_.size() > jobs_ + kSparePieces) finish_oldest();
}

void OrderedPool::drain() {
  while (!unfinished_.empty()) finish_oldest();
}

void OrderedPool::finish_oldest() {
  auto oldest = std::move(unfinished_.front());
  unfinished_.pop_front();
  oldest.get()();
}

void OrderedPool::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
    if (closing_) return;
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    task();
    task = {};
    lock.lock();
  }
}

}  // namespace tilingcalc
