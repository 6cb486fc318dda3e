#include "hlo/mesh/from_shardy.h"

#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "hlo/shape.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

namespace {

constexpr char kFrontendAttributes[] = "frontend_attributes";
constexpr char kOddShardy[] =
    "it has one of Shardy's annotations that hlofuzz cannot read";

std::string FrontendAttribute(const Attributes& attributes,
                              absl::string_view key) {
  for (const Field& field :
       SplitFields(FindAttribute(attributes, kFrontendAttributes))
           .value_or(std::vector<Field>())) {
    if (field.key == key)
      return Scanner(field.value)
          .QuotedString()
          .value_or(std::string(field.value));
  }
  return "";
}

// Such as <["x"=2, "y"=2], device_ids=[3, 2, 1, 0]>.
std::optional<NamedMesh> ScanShardyMesh(Scanner& scanner) {
  NamedMesh mesh;
  if (!scanner.Eat('<') || !scanner.Eat('[')) return std::nullopt;
  while (const auto name = scanner.QuotedString()) {
    mesh.names.push_back(*name);
    mesh.sizes.push_back(scanner.Eat('=') ? scanner.Integer().value_or(0) : 0);
    if (mesh.sizes.back() < 1 || ElementCount(mesh.sizes) > kMostDevices)
      return std::nullopt;
    scanner.Eat(',');
  }
  mesh.devices = FirstDevices(ElementCount(mesh.sizes));
  if (!scanner.Eat(']')) return std::nullopt;
  if (scanner.Eat(',') && scanner.Eat("device_ids=")) {
    const auto devices = scanner.IntegerList('[', ']');
    if (!devices || devices->size() != mesh.devices.size()) return std::nullopt;
    mesh.devices = *devices;
  }
  return scanner.Eat('>') ? std::optional(mesh) : std::nullopt;
}

class ShardyReader {
 public:
  explicit ShardyReader(Module& module) : module_(module) {}

  absl::StatusOr<Dimensions> Run() {
    HLOFUZZ_RETURN_IF_ERROR(ReadMeshes());
    if (meshes_.empty()) return Dimensions();
    for (InstructionId id = 0, end = module_.instructions.size(); id < end;
         ++id)
      HLOFUZZ_RETURN_IF_ERROR(Rewrite(id));
    // What it says of the open results means nothing, and custom calls say the
    // rest.
    if (Instruction& root = module_[module_.computations[module_.entry].root];
        root.opcode == "tuple")
      EraseAttribute(root.attributes, "sharding");
    EraseAttribute(module_.attributes, kFrontendAttributes);
    if (!axes_.empty())
      SetAttribute(module_.attributes, "num_partitions",
                   absl::StrCat(ElementCount(axes_)));
    MakeNamesUnique(module_);
    Compact(module_);
    return axes_;
  }

 private:
  absl::Status ReadMeshes() {
    const std::string text =
        FrontendAttribute(module_.attributes, "xla.sdy.meshes");
    Scanner scanner(text);
    for (bool more = scanner.Eat('{'); more && !scanner.Eat('}');
         more = scanner.Eat(',')) {
      const std::string name(scanner.Word());
      const auto mesh = scanner.Eat('=') && scanner.Eat("#sdy.mesh")
                            ? ScanShardyMesh(scanner)
                            : std::nullopt;
      if (!mesh)
        return Skip("its mesh has over ", kMostDevices,
                    " devices, or cannot be read");
      meshes_[name] = *mesh;
      if (ElementCount(mesh->sizes) > ElementCount(axes_)) axes_ = mesh->sizes;
    }
    std::erase(axes_, 1);
    return absl::OkStatus();
  }

  // Such as <@mesh, [{"x"}, {}]>, after which any text may come.
  std::optional<Sharding> ScanSharding(Scanner& scanner) {
    std::optional<NamedMesh> mesh;
    if (scanner.Eat("<mesh")) {
      mesh = ScanShardyMesh(scanner);
    } else if (scanner.Eat("<@")) {
      if (const auto found = meshes_.find(std::string(scanner.Word()));
          found != meshes_.end())
        mesh = found->second;
    }
    if (!mesh || !scanner.Eat(',') || !scanner.Eat('[')) return std::nullopt;
    std::vector<MeshAxes> dimensions;
    MeshAxes taken;
    while (!scanner.Eat(']')) {
      const auto axes = mesh->ScanAxes(scanner, taken);
      if (!axes) return std::nullopt;
      dimensions.push_back(*axes);
      scanner.Word();  // Its priority.
      scanner.Eat(',');
    }
    if (scanner.Eat(',') && scanner.Eat("replicated=")) scanner.Group();
    return scanner.Eat('>')
               ? std::optional(Sharding::Along(mesh->devices, dimensions))
               : std::nullopt;
  }

  absl::StatusOr<std::vector<Sharding>> Read(const std::string& attribute) {
    const std::string text = absl::StrReplaceAll(attribute, {{"?}", "}"}});
    Scanner scanner(text);
    if (!scanner.Eat("#sdy.sharding_per_value<[")) scanner.Eat("#sdy.sharding");
    std::vector<Sharding> shardings;
    do {
      const std::optional<Sharding> sharding = ScanSharding(scanner);
      if (!sharding) return Skip(kOddShardy);
      shardings.push_back(*sharding);
    } while (scanner.Eat(','));
    return shardings;
  }

  absl::Status Rewrite(InstructionId id) {
    Instruction& instruction = module_[id];
    const Attributes old = instruction.attributes;
    EraseAttribute(instruction.attributes, kFrontendAttributes);
    if (IsCustomCall(instruction, "xla.sdy.GlobalToLocalShape"))
      return RewriteEdge(id, old, /*enters=*/true);
    if (IsCustomCall(instruction, "xla.sdy.LocalToGlobalShape"))
      return RewriteEdge(id, old, /*enters=*/false);

    const std::string text = FrontendAttribute(old, "xla.sdy.sharding");
    std::optional<Sharding> sharding;
    if (!text.empty() && !IsTupleShape(instruction.shape) && !axes_.empty()) {
      HLOFUZZ_ASSIGN_OR_RETURN(const auto all, Read(text));
      // One that is only open leaves all to propagation.
      if (all[0] != Sharding() || !absl::StrContains(text, "?}"))
        sharding = all[0];
    }
    if (instruction.opcode != "tuple")
      EraseAttribute(instruction.attributes, "sharding");
    if (instruction.operands.size() == 1 && !IsTupleShape(instruction.shape) &&
        std::ranges::any_of(
            std::array{kConstraint, "xla.sdy.FuncResultSharding",
                       "xla.sdy.PropagationBarrier"},
            [&](const char* target) {
              return IsCustomCall(instruction, target);
            })) {
      instruction.attributes.clear();
      if (sharding)
        SetAttribute(instruction.attributes, "custom_call_target",
                     Quoted(kConstraint));
      if (!sharding) instruction.opcode = "reshape";
    }
    if (sharding)
      SetAttribute(instruction.attributes, "sharding",
                   WriteSharding(*sharding));
    return absl::OkStatus();
  }

  bool IsManualOnAllAxes(const Attributes& attributes) const {
    const std::string manual =
        FrontendAttribute(attributes, "xla.sdy.manual_axes");
    return std::ranges::any_of(meshes_, [&](const auto& named) {
      const NamedMesh& mesh = named.second;
      int64_t devices = 1;
      for (size_t i = 0; i < mesh.names.size(); ++i)
        devices *= absl::StrContains(manual, Quoted(mesh.names[i]))
                       ? mesh.sizes[i]
                       : 1;
      return devices == ElementCount(axes_);
    });
  }

  // One custom call takes all the arrays across the edge of a manual region.
  absl::Status RewriteEdge(InstructionId id, const Attributes& old,
                           bool enters) {
    if (!IsManualOnAllAxes(old))
      return Skip("a shard_map is manual on only some axes of its mesh");
    const Instruction edge = module_[id];
    if (edge.operands.empty()) return absl::OkStatus();
    HLOFUZZ_ASSIGN_OR_RETURN(
        const auto shardings,
        Read(FrontendAttribute(
            old, enters ? "xla.sdy.in_shardings" : "xla.sdy.out_shardings")));
    const std::vector<std::string> shapes = IsTupleShape(edge.shape)
                                                ? TupleElements(edge.shape)
                                                : std::vector{edge.shape};
    if (shardings.size() != edge.operands.size() ||
        shapes.size() != edge.operands.size())
      return Skip(kOddShardy);
    const Sharding manual = {.is_manual = true};
    const auto add = [&](Instruction instruction) {
      instruction.name = edge.name;
      return module_.Add(edge.parent, std::move(instruction));
    };
    IdList crossed = edge.operands;
    for (size_t i = 0; i < shapes.size() && !axes_.empty(); ++i) {
      const InstructionId before =
          add(ShardingCall(kConstraint, crossed[i], module_[crossed[i]].shape,
                           enters ? &shardings[i] : &manual));
      crossed[i] =
          add(ShardingCall(enters ? kToShard : kToWhole, before, shapes[i],
                           enters ? &manual : &shardings[i]));
    }
    module_[id].operands = crossed;
    module_[id].opcode = IsTupleShape(edge.shape) ? "tuple" : "reshape";
    module_[id].attributes.clear();
    return absl::OkStatus();
  }

  Module& module_;
  std::map<std::string, NamedMesh> meshes_;
  // Of the largest mesh.
  Dimensions axes_;
};

}  // namespace

absl::StatusOr<Dimensions> MoveFromShardy(Module& module) {
  return ShardyReader(module).Run();
}

}  // namespace hlofuzz
