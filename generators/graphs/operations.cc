#include "generators/graphs/operations.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"

namespace hlofuzz {

using enum Feature;

InstructionId ModuleDraft::Add(ComputationId computation,
                               Instruction instruction) {
  instruction.name = absl::StrCat("v", module.instructions.size());
  if (instruction.shape.empty()) instruction.shape = value_shape;
  return module.Add(computation, std::move(instruction));
}

ComputationId ModuleDraft::AddComputation() {
  // XLA refuses a name such as f16.
  return module.AddComputation(absl::StrCat("g", module.computations.size()));
}

InstructionId Operations::AddConstant() {
  return Add({.opcode = "constant",
              .literal = draft_.value_shape == kScalarShape ? "0" : "{0}"});
}

InstructionId Operations::AddPlain(IdList operands) {
  Instruction plain = {.operands = std::move(operands),
                       .shape = draft_.value_shape};
  MakePlain(draft_.module, plain);
  return Add(std::move(plain));
}

InstructionId Operations::AddAny(const IdList& operands, int room,
                                 bool in_fusion) {
  InstructionId added = kNoId;
  const auto attempt = [&](Feature feature, int length, auto add) {
    if (added != kNoId || room < length || !sampler_.Wants(feature)) return;
    added = add();
    if (added != kNoId) sampler_.Note(feature);
  };
  if (!draft_.helpers.empty()) {
    attempt(kFusion, 1, [&] { return AddCall(operands, true); });
  }
  if (!draft_.helpers.empty() && !in_fusion) {
    attempt(kCall, 1, [&] { return AddCall(operands, false); });
    attempt(kLoop, 1, [&] { return AddLoop(operands[0]); });
    attempt(kConditional, 2, [&] { return AddConditional(operands); });
  }
  attempt(kTuple, 2, [&] { return AddTuple(operands); });
  if (!in_fusion) {
    attempt(kToken, kLongest, [&] { return AddTokens(operands); });
    attempt(kCollective, 1,
            [&] { return AddCollective(sampler_.Pick(operands)); });
  }
  return added != kNoId ? added : AddPlain(operands);
}

InstructionId Operations::AddTuple(const IdList& operands) {
  const InstructionId tuple =
      Add({.operands = operands,
           .opcode = "tuple",
           .shape = TupleShape(std::vector<absl::string_view>(
               operands.size(), draft_.value_shape))});
  return Add({.operands = {tuple},
              .opcode = "get-tuple-element",
              .attributes = {
                  {"index", absl::StrCat(sampler_.Draw(operands.size()))}}});
}

// Threads a token through an effect, and makes a value wait for it.
InstructionId Operations::AddTokens(const IdList& operands) {
  Instruction join = {.opcode = "after-all", .shape = kTokenShape};
  if (last_token_ != kNoId) join.operands = {last_token_};
  InstructionId token = Add(std::move(join));
  const uint32_t effect = sampler_.Draw(3);
  if (effect == 1) {
    token = Add({.operands = {operands.back(), token},
                 .opcode = "outfeed",
                 .shape = kTokenShape});
  } else if (effect == 2) {
    draft_.channels.emplace_back("send");
    const Attributes channel = {
        {"channel_id", absl::StrCat(draft_.channels.size())}};
    const InstructionId send =
        Add({.operands = {operands.back(), token},
             .opcode = "send",
             .shape = TupleShape({draft_.value_shape, "u32[]", kTokenShape}),
             .attributes = channel});
    token = Add({.operands = {send},
                 .opcode = "send-done",
                 .shape = kTokenShape,
                 .attributes = channel});
  }
  last_token_ = token;
  return Add({.operands = {operands[0], token}, .opcode = "add-dependency"});
}

InstructionId Operations::AddCollective(InstructionId operand) {
  // The last three need a dimension to work on.
  static constexpr const char* kOpcodes[] = {
      "collective-permute", "all-reduce", "collective-broadcast",
      "all-gather",         "all-to-all", "reduce-scatter"};
  const bool is_scalar = draft_.value_shape == kScalarShape;
  std::vector<std::string>& channels = draft_.channels;
  size_t channel = 0;
  if (!channels.empty() && sampler_.Wants(kSharedChannel)) {
    channel =
        channels.size() - sampler_.Draw(std::min<size_t>(channels.size(), 3));
  }
  if (channel > 0 && channels[channel - 1] != "send") {
    sampler_.Note(kSharedChannel);
  } else {
    channels.emplace_back(kOpcodes[sampler_.Draw(is_scalar ? 3 : 6)]);
    channel = channels.size();
  }
  Instruction collective = {.operands = {operand},
                            .opcode = channels[channel - 1]};
  const std::string& opcode = collective.opcode;
  Attributes& attributes = collective.attributes;
  attributes.push_back({"channel_id", absl::StrCat(channel)});
  attributes.push_back(opcode == kOpcodes[0]
                           ? Attribute{"source_target_pairs", "{{0,1}}"}
                           : Attribute{"replica_groups", "{}"});
  if (std::find(kOpcodes + 3, kOpcodes + 6, opcode) != kOpcodes + 6) {
    attributes.push_back({"dimensions", "{0}"});
  }
  if (opcode.find("reduce") != std::string::npos) {
    const ComputationId sum = draft_.AddComputation();
    IdList terms;
    for (const char* number : {"0", "1"}) {
      terms.push_back(draft_.Add(
          sum,
          {.opcode = "parameter", .shape = kScalarShape, .literal = number}));
    }
    draft_.module.computations[sum].root = draft_.Add(
        sum, {.operands = terms, .opcode = "add", .shape = kScalarShape});
    collective.callees = {{"to_apply", sum}};
  }
  return Add(std::move(collective));
}

InstructionId Operations::AddCall(const IdList& operands, bool as_fusion) {
  const auto helper =
      draft_.helpers.begin() + sampler_.Draw(draft_.helpers.size());
  if (as_fusion && (!helper->fusable || helper->called)) return kNoId;
  Instruction caller = {
      .opcode = as_fusion ? "fusion" : "call",
      .callees = {{as_fusion ? "calls" : "to_apply", helper->id}}};
  for (int i = 0; i < helper->parameters; ++i) {
    caller.operands.push_back(operands[i % operands.size()]);
  }
  helper->called = true;
  if (as_fusion) {
    caller.attributes = {{"kind", "kLoop"}};
    draft_.module.computations[helper->id].is_fusion = true;
    draft_.helpers.erase(helper);
  }
  return Add(std::move(caller));
}

ComputationId Operations::TakeUnaryHelper() {
  const auto helper = std::ranges::find_if(draft_.helpers, [](const Helper& h) {
    return h.parameters == 1 && !h.called;
  });
  if (helper == draft_.helpers.end()) return kNoId;
  const ComputationId id = helper->id;
  draft_.helpers.erase(helper);
  return id;
}

InstructionId Operations::AddLoop(InstructionId operand) {
  const ComputationId body = TakeUnaryHelper();
  if (body == kNoId) return kNoId;
  const ComputationId condition = draft_.AddComputation();
  draft_.Add(condition, {.opcode = "parameter", .literal = "0"});
  draft_.module.computations[condition].root = draft_.Add(
      condition, {.opcode = "constant", .shape = "pred[]", .literal = "false"});
  return Add({.operands = {operand},
              .opcode = "while",
              .callees = {{"condition", condition}, {"body", body}}});
}

InstructionId Operations::AddConditional(const IdList& operands) {
  Instruction conditional = {.opcode = "conditional"};
  for (InstructionId operand : operands) {
    const ComputationId branch = TakeUnaryHelper();
    if (branch == kNoId) break;
    conditional.operands.push_back(operand);
    conditional.callees.push_back({"branch_computations", branch});
  }
  if (conditional.callees.empty()) return kNoId;
  conditional.operands.insert(
      conditional.operands.begin(),
      Add({.opcode = "constant", .shape = "s32[]", .literal = "0"}));
  return Add(std::move(conditional));
}

}  // namespace hlofuzz
