// Asynchronous pairs, with other work between their two halves.

#include "absl/strings/str_cat.h"
#include "generators/memory/families.h"

namespace hlofuzz {

namespace {

// One operation on two arrays.
Instruction StartOfWrapped(Scope& scope, const Value& x) {
  const Value other = AnyOfShape(scope, x);
  Scope wrapped(scope, Scope::Role::kPure);
  const Values parameters = {wrapped.Parameter(x), wrapped.Parameter(x)};
  wrapped.Finish(
      wrapped
          .Emit(x.type->kind == NumberType::kPred ? "or" : "add", x, parameters)
          .id);
  return {.operands = {x.id, other.id},
          .opcode = "async-start",
          .shape = absl::StrCat("(", TupleShapeOf({x, x}), ", ", x.text(),
                                ", s32[])"),
          .callees = {{"calls", wrapped.id()}}};
}

Instruction DrawStart(Scope& scope, const Value& x) {
  const ArrayShape context = {FindNumberType("u32")};
  const Attribute groups = {"replica_groups", "{{0}}"};
  switch (scope.sampler().Draw(x.rank() > 0 ? 6 : 5)) {
    case 0:
      return {.operands = {x.id},
              .opcode = "copy-start",
              .shape = TupleShapeOf({x, x, context})};
    case 1:
      return {.operands = {x.id},
              .opcode = "all-reduce-start",
              .shape = x.text(),
              .callees = {{"to_apply", AddCombiner(scope, {x}).first}},
              .attributes = {groups}};
    case 2:
      return {.operands = {x.id},
              .opcode = "collective-permute-start",
              .shape = TupleShapeOf({x, x, context, context}),
              .attributes = {{"source_target_pairs", "{{0,0}}"}}};
    case 5:
      return {.operands = {x.id},
              .opcode = "all-gather-start",
              .shape = TupleShapeOf({x, x}),
              .attributes = {groups, {"dimensions", "{0}"}}};
    default:
      return StartOfWrapped(scope, x);
  }
}

}  // namespace

Result AddAsyncPair(Scope& scope, const Value& x) {
  if (scope.is_pure()) return std::nullopt;
  const Instruction start = DrawStart(scope, x);
  InstructionId last = scope.Add(start);
  if (start.opcode == "async-start" && scope.sampler().Chance(20))
    last = scope.Add(
        {.operands = {last}, .opcode = "async-update", .shape = start.shape});
  if (scope.sampler().Chance(60)) AddUpdateInPlace(scope, x);
  const std::string done =
      start.opcode.substr(0, start.opcode.rfind('-')) + "-done";
  return scope.Emit(done.c_str(), x, {{x, last}});
}

}  // namespace hlofuzz
