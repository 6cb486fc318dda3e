#include "properties/partition/program.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "generators/partition/steps.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "hlo/shape.h"
#include "properties/compile/options.h"
#include "reduce/slices.h"

namespace hlofuzz {

namespace {

// A front end passes each array by itself.
absl::Status FlattenParameters(Module& module) {
  int count = 0;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    const Instruction old = module[id];
    if (!IsTupleShape(old.shape)) {
      module[id].literal = absl::StrCat(count++);
      continue;
    }
    const std::vector<std::string> shapes = TupleElements(old.shape);
    const auto shardings =
        ReadShardings(FindAttribute(old.attributes, "sharding"))
            .value_or(std::vector<Sharding>());
    if (TupleDepth(old.shape) > 1)
      return Skip("a parameter of a sharded program is a nested tuple");
    module[id] = {.parent = old.parent,
                  .opcode = "tuple",
                  .name = old.name,
                  .shape = old.shape};
    for (size_t i = 0; i < shapes.size(); ++i) {
      Instruction own = {.opcode = "parameter",
                         .name = old.name,
                         .shape = shapes[i],
                         .literal = absl::StrCat(count++)};
      if (!shardings.empty())
        own.attributes = {
            {"sharding", WriteSharding(shardings[i % shardings.size()])}};
      const InstructionId added = module.Add(module.entry, std::move(own));
      module[id].operands.push_back(added);
    }
    module.computations[module.entry].instructions =
        *TopologicalOrder(module, module.entry);
    UnpinEntryShape(module);
    MakeNamesUnique(module);
  }
  return absl::OkStatus();
}

// Makes the entry the body of a manual region, in a new entry.
class RegionWrapper {
 public:
  explicit RegionWrapper(Module& module)
      : module_(module), body_(module.entry) {}

  absl::Status Wrap() {
    const Sharding replicated;
    const std::string shape = module_[module_.computations[body_].root].shape;
    const auto results = ArraysOf(shape);
    if (!results || TupleDepth(shape) > 1 ||
        (IsTupleShape(shape) && results->size() != TupleElements(shape).size()))
      return Skip("the result of a program for each device isn't plain arrays");
    module_.entry = module_.AddComputation("on_all_devices");
    IdList shards, wholes;
    for (InstructionId id : ParametersOf(module_, body_)) {
      const std::string own = module_[id].shape;
      const InstructionId whole = Add({.opcode = "parameter",
                                       .shape = own,
                                       .literal = module_[id].literal});
      shards.push_back(Add(ShardingCall(
          kToShard, Add(ShardingCall(kConstraint, whole, own, &replicated)),
          own, &manual_)));
    }
    // A call is known to be manual by its operands.
    if (shards.empty())
      return Skip("a program for each device has no parameter");
    const InstructionId call = Add({.operands = shards,
                                    .opcode = "call",
                                    .shape = shape,
                                    .callees = {{"to_apply", body_}}});
    std::vector<std::string> shapes;
    for (const ArrayShape& result : *results) {
      const InstructionId own =
          !IsTupleShape(shape)
              ? call
              : Add({.operands = {call},
                     .opcode = "get-tuple-element",
                     .shape = result.text(),
                     .attributes = {{"index", absl::StrCat(wholes.size())}}});
      wholes.push_back(AddJoined(own, result));
      shapes.push_back(module_[wholes.back()].shape);
    }
    const InstructionId root =
        wholes.size() == 1
            ? wholes[0]
            : Add({.operands = wholes,
                   .opcode = "tuple",
                   .shape = TupleShape({shapes.begin(), shapes.end()})});
    module_.computations[module_.entry].root = root;
    UnpinEntryShape(module_);
    MakeNamesUnique(module_);
    return absl::OkStatus();
  }

 private:
  InstructionId Add(Instruction instruction) {
    instruction.name = "region";
    return module_.Add(module_.entry, std::move(instruction));
  }

  InstructionId AddJoined(InstructionId own, ArrayShape shape) {
    const int64_t devices = DevicesOf(module_).partitions;
    if (shape.rank() == 0) {
      shape.dimensions = {1};
      own =
          Add({.operands = {own}, .opcode = "reshape", .shape = shape.text()});
    }
    own = Add(ShardingCall(kConstraint, own, shape.text(), &manual_));
    Sharding rows = {Dimensions(shape.rank(), 1), FirstDevices(devices)};
    shape.dimensions[0] *= rows.tiles[0] = devices;
    return Add(ShardingCall(kToWhole, own, shape.text(), &rows));
  }

  Module& module_;
  const ComputationId body_;
  const Sharding manual_ = {.is_manual = true};
};

}  // namespace

absl::StatusOr<Dimensions> ShardyMeshOf(const Case& test_case) {
  constexpr size_t kMostAxes = 6;
  Dimensions sizes;
  for (absl::string_view word : absl::StrSplit(
           test_case.Setting(verb::kUseShardy), '.', absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(word, &sizes.emplace_back()) || sizes.back() < 2 ||
        sizes.size() > kMostAxes)
      return Invalid("shardy takes the sizes of up to ", kMostAxes,
                     " axes, such as 2.3");
  }
  return sizes;
}

absl::StatusOr<ShardedInput> ShardedInput::Of(const Case& test_case) {
  Case plain = test_case;
  std::erase_if(plain.steps,
                [](const Step& step) { return step.verb == verb::kUseShardy; });
  HLOFUZZ_ASSIGN_OR_RETURN(const CompileOptions options, OptionsOf(plain));
  HLOFUZZ_ASSIGN_OR_RETURN(const Dimensions mesh, ShardyMeshOf(test_case));
  Module& module = plain.module;
  HLOFUZZ_RETURN_IF_ERROR(CheckIsFrontEndProgram(module, /*is_sharded=*/true));
  HLOFUZZ_RETURN_IF_ERROR(FlattenParameters(module));
  if (IsPerDevice(module))
    HLOFUZZ_RETURN_IF_ERROR(RegionWrapper(module).Wrap());
  HLOFUZZ_RETURN_IF_ERROR(CheckShardings(module));
  // The partitioner wants a front end to say this of what has side effects.
  for (Instruction& instruction : module.instructions) {
    if (instruction.opcode == "collective-broadcast")
      SetAttribute(instruction.attributes, "sharding",
                   WriteSharding({.is_manual = true}));
  }
  return ShardedInput{std::move(module), {options.flags, mesh}};
}

}  // namespace hlofuzz
