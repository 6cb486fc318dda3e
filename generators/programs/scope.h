// A computation of a typed program under construction, and the families of
// operations that add to it.

#ifndef HLOFUZZ_GENERATORS_PROGRAMS_SCOPE_H_
#define HLOFUZZ_GENERATORS_PROGRAMS_SCOPE_H_

#include <optional>
#include <string>
#include <vector>

#include "generators/policy.h"
#include "hlo/array.h"
#include "hlo/module.h"

namespace hlofuzz {

// Unless a draft says otherwise.
inline constexpr int kMostRank = 4;
inline constexpr int64_t kMostElements = 96;

// An instruction whose result is an array.
struct Value : ArrayShape {
  InstructionId id;
};
using Values = std::vector<Value>;
using Shapes = std::vector<ArrayShape>;

class Scope;

// Each of a family's functions adds an operation on `x`, and returns its
// result; or nothing, if it has none that fits.
using Result = std::optional<Value>;
struct Family {
  Feature feature;
  Result (*add)(Scope& scope, const Value& x);
};

struct ProgramDraft {
  Sampler& sampler;
  // A few of each, so that values fit together.
  std::vector<const NumberType*> types = {};
  Dimensions sizes = {};
  Module module = {};
  int effects = 0;
  int most_rank = kMostRank;
  int64_t most_elements = kMostElements;
  // A component's own, beside the shared ones.
  absl::Span<const Family> families = {};
  // Those before it belong to other programs.
  size_t first_instruction = 0;
};

class Scope {
 public:
  enum class Role {
    kEntry,  // It gets parameters as it needs them.
    kCallee,
    kPure,  // With no effects, control edges or dead code.
  };

  explicit Scope(ProgramDraft& draft);
  // A callee of `caller`.
  Scope(const Scope& caller, Role role);

  Sampler& sampler() const { return draft_.sampler; }
  Module& module() const { return draft_.module; }
  int NextEffect() const { return ++draft_.effects; }
  ComputationId id() const { return id_; }
  bool is_pure() const { return role_ == Role::kPure; }
  int depth() const { return depth_; }
  const Values& values() const { return values_; }

  int most_rank() const { return draft_.most_rank; }
  int64_t most_elements() const { return draft_.most_elements; }
  bool is_large() const { return most_elements() > kMostElements; }
  // Whether one operation may take the interpreter so many steps.
  bool Affords(int64_t steps) const { return steps <= 2'000'000; }
  bool AffordsWindows(const Dimensions& places, const Dimensions& sizes) const;

  // Any instruction. It isn't among the values.
  InstructionId Add(Instruction instruction);
  Value Emit(const char* opcode, const ArrayShape& shape,
             const Values& operands, Attributes attributes = {},
             std::vector<Callee> callees = {});
  // Makes an instruction one of the values.
  Value Offer(InstructionId id, const ArrayShape& shape);

  Value Parameter(const ArrayShape& shape);
  InstructionId TupleParameter(const Shapes& shapes);
  Value Constant(const Array& array);
  Value Scalar(const NumberType* type, Number number);
  Value Uniform(const ArrayShape& shape, Number number);
  Value AnyConstant(const ArrayShape& shape);
  InstructionId Tuple(const Values& elements);
  Value Element(InstructionId tuple, int index, const ArrayShape& shape);
  // Offers some of a tuple's elements, and returns the last of those.
  Value SomeElements(InstructionId tuple, const Shapes& shapes);

  // Mostly the newest value, so that operations form chains.
  Value Pick();
  // A value of this shape: an earlier one, a constant or a new leaf.
  Value Obtain(const ArrayShape& shape);
  // One that isn't `other`, as a rule.
  Value ObtainBeside(const Value& other);
  // `value` in this shape, by converting, cutting and broadcasting it.
  Value Coerce(Value value, const ArrayShape& shape);

  const NumberType* DrawType() { return sampler().Pick(draft_.types); }
  const NumberType* DrawIndexType();
  int64_t DrawSize() { return sampler().Pick(draft_.sizes); }
  ArrayShape DrawShape();

  // Adds so many operations, of the families that the case has switched on.
  void Grow(int operations);
  // Makes the root of what nothing uses yet, and returns its arrays. It is a
  // tuple unless there is just one.
  Shapes FinishWithUnused();
  void Finish(InstructionId root);

  // The newest token and effect, or kNoId.
  InstructionId token = kNoId;
  InstructionId last_effect = kNoId;

 private:
  Value Leaf(const ArrayShape& shape);

  ProgramDraft& draft_;
  Role role_;
  int depth_ = 0;
  ComputationId id_;
  int parameters_ = 0;
  Values values_;
};

// These draw what a draft needs, in this order.
void ChooseFamilies(Sampler& sampler);
std::vector<const NumberType*> DrawTypes(Sampler& sampler);
Dimensions DrawSmallSizes(Sampler& sampler);

std::string TupleShapeOf(const Shapes& shapes);
// "{1,2}".
std::string ListOf(const Dimensions& numbers);
// From 0 to `count` - 1, at times in order.
Dimensions DrawPermutation(Tape& tape, int count);
// In ascending order.
Dimensions DrawSubset(Tape& tape, int count, int size);

// elementwise.cc
Result AddUnary(Scope& scope, const Value& x);
Result AddBinary(Scope& scope, const Value& x);
Value Combine(Scope& scope, const Value& x, const Value& y);
Result AddComparison(Scope& scope, const Value& x);
Result AddChoice(Scope& scope, const Value& x);
Result AddConversion(Scope& scope, const Value& x);
Value Convert(Scope& scope, Value x, const NumberType* type);
// movement.cc
Result AddBroadcast(Scope& scope, const Value& x);
Result AddReshape(Scope& scope, const Value& x);
Result AddTranspose(Scope& scope, const Value& x);
Result AddReverse(Scope& scope, const Value& x);
Result AddSlice(Scope& scope, const Value& x);
Result AddConcatenate(Scope& scope, const Value& x);
Result AddPad(Scope& scope, const Value& x);
// indexing.cc
Result AddDynamicSlice(Scope& scope, const Value& x);
Result AddDynamicUpdate(Scope& scope, const Value& x);
Result AddGather(Scope& scope, const Value& x);
Result AddScatter(Scope& scope, const Value& x);
// reductions.cc
Result AddReduce(Scope& scope, const Value& x);
Result AddReduceWindow(Scope& scope, const Value& x);
Result AddSort(Scope& scope, const Value& x);
// An associative and commutative computation on scalars of these types, and its
// identities.
std::pair<ComputationId, std::vector<Number>> AddCombiner(Scope& scope,
                                                          const Values& inputs);
// contractions.cc
Result AddDot(Scope& scope, const Value& x);
Result AddConvolution(Scope& scope, const Value& x);
// calls.cc
Result AddTuple(Scope& scope, const Value& x);
Result AddCall(Scope& scope, const Value& x);
Result AddFusion(Scope& scope, const Value& x);
Result AddConditional(Scope& scope, const Value& x);
// loops.cc
Result AddLoop(Scope& scope, const Value& x);
// effects.cc
Result AddEffect(Scope& scope, const Value& x);
void OrderSomeInstructions(Scope& scope);
// repeats.cc
Result AddRepeat(Scope& scope, const Value& x);
Result AddTwin(Scope& scope, const Value& x);
// selections.cc
Result AddArgMax(Scope& scope, const Value& x);
Result AddSelectAndScatter(Scope& scope, const Value& x);
Result AddTopK(Scope& scope, const Value& x);
Result AddBatchedIndexing(Scope& scope, const Value& x);
// functions.cc
Result AddMap(Scope& scope, const Value& x);
Result AddFunction(Scope& scope, const Value& x);
Result AddFourier(Scope& scope, const Value& x);
// precision.cc
Result AddReducePrecision(Scope& scope, const Value& x);
Result AddOtherWidth(Scope& scope, const Value& x);
Result AddNarrowType(Scope& scope, const Value& x);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_SCOPE_H_
