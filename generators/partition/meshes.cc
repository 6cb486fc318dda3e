#include "generators/partition/meshes.h"

#include "base/text.h"
#include "generators/partition/features.h"
#include "generators/programs/scope.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "hlo/shape.h"

namespace hlofuzz {

namespace {

using namespace feature;

void NoteSharding(const Sharding& sharding, const Dimensions& sizes,
                  Sampler& sampler) {
  const int64_t tiles = ElementCount(sharding.tiles);
  sampler.Note(sharding.devices.empty()               ? kReplicated
               : tiles == 1                           ? kOneDevice
               : tiles < std::ssize(sharding.devices) ? kPartlyReplicated
                                                      : kTiled);
  if (!sharding.Divides(sizes)) sampler.Note(kUneven);
  for (size_t d = 0; d < sharding.tiles.size(); ++d) {
    if (sizes[d] < sharding.tiles[d]) sampler.Note(kEmptyShards);
  }
}

// The entry, and the bodies of its calls, loops and branches.
std::vector<ComputationId> PartitionedComputations(const Module& module) {
  const std::vector<bool> is_manual = FindManualComputations(module);
  std::vector<ComputationId> found = {module.entry};
  for (size_t i = 0; i < found.size(); ++i) {
    for (InstructionId id : module.computations[found[i]].instructions) {
      if (!IsOneOf(module[id].opcode, {"call", "conditional", "while"}))
        continue;
      for (const Callee& callee : module[id].callees) {
        if (!is_manual[callee.id] && std::ranges::count(found, callee.id) == 0)
          found.push_back(callee.id);
      }
    }
  }
  return found;
}

class Annotator {
 public:
  Annotator(Module& module, const DrawnMesh& mesh, Sampler& sampler)
      : module_(module), mesh_(mesh), sampler_(sampler) {}

  void Annotate(InstructionId id) {
    Instruction& instruction = module_[id];
    const auto arrays = ArraysOf(instruction.shape);
    if (IsTupleShape(instruction.shape) || !arrays || arrays->empty() ||
        ShardingOf(instruction))
      return;
    const Dimensions& sizes = arrays->front().dimensions;
    const bool is_parameter = instruction.opcode == "parameter";
    const bool is_root = id == module_.computations[instruction.parent].root;
    const bool is_outer =
        instruction.parent == module_.entry && (is_parameter || is_root);
    if (!IsCustomCall(instruction, kConstraint)) {
      if (sizes.empty() ||
          IsOneOf(instruction.opcode, {"call", "conditional", "while"}) ||
          (!is_outer && (is_parameter || is_root)))
        return;
      if (!sampler_.Chance(is_outer                       ? 85
                           : instruction.operands.empty() ? inner_percent_ / 2
                                                          : inner_percent_)) {
        sampler_.Note(kLeftOpen);
        return;
      }
    }
    // JAX's own arrays are evenly cut.
    const Sharding sharding =
        Choose(sizes, is_outer && mesh_.is_for_shardy ? Cut::kEven : cut_);
    NoteSharding(sharding, sizes, sampler_);
    SetAttribute(instruction.attributes, "sharding", WriteSharding(sharding));
    if (sharding.Divides(sizes) || !is_outer) last_ = sharding;
    // It can have any sharding only as an inner value.
    if (is_parameter && mesh_.is_for_shardy && cut_ == Cut::kAny &&
        sampler_.Chance(60))
      PutConstraintAfter(id, sizes);
  }

 private:
  Sharding Choose(const Dimensions& sizes, Cut cut) {
    // The partitioner's own handlers mostly want operands and results alike.
    if (last_.tiles.size() == sizes.size() && sampler_.Chance(same_percent_) &&
        (cut == Cut::kAny || last_.Divides(sizes)))
      return last_;
    if (!mesh_.is_for_shardy && sampler_.Chance(odd_percent_)) {
      if (sampler_.Chance(30))
        return {{}, {sampler_.Draw(mesh_.devices.size())}};
      return DrawSharding(DrawMeshOf(mesh_.count(), sampler_), sizes, cut,
                          sampler_);
    }
    return DrawSharding(mesh_, sizes, cut, sampler_);
  }

  void PutConstraintAfter(InstructionId id, const Dimensions& sizes) {
    last_ = DrawSharding(mesh_, sizes, Cut::kAny, sampler_);
    NoteSharding(last_, sizes, sampler_);
    Instruction constraint =
        ShardingCall(kConstraint, id, module_[id].shape, &last_);
    constraint.name = module_[id].name + "s";
    const ComputationId entry = module_.entry;
    const InstructionId added = module_.Add(entry, std::move(constraint));
    for (InstructionId user : module_.computations[entry].instructions) {
      if (user != added)
        std::ranges::replace(module_[user].operands, id, added);
    }
    module_.computations[entry].instructions =
        *TopologicalOrder(module_, entry);
  }

  Module& module_;
  const DrawnMesh& mesh_;
  Sampler& sampler_;
  const int inner_percent_ = sampler_.Pick(std::array{70, 100, 40, 10});
  const int same_percent_ = sampler_.Pick(std::array{60, 30, 90, 0});
  const int odd_percent_ = sampler_.Pick(std::array{0, 0, 0, 30});
  const Cut cut_ = sampler_.Chance(75) ? Cut::kAny : Cut::kEven;
  Sharding last_;
};

}  // namespace

DrawnMesh DrawMeshOf(int64_t count, Sampler& sampler) {
  DrawnMesh mesh = {{count}, FirstDevices(count)};
  while (mesh.sizes.back() > 2 && mesh.sizes.back() % 2 == 0 &&
         sampler.Chance(70)) {
    mesh.sizes.push_back(std::exchange(mesh.sizes.back(), 2) / 2);
    sampler.Note(kSeveralAxes);
  }
  if (sampler.Chance(50)) std::ranges::reverse(mesh.sizes);
  if (sampler.Chance(20) && sampler.Note(kShuffledDevices))
    mesh.devices = DrawPermutation(sampler, static_cast<int>(count));
  return mesh;
}

DrawnMesh DrawMesh(Sampler& sampler) {
  DrawnMesh mesh = DrawMeshOf(sampler.Pick(std::array{2, 4, 4, 4, 4, 4, 3, 3, 6,
                                                      6, 6, 8, 8, 8, 5, 7, 2}),
                              sampler);
  // JAX keeps the order of devices out of the program.
  mesh.is_for_shardy =
      std::ranges::is_sorted(mesh.devices) && sampler.Chance(55);
  return mesh;
}

Sharding DrawSharding(const DrawnMesh& mesh, const Dimensions& sizes, Cut cut,
                      Sampler& sampler) {
  const MeshAxes axes = AxesOfMesh(mesh.sizes);
  std::vector<MeshAxes> dimensions(sizes.size());
  Dimensions left = sizes;
  for (int64_t i : DrawPermutation(sampler, static_cast<int>(axes.size()))) {
    const MeshAxis axis = axes[i];
    Dimensions fitting;
    for (int64_t d = 0; d < std::ssize(sizes); ++d) {
      // A dimension of one element is seldom worth cutting.
      if (cut == Cut::kEveryAxis ||
          (cut == Cut::kEven ? left[d] % axis.size == 0
                             : sizes[d] > 1 || sampler.Chance(25)))
        fitting.push_back(d);
    }
    if (fitting.empty() ||
        (cut != Cut::kEveryAxis && sampler.Chance(axes.size() > 1 ? 25 : 12)))
      continue;
    const int64_t d = sampler.Pick(fitting);
    dimensions[d].push_back(axis);
    left[d] /= axis.size;
  }
  return Sharding::Along(mesh.devices, dimensions);
}

void AddShardings(Module& module, const DrawnMesh& mesh, Sampler& sampler) {
  Annotator annotator(module, mesh, sampler);
  for (ComputationId computation : PartitionedComputations(module)) {
    // XLA wants the roots of a loop or of branches alike, so they have none.
    if (const InstructionId root = module.computations[computation].root;
        computation != module.entry && IsCustomCall(module[root], kConstraint))
      module.computations[computation].root =
          module.Add(computation, {.operands = {root},
                                   .opcode = "opt-barrier",
                                   .name = module[root].name + "b",
                                   .shape = module[root].shape});
    for (InstructionId id :
         std::vector(module.computations[computation].instructions))
      annotator.Annotate(id);
  }
}

}  // namespace hlofuzz
