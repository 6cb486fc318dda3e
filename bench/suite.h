#ifndef HLOFUZZ_BENCH_SUITE_H_
#define HLOFUZZ_BENCH_SUITE_H_

#include <benchmark/benchmark.h>

#include <deque>
#include <map>
#include <string>

#include "bench/workload.h"

namespace hlofuzz::bench {

// Registers benchmarks named OPERATION/SUBJECT/SHAPE/SIZE with Google
// Benchmark, and must outlive their runs.
class Suite {
 public:
  Suite(std::vector<const Subject*> subjects, bool fits_complexity)
      : subjects_(std::move(subjects)), fits_complexity_(fits_complexity) {}

  void AddShapes();
  void AddHarness();
  void AddEvaluation();
  void AddThroughput();
  void AddModule(std::string name, Module module);

  int exit_status() const { return saw_wrong_answer_ ? 1 : saw_error_ ? 2 : 0; }

 private:
  struct Key {
    const Operation* operation;
    const Subject* subject;
    Input* input;

    auto operator<=>(const Key&) const = default;
  };

  // The inputs differ in size alone.
  void AddFamily(const std::vector<Input*>& inputs);
  absl::Status Measure(benchmark::State& state, const Key& key);
  // Makes `workload_` the key's, and checks its answer the first time.
  absl::Status Enter(const Key& key);
  void Fail(benchmark::State& state, const absl::Status& status,
            bool is_fitted);

  std::vector<const Subject*> subjects_;
  bool fits_complexity_;
  std::deque<Input> inputs_;

  // Only one is kept, since XLA's maps take gigabytes.
  std::unique_ptr<Workload> workload_;
  Key entered_ = {};
  std::map<Key, int64_t> peak_bytes_;
  bool saw_wrong_answer_ = false;
  bool saw_error_ = false;
};

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_SUITE_H_
