// jaxlib's HloSchedule. Its bindings can hardly edit a module, so each question
// sends the module as the edits have left it, with the stale sequences.

#include "hlo/graph.h"
#include "hlo/text/format.h"
#include "reduce/slices.h"
#include "subject/jaxlib/connection.h"
#include "subject/own_subjects.h"

namespace hlofuzz::jaxlib {

namespace {

class Schedule : public ScheduleUnderTest {
 public:
  Schedule(Connection& connection, const Module& module)
      : connection_(connection), module_(module) {}

  void SetSequence(ComputationId id, IdSpan sequence) override {
    sequences_[id].assign(sequence.begin(), sequence.end());
  }
  void RemoveSequence(ComputationId id) override { sequences_.erase(id); }
  Sequences Read() override { return sequences_; }

  absl::Status Verify() override {
    for (const auto& [id, sequence] : sequences_) {
      // XLA has since chosen to allow those, for the sake of dead computations.
      if (!module_.HasComputation(id) || module_.computations[id].is_fusion)
        return Skip("jaxlib allows a sequence that no computation needs");
    }
    return Ask("verify").status();
  }

  absl::Status Update() override {
    HLOFUZZ_ASSIGN_OR_RETURN(const Message reply, Ask("update"));
    const Editor names(module_);
    sequences_.clear();
    for (const auto& [name, members] : reply.fields["sequences"].items()) {
      auto& sequence = sequences_[names.FindComputation(name).value_or(kNoId)];
      for (const Json& member : members)
        sequence.push_back(
            names.FindInstruction(member.get<std::string>()).value_or(kNoId));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Sequences> RoundTrip() override { return LoadProtoOf({}); }
  absl::StatusOr<Sequences> LoadProtoOf(const Sequences&) override {
    return Skip("jaxlib has no protos of schedules alone");
  }

 private:
  absl::StatusOr<Message> Ask(const char* action) {
    Module module = module_;
    module.is_scheduled = false;
    // Text cannot say that a computation was a fusion's, once that is gone.
    std::vector<ComputationId> others = module.ComputationIds();
    std::erase_if(others,
                  [&](auto id) { return module.computations[id].is_fusion; });
    DropUnreached(module, others);
    Json sequences = Json::object(), removed = Json::array();
    for (const auto& [id, sequence] : sequences_) {
      if (!module.HasComputation(id)) continue;
      const std::string& computation = module_.computations[id].name;
      Json& names = sequences[computation] = Json::array();
      for (InstructionId member : sequence) {
        // A copy of the root stands for one that is gone, and is then removed.
        if (!module_.HasInstruction(member)) {
          const InstructionId root = module.computations[id].root;
          member = module.Add(
              id, {.operands = {root},
                   .opcode = "copy",
                   .name = absl::StrCat("hlofuzz_removed_", removed.size()),
                   .shape = module[root].shape});
          removed.push_back(Json::array({computation, module[member].name}));
        }
        names.push_back(module[member].name);
      }
    }
    Compact(module);
    return connection_.Ask(
        "schedule",
        {{{"sequences", sequences}, {"removed", removed}, {"action", action}},
         {WriteText(module)}});
  }

  Connection& connection_;
  const Module& module_;
  Sequences sequences_;
};

class Schedulable : public PartialModule {
 public:
  Schedulable(Connection& connection, const Module& module)
      : PartialModule(module), connection_(connection) {}

  std::unique_ptr<ScheduleUnderTest> NewSchedule() override {
    return std::make_unique<Schedule>(connection_, module());
  }

 private:
  Connection& connection_;
};

class Schedules : public Graphs {
 public:
  explicit Schedules(Connection& connection) : connection_(connection) {}

  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    // The properties of loading judge what the parser refuses.
    Module unscheduled = module;
    unscheduled.is_scheduled = false;
    const absl::Status taken =
        connection_
            .Ask("schedule", {{{"sequences", Json::object()},
                               {"removed", Json::array()},
                               {"action", "parse"}},
                              {WriteText(unscheduled)}})
            .status();
    if (!taken.ok())
      return IsSkip(taken) ? taken : Skip("jaxlib's parser refuses the module");
    return std::make_unique<Schedulable>(connection_, module);
  }

 private:
  Connection& connection_;
};

}  // namespace

std::unique_ptr<Graphs> NewGraphs(Connection& connection) {
  return std::make_unique<Schedules>(connection);
}

}  // namespace hlofuzz::jaxlib
