// Results that differ are judged by running both programs again, watched. An
// output is open if something undefined leads to it. An element is open by as
// much as it moves when the inexact operations round otherwise; with only exact
// ones, that is not at all.

#include "properties/checks/values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "hlo/text_format.h"
#include "reference/leeway.h"

namespace hlofuzz {
namespace {

// Some milliseconds. What a pass leaves may take so many times that.
constexpr int64_t kMostWork = 200'000;
constexpr int64_t kMostSlowdown = 10;
constexpr int kTrials = 16;

// As bits.
constexpr int kBelow = 1, kEqual = 2, kAbove = 4;

struct Output {
  Array array;
  // The instruction of the entry that an effect is part of; empty for a result.
  std::string within;
  int result = -1;
};
using Outputs = std::map<std::string, Output>;

Outputs Labelled(Evaluation evaluation) {
  Outputs outputs;
  for (int i = 0; i < std::ssize(evaluation.results); ++i) {
    outputs[evaluation.results.size() == 1 ? "the result"
                                           : absl::StrCat("result ", i)] = {
        std::move(evaluation.results[i]), "", i};
  }
  // Effects with one tag have no order that a pass must keep.
  std::multimap<std::string, const Evaluation::Effect*> sorted;
  for (const Evaluation::Effect& effect : evaluation.effects) {
    std::string values;
    for (const Array& operand : effect.operands)
      values += WriteLiteral(operand);
    sorted.emplace(
        absl::StrReplaceAll(values, {{"-0.0", "0"}, {"-nan", "nan"}}), &effect);
  }
  std::map<std::string, int> counts;
  for (const auto& [values, effect] : sorted) {
    for (const Array& operand : effect->operands) {
      outputs[absl::StrCat("value ", counts[effect->tag]++, " of effect '",
                           effect->tag, "'")] = {operand, effect->within};
    }
  }
  return outputs;
}

bool AreSame(const Array& a, const Array& b) {
  return a.shape == b.shape &&
         std::ranges::equal(a.elements, b.elements,
                            [](Number x, Number y) { return IsSame(x, y); });
}

bool HaveSameLabels(const Outputs& a, const Outputs& b) {
  return std::ranges::equal(a, b, [](auto& x, auto& y) {
    return x.first == y.first && x.second.array.shape == y.second.array.shape;
  });
}

// How far apart two numbers are. Zeros of two signs are the least distance.
Real Distance(Number a, Number b) {
  Real distance = 0;
  for (const auto& [x, y] :
       {std::pair(a.real(), b.real()), std::pair(a.imag(), b.imag())}) {
    if (IsSame(x, y)) continue;
    distance +=
        std::isfinite(x - y)
            ? std::max(std::abs(x - y), std::numeric_limits<Real>::min())
            : HUGE_VALL;
  }
  return distance;
}

// One program's outputs on the arguments, and how open they are.
class Run {
 public:
  Run(Version& version, absl::Span<const Array> arguments, int64_t most_work)
      : version_(version),
        arguments_(arguments),
        most_work_(most_work),
        outputs_(Evaluate(nullptr)) {}

  const absl::StatusOr<Outputs>& outputs() const { return outputs_; }

  // A pass mustn't make a program undefined, so that counts in the input only.
  void FindOpenInstructions(bool is_input) {
    Evaluate([&](Operation& operation) {
      if ((is_input && reference::IsUndefined(operation)) ||
          reference::LeavesFloatRange(operation)) {
        open_.emplace(operation.within);
      }
      return false;
    }).IgnoreError();
  }
  bool has_open_instructions() const { return !open_.empty(); }

  bool IsOpen(const std::string& label) const {
    const Module* graph = open_.empty() ? nullptr : version_.graph();
    if (graph == nullptr) return !open_.empty();
    std::vector<InstructionId> pending = {
        SourceOf(*graph, outputs_->at(label))};
    for (std::set<InstructionId> seen; !pending.empty();) {
      const InstructionId id = pending.back();
      pending.pop_back();
      if (!seen.insert(id).second) continue;
      if (open_.contains((*graph)[id].name)) return true;
      std::ranges::copy((*graph)[id].operands, std::back_inserter(pending));
    }
    return false;
  }

  // Returns false if another rounding changes the course of the run.
  bool RoundOtherwise(int trial) {
    int64_t turn = 0;
    const auto other = Evaluate([&](Operation& operation) {
      if (operation.opcode == "compare") WatchForTies(operation, turn);
      return reference::RoundOtherwise(operation, turn++, trial);
    });
    if (!other.ok() || !HaveSameLabels(*other, *outputs_)) return false;
    for (const auto& [label, output] : *outputs_) {
      const Array& array = output.array;
      for (size_t i = 0; i < array.elements.size(); ++i) {
        const Real moved =
            Distance(array.elements[i], other->at(label).array.elements[i]);
        if (moved == 0) continue;
        Real& spread = spreads_[{label, i}];
        spread = std::max(spread,
                          array.shape.type->is_inexact() ? moved : HUGE_VALL);
      }
    }
    return true;
  }
  Real SpreadOf(const std::string& label, size_t i) const {
    const auto found = spreads_.find({label, i});
    return found == spreads_.end() ? 0 : found->second;
  }

 private:
  absl::StatusOr<Outputs> Evaluate(const Watcher& watcher) const {
    HLOFUZZ_ASSIGN_OR_RETURN(
        Evaluation evaluation,
        version_.program().Evaluate(arguments_, most_work_, watcher));
    return Labelled(std::move(evaluation));
  }

  // No trial is likely to hit the rounding that makes two numbers equal. There
  // is one if trials fall on both sides of it.
  void WatchForTies(const Operation& comparison, int64_t turn) {
    const Array &a = comparison.operands[0], &b = comparison.operands[1];
    if (!a.shape.type->is_inexact()) return;
    const auto side = [](Real x) {
      return x < 0 ? kBelow : x > 0 ? kAbove : x == 0 ? kEqual : 0;
    };
    const auto varies = [](int seen) {
      return std::popcount<unsigned>(seen) > 1;
    };
    for (size_t i = 0; i < a.elements.size(); ++i) {
      const Number gap = a.elements[i] - b.elements[i];
      auto& [real, imaginary] = sides_[{turn, i}];
      real |= side(gap.real());
      imaginary |= side(gap.imag());
      if ((varies(real) && (varies(imaginary) || imaginary == kEqual)) ||
          (varies(imaginary) && real == kEqual))
        open_.emplace(comparison.within);
    }
  }

  static InstructionId SourceOf(const Module& graph, const Output& output) {
    const Computation& entry = graph.computations[graph.entry];
    for (InstructionId id : entry.instructions) {
      if (graph[id].name == output.within) return id;
    }
    if (graph[entry.root].opcode != "tuple") return entry.root;
    int arrays = 0;
    for (InstructionId element : graph[entry.root].operands) {
      arrays += ArraysOf(graph[element].shape)
                    .value_or(std::vector<ArrayShape>())
                    .size();
      if (output.result >= 0 && output.result < arrays) return element;
    }
    return entry.root;
  }

  Version& version_;
  absl::Span<const Array> arguments_;
  int64_t most_work_;
  absl::StatusOr<Outputs> outputs_;
  std::set<std::string> open_;
  std::map<std::pair<std::string, size_t>, Real> spreads_;
  // By turn and element, for each part of a number.
  std::map<std::pair<int64_t, size_t>, std::pair<int, int>> sides_;
};

// What is left to explain.
struct Difference {
  std::string label;
  size_t element;
  Real distance;
};

std::vector<Difference> DifferencesOf(const Run& before, const Run& after) {
  std::vector<Difference> differences;
  for (const auto& [label, output] : *before.outputs()) {
    const Array& other = after.outputs()->at(label).array;
    if (AreSame(output.array, other) || before.IsOpen(label) ||
        after.IsOpen(label))
      continue;
    for (size_t i = 0; i < other.elements.size(); ++i) {
      const Real distance =
          Distance(output.array.elements[i], other.elements[i]);
      if (distance > 0) differences.push_back({label, i, distance});
    }
  }
  return differences;
}

Verdict CompareElements(Run& before, Run& after) {
  std::vector<Difference> differences = DifferencesOf(before, after);
  for (int trial = 0; trial < kTrials && !differences.empty(); ++trial) {
    if (!before.RoundOtherwise(trial) || !after.RoundOtherwise(trial))
      return kPassed;
    std::erase_if(differences, [&](const Difference& d) {
      return before.IsOpen(d.label) || after.IsOpen(d.label) ||
             d.distance <= 2 * (before.SpreadOf(d.label, d.element) +
                                after.SpreadOf(d.label, d.element));
    });
  }
  if (differences.empty()) return kPassed;
  const auto& [label, element, distance] = differences[0];
  const auto describe = [&, &label = label, element = element](const Run& run) {
    const Array& array = run.outputs()->at(label).array;
    if (array.elements.size() <= 16)
      return absl::StrCat(label, " is ", WriteLiteral(array));
    return absl::StrCat(
        "element ", element, " of ", label, " is ",
        WriteNumber(*array.shape.type, array.elements[element]));
  };
  return Failure(kWrongValue, describe(before), describe(after));
}

// For runs that differ in their effects, or in whether they end.
Verdict CompareCourses(Run& before, Run& after) {
  for (int trial = 0; trial < kTrials; ++trial) {
    if (!before.RoundOtherwise(trial) ||
        (after.outputs().ok() && !after.RoundOtherwise(trial)))
      return kPassed;
  }
  if (before.has_open_instructions() || after.has_open_instructions())
    return kPassed;
  if (!after.outputs().ok())
    return Failure(kWrongValue, "a program that ends",
                   "one that goes on and on");
  const auto count = [](const Run& run) {
    return Counted(
               std::ranges::count_if(
                   *run.outputs(), [](auto& o) { return o.second.result < 0; }),
               "array") +
           " given to effects";
  };
  return Failure(kChangesEffects, count(before), count(after));
}

}  // namespace

const Module* Version::graph() {
  if (!graph_) graph_ = ReadPrinted(text_, "<printed>");
  return graph_->ok() ? &**graph_ : nullptr;
}

absl::StatusOr<Module> ReadPrinted(absl::string_view text,
                                   absl::string_view source) {
  HLOFUZZ_ASSIGN_OR_RETURN(Module module, ReadText(text, source));
  for (Instruction& instruction : module.instructions) {
    if (instruction.literal == "-0") instruction.literal = "-0.0";
    absl::StrReplaceAll({{"-0,", "-0.0,"},
                         {"-0 ", "-0.0 "},
                         {"-0}", "-0.0}"},
                         {"-0)", "-0.0)"}},
                        &instruction.literal);
  }
  return module;
}

Outcome CompareValues(Version& before, Version& after,
                      absl::Span<const Array> arguments) {
  Run input(before, arguments, kMostWork);
  if (!input.outputs().ok())
    return absl::UnimplementedError("the input cannot be evaluated");
  Run output(after, arguments, kMostWork * kMostSlowdown);
  if (!output.outputs().ok() &&
      !absl::IsResourceExhausted(output.outputs().status())) {
    return absl::UnimplementedError("the output cannot be evaluated");
  }
  const bool take_one_course =
      output.outputs().ok() &&
      HaveSameLabels(*input.outputs(), *output.outputs());
  if (take_one_course && DifferencesOf(input, output).empty()) return kPassed;
  input.FindOpenInstructions(/*is_input=*/true);
  if (output.outputs().ok()) output.FindOpenInstructions(/*is_input=*/false);
  return take_one_course ? CompareElements(input, output)
                         : CompareCourses(input, output);
}

}  // namespace hlofuzz
