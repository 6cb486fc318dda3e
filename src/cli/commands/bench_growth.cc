// `bench --growth`.

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/bench_flags.h"
#include "subject/front_end.h"
#include "subject/origin.h"
#include "timing/growth/growth.h"
#include "timing/tables.h"

namespace hlofuzz {
namespace {

class GrowthReport {
 public:
  GrowthReport(Command& command, std::string folder, GoogleFlags google)
      : command_(command),
        folder_(std::move(folder)),
        google_(std::move(google)) {}

  absl::Status Add(const Subject& subject, timing::Probe& probe,
                   const timing::Family& family) {
    const auto name_of = [&](const std::string& operation) {
      return absl::StrCat(operation, "/", subject.name(), "/", family.name);
    };
    HLOFUZZ_ASSIGN_OR_RETURN(const std::vector<timing::Growth> all,
                             timing::MeasureGrowth(
                                 probe, family,
                                 [&](const std::string& operation) {
                                   return google_.selects(name_of(operation));
                                 },
                                 [&](int size) {
                                   command_.terminal.ShowProgress(absl::StrCat(
                                       subject.name(), ": ", family.name,
                                       " with ", size, " ", family.unit));
                                 }));
    for (const timing::Growth& growth : all) {
      ++measured_;
      for (const auto& [size, reading] : growth.curve)
        repetitions_.push_back(
            {absl::StrCat(name_of(growth.operation), "/", size),
             reading.seconds, reading.seconds});
      unjudged_ += !growth.is_judged;
      if (growth.exponents && growth.exponents->is_excessive())
        HLOFUZZ_RETURN_IF_ERROR(Show(name_of(growth.operation), family,
                                     growth.curve, *growth.exponents));
    }
    return absl::OkStatus();
  }

  absl::Status Conclude(const std::string& json_path) {
    if (measured_ == 0)
      return Invalid("--benchmark_filter matches no benchmark");
    command_.terminal.Print(absl::StrCat(
        excessive_ > 0 ? "\n" : "", WithCommas(excessive_), " of ",
        Counted(measured_, "benchmark"), excessive_ == 1 ? " grows" : " grow",
        " faster than the job needs.\n"));
    if (unjudged_ > 0)
      command_.terminal.Print(
          absl::StrCat("No verdict on ", WithCommas(unjudged_),
                       " of them: they were still quick where the module "
                       "failed, or took the subject too long.\n"));
    return SaveIfNamed(json_path, timing::WriteReport(repetitions_, "growth"));
  }

 private:
  absl::Status Show(const std::string& name, const timing::Family& family,
                    const timing::Curve& curve,
                    const timing::Exponents& exponents) {
    constexpr char kRow[] = "%-62s %-11s %7s  %s\n";
    const auto& [size, reading] = *curve.rbegin();
    const std::string module = std::filesystem::path(folder_) /
                               absl::StrCat(family.name, "-", size, ".hlo");
    HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(module, family.write(size)));
    if (excessive_++ == 0)
      command_.terminal.Print(absl::StrFormat(kRow, "benchmark", "exponent",
                                              "time", "on the module"));
    command_.terminal.Print(absl::StrFormat(
        kRow, name,
        exponents.is_exponential ? "exponential"
                                 : absl::StrFormat("%.1f", exponents.measured),
        timing::DescribeSeconds(reading.seconds), OneLine(module, 1000)));
    return absl::OkStatus();
  }

  Command& command_;
  const std::string folder_;
  const GoogleFlags google_;
  std::vector<timing::Repetition> repetitions_;
  int64_t measured_ = 0;
  int64_t excessive_ = 0;
  int64_t unjudged_ = 0;
};

}  // namespace

absl::StatusOr<ExitStatus> BenchGrowth(Command& command, BenchFlags& flags) {
  HLOFUZZ_ASSIGN_OR_RETURN(const GoogleFlags google,
                           ReadGoogleFlags(flags.google));
  if (google.repetitions || google.least_time)
    return Invalid("--growth chooses its own repetitions and times");
  const bool names_json = absl::EndsWith(flags.out, ".json");
  GrowthReport report(command,
                      names_json || flags.out.empty() ? kDefaultOut : flags.out,
                      google);
  for (const Subject* subject : command.subjects) {
    const auto* external = subject->Get<External>();
    if (external != nullptr && command.flags.subjects.empty()) continue;
    if (external != nullptr) HLOFUZZ_RETURN_IF_ERROR(external->SetUp());
    const auto probe = Offers<FrontEnd>(*subject)
                           ? timing::NewCompilerProbe(*subject)
                           : timing::NewComponentProbe(*subject);
    for (const timing::Family& family : timing::AllFamilies())
      HLOFUZZ_RETURN_IF_ERROR(report.Add(*subject, *probe, family));
  }
  HLOFUZZ_RETURN_IF_ERROR(report.Conclude(names_json ? flags.out : ""));
  return kNothingNew;
}

}  // namespace hlofuzz
