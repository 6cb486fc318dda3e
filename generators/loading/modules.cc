#include "generators/loading/modules.h"

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "generators/graphs/modules.h"
#include "generators/loading/features.h"
#include "generators/loading/proto_damage.h"
#include "generators/loading/steps.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "hlo/wire/format.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/renumber.h"

namespace hlofuzz {
namespace {

using namespace feature;

struct Annotation {
  const char* opcode;  // Empty for any instruction on arrays but a domain.
  const char* key;
  const char* value;
};

constexpr Annotation kAnnotations[] = {
    {"", "metadata", R"({op_type="t" op_name="a/b" source_line=7})"},
    {"", "metadata", R"({source_file="caf\303\251 \"x\".py"})"},
    {"", "frontend_attributes", R"({a="1",b=""})"},
    {"", "frontend_attributes", R"({a="\"x"})"},
    {"", "backend_config", R"("\001 x")"},
    {"", "backend_config", R"({"k":[1,2]})"},
    {"", "sharding", nullptr},
    {"", "statistics", "{visualizing_index=1,a=0.5}"},
    {"", "origin", R"({{"v"}})"},
    {"parameter", "parameter_replication", "{true}"},
    {"custom-call", "api_version", "API_VERSION_TYPED_FFI"},
    {"custom-call", "schedule", "SCHEDULE_LATEST"},
    {"custom-call", "feature_group_count", "2"},
    {"custom-call", "window", "{size=2 stride=3 pad=1_-1}"},
    {"custom-call", "literal", "s32[2]{0} {1, -2}"},
    {"exponential", "result_accuracy", "{mode=highest}"},
    {"tanh", "result_accuracy", "{tolerance={atol=0.5,rtol=0,ulps=2}}"},
    {"reduce-precision", "exponent_bits", "4"},
    {"outfeed", "outfeed_config", R"("x")"},
    {"send", "frontend_attributes", R"({a="b"})"},
};

// A module has only one, since those around a loop or a call must agree.
constexpr const char* kShardings[] = {"{replicated}", "{maximal device=3}",
                                      "{manual}", "{unknown shard_as 2}"};

bool Annotate(Instruction& instruction, const char* sharding,
              Sampler& sampler) {
  if (instruction.opcode == "constant" && instruction.shape == kScalarShape) {
    static constexpr const char* kValues[] = {"1.5", "-0.0",  "-inf",
                                              "nan", "1e-45", "0.1"};
    instruction.literal = sampler.Pick(kValues);
  }
  const auto& [opcode, key, value] = sampler.Pick(kAnnotations);
  if (instruction.opcode == "negate" &&
      IsOneOf(opcode, {"exponential", "tanh", "reduce-precision"})) {
    instruction.opcode = opcode;
    if (instruction.opcode == "reduce-precision") {
      SetAttribute(instruction.attributes, "mantissa_bits", "3");
    }
  }
  const bool fits = *opcode == '\0' ? instruction.opcode != "domain" &&
                                          !IsTupleShape(instruction.shape)
                                    : instruction.opcode == opcode;
  if (fits) SetAttribute(instruction.attributes, key, value ? value : sharding);
  return fits;
}

}  // namespace

Module GenerateAnnotatedModule(Sampler& sampler) {
  sampler.SwitchOn("loading");
  Module module = GenerateDecoratedModule(sampler);
  module.is_scheduled = sampler.Takes(kScheduledModule);
  if (!sampler.Wants(kAnnotation)) return module;
  const char* sharding = sampler.Pick(kShardings);
  for (int count = sampler.DrawCount(12); count > 0; --count) {
    if (Annotate(module[sampler.Draw(module.instructions.size())], sharding,
                 sampler)) {
      sampler.Note(kAnnotation);
    }
  }
  if (sampler.Chance(20)) {
    SetAttribute(module.attributes, "frontend_attributes", R"({m="1"})");
  }
  return module;
}

void AddNumbering(Case& test_case, Sampler& sampler) {
  sampler.SwitchOn("loading");
  if (sampler.Takes(kRenumbered)) {
    test_case.steps.push_back({verb::kRenumber, {sampler.Pick(kNumberings)}});
  }
}

Document GenerateDamagedProto(Sampler& sampler) {
  std::string bytes = WriteProto(GenerateAnnotatedModule(sampler)).value();
  if (sampler.Takes(kRenumbered)) {
    bytes = Renumber(bytes, sampler.Pick(kNumberings)).value();
  }
  wire::Module proto;
  ParseBinary(bytes, proto);
  // One damage at a time, or the first would hide the second.
  constexpr int kAttempts = 4;
  for (int i = 0; i < kAttempts; ++i) {
    const Feature damage = sampler.Choose(kProtoDamages);
    if (DamageProto(proto, damage, sampler) && sampler.Note(damage)) break;
  }
  return {Serialized(proto), ModuleProtoSchema()};
}

}  // namespace hlofuzz
