#include "models/comparison.h"

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "models/operations.h"
#include "models/tuples.h"
#include "properties/compile/check.h"
#include "properties/programs/comparison.h"
#include "reference/values/literal.h"

namespace hlofuzz::models {

namespace {

using values::Element;
using values::Tensor;

// Of the size of an element, or of a typical one in its array.
constexpr double kWidestRadius = 0.5;
// Of a sample, for its array to count as judged.
constexpr double kLeastTightShare = 0.75;
// Some arrays cannot be sampled. The reference holds this many in 1.3 GB.
constexpr values::Budget kBudgetOfPiece = {.steps = 1e8,
                                           .elements = 20'000'000};

Tensor SampledTensor(const PackedArray& array, const Sample& sample,
                     bool is_rounded) {
  const values::Type& type = *values::FindType(array.shape().type->name);
  const Dimensions sizes = SizesOf(sample, array.shape().dimensions);
  const Dimensions positions =
      sample.empty() ? Dimensions()
                     : PositionsOf(sample, array.shape().dimensions);
  std::vector<Element> elements(ElementCount(sizes));
  for (int64_t i = 0; i < std::ssize(elements); ++i) {
    elements[i] =
        values::ElementOf(type, array.at(sample.empty() ? i : positions[i]));
    if (values::Bounded& x = elements[i].real;
        is_rounded && x.is_finite() && x.value != 0)
      x = {x.value, x.value - std::abs(x.value) * type.epsilon,
           x.value + std::abs(x.value) * type.epsilon};
  }
  return {{&type, {sizes.begin(), sizes.end()}}, std::move(elements)};
}

bool Allows(const Element& expected, const Element& actual) {
  const auto allows = [](const values::Bounded& bounds,
                         const values::Bounded& x) {
    return Overlap(bounds, x) || (x.value == 0 && bounds.MayBe(0));
  };
  return !expected.is_specified() || !actual.is_specified() ||
         (expected.integer == actual.integer &&
          allows(expected.real, actual.real) &&
          allows(expected.imaginary, actual.imaginary));
}

double RootMeanSquare(const Tensor& tensor) {
  double sum = 0, count = 0;
  for (int64_t i = 0, size = tensor.shape().count(); i < size; ++i) {
    const Element& element = tensor.at(i);
    const double square =
        std::norm(std::complex(element.real.value, element.imaginary.value));
    if (!std::isfinite(square)) continue;
    sum += square;
    ++count;
  }
  return count == 0 ? 0 : std::sqrt(sum / count);
}

bool IsTight(const Element& element, double typical) {
  // A sum of zeros has bounds for the subnormals that may have been flushed.
  constexpr double kAlmostZero = 1e-30;
  const double size =
      std::max({std::abs(element.real.value), std::abs(element.imaginary.value),
                typical, kAlmostZero});
  return element.is_exact() ||
         (element.is_specified() && element.real.is_finite() &&
          std::max(element.real.radius(), element.imaginary.radius()) <=
              kWidestRadius * size);
}

Failure DifferenceAt(const Instruction& instruction, int64_t position,
                     const values::Type& type, const Element& expected,
                     const Element& actual) {
  Dimensions index = ArrayOf(instruction)->dimensions;
  int64_t rest = position;
  for (auto size = index.rbegin(); size != index.rend(); ++size)
    rest /= std::exchange(*size, rest % *size);
  const std::string name =
      index.empty()
          ? instruction.name
          : absl::StrCat(instruction.name, "[", absl::StrJoin(index, ","), "]");
  Failure failure(kWrongCompiledValue,
                  absl::StrCat(name, " is ", WriteElement(type, expected)),
                  absl::StrCat(name, " is ", WriteElement(type, actual)));
  failure.element[2] = position;
  return failure;
}

// The largest samples within the steps. If none is, then the largest that
// costs little more than the smallest.
std::pair<std::vector<Part>, Piece> ChooseSamples(const Question& question) {
  std::pair<std::vector<Part>, Piece> best;
  double least = HUGE_VAL;
  for (const int64_t most :
       {int64_t{1} << 40, int64_t{1} << 16, int64_t{1} << 13, int64_t{1} << 10,
        int64_t{1} << 7, int64_t{1} << 4}) {
    std::vector<Part> parts;
    for (InstructionId id : question.targets)
      parts.push_back(
          {id, SampleOf(ArrayOf(question.module[id])->dimensions, most)});
    if (least < HUGE_VAL &&
        std::ranges::equal(parts, best.first, {}, &Part::sample, &Part::sample))
      continue;
    Piece piece = Piece::Of(question.module, parts, question.given);
    const double steps = StepsOf(piece.module);
    if (steps > question.steps && steps > least * 0.8) continue;
    best = {std::move(parts), std::move(piece)};
    least = steps;
    if (steps <= question.steps) break;
  }
  return best;
}

void CompareTarget(const Question& question, const Part& part,
                   const values::Interpretation& run, size_t number,
                   Comparison& comparison) {
  const Tensor& expected = run.results[number];
  const Computed& computed = question.values.at(part.id);
  const Dimensions positions =
      PositionsOf(part.sample, computed.array.shape().dimensions);
  const double typical = RootMeanSquare(expected);
  int64_t& tight = comparison.elements[number];
  values::Cause cause = values::Cause::kNone;
  for (int64_t i = 0; i < std::ssize(positions); ++i) {
    const Element& element = expected.at(i);
    tight += IsTight(element, typical);
    cause = std::max(cause, element.cause);
    for (const PackedArray* copy :
         {&computed.array, computed.replica ? &*computed.replica : nullptr}) {
      if (copy == nullptr || comparison.wrong) continue;
      const Element actual =
          values::ElementOf(expected.type(), copy->at(positions[i]));
      if (Allows(element, actual)) continue;
      comparison.wrong = DifferenceAt(question.module[part.id], positions[i],
                                      expected.type(), element, actual);
      comparison.wrong->element[1] = static_cast<int64_t>(number);
    }
  }
  if (static_cast<double>(tight) <
      kLeastTightShare * static_cast<double>(positions.size()))
    comparison.why_unjudged = cause <= values::Cause::kRounding
                                  ? "rounding could explain almost any value"
                                  : ReasonOf(cause, run);
}

}  // namespace

Comparison Compare(const Question& question) {
  const auto [parts, piece] = ChooseSamples(question);
  Comparison comparison = {.elements = std::vector<int64_t>(parts.size()),
                           .computed = piece.computed};
  values::Budget budget = kBudgetOfPiece;
  // The steps of a loop are only guessed.
  budget.steps = std::min(budget.steps,
                          8 * std::max(question.steps, StepsOf(piece.module)));
  int64_t held = 0;
  for (const ArrayShape& shape : ParameterShapesOf(piece.module))
    held += shape.size();
  if (held > budget.elements || StepsOf(piece.module) > budget.steps) {
    comparison.why_unjudged =
        "an operation is too large for the reference, even on a sample";
    return comparison;
  }
  std::vector<Tensor> arguments;
  for (const Part& input : piece.inputs) {
    const PackedArray& array = question.values.at(input.id).array;
    const NumberType& type = *array.shape().type;
    arguments.push_back(SampledTensor(array, input.sample,
                                      question.allows_excess_precision &&
                                          type.kind == NumberType::kFloat &&
                                          question.given.contains(input.id)));
  }
  const auto run =
      values::InterpretOnTensors(piece.module, std::move(arguments), budget);
  if (!run.ok()) {
    comparison.why_unjudged = std::string(run.status().message());
    return comparison;
  }
  for (size_t i = 0; i < parts.size(); ++i)
    CompareTarget(question, parts[i], *run, i, comparison);
  for (size_t i = 0; i < run->has_run.size(); ++i) {
    if (run->has_run[i])
      comparison.called.push_back(piece.module.computations[i].name);
  }
  return comparison;
}

Verdict Probe(Runner& runner, const Invocation& invocation) {
  constexpr double kSteps = 2e7;
  const absl::StatusOr<Execution> execution = runner.Run(invocation);
  if (!execution.ok()) return kPassed;
  if (execution->failure) return execution->failure;
  const Module& module = invocation.program.module;
  const Values values = ValuesOf(invocation, execution->results);
  const IdSpan results = ResultsOf(module);
  // Where one is too much work, the others can still be compared.
  const size_t together = StepsOf(module) <= kSteps ? results.size() : 1;
  for (size_t first = 0; first < results.size() && !runner.MustStop();
       first += together) {
    const double steps = kSteps * static_cast<double>(together) /
                         static_cast<double>(results.size());
    if (Verdict wrong =
            Compare(
                {module, results.subspan(first, together), {}, values, steps})
                .wrong) {
      wrong->element[1] += static_cast<int64_t>(first);
      return wrong;
    }
  }
  return kPassed;
}

}  // namespace hlofuzz::models
