#include "models/advice.h"

#include "absl/strings/str_cat.h"

namespace hlofuzz::models {

namespace {

// Those that slow a program down least come first.
constexpr std::pair<const char*, const char*> kCodegenFlags[] = {
    {"xla_cpu_experimental_ynn_fusion_type", ""},
    {"xla_cpu_use_fusion_emitters", "false"},
    {"xla_cpu_use_xnnpack", "false"},
    {"xla_cpu_enable_fast_min_max", "false"},
    {"xla_disable_hlo_passes", "fusion"},
    {"xla_disable_hlo_passes", "algsimp"},
    {"xla_backend_optimization_level", "0"}};

// Nothing if that cannot be told.
std::optional<bool> IsRight(Runner& runner, const Invocation& invocation) {
  const absl::StatusOr<Judgement> judgement = Judge(runner, invocation);
  if (judgement.ok() && judgement->fault) return false;
  return judgement.ok() && judgement->IsRight() ? std::optional(true)
                                                : std::nullopt;
}

}  // namespace

void TryOnRelease(const Fault& fault, const Subject& subject,
                  absl::Time deadline, ProgramVerdict& verdict) {
  Runner runner(subject.Need<FrontEnd>(), deadline, [](absl::string_view) {});
  if (const std::optional<bool> is_right = IsRight(runner, fault.invocation))
    (*is_right ? verdict.right_in : verdict.wrong_in)
        .push_back(subject.version());
}

std::string FindWorkaround(const Invocation& whole, const Fault& fault,
                           const std::string& stage, const FrontEnd& front_end,
                           absl::Time deadline,
                           const Runner::Progress& progress) {
  std::vector<std::pair<std::string, std::string>> flags(
      std::begin(kCodegenFlags), std::end(kCodegenFlags));
  // No program runs without the partitioner.
  if (stage == kPartitioningStage) return "";
  if (stage != kCodegenStage)
    flags.insert(flags.begin(), {"xla_disable_hlo_passes", stage});
  for (const auto& [name, value] : flags) {
    Runner runner(front_end, deadline,
                  [&](absl::string_view) { progress("trying a workaround"); },
                  {{name, value}});
    if (IsRight(runner, fault.invocation) == true &&
        IsRight(runner, whole) == true)
      return absl::StrCat("--", name, "=", value);
  }
  return "";
}

}  // namespace hlofuzz::models
