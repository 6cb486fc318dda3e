#include "triage/own_readers.h"

#include <algorithm>

#include "generators/loading/modules.h"
#include "hlo/input.h"
#include "hlo/text/format.h"
#include "hlo/wire/format.h"
#include "properties/loading/checks.h"
#include "subject/origin.h"
#include "triage/reproducer.h"

namespace hlofuzz {
namespace {

constexpr Rule kUnreadable = {"cannot-read-own-output",
                              "what hlofuzz writes, it reads back unchanged"};

Case GenerateFile(Sampler& sampler) {
  using enum ProtoMessage;
  const Module module = GenerateAnnotatedModule(sampler);
  if (sampler.Chance(30)) return {.document = Document{WriteText(module)}};
  const ProtoMessage message =
      sampler.Pick(std::array{kHloModuleProto, kHloProto, kHloSnapshot});
  const ProtoEncoding encoding =
      sampler.Chance(50) ? ProtoEncoding::kText : ProtoEncoding::kBinary;
  return {.document = Document{WriteProto(module, message, encoding).value()}};
}

std::string MutateInput(absl::string_view input, absl::string_view donor,
                        Tape& tape) {
  const bool is_binary = input.find('\x1a') != absl::string_view::npos;
  return (is_binary ? MutateModuleProto : MutateText)(input, donor, tape);
}

Outcome CheckInput(const Subject&, const Case& test_case) {
  const auto modules = ReadModules(test_case.document->bytes, "input");
  if (!modules.ok()) return kPassed;
  for (const Module& module : *modules) {
    HLOFUZZ_RETURN_IF_FAILED(CheckIsGraph(module));
    // A proto cannot hold every module, but the attempt must be safe.
    WriteProto(module).IgnoreError();
  }
  return kPassed;
}

Case GenerateReproducer(Sampler& sampler) {
  const Property& property = *sampler.Pick(AllProperties());
  return {.document = Document{WriteReproducer(
              {"native", property.name, {}, GenerateCase(property, sampler)})}};
}

Outcome CheckReproducer(const Subject& subject, const Case& test_case) {
  const auto first = ReadReproducer(test_case.document->bytes, "input");
  if (!first.ok()) return kPassed;
  const auto second = ReadReproducer(WriteReproducer(*first), "output");
  if (!second.ok()) return Failure(kUnreadable, "a case", second.status());
  if (WriteCase(first->test_case) != WriteCase(second->test_case)) {
    return Failure(kUnreadable, WriteCase(first->test_case),
                   WriteCase(second->test_case));
  }
  // A property must survive any steps. Its verdict means nothing, since no
  // verifier has seen the module.
  if (const Property* property = FindProperty(first->property);
      property != nullptr && property->AppliesTo(subject)) {
    property->check(subject, first->test_case).IgnoreError();
  }
  return kPassed;
}

constexpr Property kInputRead = {
    .name = "input-read",
    .summary = "any file that 'check' is given is read or refused",
    .check = CheckInput,
    .applies_to = Offers<OwnReaders>,
    .generate = GenerateFile,
    .mutate = MutateInput};

constexpr Property kReproducerRead = {
    .name = "reproducer-read",
    .summary = "any file that 'replay' is given is run or refused",
    .check = CheckReproducer,
    .applies_to = Offers<OwnReaders>,
    .generate = GenerateReproducer,
    .mutate = MutateText};

}  // namespace

const std::vector<const Property*>& AllFuzzedProperties() {
  static const std::vector<const Property*> kAll = [] {
    std::vector<const Property*> all = AllProperties();
    all.insert(all.end(), {&kInputRead, &kReproducerRead});
    return all;
  }();
  return kAll;
}

const Property* FindFuzzedProperty(absl::string_view name) {
  const auto& all = AllFuzzedProperties();
  const auto found = std::ranges::find(all, name, &Property::name);
  return found == all.end() ? nullptr : *found;
}

}  // namespace hlofuzz
