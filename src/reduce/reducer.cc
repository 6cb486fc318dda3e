#include "reduce/reducer.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "hlo/domain.h"
#include "hlo/graph.h"
#include "reduce/document_reducer.h"
#include "reduce/shrinks.h"
#include "triage/reproducer.h"

namespace hlofuzz {
namespace {

// While a list is longer than this, single items are not worth trying until
// every other shrink has had its turn.
constexpr size_t kCoarseChunks = 16;

class Reducer {
 public:
  Reducer(Case test_case, absl::FunctionRef<bool(const Case&)> still_fails,
          absl::FunctionRef<bool()> must_stop)
      : best_(std::move(test_case)),
        still_fails_(still_fails),
        must_stop_(must_stop) {
    Compact(best_.module);
    tried_.insert(StableHash(WriteCase(best_)));
  }

  Case Run(absl::Span<const Shrink> shrinks) && {
    for (const size_t most_chunks : {kCoarseChunks, SIZE_MAX}) {
      for (bool progress = true; progress;) {
        progress = false;
        for (const Shrink& shrink : shrinks) {
          progress |= Apply(shrink, most_chunks);
        }
      }
    }
    return std::move(best_);
  }

 private:
  // Tries to take out all the items, then halves, and so on.
  bool Apply(const Shrink& shrink, size_t most_chunks) {
    bool progress = false;
    std::vector<Item> items = shrink.list(best_);
    for (size_t chunk = items.size();
         chunk > 0 && items.size() / chunk <= most_chunks;
         chunk = chunk == 1 ? 0 : (std::min(chunk, items.size()) + 1) / 2) {
      for (size_t start = 0; start < items.size() && !must_stop_();) {
        const size_t before = items.size();
        if (TryWithout(shrink, Items(items).subspan(start, chunk))) {
          progress = true;
          items = shrink.list(best_);
        }
        if (items.size() >= before) start += chunk;
      }
    }
    return progress;
  }

  bool TryWithout(const Shrink& shrink, Items items) {
    for (const auto way : shrink.ways) {
      Case candidate = best_;
      // Never trying a case twice also keeps shrinks from undoing each other.
      if (way(candidate, items) && Tidy(candidate) &&
          tried_.insert(StableHash(WriteCase(candidate))).second &&
          !must_stop_() && still_fails_(candidate)) {
        best_ = std::move(candidate);
        return true;
      }
    }
    return false;
  }

  Case best_;
  absl::FunctionRef<bool(const Case&)> still_fails_;
  absl::FunctionRef<bool()> must_stop_;
  absl::flat_hash_set<uint64_t> tried_;
};

// Hands out the given letters, and then the first of them with a number.
class Namer {
 public:
  explicit Namer(absl::string_view letters) : letters_(letters) {}

  std::string Next() {
    const size_t index = used_++;
    return index < letters_.size() ? std::string(1, letters_[index])
                                   : absl::StrCat(letters_.substr(0, 1), index);
  }

 private:
  absl::string_view letters_;
  size_t used_ = 0;
};

}  // namespace

Case Reduce(Case test_case, absl::Span<const Shrink> shrinks,
            absl::FunctionRef<bool(const Case&)> still_fails,
            absl::FunctionRef<bool()> must_stop) {
  if (test_case.document) {
    return {.document = ReduceDocument(
                *std::move(test_case.document),
                [&](const Document& smaller) {
                  return still_fails({.document = smaller});
                },
                must_stop)};
  }
  return Reducer(std::move(test_case), still_fails, must_stop).Run(shrinks);
}

Case WithShortNames(const Case& test_case) {
  Case renamed = test_case;
  Module& module = renamed.module;
  std::map<std::pair<Argument, std::string>, std::string> names;
  const auto rename = [&](Argument type, std::string& name, Namer& namer) {
    const auto [entry, is_new] = names.try_emplace({type, name});
    if (is_new) entry->second = namer.Next();
    name = entry->second;
  };
  Namer parameters("pqrs"), domains("d"), others("abcijkmn"), added("xyz");
  Namer entry("e"), computations("fgh");
  for (ComputationId id : module.ComputationIds()) {
    rename(Argument::kComputation, module.computations[id].name,
           id == module.entry ? entry : computations);
    for (InstructionId member : module.computations[id].instructions) {
      Instruction& instruction = module[member];
      rename(Argument::kInstruction, instruction.name,
             instruction.opcode == "parameter" ? parameters
             : IsDomain(instruction)           ? domains
                                               : others);
    }
  }
  renamed.arguments.clear();
  for (const auto& [name, argument] : test_case.arguments) {
    const auto found = names.find({Argument::kInstruction, name});
    if (found != names.end()) renamed.arguments[found->second] = argument;
  }
  for (Step& step : renamed.steps) {
    for (size_t i = 0; i < step.arguments.size(); ++i) {
      const Argument type = step.TypeOf(i);
      if (type == Argument::kWord) continue;
      rename(type, step.arguments[i],
             type == Argument::kInstruction ? added : computations);
    }
  }
  return renamed;
}

}  // namespace hlofuzz
