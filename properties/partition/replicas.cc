#include "properties/partition/replicas.h"

#include "properties/compile/check.h"
#include "properties/compile/expected.h"
#include "properties/programs/comparison.h"
#include "reference/values/literal.h"
#include "reference/values/shards.h"
#include "subject/partitioner.h"

namespace hlofuzz {

absl::StatusOr<std::vector<Sharding>> ForEachArray(std::vector<Sharding> given,
                                                   size_t arrays) {
  if (given.size() <= 1)
    given.resize(arrays, given.empty() ? Sharding() : Sharding(given[0]));
  if (given.size() != arrays ||
      std::ranges::any_of(given, &Sharding::is_manual))
    return absl::InternalError(kOddPlacement);
  return given;
}

absl::StatusOr<Replicas> Replicas::Of(const values::Interpretation& run,
                                      absl::Span<const Sharding> shardings,
                                      const values::Interpretation& expected,
                                      int64_t devices) {
  const size_t count = expected.results.size();
  if (run.results.size() != count * devices)
    return absl::InternalError("the program gives another number of arrays");
  size_t most = 1;
  for (const Sharding& sharding : shardings)
    most = std::max(most, sharding.Replicas(devices).size());
  Replicas replicas;
  replicas.copies_.resize(most, {.uninterpreted = run.uninterpreted});
  for (size_t i = 0; i < count; ++i) {
    const values::Shape& whole = expected.results[i].shape();
    std::vector<values::Tensor> shards;
    for (size_t own = i; own < run.results.size(); own += count)
      shards.push_back(run.results[own]);
    if (!AreShardsOf(shards, shardings[i], whole))
      return absl::InternalError(
          absl::StrCat("a device gives ", shards[0].shape().text(), " for ",
                       whole.text(), " ", WriteSharding(shardings[i])));
    const DeviceGroups groups = shardings[i].Replicas(devices);
    for (size_t copy = 0; copy < most; ++copy) {
      replicas.copies_[copy].results.push_back(
          copy < groups.size()
              ? Assemble(shards, shardings[i], whole, groups[copy])
              : replicas.copies_[0].results[i]);
    }
  }
  return replicas;
}

Outcome Replicas::Compare(const values::Interpretation& given,
                          size_t& failing) const {
  // A partitioner computes on padding, and makes promises that only the
  // interpreter would mind. So what is open in its module is no fault.
  values::Interpretation expected = given;
  for (const values::Interpretation& copy : copies_) {
    for (const values::Tensor& result : copy.results)
      expected.causes.Add(result.causes());
  }
  Outcome first;
  for (failing = 0; failing < copies_.size(); ++failing) {
    const values::Interpretation& copy = copies_[failing];
    Outcome outcome =
        CompareRuns(expected, copy, kWrongCompiledValue, kWrongCompiledValue);
    if (outcome.failure() != nullptr) {
      Failure& failure = **outcome;
      const values::Tensor& result = copy.results[failure.element[1]];
      NoteIfNan(NumberOf(result.type(), result.at(failure.element[2])),
                failure);
      if (failing > 0)
        absl::StrAppend(&failure.actual, " in replica ", failing,
                        ", but not in the first");
      return outcome;
    }
    if (failing == 0) first = std::move(outcome);
  }
  for (failing = 1; failing < copies_.size(); ++failing)
    HLOFUZZ_RETURN_IF_FAILED(CompareWithFirst(expected, failing));
  return first;
}

Verdict Replicas::CompareWithFirst(const values::Interpretation& expected,
                                   size_t copy) const {
  for (int64_t i = 0; i < std::ssize(expected.results); ++i) {
    const values::Tensor &first = copies_[0].results[i],
                         &other = copies_[copy].results[i];
    for (int64_t at = 0, count = first.shape().count(); at < count; ++at) {
      // A sum may give a zero of either sign.
      if (!expected.results[i].at(at).is_specified() ||
          !first.at(at).is_specified() || !other.at(at).is_specified() ||
          Either(first.at(at), other.at(at), values::Cause::kPromise)
              .is_specified())
        continue;
      const auto describe = [&](const values::Tensor& array, size_t replica) {
        return absl::StrCat("element ", at, " of result ", i, " is ",
                            WriteElement(array.type(), array.at(at)),
                            " in replica ", replica);
      };
      Failure failure(kReplicasDiffer, describe(first, 0),
                      describe(other, copy));
      failure.element = {0, i, at};
      return failure;
    }
  }
  return kPassed;
}

}  // namespace hlofuzz
