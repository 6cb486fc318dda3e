// Measures programs on one release, or on two in turns.

#ifndef HLOFUZZ_TIMING_RELEASES_ROUNDS_H_
#define HLOFUZZ_TIMING_RELEASES_ROUNDS_H_

#include <deque>
#include <functional>

#include "base/folders.h"
#include "timing/gate.h"
#include "timing/interleaver.h"
#include "timing/releases/contender.h"

namespace hlofuzz::timing {

struct RoundsPlan {
  // The baseline, if there is one, and then the one to judge.
  std::vector<const Subject*> sides;
  int rounds = 10;
  // For compiling and for calling, in each round.
  absl::Duration least_time = absl::Milliseconds(100);
  // For each measurement.
  absl::Duration limit = absl::InfiniteDuration();
  Clock clock = Clock::kDeclared;
  Thresholds thresholds;
  // Empty for all. Others aren't reported.
  std::function<bool(const std::string& benchmark)> selects;
  std::function<void(absl::string_view)> on_progress;
};

class Rounds {
 public:
  explicit Rounds(RoundsPlan plan)
      : plan_(std::move(plan)), repetitions_(plan_.sides.size()) {}

  // A side that has an error in `errors` fails with it, and isn't measured.
  absl::Status Add(std::string name, models::Invocation invocation,
                   const std::vector<std::string>& errors = {});

  // With two sides, what may be a regression then gets twice as many again.
  absl::Status Run();
  // One more, in which the sides start in the other order than in the last.
  absl::Status RunRound();

  Report ReportOf(size_t side) const;
  Comparison Compare() const;
  // For a benchmark that is slower: the passes or kernels that make up most of
  // the difference, a line each.
  absl::StatusOr<std::string> Explain(const std::string& benchmark);

 private:
  struct Entry {
    std::string name;
    models::Program program;
    ScratchFolder folder;
    // By side. Empty for one that has failed.
    std::vector<std::unique_ptr<Contender>> contenders = {};
    bool is_settled = false;
  };

  absl::Status MeasureOn(Entry& entry, size_t side);
  void Fail(Entry& entry, size_t side, const std::string& error);
  void Record(size_t side, Repetition repetition);

  const RoundsPlan plan_;
  std::deque<Entry> entries_;
  std::vector<std::vector<Repetition>> repetitions_;
  int round_ = 0;
  int last_round_ = 0;
};

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_RELEASES_ROUNDS_H_
