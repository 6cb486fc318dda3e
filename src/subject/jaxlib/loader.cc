// jaxlib's parser and its proto loader. The driver keeps no module, so each
// question reads it again.

#include "absl/strings/match.h"
#include "reference/loading.h"
#include "subject/jaxlib/connection.h"

namespace hlofuzz::jaxlib {

namespace {

class Parsed : public ParsedModule {
 public:
  Parsed(Connection& connection, absl::string_view bytes, const char* format)
      : connection_(connection), bytes_(bytes), format_(format) {}

  // Not every release shows a module's instructions, but its proto does.
  Module Graph() override {
    std::optional<reference::ProtoGraph> graph =
        reference::GraphOfProto(Save().value_or(""));
    if (!graph) return {};
    graph->module.is_scheduled = graph->schedule.has_value();
    for (auto& [id, sequence] : graph->schedule.value_or(Sequences())) {
      if (graph->module.HasComputation(id))
        graph->module.computations[id].instructions = std::move(sequence);
    }
    return std::move(graph->module);
  }
  std::string Print() override {
    return connection_.Convert(bytes_, format_, "text").value_or("");
  }
  absl::StatusOr<std::string> Save() override {
    return connection_.Convert(bytes_, format_, "proto");
  }

 private:
  Connection& connection_;
  std::string bytes_;
  const char* format_;
};

class Readers : public Loader {
 public:
  explicit Readers(Connection& connection) : connection_(connection) {}

  Result FromProto(absl::string_view bytes) const override {
    return Read(bytes, "proto");
  }
  Result FromText(absl::string_view text) const override {
    return Read(text, "text");
  }

 private:
  Result Read(absl::string_view bytes, const char* format) const {
    const absl::Status read = connection_.Convert(bytes, format, "").status();
    // The bindings refuse some protos with an exception that has no code.
    if (absl::IsUnknown(read)) return Invalid(read.message());
    // Later releases have no domains.
    if (absl::StrContains(read.message(), "Unknown opcode: domain\n"))
      return Skip("this release has no domain instruction");
    HLOFUZZ_RETURN_IF_ERROR(read);
    return std::make_unique<Parsed>(connection_, bytes, format);
  }

  Connection& connection_;
};

}  // namespace

std::unique_ptr<Loader> NewLoader(Connection& connection) {
  return std::make_unique<Readers>(connection);
}

}  // namespace hlofuzz::jaxlib
