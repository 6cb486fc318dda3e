// Asynchronous pairs, with other work between their two halves.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "generators/memory/families.h"
#include "hlo/shape.h"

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

// `data` is the shape of its arrays together, and of what it gives in the end.
Instruction StartOfCollective(Scope& scope, const Values& arrays,
                              const std::string& data) {
  const Value& x = arrays[0];
  const Attribute groups = {"replica_groups", "{{0}}"};
  IdList operands;
  for (const Value& array : arrays) operands.push_back(array.id);
  switch (scope.sampler().Draw(x.rank() > 0 ? 3 : 2)) {
    case 0:
      return {.operands = operands,
              .opcode = "all-reduce-start",
              .shape = data,
              .callees = {{"to_apply", AddCombiner(scope, {x}).first}},
              .attributes = {groups}};
    case 1:
      return {.operands = operands,
              .opcode = "collective-permute-start",
              .shape = TupleShape({data, data, "u32[]", "u32[]"}),
              .attributes = {{"source_target_pairs", "{{0,0}}"}}};
    default:
      return {.operands = operands,
              .opcode = "all-gather-start",
              .shape = TupleShape({data, data}),
              .attributes = {groups, {"dimensions", "{0}"}}};
  }
}

// It writes the first element of each array into one of the targets.
Result AddPermuteInPlace(Scope& scope, const Value& x) {
  if (x.rank() == 0 || x.size() == 0) return std::nullopt;
  Sampler& sampler = scope.sampler();
  const Values sources = WithOthersOfShape(scope, x, 1);
  Values targets;
  for (size_t i = 0; i < sources.size(); ++i)
    targets.push_back(AnyOfShape(scope, x));
  const InstructionId corner =
      scope.Tuple(Values(x.rank(), scope.Scalar(FindNumberType("s32"), 0)));
  const std::vector<std::string> sizes(sources.size(),
                                       ListOf(Dimensions(x.rank(), 1)));
  Instruction permute = {
      .operands = {x.id, targets[0].id, corner, corner},
      .opcode = "collective-permute",
      .shape = x.text(),
      .attributes = {
          {"source_target_pairs", "{{0,0}}"},
          {"slice_sizes", absl::StrCat("{", absl::StrJoin(sizes, ","), "}")}}};
  const Shapes shapes(sources.size(), x);
  if (sources.size() > 1) {
    const std::string indices = scope.module()[corner].shape;
    const InstructionId corners =
        scope.Add({.operands = {corner, corner},
                   .opcode = "tuple",
                   .shape = TupleShape({indices, indices})});
    permute.operands = {scope.Tuple(sources), scope.Tuple(targets), corners,
                        corners};
    permute.shape = TupleShapeOf(shapes);
  }
  if (sampler.Chance(60)) {
    const std::string data = permute.shape;
    permute.opcode += "-start";
    permute.shape = TupleShape({data, data, "u32[]", "u32[]"});
    permute = {.operands = {scope.Add(permute)},
               .opcode = "collective-permute-done",
               .shape = data};
  }
  const InstructionId result = scope.Add(permute);
  return sources.size() == 1 ? scope.Offer(result, x)
                             : scope.SomeElements(result, shapes);
}

// A send, or a receive, from the host.
Result AddTransfer(Scope& scope, const Value& x) {
  const bool sends = scope.sampler().Chance(50);
  const Attributes channel = {{"channel_id", absl::StrCat(scope.NextEffect())},
                              {"is_host_transfer", "true"}};
  const InstructionId token =
      scope.Add({.opcode = "after-all", .shape = "token[]"});
  const InstructionId start =
      scope.Add({.operands = sends ? IdList{x.id, token} : IdList{token},
                 .opcode = sends ? "send" : "recv",
                 .shape = TupleShape({x.text(), "u32[]", "token[]"}),
                 .attributes = channel});
  const Result update = AddUpdateInPlace(scope, x);
  const InstructionId done =
      scope.Add({.operands = {start},
                 .opcode = sends ? "send-done" : "recv-done",
                 .shape = sends ? "token[]" : TupleShape({x.text(), "token[]"}),
                 .attributes = channel});
  if (!sends) return scope.Element(done, 0, x);
  return scope.Emit("add-dependency", x, {update.value_or(x), {x, done}});
}

}  // namespace

Result AddAsyncPair(Scope& scope, const Value& x) {
  if (scope.is_pure()) return std::nullopt;
  Sampler& sampler = scope.sampler();
  const int kind = static_cast<int>(sampler.Draw(9));
  if (kind == 8) return AddPermuteInPlace(scope, x);
  if (kind == 7) return AddTransfer(scope, x);
  const Values arrays = kind < 3 ? Values{x} : WithOthersOfShape(scope, x, 1);
  const Shapes shapes(arrays.size(), x);
  const std::string data = arrays.size() == 1 ? x.text() : TupleShapeOf(shapes);
  const Instruction start =
      kind == 0  ? Instruction{.operands = {x.id},
                               .opcode = "copy-start",
                               .shape = TupleShape({data, data, "u32[]"})}
      : kind < 3 ? StartOfWrapped(scope, x)
                 : StartOfCollective(scope, arrays, data);
  InstructionId last = scope.Add(start);
  if (start.opcode == "async-start" && sampler.Chance(20))
    last = scope.Add(
        {.operands = {last}, .opcode = "async-update", .shape = start.shape});
  if (sampler.Chance(60)) AddUpdateInPlace(scope, x);
  const InstructionId done = scope.Add(
      {.operands = {last},
       .opcode = start.opcode.substr(0, start.opcode.rfind('-')) + "-done",
       .shape = data});
  return arrays.size() == 1 ? scope.Offer(done, x)
                            : scope.SomeElements(done, shapes);
}

}  // namespace hlofuzz
