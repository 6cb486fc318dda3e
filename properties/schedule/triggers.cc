#include "properties/schedule/triggers.h"

#include <set>

#include "generators/schedule/steps.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/wire.pb.h"
#include "reference/loading.h"

namespace hlofuzz {

namespace {

using Removed = std::optional<Case>;

// Control edges into instructions that no Update has placed yet.
Removed ControlEdgeIntoNewInstruction(const Case& original) {
  std::vector<Step> steps;
  std::set<std::string> unplaced;
  std::set<std::vector<std::string>> dropped;
  for (const Step& step : original.steps) {
    if (step.verb == Verb::kUpdate) unplaced.clear();
    if (step.verb == Verb::kAdd || step.verb == Verb::kAddCaller ||
        step.verb == Verb::kAddComputation) {
      unplaced.insert(step.arguments[1]);
    }
    if (step.verb == Verb::kAddControl &&
        unplaced.contains(step.arguments[1])) {
      dropped.insert(step.arguments);
    } else if (step.verb != Verb::kRemoveControl ||
               dropped.erase(step.arguments) == 0) {
      steps.push_back(step);
    }
  }
  if (steps.size() == original.steps.size()) return std::nullopt;
  return Case{original.module, std::move(steps)};
}

// Of a proto, whose schedule may have sequences for computations that are gone.
Removed WithoutEmptySchedule(const Document& document) {
  const auto graph = reference::GraphOfProto(document.bytes);
  wire::Module proto;
  if (!graph || !graph->schedule || !graph->schedule->empty() ||
      !ParseBinary(document.bytes, proto))
    return std::nullopt;
  proto.clear_schedule();
  return Case{.document = Document{Serialized(proto), document.schema}};
}

Removed WithoutSequencesOfFusions(const Case& original) {
  wire::Module proto;
  if (!original.document || !ParseBinary(original.document->bytes, proto))
    return std::nullopt;
  size_t erased = 0;
  for (const wire::Computation& computation : proto.computations()) {
    for (const wire::Instruction& caller : computation.instructions()) {
      if (caller.opcode() != "fusion") continue;
      for (const int64_t id : caller.called_computation_ids())
        erased += proto.mutable_schedule()->mutable_sequences()->erase(id);
    }
  }
  if (erased == 0) return std::nullopt;
  return Case{.document =
                  Document{Serialized(proto), original.document->schema}};
}

Removed WithoutWideIdsInSequences(const Case& original) {
  wire::Module proto;
  if (!original.document || !ParseBinary(original.document->bytes, proto))
    return std::nullopt;
  const std::string before = Serialized(proto);
  if (!proto.has_schedule()) return std::nullopt;
  for (auto& entry : *proto.mutable_schedule()->mutable_sequences()) {
    auto& ids = *entry.second.mutable_instruction_ids();
    ids.erase(std::remove_if(ids.begin(), ids.end(),
                             [](int64_t id) { return id >> 32 != 0; }),
              ids.end());
  }
  if (Serialized(proto) == before) return std::nullopt;
  return Case{.document =
                  Document{Serialized(proto), original.document->schema}};
}

// No computation that is still there has a sequence.
Removed EmptySchedule(const Case& original) {
  if (original.document) return WithoutEmptySchedule(*original.document);
  std::set<std::string> scheduled;
  for (const auto& [id, sequence] : ListedSequences(original.module)) {
    scheduled.insert(original.module.computations[id].name);
  }
  for (const Step& step : original.steps) {
    if (step.verb == verb::kSchedule) scheduled.insert(step.arguments[0]);
    if (step.verb == verb::kUnschedule ||
        step.verb == Verb::kRemoveComputation) {
      scheduled.erase(step.arguments[0]);
    }
  }
  if (!scheduled.empty()) return std::nullopt;
  Case result = original;
  std::erase_if(result.steps, [](const Step& step) {
    return step.verb == verb::kUnschedule;
  });
  return result;
}

}  // namespace

std::vector<Trigger> ScheduleTriggers() {
  return {{"control-edge-into-new-instruction", ControlEdgeIntoNewInstruction},
          {"empty-schedule", EmptySchedule},
          {"sequence-of-fusion", WithoutSequencesOfFusions},
          {"wide-id-in-sequence", WithoutWideIdsInSequences}};
}

}  // namespace hlofuzz
