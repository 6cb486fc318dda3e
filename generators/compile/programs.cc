#include "generators/compile/programs.h"

#include <random>

#include "generators/compile/families.h"
#include "generators/compile/features.h"
#include "generators/compile/steps.h"
#include "generators/programs/features.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz {

namespace {

using namespace feature;

constexpr Family kOwnFamilies[] = {{kLayer, AddLayer},
                                   {kImageConvolution, AddImageConvolution},
                                   {kNormalization, AddNormalization},
                                   {kPooling, AddPooling},
                                   {kScan, AddScan},
                                   {kSelfUpdate, AddSelfUpdate},
                                   {kRowScatter, AddRowScatter},
                                   {kKeyedSort, AddKeyedSort},
                                   {kComputedReducer, AddComputedReducer},
                                   {kDynamicSize, AddDynamicSize},
                                   {kSolve, AddSolve},
                                   {kSpecialFunction, AddSpecialFunction},
                                   {kRandomBits, AddRandomBits},
                                   {kBarrier, AddOptimizationBarrier}};

// Much of a compilation's time is spent whatever the program.
constexpr int kProgramsInBatch = 4;

// Mostly at the edge of a vector or a tile, or next to one.
int64_t DrawEdge(Sampler& sampler, int64_t most) {
  static constexpr int kEdges[] = {
      4,   8,    12,   16,   24,   32,   48,    64,    100,   128,    256,
      512, 1000, 1024, 2048, 4096, 8192, 16384, 32768, 65536, 100'000};
  const int fitting = std::ranges::count_if(
      kEdges, [&](int edge) { return edge == kEdges[0] || edge + 3 <= most; });
  return kEdges[fitting - 1 - sampler.Draw(std::min(fitting, 5))] +
         sampler.Pick(std::array{0, 0, 0, 1, 1, -1, 3});
}

void DrawLargeSizes(ProgramDraft& draft) {
  Sampler& sampler = draft.sampler;
  sampler.Note(kLargeArrays);
  draft.most_elements =
      sampler.Pick(std::array{600, 600, 2500, 10'000, 10'000, 10'000, 40'000,
                              40'000, 140'000, 210'000});
  const int64_t most = draft.most_elements / 2;
  // Long and thin, about square, or with three dimensions that count.
  const int sides = sampler.Pick(std::array{1, 2, 2, 3});
  for (int i = 0; i < std::max(sides, 2); ++i)
    draft.sizes.push_back(
        DrawEdge(sampler, static_cast<int64_t>(std::pow(most, 1.0 / sides)) *
                              (sides == 1 ? 1 : 2)));
  draft.sizes.push_back(sampler.Pick(std::array{1, 2, 2, 3, 4, 5, 8}));
}

void DrawShapesAndTypes(ProgramDraft& draft, bool is_large) {
  Sampler& sampler = draft.sampler;
  draft.types = DrawTypes(sampler);
  if (sampler.Chance(8) && sampler.Note(kNarrowArrays)) {
    const NumberType& narrow =
        NarrowNumberTypes()[sampler.Draw(NarrowNumberTypes().size())];
    if (narrow.bits > 1) draft.types[0] = &narrow;
  }
  if (is_large) {
    DrawLargeSizes(draft);
  } else if (sampler.Chance(10) && sampler.Note(kHighRank)) {
    draft.most_rank = 8;
    draft.most_elements = 600;
    draft.sizes = {1, 2, sampler.Between(2, 3)};
  } else {
    draft.sizes = DrawSmallSizes(sampler);
  }
}

// Adds a computation to the module. It has a policy of its own.
ComputationId AddProgram(Module& module, bool is_large, Sampler& outer) {
  std::seed_seq seed = {outer.Draw(1 << 16), outer.Draw(1 << 16),
                        outer.Draw(1 << 16)};
  std::mt19937 engine(seed);
  // A fuzzer's small change must not make a wholly new program.
  Sampler sampler(Tape({}, [&]() -> uint32_t {
    return outer.IsLimited() ? outer.Draw(1 << 16) : engine();
  }));
  sampler.SwitchOn("programs");
  ChooseFamilies(sampler);
  if (sampler.Chance(50)) sampler.SwitchOn("rare operations");
  if (sampler.Chance(is_large ? 70 : 50)) sampler.SwitchOn(kCompiling);
  // StableHLO has none of these.
  for (Feature feature : {kTypedFusion, kEffect, kTypedControlEdge})
    sampler.SetPercent(feature, 0);
  const bool is_constant = sampler.Chance(8) && sampler.Note(kAllConstant);
  if (is_constant) sampler.SetPercent(kConstant, 100);

  ProgramDraft draft = {.sampler = sampler,
                        .module = std::move(module),
                        .families = kOwnFamilies};
  draft.first_instruction = draft.module.instructions.size();
  DrawShapesAndTypes(draft, is_large);
  Scope program(draft);
  if (is_constant || sampler.Chance(10)) {
    program.Pick();
  } else {
    program.Parameter(program.DrawShape());
  }
  program.Grow(sampler.Between(1, !is_large && sampler.Chance(25) ? 10 : 5));
  program.FinishWithUnused();
  for (Feature feature : AllFeatures()) {
    if (sampler.Used(feature)) outer.Note(feature);
  }
  module = std::move(draft.module);
  return program.id();
}

void CallEach(Module& module, const std::vector<ComputationId>& programs) {
  module.entry = module.AddComputation("batch");
  IdList calls;
  std::vector<std::string> shapes;
  int parameters = 0;
  for (ComputationId program : programs) {
    Instruction call = {
        .opcode = "call",
        .name = absl::StrCat("program", calls.size()),
        .shape = module[module.computations[program].root].shape,
        .callees = {{"to_apply", program}}};
    for (InstructionId own : ParametersOf(module, program)) {
      const std::string number = absl::StrCat(parameters++);
      call.operands.push_back(
          module.Add(module.entry, {.opcode = "parameter",
                                    .name = "p" + number,
                                    .shape = module[own].shape,
                                    .literal = number}));
    }
    shapes.push_back(call.shape);
    calls.push_back(module.Add(module.entry, std::move(call)));
  }
  const InstructionId root = module.Add(
      module.entry, {.operands = calls,
                     .opcode = "tuple",
                     .name = "results",
                     .shape = TupleShape({shapes.begin(), shapes.end()})});
  module.computations[module.entry].root = root;
}

}  // namespace

absl::Span<const Family> CompilerFamilies() { return kOwnFamilies; }

Dimensions DimensionsBut(int rank, int left_out) {
  Dimensions dimensions;
  for (int i = 0; i < rank; ++i) {
    if (i != left_out) dimensions.push_back(i);
  }
  return dimensions;
}

Value Transformed(Scope& scope, const Value& x, int operations) {
  scope.Offer(x.id, x);
  scope.Grow(operations);
  return scope.Coerce(Value(scope.values().back()), x);
}

Case GenerateCompilerInput(Sampler& sampler) {
  Case test_case;
  Module& module = test_case.module;
  // In a batch, a fuzzer couldn't tell which program did something new.
  if (const bool is_large = sampler.Chance(50);
      is_large || sampler.IsLimited()) {
    const ComputationId program = AddProgram(module, is_large, sampler);
    module.entry = program;
  } else {
    std::vector<ComputationId> programs(kProgramsInBatch);
    for (ComputationId& program : programs)
      program = AddProgram(module, /*is_large=*/false, sampler);
    CallEach(module, programs);
    test_case.steps.push_back({verb::kBatch});
  }
  Compact(module);
  return test_case;
}

}  // namespace hlofuzz
