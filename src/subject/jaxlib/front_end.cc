// Users' models in jaxlib.

#include <unistd.h>

#include "base/folders.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "subject/jaxlib.h"
#include "subject/jaxlib/compile_request.h"

namespace hlofuzz::jaxlib {

namespace {

// A real model may take any time, and most of the machine's memory.
Limits AllowanceOfModels() {
  return {absl::Hours(24),
          sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 4 * 3};
}

Json FieldsFor(const std::string& arguments) {
  return arguments.empty() ? Json::object() : Json{{"arguments", arguments}};
}

std::vector<Timing> TimingsIn(const Json& pairs) {
  std::vector<Timing> timings;
  for (const Json& pair : pairs) timings.push_back({pair[0], pair[1]});
  return timings;
}

class LoadedModel : public LoadedProgram {
 public:
  explicit LoadedModel(CompileRequest request) : request_(std::move(request)) {}

  absl::StatusOr<std::vector<Computed>> Run(
      absl::Span<const PackedArray> arguments) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
    const std::string given = folder.path() / "arguments",
                      made = folder.path() / "results";
    HLOFUZZ_RETURN_IF_ERROR(WriteArrayFile(given, arguments));
    HLOFUZZ_ASSIGN_OR_RETURN(const Message reply,
                             request_.RunOnFiles(given, made));
    const Json& listed = reply.fields["results"];
    if (listed.size() != request_.results().size())
      return absl::InternalError("the program gives another number of arrays");
    std::vector<ArrayShape> shapes;
    for (size_t i = 0; i < listed.size(); ++i)
      shapes.insert(shapes.end(), listed[i]["copies"].get<size_t>(),
                    request_.results()[i]);
    HLOFUZZ_ASSIGN_OR_RETURN(const auto arrays, MapArrayFile(made, shapes));
    std::vector<Computed> results;
    auto array = arrays.begin();
    for (const Json& each : listed) {
      results.push_back({.array = *array++, .sharding = each["sharding"]});
      if (each["copies"] > 1) results.back().replica = *array++;
    }
    return results;
  }

  absl::StatusOr<Costs> Measure(const std::string& arguments,
                                absl::Duration time) const override {
    Json fields = FieldsFor(arguments);
    fields["seconds"] = absl::ToDoubleSeconds(time);
    HLOFUZZ_ASSIGN_OR_RETURN(const Message reply,
                             request_.AskAfresh("measure", fields));
    return Costs{TimingsIn(reply.fields["compilations"]),
                 TimingsIn(reply.fields["calls"]),
                 reply.fields["planned_bytes"], reply.fields["compiler_bytes"]};
  }

  absl::StatusOr<Profile> Trace(const std::string& arguments) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(
        const Message reply,
        request_.AskAfresh("profile", FieldsFor(arguments)));
    return Profile{reply.fields["passes"], reply.fields["kernels"]};
  }

 private:
  CompileRequest request_;
};

class JaxFrontEnd : public FrontEnd {
 public:
  JaxFrontEnd(const std::string& python, const std::string& device)
      : connection_(python, device, AllowanceOfModels()) {}

  void SetDeadline(absl::Time deadline) const override {
    connection_.SetDeadline(deadline);
  }

  absl::StatusOr<Module> ReadStableHlo(
      absl::string_view content, const std::string& source) const override {
    const auto reply = connection_.Ask(
        "import",
        {Json::object(), {std::string(WithoutByteOrderMark(content))}});
    // An error starts with ":LINE:COLUMN: " or ": ".
    if (!reply.ok()) return Invalid(source, reply.status().message());
    HLOFUZZ_ASSIGN_OR_RETURN(Module module,
                             ReadText(reply->blobs[0], source + " (as HLO)"));
    SpellOutNegativeZeros(module);
    for (const auto& [key, count] : reply->fields["devices"].items()) {
      if (count > 1) SetAttribute(module.attributes, key, count.dump());
    }
    return module;
  }

  absl::StatusOr<std::vector<PackedArray>> ReadNpz(
      const std::string& path,
      absl::Span<const ArrayShape> shapes) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
    const std::string unpacked = folder.path() / "arguments";
    Json parameters = Json::array();
    for (const ArrayShape& shape : shapes)
      parameters.push_back({NumpyNameOf(shape.type->name), shape.dimensions});
    // A name needn't be UTF-8, as JSON must.
    const auto reply = connection_.Ask(
        "read-npz", {{{"parameters", parameters}},
                     {std::filesystem::absolute(path), unpacked}});
    if (!reply.ok()) return Invalid(path, ": ", reply.status().message());
    return MapArrayFile(unpacked, shapes);
  }

  absl::StatusOr<std::unique_ptr<LoadedProgram>> Load(
      const Module& module, const RunOptions& options) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(
        CompileRequest request,
        DevicesOf(module).partitions == 1
            ? CompileRequest::OnOneDevice(connection_, module, options.compile,
                                          options.stablehlo)
            : CompileRequest::OnMesh(
                  connection_, module,
                  {options.compile.flags, options.shardy_mesh},
                  options.stablehlo));
    return std::make_unique<LoadedModel>(std::move(request));
  }

 private:
  mutable Connection connection_;
};

}  // namespace

std::unique_ptr<FrontEnd> NewFrontEnd(const std::string& python,
                                      const std::string& device) {
  return std::make_unique<JaxFrontEnd>(python, device);
}

}  // namespace hlofuzz::jaxlib
