// Whatever makes a whole module: the readers and the tracker.

#include "bench/workload.h"
#include "hlo/text/format.h"
#include "hlo/wire/format.h"
#include "reference/loading.h"
#include "subject/loader.h"
#include "subject/tracker.h"

namespace hlofuzz::bench {
namespace {

// Every subject reads the same bytes.
class Reading : public Workload {
 public:
  explicit Reading(bool is_text) : is_text_(is_text) {}

 private:
  absl::Status SetUp(const Subject& subject, Input& input) override {
    loader_ = subject.Get<Loader>();
    module_ = &input.module();
    HLOFUZZ_ASSIGN_OR_RETURN(
        bytes_, is_text_ ? WriteText(*module_) : WriteProto(*module_));
    return absl::OkStatus();
  }
  absl::Status Reset() override {
    parsed_ = nullptr;
    return absl::OkStatus();
  }
  void Run() override {
    parsed_ = is_text_ ? loader_->FromText(bytes_) : loader_->FromProto(bytes_);
  }
  Mistake Check() override {
    if (!parsed_.ok()) return parsed_.status().ToString();
    const Module graph = (*parsed_)->Graph();
    if (Mistake fault = reference::FindGraphFault(graph)) return fault;
    const auto fingerprint = [](const Module& module) {
      return reference::Fingerprints(module).OfComputation(module.entry);
    };
    if (fingerprint(graph) == fingerprint(*module_)) return std::nullopt;
    return "the graph that was read isn't the one that was written";
  }

  bool is_text_;
  const Loader* loader_ = nullptr;
  const Module* module_ = nullptr;
  std::string bytes_;
  Loader::Result parsed_;
};

// Logs a module, takes a snapshot, loads it, and builds from the copy.
class TrackerRoundTrip : public Workload {
  absl::Status SetUp(const Subject& subject, Input& input) override {
    trackers_ = subject.Get<Trackers>();
    module_ = &input.module();
    for (const Computation& computation : module_->computations) {
      auto& log = logs_.emplace_back();
      for (InstructionId id : computation.instructions) {
        log.push_back(
            OperationOf((*module_)[id], computation.instructions.front()));
      }
    }
    return absl::OkStatus();
  }
  absl::Status Reset() override {
    tracker_ = trackers_->New();
    built_ = Module();
    return absl::OkStatus();
  }
  void Run() override { built_ = LogAndBuild(); }
  Mistake Check() override {
    if (!built_.ok()) return built_.status().ToString();
    const auto same = [](const Instruction& a, const Instruction& b) {
      return a.opcode == b.opcode && a.operands == b.operands;
    };
    if (std::ranges::equal(built_->instructions, module_->instructions, same))
      return std::nullopt;
    return "the graph that was built isn't the one that was logged";
  }

  static session::Operation OperationOf(const Instruction& instruction,
                                        InstructionId first) {
    session::Operation operation;
    operation.set_opcode(instruction.opcode);
    operation.set_shape(instruction.shape);
    if (instruction.opcode == "constant")
      operation.set_literal(instruction.literal);
    for (InstructionId operand : instruction.operands)
      operation.add_operands(operand - first);
    for (const Callee& callee : instruction.callees) {
      operation.add_callees()->set_handle(callee.id + 1);
    }
    for (const auto& [key, value] : instruction.attributes) {
      session::Attribute& attribute = *operation.add_attributes();
      attribute.set_key(key);
      attribute.set_value(value);
    }
    return operation;
  }

  absl::StatusOr<Module> LogAndBuild() {
    int64_t handle = 0;
    for (const auto& log : logs_) {
      handle = tracker_->NewComputation("computation");
      for (const session::Operation& operation : log) {
        HLOFUZZ_RETURN_IF_ERROR(tracker_->Append(handle, operation).status());
      }
    }
    HLOFUZZ_ASSIGN_OR_RETURN(const auto snapshot, tracker_->Snapshot(handle));
    HLOFUZZ_ASSIGN_OR_RETURN(handle, tracker_->Load(snapshot));
    session::Pin pin;
    pin.set_handle(handle);
    pin.set_version(logs_.back().size());
    return tracker_->Build(pin, /*include_unused_parameters=*/true);
  }

  const Trackers* trackers_ = nullptr;
  const Module* module_ = nullptr;
  std::vector<std::vector<session::Operation>> logs_;
  std::unique_ptr<TrackerUnderTest> tracker_;
  absl::StatusOr<Module> built_;
};

}  // namespace

std::unique_ptr<Workload> NewProtoLoad() {
  return std::make_unique<Reading>(/*is_text=*/false);
}
std::unique_ptr<Workload> NewTextParse() {
  return std::make_unique<Reading>(/*is_text=*/true);
}
std::unique_ptr<Workload> NewTrackerRoundTrip() {
  return std::make_unique<TrackerRoundTrip>();
}

}  // namespace hlofuzz::bench
