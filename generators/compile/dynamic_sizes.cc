// A dimension whose size is known only at run time, through a few operations
// and into a reduction.

#include "absl/strings/str_join.h"
#include "generators/compile/dynamic_array.h"
#include "generators/compile/families.h"

namespace hlofuzz {

DynamicArray::DynamicArray(Scope& scope, const Value& x)
    : scope_(scope), array_(x), along_(scope.sampler().Draw(x.rank())) {
  const ArrayShape scalar = {FindNumberType("s32")};
  const Values operands = {scope.Scalar(scalar.type, 1), scope.Obtain(scalar),
                           scope.Scalar(scalar.type, x.dimensions[along_])};
  Apply("set-dimension-size", {x.id, scope.Emit("clamp", scalar, operands).id},
        {{"dimensions", ListOf({along_})}});
}

void DynamicArray::AddOperation() {
  Sampler& sampler = scope_.sampler();
  const InstructionId x = array_.id;
  const int dimension = sampler.Draw(array_.rank());
  const Attribute along = {"dimensions", ListOf({dimension})};
  switch (sampler.Draw(5)) {
    case 0:
      return Apply(array_.type->kind == NumberType::kPred ? "or" : "add",
                   {x, x}, {});
    case 1:
      return Apply("reverse", {x}, {along});
    case 2:
      array_.dimensions[dimension] *= 2;
      return Apply("concatenate", {x, x}, {along});
    case 3: {
      const int low = sampler.Draw(3), high = sampler.Draw(3),
                interior = sampler.Draw(2);
      std::vector<std::string> paddings(array_.rank(), "0_0_0");
      paddings[dimension] = absl::StrCat(low, "_", high, "_", interior);
      int64_t& size = array_.dimensions[dimension];
      size += low + high + (size - 1) * interior;
      return Apply("pad", {x, scope_.Obtain({array_.type}).id},
                   {{"padding", absl::StrJoin(paddings, "x")}});
    }
    default: {
      const Dimensions order = DrawPermutation(sampler, array_.rank()),
                       sizes = array_.dimensions;
      for (int i = 0; i < array_.rank(); ++i)
        array_.dimensions[i] = sizes[order[i]];
      along_ = std::ranges::find(order, along_) - order.begin();
      return Apply("transpose", {x}, {{"dimensions", ListOf(order)}});
    }
  }
}

Value DynamicArray::Reduce() {
  ArrayShape shape = array_;
  shape.dimensions.erase(shape.dimensions.begin() + along_);
  const auto [combiner, identities] = AddCombiner(scope_, {array_});
  return scope_.Emit(
      "reduce", shape, {array_, scope_.Scalar(shape.type, identities[0])},
      {{"dimensions", ListOf({along_})}}, {{"to_apply", combiner}});
}

std::string DynamicArray::ShapeText() const {
  std::vector<std::string> sizes;
  for (int i = 0; i < array_.rank(); ++i)
    sizes.push_back(
        absl::StrCat(i == along_ ? "<=" : "", array_.dimensions[i]));
  return absl::StrCat(array_.type->name, "[", absl::StrJoin(sizes, ","), "]");
}

void DynamicArray::Apply(const char* opcode, IdList operands,
                         Attributes attributes, std::vector<Callee> callees) {
  array_.id = scope_.Add({.operands = std::move(operands),
                          .opcode = opcode,
                          .shape = ShapeText(),
                          .callees = std::move(callees),
                          .attributes = std::move(attributes)});
}

Result AddDynamicSize(Scope& scope, const Value& x) {
  if (x.rank() == 0 || x.size() == 0 || scope.is_pure() ||
      !scope.Affords(100 * x.size()))
    return std::nullopt;
  DynamicArray array(scope, x);
  for (int count = scope.sampler().Draw(3); count > 0; --count)
    array.AddOperation();
  return array.Reduce();
}

}  // namespace hlofuzz
