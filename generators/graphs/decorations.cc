// Control edges and domains, which real dumps seldom have.

#include <algorithm>
#include <numeric>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "generators/graphs/long_lists.h"
#include "generators/graphs/modules.h"
#include "hlo/domain.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

using enum Feature;

constexpr const char* kMetadata[] = {"{maximal device=0}", "{maximal device=1}",
                                     "{replicated}"};
// Caps what is added to a large module, and how far an edge reaches.
constexpr int kMostDecorations = 200;
constexpr int kMostInFrontier = 1000;
constexpr int kMostKinds = 20;

// Needs lists in topological order, and keeps them so.
void AddControlEdges(Module& module, Sampler& sampler) {
  const int most = std::min<int>(module.instructions.size(), kMostDecorations);
  for (int count = sampler.DrawCount(most); count > 0; --count) {
    const InstructionId id = sampler.Draw(module.instructions.size());
    const auto& list = module.computations[module[id].parent].instructions;
    const int place = std::ranges::find(list, id) - list.begin();
    if (place == 0) continue;
    const int reach = sampler.Chance(30) ? place : std::min(place, 4);
    const InstructionId earlier = list[place - 1 - sampler.Draw(reach)];
    IdList& predecessors = module[id].control_predecessors;
    if (std::ranges::count(predecessors, earlier) > 0) continue;
    predecessors.push_back(earlier);
    sampler.Note(kControlEdge);
  }
}

class DomainInserter {
 public:
  DomainInserter(Module& module, Sampler& sampler)
      : module_(module),
        sampler_(sampler),
        first_new_(module.instructions.size()),
        is_wrapped_(module.computations.size()) {
    for (const Instruction& instruction : module.instructions) {
      names_.insert(instruction.name);
      if (instruction.opcode != "async-start") continue;
      for (const Callee& callee : instruction.callees) {
        is_wrapped_[callee.id] = true;
      }
    }
  }

  void Run() {
    const int most = std::min(first_new_, kMostDecorations / 8);
    for (int count = sampler_.DrawCount(most + 1); count > 0; --count) {
      const InstructionId id = first_new_ - 1 - sampler_.Draw(first_new_);
      if (!is_wrapped_[module_[id].parent]) InsertNear(id);
    }
    if (sampler_.Wants(kManyDomains)) InsertCrowd();
    for (const std::string& kind : std::set(kinds_.begin(), kinds_.end())) {
      if (!kind.empty()) AssignMetadata(kind);
    }
  }

 private:
  // Many domains on one instruction, which may all enter one region too.
  void InsertCrowd() {
    const InstructionId hub = sampler_.Draw(first_new_);
    int missing =
        CanHaveMoreUsers(module_, hub) ? sampler_.DrawListLength() : 0;
    if (missing == 0) return;
    sampler_.Note(kManyDomains);
    const bool own_kinds = missing <= kMostKinds && sampler_.Takes(kManyKinds);
    for (const Instruction& user : module_.instructions)
      missing -= std::ranges::count(user.operands, hub) > 0;
    const int first_in_crowd = module_.instructions.size();
    const bool joined = sampler_.Chance(50);
    IdList wrapped;
    for (int i = 0; i < missing; ++i) {
      kind_ = own_kinds ? absl::StrCat("kind", i) : kShardingKind;
      // It takes two to disagree.
      for (int copy = 0; copy <= own_kinds; ++copy)
        wrapped.push_back(AddDomain(hub));
    }
    if (!wrapped.empty() && sampler_.Chance(60)) {
      damaged_in_crowd_ =
          2 * first_in_crowd + sampler_.Draw(2 * wrapped.size());
    }
    if (joined) AddBeside(module_, hub, std::exchange(wrapped, {}));
    for (InstructionId domain : wrapped) AddBeside(module_, hub, {domain});
    kinds_.resize(module_.instructions.size() - first_new_);
  }

  InstructionId AddDomain(InstructionId id) {
    Instruction domain = {
        .operands = {id}, .opcode = "domain", .shape = module_[id].shape};
    do {
      domain.name = absl::StrCat("d", next_number_++);
    } while (names_.contains(domain.name));
    kinds_.push_back(kind_);
    return module_.Add(module_[id].parent, std::move(domain));
  }

  void InsertNear(InstructionId id) {
    const ComputationId parent = module_[id].parent;
    const Computation& computation = module_.computations[parent];
    const bool second = sampler_.Wants(kSecondDomainKind);
    kind_ = second ? kSecondKind : kShardingKind;
    if (!computation.is_fusion && sampler_.Wants(kUnusedDomain)) {
      if (Wrap(id) != id) sampler_.Note(kUnusedDomain);
    } else if (sampler_.Wants(kRootDomain) || module_[id].operands.empty()) {
      const InstructionId root = Wrap(computation.root);
      if (root != computation.root) sampler_.Note(kRootDomain);
      module_.computations[parent].root = root;
    } else if (computation.instructions.size() <= kMostInFrontier &&
               sampler_.Takes(kDomainFrontier)) {
      CutBefore(id);
    } else {
      const size_t index = sampler_.Draw(module_[id].operands.size());
      const InstructionId wrapped = Wrap(module_[id].operands[index]);
      module_[id].operands[index] = wrapped;
    }
  }

  // Cuts every edge from before `first` to it or later, so that regions split.
  // The users of a value share its domain.
  void CutBefore(InstructionId first) {
    std::map<InstructionId, InstructionId> wrapped;
    const auto list = module_.computations[module_[first].parent].instructions;
    for (InstructionId user : list) {
      if (user < first || user >= first_new_) continue;
      for (size_t i = 0; i < module_[user].operands.size(); ++i) {
        const InstructionId operand = module_[user].operands[i];
        if (operand >= first) continue;
        if (!wrapped.contains(operand)) wrapped[operand] = Wrap(operand);
        module_[user].operands[i] = wrapped[operand];
      }
    }
  }

  // Puts a domain or a chain of them around `id`, if it can have one.
  InstructionId Wrap(InstructionId id) {
    if (MustBeContinued(module_[id]) || module_[id].shape.empty()) return id;
    do {
      if (IsDomain(module_[id])) sampler_.Note(kChainedDomain);
      id = AddDomain(id);
    } while (sampler_.Wants(kChainedDomain));
    sampler_.Note(kDomain);
    if (kind_ == kSecondKind) sampler_.Note(kSecondDomainKind);
    return id;
  }

  // Joins the sides that an edge connects, and draws metadata for each group.
  // Instruction i has the operand side 2i and the user side 2i + 1.
  void AssignMetadata(absl::string_view kind) {
    if (std::ranges::count(kinds_, kind) == 0) return;
    const auto is_cut = [&](InstructionId id) {
      return id >= first_new_ && kinds_[id - first_new_] == kind;
    };
    std::vector<int> group(2 * module_.instructions.size());
    std::iota(group.begin(), group.end(), 0);
    const auto find = [&](int side) {
      while (group[side] != side) side = group[side] = group[group[side]];
      return side;
    };
    const auto join = [&](int a, int b) {
      const int leader = find(b);
      group[find(a)] = leader;
    };
    for (InstructionId id = 0; id < module_.instructions.size(); ++id) {
      if (!is_cut(id)) join(2 * id, 2 * id + 1);
      for (auto operand : module_[id].operands) join(2 * id, 2 * operand + 1);
    }
    const int damaged = damaged_in_crowd_ >= 0 ? damaged_in_crowd_
                        : sampler_.Wants(kInconsistentDomain)
                            ? 2 * first_new_ + sampler_.Draw(2 * kinds_.size())
                            : -1;
    std::map<int, int> drawn;
    const auto metadata = [&](int side) {
      const auto [entry, is_new] = drawn.try_emplace(find(side));
      if (is_new) entry->second = sampler_.Draw(std::size(kMetadata));
      const int shift = side == damaged && sampler_.Note(kInconsistentDomain);
      return Spell(kMetadata[(entry->second + shift) % std::size(kMetadata)],
                   module_[side / 2].shape);
    };
    for (InstructionId id = first_new_; id < module_.instructions.size();
         ++id) {
      if (!is_cut(id)) continue;
      const std::string operand_side = metadata(2 * id);
      SetSides(module_[id], {kind, operand_side, metadata(2 * id + 1)});
    }
  }

  // A tuple's sharding may list that of each of its arrays.
  std::string Spell(const char* metadata, absl::string_view shape) {
    const size_t arrays = std::ranges::count(shape, '[');
    if (!IsTupleShape(shape) || arrays == 0 ||
        !sampler_.Takes(kTupleMetadata)) {
      return metadata;
    }
    return absl::StrCat(
        "{", absl::StrJoin(std::vector<std::string>(arrays, metadata), ", "),
        "}");
  }

  Module& module_;
  Sampler& sampler_;
  InstructionId first_new_;
  std::vector<bool> is_wrapped_;  // By an async operation, so it cannot grow.
  absl::flat_hash_set<std::string> names_;
  int next_number_ = 0;
  std::string kind_;
  std::vector<std::string> kinds_;  // Of the new instructions that are domains.
  int damaged_in_crowd_ = -1;
};

}  // namespace

void Decorate(Module& module, Sampler& sampler, bool always_add_domains) {
  sampler.SwitchOn("long lists");
  AddLongList(module, sampler);
  const bool control_edges = sampler.Wants(kControlEdge);
  const bool domains = always_add_domains || sampler.Wants(kDomain);
  // Edges that are added last may touch domains, like any instruction.
  const bool edges_last = control_edges && domains && sampler.Chance(50);
  if (control_edges && !edges_last) AddControlEdges(module, sampler);
  if (domains) {
    DomainInserter(module, sampler).Run();
    if (sampler.Used(kManyDomains)) MakeNamesUnique(module);
    Compact(module);
  }
  if (edges_last) AddControlEdges(module, sampler);
}

}  // namespace hlofuzz
