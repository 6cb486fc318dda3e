// The operations for which a padder must mask, move or count a dynamic array's
// elements.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "generators/compile/dynamic_array.h"
#include "generators/compile/families.h"
#include "generators/passes/families.h"

namespace hlofuzz {

namespace {

class PaddedArray : public DynamicArray {
 public:
  using DynamicArray::DynamicArray;

  void AddAnyOperation() {
    switch (scope_.sampler().Draw(13)) {
      case 0:
        return Sort();
      case 1:
        return Reshape();
      case 2:
        return Broadcast();
      case 3:
        return Append();
      case 4:
        return Slide();
      case 5:
        return Branch();
      case 6:
        return Lookup();
      case 7:
        return Fold();
      case 8:
        return Update();
      case 9:
        return Choose();
      case 10:
        return Repeat();
      default:
        return AddOperation();
    }
  }

  Value Finish() {
    const Attribute along = {"dimensions", ListOf({along_})};
    const int way = static_cast<int>(scope_.sampler().Draw(6));
    if (way == 0)
      return scope_.Emit("get-dimension-size", {FindNumberType("s32")},
                         {array_}, {along});
    if (way > 2 || array_.type->kind == NumberType::kPred) return Reduce();
    const Dimensions batch =
        DimensionsBut(array_.rank(), static_cast<int>(along_));
    ArrayShape shape = array_;
    shape.dimensions.erase(shape.dimensions.begin() + along_);
    Attributes attributes = {{"lhs_contracting_dims", along.value},
                             {"rhs_contracting_dims", along.value}};
    if (!batch.empty())
      attributes.insert(attributes.end(), {{"lhs_batch_dims", ListOf(batch)},
                                           {"rhs_batch_dims", ListOf(batch)}});
    return scope_.Emit("dot", shape, {array_, array_}, std::move(attributes));
  }

 private:
  int AnyDimension() {
    return static_cast<int>(scope_.sampler().Draw(array_.rank()));
  }

  void Sort() {
    if (array_.type->is_inexact()) return;
    Scope comparator(scope_, Scope::Role::kPure);
    const Values sides = {comparator.Parameter({array_.type}),
                          comparator.Parameter({array_.type})};
    comparator.Finish(
        comparator
            .Emit("compare", {FindNumberType("pred")}, sides,
                  {{"direction", scope_.sampler().Chance(50) ? "GT" : "LT"}})
            .id);
    Apply("sort", {array_.id}, {{"dimensions", ListOf({AnyDimension()})}},
          {{"to_apply", comparator.id()}});
  }

  // Two neighbouring dimensions become one.
  void Reshape() {
    if (array_.rank() < 2) return;
    const int first =
        static_cast<int>(scope_.sampler().Draw(array_.rank() - 1));
    array_.dimensions[first] *= array_.dimensions[first + 1];
    array_.dimensions.erase(array_.dimensions.begin() + first + 1);
    along_ -= along_ > first;
    Apply("reshape", {array_.id}, {});
  }

  void Broadcast() {
    if (array_.rank() >= scope_.most_rank()) return;
    const int added =
        static_cast<int>(scope_.sampler().Draw(array_.rank() + 1));
    array_.dimensions.insert(array_.dimensions.begin() + added,
                             scope_.sampler().Between(1, 2));
    along_ += along_ >= added;
    Apply("broadcast", {array_.id},
          {{"dimensions", ListOf(DimensionsBut(array_.rank(), added))}});
  }

  // A static array, before or after it.
  void Append() {
    ArrayShape other = array_;
    array_.dimensions[along_] += other.dimensions[along_] =
        scope_.sampler().Between(1, 2);
    IdList operands = {array_.id, scope_.Obtain(other).id};
    if (scope_.sampler().Chance(50)) std::swap(operands[0], operands[1]);
    Apply("concatenate", std::move(operands),
          {{"dimensions", ListOf({along_})}});
  }

  // Its padding lets the window fit at any size.
  void Slide() {
    Sampler& sampler = scope_.sampler();
    const int dimension = AnyDimension(), size = sampler.Between(1, 3),
              stride = sampler.Between(1, 2),
              low = sampler.Between(0, size - 1);
    Dimensions sizes(array_.rank(), 1), strides = sizes;
    std::vector<std::string> pads(array_.rank(), "0_0");
    sizes[dimension] = size;
    strides[dimension] = stride;
    pads[dimension] = absl::StrCat(low, "_", size - 1 - low);
    array_.dimensions[dimension] =
        (array_.dimensions[dimension] - 1) / stride + 1;
    const auto [combiner, identities] = AddCombiner(scope_, {array_});
    Apply("reduce-window",
          {array_.id, scope_.Scalar(array_.type, identities[0]).id},
          {{"window", absl::StrCat("{size=", absl::StrJoin(sizes, "x"),
                                   " stride=", absl::StrJoin(strides, "x"),
                                   " pad=", absl::StrJoin(pads, "x"), "}")}},
          {{"to_apply", combiner}});
  }

  // Through a call, or a conditional of which one branch reverses it.
  void Branch() {
    const auto add_callee = [&](bool reverses) {
      Scope callee(scope_, Scope::Role::kPure);
      InstructionId root = callee.Add(
          {.opcode = "parameter", .shape = ShapeText(), .literal = "0"});
      if (reverses)
        root = callee.Add(
            {.operands = {root},
             .opcode = "reverse",
             .shape = ShapeText(),
             .attributes = {{"dimensions", ListOf({AnyDimension()})}}});
      callee.Finish(root);
      return callee.id();
    };
    if (scope_.sampler().Chance(30))
      return Apply("call", {array_.id}, {}, {{"to_apply", add_callee(true)}});
    const InstructionId choice = scope_.Obtain({FindNumberType("pred")}).id;
    Apply("conditional", {choice, array_.id, array_.id}, {},
          {{"true_computation", add_callee(true)},
           {"false_computation", add_callee(false)}});
  }

  // A reduction of a static dimension.
  void Fold() {
    const int dimension = AnyDimension();
    if (dimension == along_) return;
    array_.dimensions.erase(array_.dimensions.begin() + dimension);
    along_ -= along_ > dimension;
    const auto [combiner, identities] = AddCombiner(scope_, {array_});
    Apply("reduce", {array_.id, scope_.Scalar(array_.type, identities[0]).id},
          {{"dimensions", ListOf({dimension})}}, {{"to_apply", combiner}});
  }

  // Of its first element, which is there at any size.
  void Update() {
    IdList operands = {
        array_.id,
        scope_.Obtain({array_.type, Dimensions(array_.rank(), 1)}).id};
    operands.resize(2 + array_.rank(),
                    scope_.Scalar(FindNumberType("s32"), 0).id);
    Apply("dynamic-update-slice", std::move(operands), {});
  }

  // Between it and its reverse.
  void Choose() {
    if (array_.type->kind == NumberType::kComplex) return;
    const Value first = array_;
    Apply("reverse", {first.id}, {{"dimensions", ListOf({AnyDimension()})}});
    const InstructionId second = array_.id;
    array_.type = FindNumberType("pred");
    Apply("compare", {first.id, second}, {{"direction", "LT"}});
    array_.type = first.type;
    Apply("select", {array_.id, first.id, second}, {});
  }

  // A loop that runs once, and reverses it.
  void Repeat() {
    const std::string state = absl::StrCat("(pred[], ", ShapeText(), ")");
    const ArrayShape pred = {FindNumberType("pred")};
    const auto element = [&](Scope& scope, InstructionId tuple) {
      return scope.Add({.operands = {tuple},
                        .opcode = "get-tuple-element",
                        .shape = ShapeText(),
                        .attributes = {{"index", "1"}}});
    };
    const auto pack = [&](Scope& scope, bool goes_on, InstructionId array) {
      return scope.Add(
          {.operands = {scope.Scalar(pred.type, goes_on).id, array},
           .opcode = "tuple",
           .shape = state});
    };
    const Instruction parameter = {
        .opcode = "parameter", .shape = state, .literal = "0"};
    Scope test(scope_, Scope::Role::kPure), body(scope_, Scope::Role::kPure);
    test.Finish(test.Element(test.Add(parameter), 0, pred).id);
    body.Finish(pack(
        body, false,
        body.Add({.operands = {element(body, body.Add(parameter))},
                  .opcode = "reverse",
                  .shape = ShapeText(),
                  .attributes = {{"dimensions", ListOf({AnyDimension()})}}})));
    array_.id =
        element(scope_, scope_.Add({.operands = {pack(scope_, true, array_.id)},
                                    .opcode = "while",
                                    .shape = state,
                                    .callees = {{"condition", test.id()},
                                                {"body", body.id()}}}));
  }

  // Its elements are indices into a table.
  void Lookup() {
    if (!array_.type->is_integer()) return;
    const Value table =
        scope_.Obtain({scope_.DrawType(), {scope_.sampler().Between(1, 4)}});
    array_.type = table.type;
    Apply("gather", {table.id, array_.id},
          {{"offset_dims", "{}"},
           {"collapsed_slice_dims", "{0}"},
           {"start_index_map", "{0}"},
           {"index_vector_dim", absl::StrCat(array_.rank())},
           {"slice_sizes", "{1}"}});
  }
};

}  // namespace

Result AddDynamicOperations(Scope& scope, const Value& x) {
  if (x.rank() == 0 || x.size() == 0 || x.size() > 24 || scope.is_pure())
    return std::nullopt;
  PaddedArray array(scope, x);
  for (int count = scope.sampler().DrawCount(3); count > 0; --count)
    array.AddAnyOperation();
  return array.Finish();
}

}  // namespace hlofuzz
