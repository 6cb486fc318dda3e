#include "properties/loading/checks.h"

#include <algorithm>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "generators/loading/steps.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "hlo/text/spans.h"
#include "hlo/wire/format.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/renumber.h"
#include "hlo/wire/text.h"
#include "reference/loading.h"

namespace hlofuzz {
namespace {

constexpr Rule kChangesGraph = {"changes-graph",
                                "saving and loading keep the graph"};
constexpr Rule kChangesSchedule = {"changes-schedule",
                                   "saving and loading keep the schedule"};
constexpr Rule kChangesAttribute = {
    "changes-attribute",
    "saving and loading keep shapes, literals and attributes"};

// One for each computation, in no order.
std::multiset<std::vector<uint64_t>> ScheduleOf(
    const Module& module, const reference::Fingerprints& prints) {
  std::multiset<std::vector<uint64_t>> schedule;
  if (!module.is_scheduled) return schedule;
  for (const auto& [id, sequence] : ListedSequences(module)) {
    std::vector<uint64_t> parts = {prints.OfComputation(id)};
    for (auto member : sequence) parts.push_back(prints.OfInstruction(member));
    schedule.insert(parts);
  }
  return schedule;
}

// Equal for two spellings of one operation, such as with a default left out.
std::string MeaningOf(const Module& module, InstructionId id) {
  wire::Instruction proto;
  const absl::StatusOr<std::string> bytes = WriteInstructionProto(module, id);
  if (!bytes.ok() || !ParseBinary(*bytes, proto)) {
    return WriteInstruction(module, id);
  }
  proto.clear_id();
  proto.clear_operand_ids();
  proto.clear_control_predecessor_ids();
  proto.clear_called_computation_ids();
  // Like those it is an index, into a table that a newer XLA rebuilds.
  proto.mutable_metadata()->clear_stack_frame_id();
  return Serialized(proto);
}

std::string FirstDifference(const Instruction& a, const Instruction& b) {
  for (const Attributes& attributes : {a.attributes, b.attributes}) {
    for (const auto& [key, value] : attributes) {
      if (FindAttribute(a.attributes, key) !=
          FindAttribute(b.attributes, key)) {
        return key;
      }
    }
  }
  return a.literal == b.literal ? "shape" : "literal";
}

// The other attributes of a header are XLA's configuration, and no proto's.
std::string MeaningOfHeader(const Module& module) {
  Module header = {.attributes = module.attributes};
  std::erase_if(header.attributes, [](const Attribute& attribute) {
    return !IsOneOf(attribute.key, {"input_output_alias", "buffer_donor",
                                    "frontend_attributes"});
  });
  wire::Module proto;
  wire::ParseHeader(header, proto);
  return Serialized(proto);
}

Verdict CheckSameAttributes(const Module& expected, const Module& actual,
                            absl::string_view how) {
  if (MeaningOfHeader(expected) != MeaningOfHeader(actual)) {
    return Failure(kChangesAttribute, "the same attributes of the module",
                   absl::StrCat("others after ", how));
  }
  absl::flat_hash_map<absl::string_view, InstructionId> by_name;
  for (InstructionId id = 0; id < actual.instructions.size(); ++id) {
    by_name[actual[id].name] = id;
  }
  for (InstructionId id = 0; id < expected.instructions.size(); ++id) {
    const Instruction& before = expected[id];
    const auto found = by_name.find(before.name);
    if (found == by_name.end()) {
      return Failure(kChangesGraph, "an instruction named " + before.name,
                     absl::StrCat("none after ", how));
    }
    const Instruction& after = actual[found->second];
    if ((before.shape == after.shape && before.literal == after.literal &&
         before.attributes == after.attributes) ||
        MeaningOf(expected, id) == MeaningOf(actual, found->second)) {
      continue;
    }
    Failure failure(
        kChangesAttribute, WriteInstruction(expected, id),
        absl::StrCat(WriteInstruction(actual, found->second), " after ", how));
    failure.site = FirstDifference(before, after);
    return failure;
  }
  return kPassed;
}

// For a subject that prints what no reader takes.
Verdict CheckSameSpellings(absl::string_view before, absl::string_view after,
                           absl::string_view how) {
  const auto attributes_of = [](absl::string_view text) {
    const Spans spans = AttributeSpans(text.substr(text.find('\n') + 1));
    return std::multiset(spans.begin(), spans.end());
  };
  std::multiset<absl::string_view> kept = attributes_of(after);
  for (absl::string_view attribute : attributes_of(before)) {
    if (kept.extract(attribute)) continue;
    Failure failure(kChangesAttribute, std::string(attribute),
                    absl::StrCat("none after ", how));
    failure.site = std::string(TokenSpans(attribute)[1]);
    return failure;
  }
  return kPassed;
}

}  // namespace

Outcome RefusalOfValid(const char* expected, const absl::Status& error) {
  return IsSkip(error) ? Outcome(error)
                       : Failure(kRefusesValid, expected, error);
}

Verdict CheckIsGraph(const Module& graph) {
  const reference::Fault fault = reference::FindGraphFault(graph);
  if (!fault) return kPassed;
  return Failure(kAcceptsBroken, "a module or an error",
                 "a module in which " + *fault);
}

Verdict CheckSameGraph(const Module& expected, const Module& actual,
                       absl::string_view how) {
  HLOFUZZ_RETURN_IF_FAILED(CheckIsGraph(actual));
  const reference::Fingerprints before(expected), after(actual);
  const auto changed = [&](const Rule& rule, const std::string& what) {
    return Failure(rule, "the same " + what,
                   absl::StrCat("another after ", how));
  };
  std::multiset<uint64_t> instructions, computations;
  for (ComputationId id : actual.ComputationIds()) {
    computations.insert(after.OfComputation(id));
    for (InstructionId member : actual.computations[id].instructions) {
      instructions.insert(after.OfInstruction(member));
    }
  }
  const std::vector<ComputationId> order = *CalleesFirst(expected);
  for (ComputationId id : order) {
    for (InstructionId member : expected.computations[id].instructions) {
      if (!instructions.extract(before.OfInstruction(member))) {
        return changed(kChangesGraph, WriteInstruction(expected, member));
      }
    }
    if (!computations.extract(before.OfComputation(id))) {
      return changed(kChangesGraph,
                     "computation " + expected.computations[id].name);
    }
  }
  if (!computations.empty() || before.OfComputation(expected.entry) !=
                                   after.OfComputation(actual.entry)) {
    return changed(kChangesGraph, "entry and list of computations");
  }
  return ScheduleOf(expected, before) == ScheduleOf(actual, after)
             ? kPassed
             : changed(kChangesSchedule, "schedule");
}

Verdict CheckSameModule(const ModuleContents& expected, ParsedModule& actual,
                        absl::string_view how) {
  const Module& graph = expected.graph;
  HLOFUZZ_RETURN_IF_FAILED(CheckSameGraph(graph, actual.Graph(), how));
  const std::string &before = expected.text, after = actual.Print();
  if (before == after) return kPassed;
  const absl::StatusOr<Module> first = ReadText(before),
                               second = ReadText(after);
  // A stray quote can make one attribute swallow the lines after it.
  const auto is_whole = [&](const absl::StatusOr<Module>& read) {
    return read.ok() && read->InstructionCount() == graph.InstructionCount();
  };
  if (!is_whole(first) || !is_whole(second))
    return CheckSameSpellings(before, after, how);
  Verdict changed = CheckSameAttributes(*first, *second, how);
  // Or only the attributes after it, and then get the blame for theirs.
  if (changed && changed->site == "frontend_attributes") {
    HLOFUZZ_RETURN_IF_FAILED(CheckSameSpellings(before, after, how));
  }
  return changed;
}

absl::StatusOr<std::string> ApplyNumbering(const Case& test_case,
                                           std::string proto) {
  for (const Step& step : test_case.steps) {
    if (step.verb == verb::kRenumber) {
      HLOFUZZ_ASSIGN_OR_RETURN(proto, Renumber(proto, step.arguments[0]));
    } else if (step.verb == verb::kNumberNames) {
      HLOFUZZ_ASSIGN_OR_RETURN(proto, NumberNames(proto));
    }
  }
  return proto;
}

}  // namespace hlofuzz
