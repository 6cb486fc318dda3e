// What an operation's function is given. Each family of them has a file.

#ifndef HLOFUZZ_REFERENCE_VALUES_OP_H_
#define HLOFUZZ_REFERENCE_VALUES_OP_H_

#include <map>

#include "hlo/mesh/devices.h"
#include "reference/values/tensor.h"

namespace hlofuzz::values {

// Thrown by an operation for a form of it that isn't interpreted. Its result is
// then unspecified.
struct Uninterpreted {};

// An instruction that several devices run together.
struct Meeting {
  const Instruction* instruction;
  DeviceCount count;
  // The one whose result is asked for.
  int device = 0;
  // The leaves of the operands, on each device that has come this way.
  std::vector<Value> operands = {};
};

// The interpreter's part in an operation.
class Context {
 public:
  virtual ~Context() = default;
  virtual const Module& module() const = 0;
  virtual Value Call(ComputationId callee,
                     absl::Span<const Value> arguments) = 0;

  // These end the run if its budget is passed.
  virtual void Spend(double steps) = 0;
  virtual void MakeRoom(int64_t elements) = 0;
  virtual void CountIteration() = 0;
  // An empty list with room for so many.
  virtual std::vector<Element> Allocate(int64_t elements) = 0;

  // For something undefined that may show in another form of the program.
  virtual void Risk(Cause cause) = 0;
  virtual void Emit(absl::string_view tag, const Value& operands) = 0;
  // For when it is open what the instruction's computations emit.
  virtual void LoseEffects(const Instruction& instruction) = 0;
  // For when they aren't run at all.
  virtual void LoseCourse() = 0;

  // Null on a single device.
  const Meeting* meeting = nullptr;
};

// An instruction's shape, worked out once.
struct Declared {
  explicit Declared(absl::string_view shape);

  bool is_omitted;
  std::vector<Shape> leaves;
  // Of a tuple: where each element's leaves start, and where the last ends.
  Index starts;
};

struct Operand {
  const Value* value;
  const Declared* declared;
};

class Op {
 public:
  Op(Context& context, const Instruction& instruction, const Declared& declared,
     absl::Span<const Operand> operands)
      : context(context),
        instruction(instruction),
        declared_(declared),
        operands_(operands) {}

  int operand_count() const { return static_cast<int>(operands_.size()); }
  const Value& value(int i) const { return *operands_.at(i).value; }
  const Tensor& operand(int i) const;
  // Those of all operands.
  Value AllLeaves() const;
  // The leaves of an element of the first operand.
  Value TupleElement(int64_t index) const;
  // The one type of these operands.
  const Type& TypeOf(int first, int count) const;
  // Their one list of sizes. A dynamic dimension decides for the others.
  Index SizesOf(int first, int count) const;

  absl::string_view Text(absl::string_view key) const {
    return FindAttribute(instruction.attributes, key);
  }
  bool IsSet(absl::string_view key) const { return Text(key) == "true"; }
  int64_t Number(absl::string_view key, int64_t otherwise = 0) const;
  // Every integer in the attribute, in order.
  Index Numbers(absl::string_view key) const { return NumbersIn(Text(key)); }
  static Index NumbersIn(absl::string_view text);
  ComputationId Callee(absl::string_view role) const;

  // For an operation whose operands don't tell its shape.
  const std::vector<Shape>& declared() const;
  // The declared type of a leaf, or else that of the operand with its number.
  const Type& type(int leaf = 0) const;
  bool IsDynamic(size_t dimension) const {
    return !declared_.leaves.empty() &&
           declared_.leaves[0].IsDynamic(dimension);
  }
  // The shape of a leaf of the result, checked against the declared one.
  Shape Result(const Type& type, Index sizes, int leaf = 0) const;

  // The tensor that has `element_at(index)` at each index.
  template <typename ElementAt>
  Tensor Build(const Shape& shape, ElementAt element_at) const {
    std::vector<Element> elements = context.Allocate(shape.count());
    ForEachIndex(shape.sizes, [&](const Index& index) {
      elements.push_back(element_at(index));
    });
    return {shape, std::move(elements)};
  }
  // The declared result, with every element unspecified.
  Value Unspecified(Cause cause) const;

  Context& context;
  const Instruction& instruction;

 private:
  const Declared& declared_;
  absl::Span<const Operand> operands_;
};

using Handler = Value (*)(const Op&);
using Handlers = std::map<absl::string_view, Handler>;

Handlers BitHandlers();
Handlers CollectiveHandlers();
Handlers ControlHandlers();
Handlers ConvolutionHandlers();
Handlers DotHandlers();
Handlers ElementwiseHandlers();
Handlers FourierHandlers();
Handlers IndexingHandlers();
Handlers MovementHandlers();
Handlers NormalizationHandlers();
Handlers RandomHandlers();
Handlers ReductionHandlers();
Handlers SortingHandlers();
Handlers TriangularHandlers();

// The edges of a manual region.
Value ToShard(const Op& op);
Value ToWhole(const Op& op);

// The custom call "TopK", whose comparator takes two values and at times their
// places.
Value TopKByComparator(const Op& op);
// Of a conditional whose choice is specified: its callee and its argument.
std::pair<ComputationId, int> ChosenBranch(const Op& op);
// An asynchronous start ends its tuple with a context that means nothing.
Value WithContext(const Op& op, Value leaves);

// For any other opcode.
Value ApplyUnaryOrBinary(const Op& op);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_OP_H_
