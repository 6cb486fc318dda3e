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
  struct Style {
    // Only errors, new findings and wrong programs.
    bool is_quiet = false;
    // The tables and lists too.
    bool is_verbose = false;
    // In full, as new ones are.
    bool shows_known = false;
    // A report goes there, so all this goes to standard error.
    bool leaves_standard_output = false;
  };

  // `program` is how the user started this, for the commands that it prints.
  explicit Terminal(std::string program);
  const std::string& program() const { return program_; }

  // Printed commands then have it.
  void AddReplayFlag(std::string flag, std::string value) {
    replay_flags_.push_back(std::move(flag));
    replay_flags_.push_back(std::move(value));
  }
  HLOFUZZ_OLD_TERMINAL_MEMBERS

  Finding WithReplayFlags(Finding finding) const;

  void OnProgress(const Results& results, absl::string_view activity) override;
  void OnFinding(const Finding& finding) override;
  // `is_named` says that the user named the file, and not just its folder.
  void OnInput(const InputResult& input, bool is_named = true);
  // For the last of the results' programs.
  void OnProgram(const Results& results);
  // Unless another line was shown just now.
  void ShowProgress(const std::string& line);

  void PrintExercised(const Results& results);
  void PrintFuzzed(const Results& results);
  void PrintReduced(const Results& results, const Finding& finding);
  void PrintVerdict(const Results& results);
  void Print(absl::string_view text);
  // Only with --verbose.
  void PrintDetail(absl::string_view text);
  void PrintEvenIfQuiet(absl::string_view text);
  void PrintError(absl::string_view message);

  Style style;

 private:
  bool is_quiet() const { return style.is_quiet; }
  bool is_verbose() const { return style.is_verbose; }
  bool IsProgressDue() const;
  void ClearProgress();

  std::string program_;
  std::vector<std::string> replay_flags_;
  bool redraws_;
  bool progress_shown_ = false;
  absl::Time last_progress_;
  absl::Duration log_interval_ = absl::Seconds(10);
  int right_programs_ = 0;
  int findings_shown_ = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_TERMINAL_H_
