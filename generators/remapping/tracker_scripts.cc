#include "generators/remapping/tracker_scripts.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "generators/loading/proto_damage.h"
#include "generators/remapping/features.h"
#include "hlo/shape.h"
#include "reference/tracker.h"

namespace hlofuzz {
namespace {

using namespace feature;

// Copies of copies double the tracker, and the model is slow.
constexpr size_t kMostComputations = 24;

class Scripter {
 public:
  explicit Scripter(Sampler& sampler) : sampler_(sampler) {
    sampler.SwitchOn("tracker");
  }

  void AddEdits() {
    if (logs_.empty()) {
      for (int count = sampler_.Chance(8) ? sampler_.Between(9, 16) : 1;
           count > 0; --count)
        New();
    }
    for (int count = sampler_.DrawCount(24); count > 0; --count) {
      sampler_.Chance(25) && logs_.size() < kMostComputations ? New()
                                                              : Append();
    }
  }

  void AddQuery() {
    if (logs_.size() < kMostComputations && sampler_.Takes(kSnapshotCopy)) {
      session::Command::Copy& copy = *script_.add_commands()->mutable_copy();
      copy.set_handle(PickHandle());
      copy.set_rotate(sampler_.Draw(4));
      copy.set_reverse(sampler_.Chance(50));
      Adopt(reference::Snapshot(logs_, copy.handle()));
    } else if (logs_.size() < kMostComputations &&
               sampler_.Allows(kDisturbedSnapshot) && sampler_.Chance(50)) {
      Adopt(*script_.add_commands()->mutable_load() = DrawSnapshot());
    } else {
      session::Command::Build& build = *script_.add_commands()->mutable_build();
      const int64_t handle = PickHandle();
      const int length = logs_[handle].log_size();
      session::Pin& pin = *build.mutable_pin();
      pin.set_handle(MaybeWrong(handle, logs_.size()));
      pin.set_version(MaybeWrong(length - sampler_.Draw(length), length));
      build.set_omit_unused_parameters(sampler_.Takes(kOmittedParameters));
    }
  }

  // Usually of a computation that reaches many.
  session::SessionModule DrawSnapshot() {
    session::SessionModule snapshot;
    for (int tries = sampler_.Between(1, 4); tries > 0; --tries) {
      session::SessionModule other = reference::Snapshot(logs_, PickHandle());
      if (other.embedded_size() >= snapshot.embedded_size()) snapshot = other;
    }
    // Nothing forbids computations that the entry doesn't reach.
    if (sampler_.Chance(20)) {
      snapshot.clear_embedded();
      for (const auto& [handle, computation] : logs_) {
        if (handle != snapshot.entry().handle())
          *snapshot.add_embedded() = computation;
      }
    }
    if (sampler_.Takes(kDisturbedSnapshot)) DisturbSnapshot(snapshot, sampler_);
    return snapshot;
  }

  session::Script Release() && { return std::move(script_); }

 private:
  int64_t PickHandle() { return logs_.size() - sampler_.Draw(logs_.size()); }

  // Of numbers that count from 1.
  int64_t MaybeWrong(int64_t right, int64_t last) {
    return sampler_.Takes(kInvalidCall) ? sampler_.Pick(std::array<int64_t, 4>{
                                              last + 1, 0, -1, INT64_MAX})
                                        : right;
  }

  void New() {
    static constexpr const char* kOddNames[] = {"f", "", "a b", "f32", "é"};
    const int64_t handle = logs_.size() + 1;
    logs_[handle].set_handle(handle);
    logs_[handle].set_name(sampler_.Chance(15) ? sampler_.Pick(kOddNames)
                                               : absl::StrCat("f", handle));
    script_.add_commands()->set_new_computation(logs_[handle].name());
  }

  void Append() {
    const int64_t handle = PickHandle();
    const int length = logs_[handle].log_size();
    session::Command::Append& append =
        *script_.add_commands()->mutable_append();
    append.set_handle(MaybeWrong(handle, logs_.size()));
    session::Operation& operation = *append.mutable_operation();
    operation.set_shape(kScalarShape);
    const bool is_wide = sampler_.Chance(10);
    const int operands = length == 0 ? 0
                         : is_wide   ? sampler_.Between(9, 12)
                                     : sampler_.Draw(3);
    for (int i = 0; i < operands; ++i) {
      // Only the end of a long list uses the newest operation.
      const int operand = !is_wide           ? sampler_.Draw(length)
                          : i + 1 < operands ? 0
                                             : length - 1;
      operation.add_operands(is_wide ? operand
                                     : MaybeWrong(1 + operand, length) - 1);
    }
    if (sampler_.Takes(kTrackedCall)) {
      MakeCall(operation);
    } else if (operands == 0 && sampler_.Chance(30)) {
      operation.set_opcode("constant");
      operation.set_literal(absl::StrCat(sampler_.Draw(10)));
    } else {
      operation.set_opcode(std::array{"parameter", "negate", "add",
                                      "tuple"}[std::min(operands, 3)]);
    }
    if (append.handle() != handle) return;
    if (reference::Append(logs_, handle, operation))
      sampler_.Note(kInvalidCall);
  }

  void MakeCall(session::Operation& operation) {
    operation.set_opcode(
        sampler_.Pick(std::array{"call", "map", "reduce", "while"}));
    if (operation.opcode() == "map" || operation.opcode() == "reduce") {
      session::Attribute& dimensions = *operation.add_attributes();
      dimensions.set_key("dimensions");
      dimensions.set_value("{}");
    }
    for (int i = operation.opcode() == "while" ? 2 : 1; i > 0; --i) {
      operation.add_callees()->set_handle(
          MaybeWrong(1 + sampler_.Draw(logs_.size()), logs_.size()));
    }
  }

  // A tracker may number the copies otherwise, and the script is still valid.
  void Adopt(const session::SessionModule& snapshot) {
    if (reference::FindSnapshotFault(snapshot)) return;
    reference::Logs loaded = reference::LogsOf(snapshot);
    const auto fresh = [&, first = logs_.size() + 1](int64_t handle) {
      return first + std::distance(loaded.begin(), loaded.find(handle));
    };
    for (auto& [handle, computation] : loaded) {
      computation.set_handle(fresh(handle));
      for (session::Operation& operation : *computation.mutable_log()) {
        for (session::Pin& pin : *operation.mutable_callees()) {
          pin.set_handle(fresh(pin.handle()));
        }
      }
      logs_[computation.handle()] = computation;
    }
  }

  Sampler& sampler_;
  reference::Logs logs_;
  session::Script script_;
};

}  // namespace

session::Script GenerateScript(Sampler& sampler) {
  Scripter scripter(sampler);
  for (int rounds = sampler.DrawCount(5); rounds > 0; --rounds) {
    scripter.AddEdits();
    scripter.AddQuery();
  }
  return std::move(scripter).Release();
}

session::SessionModule GenerateSnapshot(Sampler& sampler) {
  Scripter scripter(sampler);
  for (int rounds = sampler.DrawCount(4); rounds > 0; --rounds) {
    scripter.AddEdits();
  }
  return scripter.DrawSnapshot();
}

void DisturbSnapshot(session::SessionModule& snapshot, Tape& tape) {
  std::vector<session::Computation*> all = {snapshot.mutable_entry()};
  for (auto& embedded : *snapshot.mutable_embedded()) all.push_back(&embedded);
  std::vector<session::Pin*> pins;
  for (session::Computation* computation : all) {
    for (session::Operation& operation : *computation->mutable_log()) {
      for (auto& pin : *operation.mutable_callees()) pins.push_back(&pin);
    }
  }
  session::Computation& one = *tape.Pick(all);
  const session::Computation& other = *tape.Pick(all);
  switch (tape.Draw(pins.empty() ? 5 : 8)) {
    case 0:
      // Harmless: any of them can be the entry, and their order is free.
      return one.Swap(tape.Pick(all));
    case 1: {
      session::Operation& call = *one.add_log();
      call.set_opcode("call");
      session::Pin& pin = *call.add_callees();
      pin.set_handle(other.handle());
      return pin.set_version(1);
    }
    case 2:
      return one.set_handle(other.handle());
    case 3:
      *snapshot.add_embedded() = one;
      return;
    case 4:
      if (!one.log().empty()) one.mutable_log()->RemoveLast();
      return;
    case 5:
      return tape.Pick(pins)->set_handle(tape.Between(0, all.size() + 2));
    case 6:
      return tape.Pick(pins)->set_version(other.log_size() + tape.Draw(2));
    default:
      return tape.Pick(pins)->set_version(-tape.Between(0, 1));
  }
}

}  // namespace hlofuzz
