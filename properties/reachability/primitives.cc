// Each primitive edits one row as documented, and touches no other.

#include <algorithm>

#include "generators/graphs/edits.h"
#include "generators/reachability/features.h"
#include "generators/reachability/steps.h"
#include "properties/reachability/export.h"
#include "properties/reachability/paths.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kWrongRow = {
    "wrong-row", "a primitive edits one row and computes no closure"};
constexpr Rule kWrongChange = {
    "wrong-change-flag", "SetReachabilityToUnion says whether the row changed"};

void AddSteps(Case& test_case, Sampler& sampler) {
  using namespace feature;
  EditGenerator edits(test_case, sampler);
  const Module& module = edits.module();
  const ComputationId computation = module[edits.PickInstruction()].parent;
  std::vector<InstructionId> present =
      module.computations[computation].instructions;
  // A few rows, so that the steps build on each other.
  std::vector<size_t> busy(sampler.Between(1, 8));
  for (size_t& place : busy) place = sampler.Draw(present.size());
  const auto pick = [&] { return module[present[sampler.Pick(busy)]].name; };

  AddSampleStep(test_case, sampler);
  if (sampler.Takes(kEmptyMap)) test_case.steps.push_back({verb::kStartEmpty});
  for (int count = sampler.DrawCount(16); count > 0; --count) {
    const Feature primitive =
        sampler.Choose({kUnion, kSetReachable, kFastUnion, kReplace});
    sampler.Note(primitive);
    Step step = {verb::kUnion, {pick()}};
    if (primitive == kSetReachable) {
      step = {verb::kSetReachable, {step.arguments[0], pick()}};
    } else if (primitive == kReplace) {
      InstructionId& row = present[sampler.Pick(busy)];
      step = {verb::kReplace, {module[row].name}};
      if (!sampler.Chance(15)) row = edits.AddConstant(computation);
      step.arguments.push_back(module[row].name);
    } else {
      if (primitive == kFastUnion) {
        step.verb =
            sampler.Chance(50) ? verb::kFastUnionByIndex : verb::kFastUnion;
      }
      const int inputs = sampler.Between(0, sampler.Chance(5) ? 40 : 3);
      for (int i = 0; i < inputs; ++i) {
        step.arguments.push_back(inputs > 3 ? module[sampler.Pick(present)].name
                                            : pick());
      }
    }
    test_case.steps.push_back(std::move(step));
  }
}

bool IsPrimitive(const Step& step) {
  return !step.IsEdit() && step.verb != verb::kSample &&
         step.verb != verb::kStartEmpty;
}

// A subject's map, beside a model of the rows that are watched.
class Watched {
 public:
  Watched(Session& session, ComputationId computation, bool start_empty)
      : session_(session),
        present_(session.module().computations[computation].instructions),
        map_(session.loaded().BuildMap(
            computation, start_empty ? MapEdges::kNone : MapEdges::kAll)),
        start_empty_(start_empty) {}

  // Starts from what the subject has, which reachability-build judges.
  void Watch(InstructionId id) {
    if (model_.of.contains(id) || !IsPresent(id)) return;
    auto& row = model_.of[id];
    for (InstructionId from : present_) {
      if (start_empty_ ? from == id : map_->IsReachable(from, id)) {
        row.insert(from);
      }
    }
  }

  Outcome Apply(const Step& step) {
    IdList ids;
    for (const std::string& name : step.arguments) {
      HLOFUZZ_ASSIGN_OR_RETURN(ids.emplace_back(),
                               session_.editor().FindInstruction(name));
      const bool is_new =
          step.verb == verb::kReplace && ids.size() == 2 && ids[0] != ids[1];
      if (IsPresent(ids.back()) == is_new) {
        return Invalid(name, is_new ? " is already" : " is not", " in the map");
      }
    }
    if (step.verb == verb::kReplace) return Replace(ids[0], ids[1]);
    if (step.verb == verb::kSetReachable) {
      model_.SetReachable(ids[0], ids[1]);
      map_->SetReachable(ids[0], ids[1]);
      return CompareRow(ids[1]);
    }
    const IdSpan inputs = IdSpan(ids).subspan(1);
    const bool changed = model_.SetToUnion(inputs, ids[0]);
    if (step.verb != verb::kUnion) {
      map_->FastSetToUnion(inputs, ids[0],
                           step.verb == verb::kFastUnionByIndex);
      return CompareRow(ids[0]);
    }
    const bool answer = map_->SetToUnion(inputs, ids[0]);
    HLOFUZZ_RETURN_IF_FAILED(CompareRow(ids[0]));
    if (answer == changed) return kPassed;
    return Verdict(Failure(
        kWrongChange,
        absl::StrCat(WriteStep(step), " gives ", changed ? "true" : "false"),
        answer ? "true" : "false"));
  }

  Verdict CompareAllRows() {
    for (const auto& [id, row] : model_.of) {
      HLOFUZZ_RETURN_IF_FAILED(CompareRow(id));
    }
    return kPassed;
  }

 private:
  bool IsPresent(InstructionId id) const {
    return std::ranges::count(present_, id) > 0;
  }

  Verdict Replace(InstructionId original, InstructionId replacement) {
    model_.Replace(original, replacement);
    map_->Replace(original, replacement);
    std::ranges::replace(present_, original, replacement);
    for (InstructionId id : {original, replacement}) {
      if (map_->IsPresent(session_.loaded(), id) == IsPresent(id)) continue;
      const std::string& name = session_.module()[id].name;
      return Failure(kPresence,
                     name + (IsPresent(id) ? " is present" : " is absent"),
                     name + (IsPresent(id) ? " is absent" : " is present"));
    }
    return CompareRow(replacement);
  }

  Verdict CompareRow(InstructionId to) {
    const auto& row = model_.of.at(to);
    for (InstructionId from : present_) {
      const bool answer = map_->IsReachable(from, to);
      if (answer == row.contains(from)) continue;
      return Failure(kWrongRow,
                     DescribeQuery(session_.module(), from, to, !answer),
                     DescribeQuery(session_.module(), from, to, answer));
    }
    return kPassed;
  }

  Session& session_;
  std::vector<InstructionId> present_;
  std::unique_ptr<ReachabilityUnderTest> map_;
  bool start_empty_;
  reference::Rows model_;
};

Outcome Check(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {Verb::kAdd, verb::kSample, verb::kStartEmpty,
                            verb::kSetReachable, verb::kUnion, verb::kFastUnion,
                            verb::kFastUnionByIndex, verb::kReplace}));
  Session session(test_case.module);
  HLOFUZZ_RETURN_IF_ERROR(session.Load(subject));
  const Module& module = session.module();
  std::vector<InstructionId> named;
  bool start_empty = false;
  for (const Step& step : test_case.steps) {
    start_empty |= step.verb == verb::kStartEmpty;
    if (!IsPrimitive(step)) continue;
    for (const std::string& name : step.arguments) {
      if (auto id = session.editor().FindInstruction(name); id.ok()) {
        named.push_back(*id);
      }
    }
  }
  const ComputationId computation =
      named.empty() ? module.entry : module[named[0]].parent;
  if (!FitsInMap(subject, module.computations[computation]))
    return Skip(TooLargeForMap(subject));

  Watched watched(session, computation, start_empty);
  for (InstructionId id : named) watched.Watch(id);
  for (InstructionId id :
       ChoosePairs(test_case, module, computation, {24, 0, 8}).targets) {
    watched.Watch(id);
  }
  for (const Step& step : test_case.steps) {
    if (step.IsEdit()) HLOFUZZ_RETURN_IF_ERROR(session.Apply(step).status());
    if (!IsPrimitive(step)) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(Verdict verdict, watched.Apply(step));
    if (verdict) return verdict;
  }
  return watched.CompareAllRows();
}

}  // namespace

extern const Property kReachabilityPrimitives = {
    .name = "reachability-primitives",
    .summary =
        "SetReachable, the unions and Replace agree with a model of the rows",
    .add_steps = AddSteps,
    .check = Check,
    .write_test = WriteMapPrimitivesTest};

}  // namespace hlofuzz
