#include "reference/memory/trace.h"

#include <algorithm>
#include <ranges>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/async.h"
#include "hlo/graph.h"
#include "hlo/memory/donation.h"
#include "hlo/text/scanner.h"
#include "reference/memory/in_place.h"
#include "reference/memory/needed.h"

namespace hlofuzz::reference {

namespace {

class Tracer {
 public:
  Tracer(const Module& module, const Sequences& sequences)
      : module_(module),
        sequences_(sequences),
        trace_{Positions(module)},
        has_run_(module.computations.size()) {
    trace_.values.assign(positions().size(), kNoPosition);
  }

  absl::StatusOr<Trace> Run() && {
    if (!StartsThatBindLate(module_).empty())
      return Skip("an asynchronous operation gets operands after its start");
    for (InstructionId id : ParametersOf(module_, module_.entry)) {
      for (Position position : All(Top(id)))
        Provide(position, {0, Tick::kBefore});
    }
    Enter(module_.entry);
    while (!tasks_.empty() && skipped_.ok()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      running_ = task.id;
      Step(task);
    }
    HLOFUZZ_RETURN_IF_ERROR(skipped_);
    running_ = kNoId;
    Consume(Root(module_.entry));
    KeepInputs();
    DropUnreadJoins();
    return std::move(trace_);
  }

 private:
  using enum Access::Kind;

  // A caller comes up again after each of its callees.
  struct Task {
    InstructionId id;
    int callees_run = 0;
    size_t first_access = 0;
  };

  const Positions& positions() const { return trace_.positions; }
  int now() const { return static_cast<int>(trace_.order.size()); }
  Position Top(InstructionId id) const { return positions().Of(id); }
  Position Root(ComputationId id) const {
    return Top(module_.computations[id].root);
  }
  // The subtree of a position.
  std::ranges::iota_view<Position, Position> All(Position top) const {
    return std::views::iota(top, top + positions().node(top).count);
  }
  Position Operand(size_t number) const {
    const IdList& operands = module_[running_].operands;
    return number < operands.size() ? Top(operands[number]) : kNoPosition;
  }
  Position Parameter(ComputationId id) const {
    const std::vector<InstructionId> all = ParametersOf(module_, id);
    return all.empty() ? kNoPosition : Top(all[0]);
  }
  ComputationId CalleeAs(absl::string_view role) const {
    const std::vector<Callee>& callees = module_[running_].callees;
    const auto found = std::ranges::find(callees, role, &Callee::role);
    return found == callees.end() ? callees[0].id : found->id;
  }

  // Whether the second may be given the values of the first.
  bool Fit(Position from, Position to) {
    if (from != kNoPosition && to != kNoPosition &&
        trace_.values[from] != kNoPosition &&
        positions().node(from).count == positions().node(to).count)
      return true;
    skipped_.Update(Skip("the shapes or the order of a ",
                         module_[running_].opcode, " are not as expected"));
    return false;
  }

  void Record(Access::Kind kind, Position value, Tick tick,
              int32_t other = kNoPosition) {
    trace_.accesses.push_back({kind, value, tick, running_, other});
  }

  // It is there before the program starts.
  void Provide(Position position, Tick tick) {
    trace_.values[position] = position;
    provided_.push_back({kWrite, position, tick, positions().owner(position)});
  }

  void Forward(Position from, Position to, bool has_own_tables = false) {
    if (!Fit(from, to)) return;
    for (Position each : All(from)) {
      if (!has_own_tables || !positions().node(each).is_table)
        trace_.values[to + each - from] = trace_.values[each];
    }
  }

  void Read(Position operand, bool only_top = false) {
    if (!Fit(operand, operand)) return;
    for (Position each : All(operand)) {
      Record(kRead, trace_.values[each], {now(), Tick::kBefore}, each);
      if (only_top) break;
    }
  }

  // A read between two instructions.
  void Consume(Position top) {
    if (!Fit(top, top)) return;
    for (Position each : All(top))
      Record(kRead, trace_.values[each], {now() - 1, Tick::kAfter}, each);
  }

  void HandOver(Position from, Position to) {
    if (!Fit(from, to)) return;
    for (Position each : All(from)) {
      const Position value = trace_.values[each], join = to + each - from;
      trace_.joins[join].push_back(value);
      Record(kHandOver, value, {now() - 1, Tick::kAfter}, join);
    }
  }

  void Join(Position top) {
    if (!skipped_.ok()) return;
    for (Position each : All(top))
      Record(kJoin, trace_.values[each] = each, {now(), Tick::kBefore});
  }

  // Writes whatever the instruction hasn't passed on.
  void Finish() {
    for (Position each : All(Top(running_))) {
      if (trace_.values[each] == kNoPosition)
        Record(kWrite, trace_.values[each] = each, {now(), Tick::kDuring});
    }
    trace_.order.push_back(running_);
  }

  void Enter(ComputationId id) {
    const auto sequence = sequences_.find(id);
    if (has_run_[id] || sequence == sequences_.end())
      return skipped_.Update(
          Skip("a computation has several callers, or no schedule"));
    has_run_[id] = true;
    for (auto member = sequence->second.rbegin();
         member != sequence->second.rend(); ++member)
      tasks_.push_back({*member});
  }

  void Call(Task task, ComputationId callee) {
    ++task.callees_run;
    tasks_.push_back(task);
    Enter(callee);
  }

  void Step(Task task) {
    const Instruction& instruction = module_[running_];
    const std::string& opcode = instruction.opcode;
    if (task.callees_run == 0) task.first_access = trace_.accesses.size();
    if (!instruction.callees.empty()) {
      if (opcode == "while") return StepLoop(task);
      if (opcode == "conditional") return StepConditional(task);
      if (IsOneOf(opcode, {"call", "async-start"})) return StepCall(task);
    }
    if (absl::EndsWith(opcode, "-done")) Release();
    if (!PassOn()) {
      // What its start has read is held for it.
      opcode.ends_with("-done") || opcode == "async-update"
          ? Read(Operand(0), /*only_top=*/true)
          : ReadOperands();
      PassOnParts();
    }
    Finish();
    if (absl::EndsWith(opcode, "-start") || IsOneOf(opcode, {"send", "recv"}))
      Hold(task);
  }

  // Returns false for an instruction that reads all its operands.
  bool PassOn() {
    const Instruction& instruction = module_[running_];
    const std::string& opcode = instruction.opcode;
    const Position own = Top(running_);
    if (opcode == "constant") {
      for (Position each : All(own)) Provide(each, {now(), Tick::kDuring});
    } else if (opcode == "tuple") {
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        Forward(Operand(i), positions().Element(own, i));
    } else if (opcode == "get-tuple-element") {
      Read(Operand(0), /*only_top=*/true);
      Forward(positions().Element(
                  Operand(0),
                  Scanner(FindAttribute(instruction.attributes, "index"))
                      .Integer()
                      .value_or(0)),
              own);
    } else if (IsOneOf(opcode, {"add-dependency", "all-reduce-done", "bitcast",
                                "domain", "opt-barrier"})) {
      Forward(Operand(0), own);
    } else if (opcode == "copy" && positions().node(own).is_table) {
      Read(Operand(0), /*only_top=*/true);
      Forward(Operand(0), own);
      trace_.values[own] = kNoPosition;
    } else {
      return opcode == "parameter";
    }
    return true;
  }

  void ReadOperands() {
    const Instruction& instruction = module_[running_];
    const ComputationId fused =
        instruction.opcode == "fusion" && !instruction.callees.empty()
            ? instruction.callees[0].id
            : kNoId;
    const auto parameters = fused == kNoId ? std::vector<InstructionId>()
                                           : ParametersOf(module_, fused);
    const auto needed =
        fused == kNoId ? absl::flat_hash_set<InstructionId>()
                       : NeededBy(module_, module_.computations[fused].root);
    for (size_t i = 0; i < instruction.operands.size(); ++i) {
      if (i >= parameters.size() || needed.contains(parameters[i]))
        Read(Operand(i));
    }
  }

  // The steps of an asynchronous operation carry its operands and results
  // along.
  void PassOnParts() {
    const Instruction& instruction = module_[running_];
    const std::string& opcode = instruction.opcode;
    const Position own = Top(running_), first = positions().Element(own, 0);
    const auto part = [&](int number) {
      return positions().Element(Operand(0), number);
    };
    if (opcode == "copy-start") {
      Forward(Operand(0), positions().Element(own, 1));
    } else if (opcode == "copy-done") {
      Forward(part(0), own);
    } else if (opcode == "recv-done") {
      Forward(part(0), first);
    } else if (opcode == "async-update") {
      Forward(Operand(0), own, /*has_own_tables=*/true);
    } else if (IsOneOf(opcode, {"all-gather-done", "async-done",
                                "collective-permute-done"})) {
      Forward(part(1), own, /*has_own_tables=*/true);
    } else if (IsOneOf(opcode, {"all-gather-start", "collective-permute-start",
                                "send"})) {
      if (IsPermuteInPlace(instruction))
        return Forward(Operand(0), first, /*has_own_tables=*/true);
      if (first == kNoPosition || opcode == "send" ||
          instruction.operands.size() == 1 ||
          positions().node(first).elements.size() !=
              instruction.operands.size())
        return Forward(Operand(0), first);
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        Forward(Operand(i), positions().Element(first, i));
    }
  }

  // Until it is done, the operation may touch any of that memory at any time.
  void Hold(const Task& task) {
    absl::flat_hash_set<Position> held;
    // Its operands become its results.
    const bool holds_reads = module_[running_].opcode != "all-reduce-start";
    // A permute needs its offsets only to start, and its target becomes its
    // result.
    const IdSpan unheld = IsPermuteInPlace(module_[running_])
                              ? IdSpan(module_[running_].operands).subspan(1)
                              : IdSpan();
    const size_t end = trace_.accesses.size();
    for (size_t i = task.first_access; i < end; ++i) {
      const Access access = trace_.accesses[i];
      const bool is_held_read =
          access.kind == kRead && holds_reads &&
          std::ranges::count(unheld, positions().owner(access.other)) == 0;
      if ((access.kind != kWrite && !is_held_read) ||
          positions().node(access.value).bytes == 0 ||
          !held.insert(access.value).second)
        continue;
      Record(kHold, access.value, {now() - 1, Tick::kAfter}, holds_);
      held_by_[running_].emplace_back(access.value, holds_++);
    }
  }

  void Release() {
    InstructionId start = running_;
    do {
      if (module_[start].operands.empty()) return;
      start = module_[start].operands[0];
    } while (module_[start].opcode == "async-update");
    for (const auto& [value, hold] : held_by_[start])
      Record(kRelease, value, {now(), Tick::kBefore}, hold);
  }

  void StepCall(const Task& task) {
    const Instruction& call = module_[running_];
    const ComputationId callee = call.callees[0].id;
    if (task.callees_run == 0) {
      size_t number = 0;
      for (InstructionId parameter : ParametersOf(module_, callee))
        Forward(Operand(number++), Top(parameter));
      return Call(task, callee);
    }
    const Position own = Top(running_);
    if (call.opcode == "call") {
      Forward(Root(callee), own);
      return Finish();
    }
    for (size_t i = 0; i < call.operands.size(); ++i)
      Forward(Operand(i), positions().Element(positions().Element(own, 0), i),
              /*has_own_tables=*/true);
    Forward(Root(callee), positions().Element(own, 1), /*has_own_tables=*/true);
    Finish();
    Hold(task);
  }

  void StepLoop(const Task& task) {
    const ComputationId condition = CalleeAs("condition"),
                        body = CalleeAs("body");
    if (task.callees_run == 0) {
      HandOver(Operand(0), Parameter(condition));
      Join(Parameter(condition));
      return Call(task, condition);
    }
    if (task.callees_run == 1) {
      Consume(Root(condition));
      HandOver(Operand(0), Parameter(body));
      HandOver(Operand(0), Top(running_));
      Join(Parameter(body));
      return Call(task, body);
    }
    for (Position next : {Parameter(condition), Parameter(body), Top(running_)})
      HandOver(Root(body), next);
    Join(Top(running_));
    Finish();
  }

  void StepConditional(const Task& task) {
    const std::vector<Callee>& callees = module_[running_].callees;
    const auto branch = [&](int number) {
      return callees[0].role == "branch_computations"
                 ? callees[number].id
                 : CalleeAs(number == 0 ? "true_computation"
                                        : "false_computation");
    };
    const int next = task.callees_run;
    if (next == 0) {
      Consume(Operand(0));
      for (int i = 0; i < std::ssize(callees); ++i)
        HandOver(Operand(i + 1), Parameter(branch(i)));
    } else {
      HandOver(Root(branch(next - 1)), Top(running_));
    }
    if (next < std::ssize(callees)) {
      Join(Parameter(branch(next)));
      return Call(task, branch(next));
    }
    Join(Top(running_));
    Finish();
  }

  void KeepInputs() {
    absl::flat_hash_set<Position> donated;
    for (const Donation& donation : DonationsOf(module_, positions()))
      donated.insert(donation.parameter);
    for (const Access& input : provided_) {
      if (!donated.contains(input.value) &&
          !positions().node(input.value).is_table)
        Record(kKeep, input.value, {now() - 1, Tick::kAfter});
    }
    trace_.accesses.insert(trace_.accesses.begin(), provided_.begin(),
                           provided_.end());
  }

  void DropUnreadJoins() {
    std::vector<bool> is_read(positions().size());
    std::vector<Position> pending;
    for (const Access& access : trace_.accesses) {
      if (access.kind == kRead) pending.push_back(access.value);
    }
    while (!pending.empty()) {
      const Position value = pending.back();
      pending.pop_back();
      if (is_read[value]) continue;
      is_read[value] = true;
      if (const auto join = trace_.joins.find(value);
          join != trace_.joins.end())
        pending.insert(pending.end(), join->second.begin(), join->second.end());
    }
    std::erase_if(trace_.accesses, [&](const Access& access) {
      return (access.kind == kHandOver && !is_read[access.other]) ||
             (access.kind == kJoin && !is_read[access.value]);
    });
  }

  const Module& module_;
  const Sequences& sequences_;
  Trace trace_;
  std::vector<bool> has_run_;
  std::vector<Task> tasks_;
  InstructionId running_ = kNoId;
  std::vector<Access> provided_;
  int32_t holds_ = 0;
  absl::flat_hash_map<InstructionId, std::vector<std::pair<Position, int32_t>>>
      held_by_;
  absl::Status skipped_;
};

}  // namespace

absl::StatusOr<Trace> TraceOf(const Module& module,
                              const Sequences& sequences) {
  return Tracer(module, sequences).Run();
}

}  // namespace hlofuzz::reference
