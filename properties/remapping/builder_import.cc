// A builder that imports a valid module, once or several times, makes a module
// that loads, and whose calls lead to the same graph.

#include "absl/strings/numbers.h"
#include "generators/loading/steps.h"
#include "generators/remapping/imports.h"
#include "generators/remapping/steps.h"
#include "hlo/text/format.h"
#include "properties/loading/checks.h"
#include "properties/remapping/export.h"
#include "properties/session.h"
#include "reference/loading.h"

namespace hlofuzz {
namespace {

constexpr Rule kImportFails = {"import-fails",
                               "importing a valid module gives one that loads"};
constexpr Rule kImportChanges = {
    "import-changes-graph",
    "an imported module keeps its call graph and dataflow"};
// Imports of imports multiply.
constexpr int kMostCopies = 64;

absl::StatusOr<std::string> ProtoOf(const Subject& subject,
                                    const Case& test_case) {
  const Module& module = test_case.module;
  if (test_case.Has(verb::kUseBuilder)) {
    if (!std::ranges::all_of(module.instructions, IsBuildable)) {
      return Invalid("a builder cannot make this module");
    }
    return subject.Need<Builder>().Build(module);
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const auto parsed, subject.Need<Loader>().FromText(
                                                  WriteLoadableText(module)));
  return parsed->Save();
}

Verdict CheckCalls(const Module& callee, const Module& caller, int times) {
  HLOFUZZ_RETURN_IF_FAILED(CheckIsGraph(caller));
  const uint64_t expected =
      reference::Fingerprints(callee).OfComputation(callee.entry);
  const reference::Fingerprints actual(caller);
  int faithful = 0;
  for (InstructionId id : caller.computations[caller.entry].instructions) {
    for (const Callee& called : caller[id].callees) {
      faithful += actual.OfComputation(called.id) == expected;
    }
  }
  if (faithful == times) return kPassed;
  return Failure(kImportChanges,
                 absl::StrCat(times, " of the calls lead to the same graph"),
                 absl::StrCat(faithful, " do"));
}

Outcome CheckBuilderImport(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(
      test_case,
      {verb::kUseBuilder, verb::kRenumber, verb::kNumberNames, verb::kImport}));
  const Loader& loader = subject.Need<Loader>();
  HLOFUZZ_ASSIGN_OR_RETURN(auto original, ProtoOf(subject, test_case));
  absl::StatusOr<std::string> proto =
      ApplyNumbering(test_case, std::move(original));
  HLOFUZZ_RETURN_IF_ERROR(proto.status());
  Loader::Result callee = loader.FromProto(*proto);
  if (!callee.ok()) {
    return RefusalOfValid("its own proto loads", callee.status());
  }
  int copies = 1;
  for (const Step& step : test_case.steps) {
    if (step.verb != verb::kImport) continue;
    int times = 0;
    if (!absl::SimpleAtoi(step.arguments[0], &times) || times < 1 ||
        times > kMostCopies / copies) {
      return Invalid("imports must make 1 to ", kMostCopies, " copies in all");
    }
    copies *= times;
    // Freed first, since a large module takes a gigabyte in the subject.
    const Module graph = std::exchange(*callee, nullptr)->Graph();
    proto = subject.Need<Builder>().Import(*proto, times);
    if (!proto.ok()) return Failure(kImportFails, "a module", proto.status());
    Loader::Result caller = loader.FromProto(*proto);
    if (!caller.ok()) {
      return Failure(kImportFails, "a module that loads", caller.status());
    }
    HLOFUZZ_RETURN_IF_FAILED(CheckCalls(graph, (*caller)->Graph(), times));
    callee = std::move(caller);
  }
  return kPassed;
}

}  // namespace

extern const Property kBuilderImport = {
    .name = "builder-import",
    .summary = "a builder imports any valid module as it is",
    .add_steps = AddImports,
    .check = CheckBuilderImport,
    .applies_to = Offers<Builder, Loader>,
    .generate = GenerateImport,
    .write_test = WriteImportTest,
    .copies_module = true};

}  // namespace hlofuzz
