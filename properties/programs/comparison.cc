#include "properties/programs/comparison.h"

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "reference/values/literal.h"

namespace hlofuzz {

namespace {

using values::Cause;
using values::Effect;
using values::Element;
using values::Interpretation;
using values::Tensor;

// Past this, effects that come in another order aren't paired up.
constexpr size_t kMostPairedEffects = 300;

std::string DescribeElement(const std::string& label, const Tensor& array,
                            int64_t position) {
  constexpr int64_t kMostShown = 16;
  if (array.shape().count() <= kMostShown)
    return absl::StrCat(
        label, " is ",
        WriteLiteral({array.sizes().begin(), array.sizes().end()},
                     WriteElements(array)));
  return absl::StrCat("element ", position, " of ", label, " is ",
                      WriteElement(array.type(), array.at(position)));
}

// Whether `holds(a, b)` for the elements at each place of two effects.
template <typename Holds>
bool AllElements(const Effect* a, const Effect* b, Holds holds) {
  return std::ranges::equal(
      a->operands, b->operands, [&](const Tensor& x, const Tensor& y) {
        bool all = x.shape().type == y.shape().type && x.sizes() == y.sizes();
        for (int64_t i = 0; all && i < x.shape().count(); ++i)
          all = holds(x.at(i), y.at(i));
        return all;
      });
}

bool MayBeSame(const Effect* a, const Effect* b) {
  return AllElements(
      a, b, [](const Element& x, const Element& y) { return Overlap(x, y); });
}

bool IsSurelySame(const Effect* a, const Effect* b) {
  return a == b || AllElements(a, b, [](const Element& x, const Element& y) {
           return x.is_exact() && y.is_exact() && Overlap(x, y);
         });
}

using Effects = std::vector<const Effect*>;

// Whether each of `some` has as many partners among `others` as it has equals.
bool HavePartners(const Effects& some, const Effects& others) {
  return std::ranges::all_of(some, [&](const Effect* effect) {
    return std::ranges::count_if(others, std::bind_front(MayBeSame, effect)) >=
           std::ranges::count_if(some, std::bind_front(IsSurelySame, effect));
  });
}

class Comparer {
 public:
  Comparer(const Interpretation& expected, const Interpretation& actual,
           const Rule& on_values)
      : expected_(expected), actual_(actual), on_values_(on_values) {}

  Verdict CompareResults() {
    const size_t count = expected_.results.size();
    if (actual_.results.size() != count)
      return Failure(on_values_, Counted(static_cast<int64_t>(count), "array"),
                     Counted(std::ssize(actual_.results), "array"));
    for (size_t i = 0; i < count; ++i) {
      Verdict wrong =
          Compare(count == 1 ? "the result" : absl::StrCat("result ", i),
                  expected_.results[i], actual_.results[i]);
      if (!wrong) continue;
      wrong->element[1] = static_cast<int64_t>(i);
      return wrong;
    }
    return kPassed;
  }

  Verdict CompareEffects(const Rule& on_effects) {
    if (!expected_.effects || !actual_.effects) return kPassed;
    std::map<absl::string_view, std::array<Effects, 2>> by_tag;
    for (const Effect& effect : *expected_.effects)
      by_tag[effect.tag][0].push_back(&effect);
    for (const Effect& effect : *actual_.effects)
      by_tag[effect.tag][1].push_back(&effect);
    for (const auto& [tag, both] : by_tag) {
      const auto& [wanted, found] = both;
      const auto runs = [&, &tag = tag](const Effects& effects) {
        return absl::StrCat("effect ", tag, " runs ",
                            Counted(std::ssize(effects), "time"));
      };
      if (wanted.size() != found.size())
        return Failure(on_effects, runs(wanted), runs(found));
      // Those with one tag have no order that a pass must keep.
      if (!std::ranges::equal(wanted, found, MayBeSame) &&
          (wanted.size() > kMostPairedEffects ||
           (HavePartners(wanted, found) && HavePartners(found, wanted))))
        continue;
      for (size_t run = 0, n = 0; run < wanted.size(); ++run) {
        if (wanted[run]->operands.size() != found[run]->operands.size())
          return Failure(on_effects, runs(wanted), "it takes other arrays");
        for (size_t i = 0; i < wanted[run]->operands.size(); ++i) {
          HLOFUZZ_RETURN_IF_FAILED(
              Compare(absl::StrCat("value ", n++, " of effect ", tag),
                      wanted[run]->operands[i], found[run]->operands[i]));
        }
      }
    }
    return kPassed;
  }

  Outcome Finish(Verdict verdict) {
    Counters counters;
    for (const auto& [cause, count] : counts_)
      counters[ElementKey(ReasonOf(
          cause, expected_.causes.Has(cause) ? expected_ : actual_))] = count;
    const ElementCounts counts(counters);
    Outcome outcome = !verdict && counts.judged == 0 && counts.all > 0
                          ? Outcome(Skip(counts.reasons[0].second))
                          : Outcome(std::move(verdict));
    outcome.counters = std::move(counters);
    return outcome;
  }

 private:
  Verdict Compare(const std::string& label, const Tensor& wanted,
                  const Tensor& found) {
    if (wanted.shape().type != found.shape().type ||
        wanted.sizes() != found.sizes())
      return Failure(on_values_,
                     absl::StrCat(label, " is ", wanted.shape().text()),
                     absl::StrCat(label, " is ", found.shape().text()));
    std::optional<int64_t> wrong;
    for (int64_t i = 0, count = wanted.shape().count(); i < count; ++i) {
      const Element &a = wanted.at(i), &b = found.at(i);
      const bool is_made_undefined = a.is_specified() && IsUndefined(b.cause) &&
                                     !expected_.causes.Has(b.cause);
      ++counts_[is_made_undefined  ? Cause::kNone
                : a.is_specified() ? b.cause
                                   : a.cause];
      // One that needs no overflow is the better witness.
      if ((is_made_undefined || !Overlap(a, b)) &&
          (!wrong || (wanted.at(*wrong).has_overflowed && !a.has_overflowed)))
        wrong = i;
    }
    if (!wrong) return kPassed;
    Failure failure(on_values_, DescribeElement(label, wanted, *wrong),
                    DescribeElement(label, found, *wrong));
    failure.element[2] = *wrong;
    if (wanted.at(*wrong).has_overflowed) failure.expected += kNeedsOverflow;
    const Element& element = found.at(*wrong);
    if (element.has_overflowed && !wanted.at(*wrong).has_overflowed)
      failure.actual += kNeedsOverflow;
    if (!element.is_specified())
      absl::StrAppend(&failure.actual, ", since ", Describe(element.cause));
    return failure;
  }

  static constexpr char kNeedsOverflow[] =
      ", with a signed overflow that wraps";

  const Interpretation &expected_, &actual_;
  const Rule& on_values_;
  std::map<Cause, int64_t> counts_;
};

}  // namespace

absl::StatusOr<Interpretation> InterpretCounting(
    const Module& module, absl::Span<const Array> arguments, double& steps,
    const values::Budget& budget) {
  absl::StatusOr<Interpretation> run =
      values::Interpret(module, arguments, budget);
  steps += run.ok() ? run->steps : budget.steps;
  return run;
}

std::string ReasonOf(Cause cause, const Interpretation& run) {
  if (cause == Cause::kNone) return kJudged;
  if (cause != Cause::kUninterpreted || run.uninterpreted.empty())
    return Describe(cause);
  return absl::StrCat(Describe(cause), ": ",
                      absl::StrJoin(run.uninterpreted, ", "));
}

void CountElements(const Interpretation& run, Counters& counters) {
  std::map<Cause, int64_t> counts;
  for (const Tensor& array : run.results) {
    for (int64_t i = 0, count = array.shape().count(); i < count; ++i)
      ++counts[array.at(i).cause];
  }
  for (const auto& [cause, count] : counts)
    counters[ElementKey(ReasonOf(cause, run))] += count;
}

void CountUnjudged(const Module& module, const std::string& reason,
                   Counters& counters) {
  const auto arrays =
      ArgumentShapes(module[module.computations[module.entry].root].shape);
  // Where it isn't known how many there are, there is one at least.
  int64_t count = arrays ? 0 : 1;
  for (const ArrayShape& shape : arrays.value_or(std::vector<ArrayShape>()))
    count += shape.size();
  counters[ElementKey(reason)] += count;
}

Outcome CompareRuns(const Interpretation& expected,
                    const Interpretation& actual, const Rule& on_values,
                    const Rule& on_effects) {
  Comparer comparer(expected, actual, on_values);
  const Verdict verdict = comparer.CompareEffects(on_effects);
  return comparer.Finish(verdict ? verdict : comparer.CompareResults());
}

Interpretation AsInterpretation(absl::Span<const Array> results) {
  Interpretation computed;
  for (const Array& array : results) {
    const Dimensions& sizes = array.shape.dimensions;
    computed.results.push_back(
        TensorOf(array, values::Shape{values::FindType(array.shape.type->name),
                                      {sizes.begin(), sizes.end()}}));
  }
  return computed;
}

Outcome CompareResults(const Interpretation& expected,
                       absl::Span<const Array> actual, const Rule& rule) {
  const Interpretation computed = AsInterpretation(actual);
  Comparer comparer(expected, computed, rule);
  return comparer.Finish(comparer.CompareResults());
}

}  // namespace hlofuzz
