// XLA's evaluator hands each element of an array to a pool of threads, which
// costs far more than the element. These take the place of the library's
// functions, so that the work is done at once and in order. A fuzzer could not
// survive a crash on another thread either.

#include <functional>

namespace tsl {
namespace port {

int MaxParallelism() { return 1; }

}  // namespace port
namespace thread {

class ThreadPool {
 public:
  void Schedule(std::function<void()> work);
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the library's signature.
void ThreadPool::Schedule(std::function<void()> work) { work(); }

}  // namespace thread
}  // namespace tsl
