#include "properties/partition/script.h"

#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "base/text.h"
#include "properties/compile/check.h"
#include "properties/compile/options.h"
#include "properties/compile/script_values.h"
#include "properties/deaths.h"
#include "properties/partition/program.h"
#include "properties/programs/comparison.h"

namespace hlofuzz {

namespace {

constexpr char kSetUpDevices[] = R"(jax.config.update("jax_enable_x64", True)
jax.config.update("jax_num_cpu_devices", $0)
devices = jax.local_devices(backend=$1)[:$0]
options = xla_client.CompileOptions()
options.num_partitions = $0
options.device_assignment = xla_client.DeviceAssignment.create(np.array([[d.id for d in devices]]))
build = options.executable_build_options
build.use_spmd_partitioning = True
build.use_shardy_partitioner = $2
build.allow_spmd_sharding_propagation_to_parameters = [$3]
build.allow_spmd_sharding_propagation_to_output = [$4])";

constexpr char kRunOnDevices[] = R"(

def shards(array, proto, padding):
    """What each device has of an array."""
    sharding = xla_client.HloSharding.from_proto(proto)
    if not sharding.is_tiled():
        return [array] * len(devices)
    tiles = sharding.tile_assignment_dimensions()
    sizes = [-(-size // count) for size, count in zip(array.shape, tiles)]
    padded = np.full([size * count for size, count in zip(sizes, tiles)], padding, array.dtype)
    padded[tuple(map(slice, array.shape))] = array
    places = np.argsort(sharding.tile_assignment_devices())
    corners = [np.unravel_index(place, tiles) for place in places]
    return [padded[tuple(slice(i * n, i * n + n) for i, n in zip(c, sizes))] for c in corners]


module = executable.hlo_modules()[0]
everywhere = jax.sharding.NamedSharding(jax.sharding.Mesh(devices, "all"), jax.sharding.PartitionSpec())
arguments = []
for array, proto in zip(arrays, module.spmd_parameters_shardings or []):
    own = [jax.device_put(shard.copy(), d) for shard, d in zip(shards(array, proto, $0), devices)]
    arguments.append(jax.make_array_from_single_device_arrays(own[0].shape, everywhere, own))
results = executable.execute_sharded(arguments).disassemble_into_single_device_arrays()
results = [[np.asarray(shard) for shard in result] for result in results]
)";

constexpr char kFindElement[] = R"(output = module.spmd_output_sharding
output = output.tuple_shardings[$0] if output.tuple_shardings else output
positions = shards(np.arange($1).reshape($2), output, -1)
holders = output.tile_assignment_devices if output.type == output.Type.MAXIMAL else range(len(devices)))";

const char* PythonBool(bool value) { return value ? "True" : "False"; }

absl::StatusOr<std::string> SourceOf(const JaxScript& script,
                                     const ShardedInput& input) {
  if (script.subject == nullptr || !Offers<Partitioner>(*script.subject))
    return Invalid("its subject isn't selected");
  std::string source;
  const Outcome outcome = CatchDriverDeath([&]() -> Outcome {
    HLOFUZZ_ASSIGN_OR_RETURN(
        const auto program,
        script.subject->Need<Partitioner>().Take(input.module, input.options));
    source = program->Source();
    return kPassed;
  });
  if (source.empty()) return Invalid("its subject makes no StableHLO of it");
  return source;
}

}  // namespace

absl::Status WritePartitionScript(JaxScript& script) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto input,
                           ShardedInput::Of(script.test_case));
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string source, SourceOf(script, input));
  HLOFUZZ_ASSIGN_OR_RETURN(const ArgumentSets sets,
                           CompiledArgumentsOf(script.test_case));
  const Module& module = input.module;
  for (const char* line :
       {"import jax", "import numpy as np", "from jaxlib import xla_client"})
    script.Import(line);
  script.Add("PROGRAM = " + AsPythonString(source) + "\n");
  std::vector<std::string> are_open;
  for (const bool is_open : OpenParameters(module))
    are_open.emplace_back(PythonBool(is_open));
  script.Add(absl::Substitute(kSetUpDevices, DevicesOf(module).partitions,
                              AsPythonString(script.device),
                              PythonBool(!input.options.shardy_mesh.empty()),
                              absl::StrJoin(are_open, ", "),
                              PythonBool(HasOpenResult(module))));
  WriteFlags(script, input.options.flags);
  script.Add(
      "executable = devices[0].client.compile_and_load(PROGRAM, devices, "
      "options)\n");

  const auto [set, result, position] = script.failure.element;
  const bool is_value = IsOneOf(script.failure.rule,
                                {kWrongCompiledValue.id, kReplicasDiffer.id});
  const std::vector<Array> arguments =
      set < sets.size() ? sets[static_cast<int>(set)] : std::vector<Array>();
  const auto expected = values::Interpret(module, arguments, kBudgetOfRun);
  if (set < sets.size() && expected.ok() && expected->has_known_course &&
      (is_value || script.failure.stage == kCodegenStage)) {
    WriteArrays(script, arguments);
    script.Add(absl::Substitute(kRunOnDevices, kShardPadding));
  }
  if (!is_value) {
    script.EndWithAnswer("it compiles and runs");
    return absl::OkStatus();
  }
  HLOFUZZ_RETURN_IF_ERROR(expected.status());
  const values::Shape& shape = expected->results.at(result).shape();
  script.Add(
      absl::Substitute(kFindElement, result, shape.count(),
                       PythonTuple({shape.sizes.begin(), shape.sizes.end()})));
  return WriteValueTest(
      script, *expected,
      absl::Substitute("np.concatenate([results[$0][d][positions[d] == $1] for "
                       "d in holders])",
                       result, position));
}

}  // namespace hlofuzz
