#include "absl/strings/str_replace.h"
#include "hlo/graph.h"
#include "hlo/mesh/devices.h"
#include "hlo/text/format.h"
#include "timing/growth/probe.h"
#include "timing/releases/contender.h"

namespace hlofuzz::timing {
namespace {

constexpr absl::Duration kLongestCompilation = absl::Seconds(30);
// Each device on the host has threads of its own.
constexpr int kMostHostDevices = 1024;

class CompilerProbe : public Probe {
 public:
  explicit CompilerProbe(const Subject& subject) : subject_(subject) {}

  absl::StatusOr<Readings> Read(const std::string& text,
                                const Wanted&) override {
    // Program::Of would inline the calls.
    models::Program program;
    HLOFUZZ_ASSIGN_OR_RETURN(program.module, ReadText(text));
    Readings readings;
    if (DevicesOf(program.module).all() > kMostHostDevices) return readings;
    Contender contender(subject_, program, "");
    const absl::StatusOr<Profile> profile =
        contender.Trace(1, kLongestCompilation);
    if (absl::IsCancelled(profile.status()) ||
        absl::IsInternal(profile.status()))
      return profile.status();
    if (!profile.ok()) return readings;
    // The compiler inlines every call, which is work that the job needs.
    const double output = InlinedSizeOf(program.module);
    for (const auto& [name, seconds] : profile->passes)
      readings[absl::StrReplaceAll(name, {{" ", "-"}, {"/", "-"}})] = {seconds,
                                                                       output};
    return readings;
  }

 private:
  static double InlinedSizeOf(const Module& module) {
    std::vector<double> sizes(module.computations.size());
    for (ComputationId id :
         CalleesFirst(module).value_or(std::vector<ComputationId>())) {
      for (InstructionId member : module.computations[id].instructions) {
        ++sizes[id];
        for (const Callee& callee : module[member].callees)
          sizes[id] += sizes[callee.id];
      }
    }
    return sizes[module.entry];
  }

  const Subject& subject_;
};

}  // namespace

std::unique_ptr<Probe> NewCompilerProbe(const Subject& subject) {
  return std::make_unique<CompilerProbe>(subject);
}

}  // namespace hlofuzz::timing
