#include "generators/loading/excerpts.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"

namespace hlofuzz {
namespace {

constexpr size_t kLongestLiteral = 200;

std::string KindOf(const Instruction& instruction) {
  std::string kind =
      absl::StrCat(instruction.opcode, " ",
                   instruction.shape.substr(0, instruction.shape.find('[')));
  for (const Attribute& attribute : instruction.attributes) {
    absl::StrAppend(&kind, " ", attribute.key);
  }
  return kind;
}

class Excerpt {
 public:
  explicit Excerpt(const Module& source) : source_(source) {}

  Module Around(InstructionId id) && {
    // The end of an asynchronous operation needs its start.
    std::vector<InstructionId> chain = {id};
    while (!source_[chain.back()].operands.empty() &&
           MustBeContinued(source_[source_[chain.back()].operands[0]])) {
      chain.push_back(source_[chain.back()].operands[0]);
    }
    const ComputationId entry = module_.entry = module_.AddComputation("e");
    InstructionId previous = kNoId;
    for (; !chain.empty(); chain.pop_back()) {
      Instruction copy = source_[chain.back()];
      copy.control_predecessors.clear();
      for (size_t i = 0; i < copy.operands.size(); ++i) {
        copy.operands[i] = i == 0 && previous != kNoId
                               ? previous
                               : AddParameter(entry, copy.operands[i]);
      }
      for (Callee& callee : copy.callees) callee.id = AddOutline(callee.id);
      if (copy.opcode == "parameter") copy.literal = std::string("0");
      previous = Add(entry, std::move(copy));
    }
    Compact(module_);
    return std::move(module_);
  }

 private:
  InstructionId Add(ComputationId computation, Instruction instruction) {
    instruction.name = absl::StrCat("v", module_.instructions.size());
    const InstructionId added =
        module_.Add(computation, std::move(instruction));
    return module_.computations[computation].root = added;
  }

  InstructionId AddParameter(ComputationId computation, InstructionId like) {
    int number = 0;
    for (InstructionId id : module_.computations[computation].instructions) {
      number += module_[id].opcode == "parameter";
    }
    return Add(computation, {.opcode = "parameter",
                             .shape = source_[like].shape,
                             .literal = absl::StrCat(number)});
  }

  // A callee's parameters, and a root that uses them.
  ComputationId AddOutline(ComputationId id) {
    const Computation& source = source_.computations[id];
    const ComputationId outline =
        module_.AddComputation(absl::StrCat("f", module_.computations.size()));
    module_.computations[outline].is_fusion = source.is_fusion;
    Instruction root = {.shape = source_[source.root].shape};
    for (InstructionId member : source.instructions) {
      if (source_[member].opcode != "parameter") continue;
      root.operands.push_back(AddParameter(outline, member));
    }
    MakePlain(module_, root);
    Add(outline, std::move(root));
    return outline;
  }

  const Module& source_;
  Module module_;
};

}  // namespace

std::vector<Module> ExcerptsOf(const Module& module) {
  std::vector<Module> excerpts;
  std::set<std::string> kinds;
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    if (module.HasInstruction(id) &&
        module[id].literal.size() <= kLongestLiteral &&
        kinds.insert(KindOf(module[id])).second) {
      excerpts.push_back(Excerpt(module).Around(id));
    }
  }
  return excerpts;
}

}  // namespace hlofuzz
