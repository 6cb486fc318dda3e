#include <cmath>
#include <cstring>
#include <ctime>

#include "absl/strings/strip.h"
#include "hlo/mesh/devices.h"
#include "hlo/text/format.h"
#include "runner/process/worker.h"
#include "subject/graphs.h"
#include "subject/loader.h"
#include "subject/memory.h"
#include "subject/partitioner.h"
#include "subject/passes.h"
#include "timing/growth/probe.h"

namespace hlofuzz::timing {
namespace {

constexpr Limits kLimitsOfOperation = {absl::Seconds(4), int64_t{4} << 30};
constexpr int kMostDeaths = 4;
constexpr char kPassPrefix[] = "pass-";

// std::clock is coarse while a timer runs on the process.
double ProcessorSeconds() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return absl::ToDoubleSeconds(absl::DurationFromTimespec(time));
}

absl::StatusOr<Reading> Timed(absl::FunctionRef<absl::Status()> work) {
  const double start = ProcessorSeconds();
  HLOFUZZ_RETURN_IF_ERROR(work());
  return Reading{ProcessorSeconds() - start};
}

// One module, in the forms that the operations start from.
class Specimen {
 public:
  Specimen(const Subject& subject, const std::string& text,
           const Module& module)
      : subject_(subject), text_(text), module_(module) {}

  absl::StatusOr<Reading> Parse() {
    return Timed(
        [&] { return subject_.Need<Loader>().FromText(text_).status(); });
  }
  absl::StatusOr<Reading> LoadProto() {
    const Loader& loader = subject_.Need<Loader>();
    HLOFUZZ_ASSIGN_OR_RETURN(const auto parsed, loader.FromText(text_));
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string proto, parsed->Save());
    HLOFUZZ_ASSIGN_OR_RETURN(Reading reading, Timed([&] {
                               return loader.FromProto(proto).status();
                             }));
    reading.output = static_cast<double>(proto.size());
    return reading;
  }
  absl::StatusOr<Reading> BuildMap() {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                             subject_.Need<Graphs>().Load(module_));
    HLOFUZZ_ASSIGN_OR_RETURN(Reading reading, Timed([&] {
                               for (ComputationId id : module_.ComputationIds())
                                 loaded->BuildMap(id, MapEdges::kAll);
                               return absl::OkStatus();
                             }));
    // A bit for each pair.
    for (const Computation& computation : module_.computations)
      reading.output += std::pow(std::ssize(computation.instructions), 2);
    return reading;
  }
  absl::StatusOr<Reading> VerifySchedule() {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                             subject_.Need<Graphs>().Load(module_));
    const auto schedule = loaded->NewSchedule();
    for (const auto& [id, sequence] : ListedSequences(module_))
      schedule->SetSequence(id, sequence);
    return Timed([&] { return schedule->Verify(); });
  }

  absl::StatusOr<Reading> Verify() {
    HLOFUZZ_ASSIGN_OR_RETURN(Program * program, Loaded());
    return Timed([&] { return program->Verify(); });
  }
  absl::StatusOr<Reading> Print() {
    HLOFUZZ_ASSIGN_OR_RETURN(Program * program, Loaded());
    size_t bytes = 0;
    HLOFUZZ_ASSIGN_OR_RETURN(Reading reading, Timed([&] {
                               bytes = program->Print().size();
                               return absl::OkStatus();
                             }));
    reading.output = static_cast<double>(bytes);
    return reading;
  }
  absl::StatusOr<Reading> RunPass(const PassInfo& pass) {
    HLOFUZZ_ASSIGN_OR_RETURN(Program * original, Loaded());
    // Copying takes longer than most passes, and most change nothing.
    if (copy_ == nullptr) copy_ = original->Clone();
    std::unique_ptr<Program> program = std::move(copy_);
    const std::vector<std::string> earlier = pass.Prerequisites();
    for (const std::string& name : earlier)
      HLOFUZZ_RETURN_IF_ERROR(program->Run(name).status());
    bool has_changed = false;
    HLOFUZZ_ASSIGN_OR_RETURN(Reading reading, Timed([&]() -> absl::Status {
                               HLOFUZZ_ASSIGN_OR_RETURN(
                                   has_changed, program->Run(pass.name));
                               return absl::OkStatus();
                             }));
    reading.output = static_cast<double>(program->InstructionCount());
    if (!has_changed && earlier.empty()) copy_ = std::move(program);
    return reading;
  }

  template <bool kWithAliases>
  absl::StatusOr<Reading> Analyze() {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto analyzed,
                             subject_.Need<MemoryAnalyses>().Analyze(module_));
    return Timed([&] {
      return (kWithAliases ? analyzed->Aliases() : analyzed->Dataflow(true))
          .status();
    });
  }
  absl::StatusOr<Reading> Partition() {
    if (DevicesOf(module_).partitions == 1) return Skip("it isn't sharded");
    HLOFUZZ_ASSIGN_OR_RETURN(const auto taken,
                             subject_.Need<Partitioner>().Take(module_, {}));
    return Timed([&] { return taken->Partition().status(); });
  }

 private:
  absl::StatusOr<Program*> Loaded() {
    if (program_ == nullptr) {
      HLOFUZZ_ASSIGN_OR_RETURN(program_, subject_.Need<Passes>().Load(module_));
    }
    return program_.get();
  }

  const Subject& subject_;
  const std::string& text_;
  const Module& module_;
  std::unique_ptr<Program> program_;
  std::unique_ptr<Program> copy_;
};

struct TimedComponent {
  const char* name;
  bool (*applies_to)(const Subject&);
  absl::StatusOr<Reading> (Specimen::*run)();
};

constexpr TimedComponent kTimedComponents[] = {
    {"text-parse", Offers<Loader>, &Specimen::Parse},
    {"proto-load", Offers<Loader>, &Specimen::LoadProto},
    {"reachability-build", Offers<Graphs>, &Specimen::BuildMap},
    {"schedule-verify", Offers<Graphs>, &Specimen::VerifySchedule},
    {"dataflow-values", Offers<MemoryAnalyses>, &Specimen::Analyze<false>},
    {"dataflow-aliases", Offers<MemoryAnalyses>, &Specimen::Analyze<true>},
    {"partition", Offers<Partitioner>, &Specimen::Partition},
    {"verifier", Offers<Passes>, &Specimen::Verify},
    {"print", Offers<Passes>, &Specimen::Print}};

absl::StatusOr<Reading> RunOperation(Specimen& specimen,
                                     absl::string_view name) {
  if (absl::ConsumePrefix(&name, kPassPrefix))
    return specimen.RunPass(*FindPass(name));
  return (
      specimen.*
      std::ranges::find(kTimedComponents, name, &TimedComponent::name)->run)();
}

class ComponentProbe : public Probe {
 public:
  explicit ComponentProbe(const Subject& subject) : subject_(subject) {
    for (const TimedComponent& component : kTimedComponents) {
      if (component.applies_to(subject))
        operations_.emplace_back(component.name);
    }
    for (const PassInfo& pass : KnownPasses()) {
      if (Offers<Passes>(subject))
        operations_.push_back(kPassPrefix + pass.name);
    }
  }

  absl::StatusOr<Readings> Read(const std::string& text,
                                const Wanted& wanted) override {
    HLOFUZZ_ASSIGN_OR_RETURN(const Module module, ReadText(text));
    // A worker fills its own copy.
    Specimen specimen(subject_, text, module);
    Worker worker(
        [&](absl::string_view operation, WorkerSelf& self) {
          self.EnterSubject(0);
          const double start = ProcessorSeconds();
          absl::StatusOr<Reading> reading = RunOperation(specimen, operation);
          self.LeaveSubject();
          if (!reading.ok()) return std::string("none");
          reading->seconds_in_all = ProcessorSeconds() - start;
          return std::string(reinterpret_cast<const char*>(&*reading),
                             sizeof(Reading));
        },
        kLimitsOfOperation);
    Readings readings;
    int deaths = 0;
    for (const std::string& operation : operations_) {
      if (!wanted(operation)) continue;
      HLOFUZZ_ASSIGN_OR_RETURN(const Worker::Reply reply,
                               worker.Call(operation));
      const auto* answer = std::get_if<std::string>(&reply);
      // The next worker would load the module again, for each that dies too.
      if (answer == nullptr && ++deaths == kMostDeaths) break;
      if (answer != nullptr && answer->size() == sizeof(Reading))
        std::memcpy(&readings[operation], answer->data(), sizeof(Reading));
    }
    return readings;
  }

 private:
  const Subject& subject_;
  std::vector<std::string> operations_;
};

}  // namespace

std::unique_ptr<Probe> NewComponentProbe(const Subject& subject) {
  return std::make_unique<ComponentProbe>(subject.ForBenchmarks());
}

}  // namespace hlofuzz::timing
