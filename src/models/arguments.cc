#include "models/arguments.h"

#include <random>

#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/shape.h"
#include "models/operations.h"

namespace hlofuzz::models {

namespace {

// What the users of an array want of it.
struct Need {
  // Integers are from zero to below this.
  int64_t limit = INT64_MAX;
  bool is_positive = false;
  // How many of its products are summed.
  int64_t terms = 1;

  void Add(const Need& other) {
    limit = std::min(limit, std::max<int64_t>(other.limit, 1));
    is_positive |= other.is_positive;
    terms = std::max(terms, other.terms);
  }
};

class NeedFinder {
 public:
  explicit NeedFinder(const Module& module)
      : module_(module),
        needs_(module.instructions.size()),
        ranges_(module.instructions.size()) {
    for (InstructionId id = 0; id < std::ssize(needs_); ++id) {
      const Instruction& instruction = module[id];
      needs_[id].resize(IsTupleShape(instruction.shape)
                            ? TupleElements(instruction.shape).size()
                            : 1);
      if (instruction.opcode == "iota")
        ranges_[id] = SizeOf(id, NumberIn(instruction, "iota_dimension"));
      if ((IsView(instruction) || instruction.opcode == "convert") &&
          !instruction.operands.empty())
        ranges_[id] = ranges_[instruction.operands[0]];
    }
    // Callees come first, and users last.
    for (const Computation& computation : module.computations) {
      for (auto id = computation.instructions.rbegin();
           id != computation.instructions.rend(); ++id)
        Visit(*id);
    }
  }

  const Need& operator[](InstructionId id) const { return needs_[id][0]; }

 private:
  int64_t SizeOf(InstructionId id, int64_t dimension) const {
    const auto array = ArrayOf(module_[id]);
    return array && dimension >= 0 && dimension < array->rank()
               ? array->dimensions[dimension]
               : 1;
  }

  void Want(const Instruction& user, size_t operand, const Need& need,
            size_t element = 0) {
    if (operand < user.operands.size() &&
        element < needs_[user.operands[operand]].size())
      needs_[user.operands[operand]][element].Add(need);
  }

  void WantAll(const Instruction& user, size_t operand,
               const std::vector<Need>& needs) {
    for (size_t i = 0; i < needs.size(); ++i) Want(user, operand, needs[i], i);
  }

  void Visit(InstructionId id) {
    const Instruction& user = module_[id];
    if (user.operands.empty() || needs_[id].empty()) return;
    const std::string& opcode = user.opcode;
    const Need need = needs_[id][0];
    if (opcode == "get-tuple-element")
      return Want(user, 0, need, NumberIn(user, "index"));
    if (IsOneOf(opcode, {"call", "conditional", "while"}))
      return VisitCaller(id);
    for (size_t i = 0; i < user.operands.size(); ++i) {
      const bool moves =
          IsView(user) || opcode == "custom-call" ||
          IsOneOf(opcode,
                  {"concatenate", "convert", "reverse", "select", "slice"}) ||
          (i == 0 && IsOneOf(opcode, {"dynamic-slice", "gather", "pad"}));
      if (opcode == "tuple" && i < needs_[id].size())
        Want(user, i, needs_[id][i]);
      if (moves) Want(user, i, need);
      if (IsOneOf(opcode, {"add", "clamp", "maximum", "minimum", "subtract"}))
        Want(user, i, {.limit = need.limit});
      const bool is_square =
          opcode == "multiply" && user.operands.front() == user.operands.back();
      if (!is_square && IsOneOf(opcode, {"add", "divide", "multiply"}))
        Want(user, i, {.is_positive = need.is_positive});
      // As in a one-hot encoding, or a mask of a length.
      if (const int64_t range =
              ranges_[user.operands[user.operands.size() - 1 - i]];
          opcode == "compare" && range > 0)
        Want(user, i, {.limit = range});
    }
    if (IsOneOf(opcode, {"log", "log-plus-one", "power", "rsqrt", "sqrt"}))
      Want(user, 0, {.is_positive = true});
    if (IsOneOf(opcode, {"divide", "remainder"}))
      Want(user, 1, {.is_positive = true});
    // Of the two, it is the weights as a rule.
    Want(user, 1, {.terms = LengthOfSum(module_, user)});
    VisitIndices(user);
  }

  void VisitIndices(const Instruction& user) {
    const InstructionId array = user.operands[0];
    const Dimensions sizes = ListIn(
        user, user.opcode == "gather" ? "slice_sizes" : "dynamic_slice_sizes");
    const auto starts = [&](int64_t d) {
      return SizeOf(array, d) -
             (d >= 0 && d < std::ssize(sizes) ? sizes[d] : 1) + 1;
    };
    for (int64_t d : ListIn(user, "start_index_map"))
      Want(user, 1, {.limit = starts(d)});
    for (int64_t d : ListIn(user, "scatter_dims_to_operand_dims"))
      Want(user, user.operands.size() / 2, {.limit = starts(d)});
    for (int64_t d = 0; d < std::ssize(user.operands); ++d) {
      if (user.opcode == "dynamic-slice")
        Want(user, 1 + d, {.limit = starts(d)});
      if (user.opcode == "dynamic-update-slice" && user.operands.size() > 1)
        Want(user, 2 + d,
             {.limit = starts(d) - SizeOf(user.operands[1], d) + 1});
    }
  }

  void VisitCaller(InstructionId id) {
    const Instruction& caller = module_[id];
    const bool branches = caller.opcode == "conditional";
    if (branches) Want(caller, 0, {.limit = std::ssize(caller.callees)});
    if (caller.opcode == "while") WantAll(caller, 0, needs_[id]);
    for (size_t i = 0; i < caller.callees.size(); ++i) {
      size_t operand = branches ? 1 + i : 0;
      for (InstructionId parameter :
           ParametersOf(module_, caller.callees[i].id))
        WantAll(caller, operand++, needs_[parameter]);
    }
  }

  const Module& module_;
  // For each instruction, and each element if it is a tuple.
  std::vector<std::vector<Need>> needs_;
  // Of those that count from zero, how far; or else zero.
  std::vector<int64_t> ranges_;
};

Real DrawInteger(const ArrayShape& shape, const Need& need, Style style,
                 std::mt19937_64& engine) {
  const NumberType& type = *shape.type;
  const auto below = [&](Real limit) {
    return std::min(static_cast<Real>(engine() % static_cast<uint64_t>(limit)),
                    type.highest());
  };
  if (type.kind == NumberType::kPred) return static_cast<Real>(engine() % 2);
  if (need.limit < INT64_MAX) return below(static_cast<Real>(need.limit));
  // A scalar is a step or a count of iterations as a rule.
  if (shape.rank() == 0 || need.is_positive)
    return std::min(1 + below(6), type.highest());
  // Such as the key of a random generator.
  if (type.kind == NumberType::kUnsigned)
    return static_cast<Real>(engine() >> (64 - type.bits));
  if (style != Style::kCoarse) return below(8);
  const Real reach =
      std::min(std::ldexp(Real{1}, type.bits / 2 + 1), type.highest());
  return below(reach) - below(reach);
}

Real DrawFloat(const Need& need, Style style, std::mt19937_64& engine) {
  const auto terms = static_cast<double>(need.terms);
  double unit = std::ldexp(static_cast<double>(engine() >> 11), -53);
  if (style == Style::kPositive) return (0.1 + 0.4 * unit) / terms;
  if (style == Style::kCoarse) unit = std::round(unit * 8) / 8;
  const double scale =
      std::exp2(-std::round(std::log2(std::max(terms, 1.0)) / 2));
  return scale * (need.is_positive ? 0.125 + unit : 2 * unit - 1);
}

// A large array picks its elements from a few, which is far quicker.
PackedArray Draw(const ArrayShape& shape, const Need& need, Style style,
                 std::mt19937_64& engine) {
  constexpr int64_t kMostDistinct = 1 << 14;
  Array few = {{shape.type, {std::min(shape.size(), kMostDistinct)}}};
  for (int64_t i = 0; i < few.shape.size(); ++i) {
    const Real real = shape.type->is_inexact()
                          ? DrawFloat(need, style, engine)
                          : DrawInteger(shape, need, style, engine);
    few.elements.emplace_back(real, shape.type->kind == NumberType::kComplex
                                        ? DrawFloat(need, style, engine)
                                        : 0);
  }
  const PackedArray packed(few);
  const absl::string_view choices = packed.bytes();
  std::string bytes(choices);
  const int width = BytesOf(*shape.type);
  for (int64_t i = few.shape.size(), size = shape.size(); i < size; ++i)
    bytes.append(choices.data() + engine() % kMostDistinct * width, width);
  return {shape, std::move(bytes)};
}

}  // namespace

std::vector<PackedArray> DrawArguments(const Module& module, Style style,
                                       uint64_t seed) {
  const NeedFinder needs(module);
  std::mt19937_64 engine(seed);
  std::vector<PackedArray> arguments;
  for (InstructionId id : ParametersOf(module, module.entry))
    arguments.push_back(Draw(*ArrayOf(module[id]), needs[id], style, engine));
  return arguments;
}

}  // namespace hlofuzz::models
