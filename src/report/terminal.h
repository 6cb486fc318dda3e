#ifndef HLOFUZZ_REPORT_TERMINAL_H_
#define HLOFUZZ_REPORT_TERMINAL_H_

#include <string>

#include "absl/time/time.h"
#include "runner/results.h"

namespace hlofuzz {

// Results go to standard output, and progress to standard error: one line that
// is redrawn on a terminal, or a line now and then in a log.
class Terminal : public Observer {
 public:
  // `program` is how the user started this, for the commands that it prints.
  explicit Terminal(std::string program);
  const std::string& program() const { return program_; }

  // Printed commands then name these.
  void SetOverlay(std::string path) { overlay_ = std::move(path); }
  void SetPassCommand(std::string command) {
    pass_command_ = std::move(command);
  }

  Finding WithReplayFlags(Finding finding) const;

  void OnProgress(const Results& results, absl::string_view activity) override;
  void OnFinding(const Finding& finding) override;
  void OnInput(const InputResult& input);
  // Unless another line was shown just now.
  void ShowProgress(const std::string& line);

  void PrintExercised(const Results& results);
  void PrintFuzzed(const Results& results);
  void PrintReduced(const Results& results, const Finding& finding);
  void PrintVerdict(const Results& results);
  void Print(absl::string_view text);
  void PrintError(absl::string_view message);

 private:
  bool IsProgressDue() const;
  void ClearProgress();

  std::string program_;
  std::string overlay_;
  std::string pass_command_;
  bool redraws_;
  bool progress_shown_ = false;
  absl::Time last_progress_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_TERMINAL_H_
