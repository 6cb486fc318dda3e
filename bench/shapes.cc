#include "bench/shapes.h"

#include <cmath>
#include <random>

#include "absl/strings/str_cat.h"
#include "hlo/domain.h"
#include "hlo/shape.h"

namespace hlofuzz::bench {
namespace {

constexpr int kRandomWindow = 64;
constexpr int kStageSize = 500;
constexpr char kMatrix[] = "f32[64,64]{1,0}";
constexpr char kVector[] = "f32[64]{0}";

// Appends to the latest computation, whose root is its last instruction.
class Writer {
 public:
  explicit Writer(int size) { module_.instructions.reserve(size + 3); }

  ComputationId Begin(const char* name) {
    parameters_ = 0;
    return module_.entry = module_.AddComputation(name);
  }
  InstructionId Add(const char* opcode, IdList operands,
                    std::string shape = kMatrix, Attributes attributes = {}) {
    return module_.computations.back().root = module_.Add(
               module_.entry,
               {.operands = std::move(operands),
                .opcode = opcode,
                .name = absl::StrCat(opcode, ".", module_.instructions.size()),
                .shape = std::move(shape),
                .attributes = std::move(attributes)});
  }
  InstructionId Parameter(const char* shape = kMatrix) {
    const InstructionId id = Add("parameter", {}, shape);
    module_[id].literal = absl::StrCat(parameters_++);
    return id;
  }

  int size() const { return module_.computations.back().instructions.size(); }
  Module& module() { return module_; }

 private:
  Module module_;
  int parameters_ = 0;
};

// After `sources` parameters, `earlier(id, random)` picks each of two operands.
template <typename Earlier>
Module Sums(int size, int sources, Earlier earlier) {
  std::mt19937 random(size);
  Writer writer(size);
  writer.Begin("entry");
  while (writer.size() < sources) writer.Parameter();
  for (int id = sources; id < size; ++id) {
    writer.Add("add", {earlier(id, random()), earlier(id, random())});
  }
  return std::move(writer.module());
}

Module Chain(int size) {
  Writer writer(size);
  writer.Begin("entry");
  for (InstructionId last = writer.Parameter(); writer.size() < size;) {
    last = writer.Add("negate", {last});
  }
  return std::move(writer.module());
}

Module Layered(int size) {
  const int width = std::lround(std::sqrt(size));
  return Sums(size, width, [width](int id, uint32_t random) -> int {
    return (id / width - 1) * width + random % width;
  });
}

Module Random(int size) {
  return Sums(size, 1, [](int id, uint32_t random) -> int {
    return id - 1 - random % std::min(id, kRandomWindow);
  });
}

// One step of training. Residual edges skip each block, the backward half uses
// the forward half's values, and the root holds every new weight.
class Transformer {
 public:
  explicit Transformer(int size) : writer_(size), size_(size) {}

  Module Make() && {
    sum_ = writer_.Begin("sum");
    writer_.Add(
        "add",
        {writer_.Parameter(kScalarShape), writer_.Parameter(kScalarShape)},
        kScalarShape);
    writer_.Begin("entry");
    zero_ = writer_.Add("constant", {}, kScalarShape);
    writer_.module()[zero_].literal = std::string("0");
    InstructionId x = writer_.Parameter();
    for (layer_ = 0; layer_ < (size_ - 3) / kLayerSize; ++layer_)
      x = Forward(x);
    IdList results;
    while (layer_-- > 0) x = Backward(x, results);
    while (writer_.size() < size_ - 1) x = writer_.Add("negate", {x});
    results.push_back(x);
    writer_.Add(
        "tuple", results,
        TupleShape(std::vector<absl::string_view>(results.size(), kMatrix)));
    return std::move(writer_.module());
  }

 private:
  static constexpr int kProjectionsPerLayer = 6;
  static constexpr int kLayerSize = 59;
  // XLA's update is cubic in the width of the root, and would never finish.
  static constexpr size_t kMostResults = 128;

  struct Projection {
    InstructionId input;
    InstructionId weight;
  };

  InstructionId Op(const char* opcode, IdList operands,
                   const char* shape = kMatrix, Attributes attributes = {}) {
    attributes.push_back(
        {"metadata",
         absl::StrCat("{op_name=\"jit(step)/layer_", layer_, "/", opcode,
                      "\" source_file=\"model.py\" source_line=",
                      1 + writer_.size() % kLayerSize, "}")});
    return writer_.Add(opcode, std::move(operands), shape,
                       std::move(attributes));
  }
  InstructionId Dot(InstructionId a, InstructionId b) {
    return Op(
        "dot", {a, b}, kMatrix,
        {{"lhs_contracting_dims", "{1}"}, {"rhs_contracting_dims", "{0}"}});
  }
  InstructionId Transpose(InstructionId x) {
    return Op("transpose", {x}, kMatrix, {{"dimensions", "{1,0}"}});
  }
  InstructionId Project(InstructionId x) {
    projections_.push_back({x, writer_.Parameter()});
    return Dot(x, projections_.back().weight);
  }
  InstructionId Normalize(InstructionId x) {
    const InstructionId sums =
        Op("reduce", {x, zero_}, kVector, {{"dimensions", "{1}"}});
    writer_.module()[sums].callees = {{"to_apply", sum_}};
    return Op("divide",
              {x, Op("broadcast", {sums}, kMatrix, {{"dimensions", "{0}"}})});
  }

  InstructionId Forward(InstructionId x) {
    const InstructionId normal = Normalize(x);
    const InstructionId queries = Project(normal);
    const InstructionId keys = Transpose(Project(normal));
    const InstructionId values = Project(normal);
    const InstructionId attention =
        Normalize(Op("exponential", {Dot(queries, keys)}));
    x = Op("add", {x, Project(Dot(attention, values))});
    return Op("add", {x, Project(Op("tanh", {Project(Normalize(x))}))});
  }

  InstructionId Backward(InstructionId gradient, IdList& results) {
    const InstructionId residual = gradient;
    for (int i = 0; i < kProjectionsPerLayer; ++i) {
      const auto [input, weight] = projections_.back();
      projections_.pop_back();
      const InstructionId step = Dot(Transpose(input), gradient);
      if (results.size() < kMostResults) {
        results.push_back(Op("subtract", {weight, step}));
      } else {
        InstructionId& shared = results[projections_.size() % kMostResults];
        shared = Op("subtract", {shared, step});
      }
      gradient = Dot(gradient, Transpose(weight));
    }
    return Op("add", {residual, gradient});
  }

  Writer writer_;
  int size_;
  int layer_ = 0;
  ComputationId sum_ = kNoId;
  InstructionId zero_ = kNoId;
  std::vector<Projection> projections_;
};

constexpr Shape kShapes[] = {
    {"chain", Chain},
    {"layered", Layered},
    {"random", Random},
    {"transformer", [](int size) { return Transformer(size).Make(); }}};

}  // namespace

absl::Span<const Shape> AllShapes() { return kShapes; }

Module WithDomains(const Module& module) {
  Module cut = module;
  const std::vector<InstructionId>& members =
      module.computations[module.entry].instructions;
  cut.instructions.resize(members.front());
  cut.computations[cut.entry].instructions.clear();
  const auto stage_of = [&](InstructionId id) {
    return (id - members.front()) / kStageSize;
  };
  const auto device_of = [&](InstructionId id) {
    return absl::StrCat("{maximal device=", stage_of(id), "}");
  };
  // Each value as it was made, and as the latest stage to use it sees it.
  std::vector<InstructionId> made(module.instructions.size());
  std::vector<InstructionId> seen(made.size());
  std::vector<int> seen_by(made.size());
  for (InstructionId id : members) {
    Instruction copy = module[id];
    for (InstructionId& operand : copy.operands) {
      if (seen_by[operand] != stage_of(id)) {
        Instruction domain = {
            .operands = {made[operand]},
            .opcode = "domain",
            .name = absl::StrCat("domain.", cut.instructions.size()),
            .shape = module[operand].shape};
        SetSides(domain, {kShardingKind, device_of(operand), device_of(id)});
        seen[operand] = cut.Add(cut.entry, std::move(domain));
        seen_by[operand] = stage_of(id);
      }
      operand = seen[operand];
    }
    seen[id] = made[id] = cut.Add(cut.entry, std::move(copy));
    seen_by[id] = stage_of(id);
  }
  cut.computations[cut.entry].root =
      made[module.computations[module.entry].root];
  return cut;
}

}  // namespace hlofuzz::bench
