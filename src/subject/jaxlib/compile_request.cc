#include "subject/jaxlib/compile_request.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/folders.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/mesh/sharding.h"
#include "hlo/text/format.h"
#include "subject/jaxlib.h"
#include "subject/jaxlib/arrays.h"
#include "subject/jaxlib/shardy.h"
#include "subject/signals.h"
#include "subject/snapshots.h"

namespace hlofuzz::jaxlib {

namespace {

// The bindings want each flag in its own type.
Json TypedFlags(const std::map<std::string, std::string>& flags) {
  Json typed = Json::object();
  for (const auto& [name, value] : flags) {
    int64_t number = 0;
    typed[name] = IsOneOf(value, {"true", "false"})  ? Json(value == "true")
                  : absl::SimpleAtoi(value, &number) ? Json(number)
                                                     : Json(value);
  }
  return typed;
}

const NumberType* TypeNamedByNumpy(const std::string& name) {
  for (const auto types : {AllNumberTypes(), NarrowNumberTypes()}) {
    for (const NumberType& type : types) {
      if (NumpyNameOf(type.name) == name) return &type;
    }
  }
  return nullptr;
}

absl::StatusOr<std::vector<ArrayShape>> StaticArrays(
    const Instruction& instruction) {
  auto arrays = ArraysOf(instruction.shape);
  if (!arrays || absl::StrContains(instruction.shape, "token") ||
      std::ranges::any_of(*arrays, [](const ArrayShape& shape) {
        return shape.type->bits == 1 && shape.type->is_integer();
      }))
    return Skip("an argument or a result is no array that JAX has");
  return *std::move(arrays);
}

// Users' programs never go this way, so what fails on it is no finding.
absl::StatusOr<std::string> Translate(Connection& connection, Message request) {
  try {
    auto reply = connection.Ask("translate", std::move(request));
    if (reply.ok()) return std::move(reply->blobs[0]);
  } catch (const DriverDeath& death) {
    if (death.cause >= DriverDeath::Cause::kNoStart) throw;
  }
  return Skip("jaxlib makes no valid StableHLO of the module");
}

void DumpPasses(Message& request, const ScratchFolder& folder,
                bool every_pass) {
  request.fields["flags"].update(
      {{"xla_dump_to", folder.path().string()},
       {"xla_dump_hlo_as_text", true},
       // XLA takes ".*" to mean only those that change the module.
       {"xla_dump_hlo_pass_re", every_pass ? ".+" : ".*"}});
}

absl::StatusOr<std::vector<Snapshot>> SnapshotsIn(const ScratchFolder& folder) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(folder.path()));
  return ReadSnapshots(paths);
}

absl::StatusOr<Message> AskWithSignals(Connection& connection, const char* task,
                                       Message request) {
  if (connection.on_signal == nullptr ||
      request.fields["flags"].contains("xla_dump_to"))
    return connection.Ask(task, std::move(request));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
  DumpPasses(request, folder, /*every_pass=*/false);
  absl::StatusOr<Message> reply = connection.Ask(task, std::move(request));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto snapshots, SnapshotsIn(folder));
  for (const std::string& signal : SignalsOf(snapshots))
    connection.on_signal(signal);
  return reply;
}

}  // namespace

absl::StatusOr<CompileRequest> CompileRequest::OnOneDevice(
    Connection& connection, const Module& module, const CompileOptions& options,
    absl::string_view stablehlo) {
  return Of(connection, module, options.flags,
            {{"layouts", options.argument_layouts},
             {"result_layouts", options.result_layouts},
             {"donated", options.donated}},
            stablehlo);
}

absl::StatusOr<CompileRequest> CompileRequest::OnMesh(
    Connection& connection, Module module, const PartitionOptions& options,
    absl::string_view stablehlo) {
  Json fields = {{"partitions", DevicesOf(module).partitions},
                 {"open_parameters", OpenParameters(module)},
                 {"open_result", HasOpenResult(module)},
                 {"padding", kShardPadding}};
  if (!options.shardy_mesh.empty()) {
    HLOFUZZ_ASSIGN_OR_RETURN(fields["shardy"],
                             stablehlo.empty()
                                 ? MoveToShardy(module, options.shardy_mesh)
                                 : Json::object());
  }
  return Of(connection, module, options.flags, fields, stablehlo);
}

absl::StatusOr<CompileRequest> CompileRequest::Of(
    Connection& connection, const Module& module,
    const std::map<std::string, std::string>& flags, Json fields,
    absl::string_view stablehlo) {
  const auto proto =
      stablehlo.empty() ? connection.Convert(WriteText(module), "text", "proto")
                        : std::string();
  if (!proto.ok()) return Skip("jaxlib's parser refuses the module");
  fields.update({{"flags", TypedFlags(flags)},
                 {"parameters", Json::array()},
                 {"results", Json::array()}});
  for (InstructionId id : ParametersOf(module, module.entry)) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto shapes, StaticArrays(module[id]));
    for (const ArrayShape& shape : shapes)
      fields["parameters"].push_back({WideTypeOf(*shape.type),
                                      NumpyNameOf(shape.type->name),
                                      shape.dimensions});
  }
  HLOFUZZ_ASSIGN_OR_RETURN(
      auto results,
      StaticArrays(module[module.computations[module.entry].root]));
  for (const ArrayShape& shape : results)
    fields["results"].push_back(WideTypeOf(*shape.type));
  HLOFUZZ_ASSIGN_OR_RETURN(std::string program,
                           stablehlo.empty()
                               ? Translate(connection, {fields, {*proto}})
                               : std::string(stablehlo));
  return CompileRequest(connection, {std::move(fields), {std::move(program)}},
                        std::move(results));
}

absl::StatusOr<Message> CompileRequest::Optimize() const {
  Message request = message_;
  request.fields["stops"] = true;
  return Ask("optimize", std::move(request));
}

absl::StatusOr<Message> CompileRequest::Run(
    const char* task, absl::Span<const std::vector<Array>> sets) const {
  Message request = message_;
  request.fields["sets"] = sets.size();
  for (const std::vector<Array>& arguments : sets)
    std::ranges::transform(arguments, std::back_inserter(request.blobs), Pack);
  return Ask(task, std::move(request));
}

absl::StatusOr<Message> CompileRequest::RunOnFiles(
    const std::string& arguments, const std::string& results) const {
  Message request = message_;
  request.fields["files"] = Json::array({arguments, results});
  Json& sizes = request.fields["sizes_of_results"] = Json::array();
  for (const ArrayShape& shape : results_) sizes.push_back(shape.dimensions);
  return Ask("run-model", std::move(request));
}

absl::StatusOr<Message> CompileRequest::AskAfresh(const char* task,
                                                  const Json& fields) const {
  Message request = message_;
  request.fields.update(fields);
  connection_->Refresh();
  return Ask(task, std::move(request));
}

absl::StatusOr<std::vector<std::vector<Array>>> CompileRequest::ResultsIn(
    const Message& reply) const {
  std::vector<std::vector<Array>> calls;
  auto blob = reply.blobs.begin();
  for (const Json& made : reply.fields["calls"]) {
    std::vector<Array>& arrays = calls.emplace_back();
    const Json& shapes = made["shapes"];
    if (shapes.size() != results_.size())
      return absl::InternalError("the program gives another number of arrays");
    for (size_t i = 0; i < shapes.size(); ++i) {
      if (TypeNamedByNumpy(shapes[i][0]) != results_[i].type)
        return absl::InternalError("the program gives another element type");
      arrays.push_back(Unpack({results_[i].type, shapes[i][1]}, *blob++));
    }
  }
  return calls;
}

absl::Status CompileRequest::Dump(const std::string& folder) const {
  Message request = message_;
  request.fields["stops"] = false;
  request.fields["flags"].update(
      {{"xla_dump_to", folder}, {"xla_dump_hlo_as_text", true}});
  return Ask("optimize", std::move(request)).status();
}

absl::StatusOr<std::vector<Snapshot>> CompileRequest::Trace(
    bool every_pass) const {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
  Message request = message_;
  request.fields["stops"] = false;
  request.fields["flags"]["xla_dump_large_constants"] = true;
  DumpPasses(request, folder, every_pass);
  try {
    Ask("optimize", std::move(request)).IgnoreError();
  } catch (const DriverDeath& death) {
    // What it has written is all that was asked for.
    if (death.cause >= DriverDeath::Cause::kNoStart) throw;
  }
  return SnapshotsIn(folder);
}

absl::StatusOr<Message> CompileRequest::Ask(const char* task,
                                            Message request) const {
  absl::StatusOr<Message> reply =
      AskWithSignals(*connection_, task, std::move(request));
  const absl::string_view error = reply.status().message();
  if (absl::StartsWith(error, "No such compile option") ||
      absl::StartsWith(error, "While setting option"))
    return Skip("this release lacks a flag: ", error);
  return reply;
}

}  // namespace hlofuzz::jaxlib
