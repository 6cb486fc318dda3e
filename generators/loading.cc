#include "generators/loading.h"

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "generators/modules.h"
#include "generators/proto_damage.h"
#include "hlo/opcodes.h"
#include "hlo/proto_format.h"
#include "hlo/reflection.h"
#include "hlo/renumber.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

using enum Feature;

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

bool Annotate(Instruction& instruction, const char* sharding, Dice& dice) {
  if (instruction.opcode == "constant" && instruction.shape == kScalarShape) {
    static constexpr const char* kValues[] = {"1.5", "-0.0",  "-inf",
                                              "nan", "1e-45", "0.1"};
    instruction.literal = dice.Pick(kValues);
  }
  const auto& [opcode, key, value] = dice.Pick(kAnnotations);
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

Module GenerateDecoratedModule(Dice& dice) {
  Module module = GenerateModule(dice);
  Decorate(module, dice, /*always_add_domains=*/false);
  return module;
}

}  // namespace

Module GenerateAnnotatedModule(Dice& dice) {
  dice.SwitchOn("loading");
  Module module = GenerateDecoratedModule(dice);
  module.is_scheduled = dice.Takes(kScheduledModule);
  if (!dice.Wants(kAnnotation)) return module;
  const char* sharding = dice.Pick(kShardings);
  for (int count = dice.DrawCount(12); count > 0; --count) {
    if (Annotate(module[dice.Draw(module.instructions.size())], sharding,
                 dice)) {
      dice.Note(kAnnotation);
    }
  }
  if (dice.Chance(20)) {
    SetAttribute(module.attributes, "frontend_attributes", R"({m="1"})");
  }
  return module;
}

void AddNumbering(Case& test_case, Dice& dice) {
  dice.SwitchOn("loading");
  if (dice.Takes(kRenumbered)) {
    test_case.steps.push_back({Verb::kRenumber, {dice.Pick(kNumberings)}});
  }
}

Document GenerateDamagedProto(Dice& dice) {
  std::string bytes = WriteProto(GenerateAnnotatedModule(dice)).value();
  if (dice.Takes(kRenumbered)) {
    bytes = Renumber(bytes, dice.Pick(kNumberings)).value();
  }
  wire::Module proto;
  ParseBinary(bytes, proto);
  // One damage at a time, or the first would hide the second.
  constexpr int kAttempts = 4;
  for (int i = 0; i < kAttempts; ++i) {
    const Feature damage = dice.Choose(kProtoDamages);
    if (DamageProto(proto, damage, dice) && dice.Note(damage)) break;
  }
  return {Serialized(proto), ModuleProtoSchema()};
}

void AddImports(Case& test_case, Dice& dice) {
  dice.SwitchOn("import");
  AddNumbering(test_case, dice);
  // A builder numbers every name, and other sources needn't.
  if (!dice.Takes(kPlainNames)) test_case.steps.push_back({Verb::kNumberNames});
  // Copies multiply, and a case's limits go by its module's size.
  constexpr size_t kSmallModule = 500;
  const auto count = [&](Feature several) {
    return test_case.module.instructions.size() <= kSmallModule &&
                   dice.Takes(several)
               ? dice.Between(2, 3)
               : 1;
  };
  for (int depth = count(kNestedImport); depth > 0; --depth) {
    const int times = count(kRepeatedImport);
    test_case.steps.push_back({Verb::kImport, {absl::StrCat(times)}});
  }
}

bool IsBuildable(const Instruction& instruction) {
  return instruction.control_predecessors.empty() &&
         (IsOneOf(instruction.opcode, {"call", "while"}) ||
          (instruction.callees.empty() &&
           IsOneOf(instruction.opcode, {"parameter", "constant", "negate",
                                        "add", "tuple", "custom-call"})));
}

Case GenerateImport(Dice& dice) {
  dice.SwitchOn("import");
  Case test_case;
  if (dice.Takes(kFromBuilder)) {
    Module& module = test_case.module = GenerateModule(dice);
    for (Instruction& instruction : module.instructions) {
      if (!IsBuildable(instruction)) MakePlain(module, instruction);
    }
    for (Computation& computation : module.computations) {
      computation.is_fusion = false;
    }
    test_case.steps.push_back({Verb::kUseBuilder});
  } else {
    test_case.module = GenerateDecoratedModule(dice);
  }
  AddImports(test_case, dice);
  return test_case;
}

}  // namespace hlofuzz
