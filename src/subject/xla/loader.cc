// XLA's parser and its proto loader.

#include "subject/loader.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "base/status.h"
#include "hlo/graph.h"
#include "hlo/wire/reflection.h"
#include "subject/parts.h"
#include "subject/xla/xla_module.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace hlofuzz {
namespace {

class Parsed : public ParsedModule {
 public:
  explicit Parsed(std::unique_ptr<xla::HloModule> module)
      : module_(std::move(module)) {}

  Module Graph() override {
    Module graph = {.is_scheduled = module_->has_schedule()};
    absl::flat_hash_map<const void*, int32_t> ids;
    for (const xla::HloComputation* source : module_->computations()) {
      ids[source] = graph.AddComputation("");
      for (const xla::HloInstruction* member : source->instructions()) {
        ids[member] = graph.instructions.size();
        graph.instructions.emplace_back();
      }
    }
    const auto id_of = [&](const void* pointer) {
      const auto found = ids.find(pointer);
      return found == ids.end() ? kNoId : found->second;
    };
    for (const xla::HloComputation* source : module_->computations()) {
      ExportComputation(*source, id_of, id_of, graph);
      if (!graph.is_scheduled ||
          !module_->schedule().is_computation_scheduled(source)) {
        continue;
      }
      auto& list = graph.computations[id_of(source)].instructions;
      list.clear();
      for (auto* member : module_->schedule().sequence(source).instructions()) {
        list.push_back(id_of(member));
      }
    }
    if (module_->has_entry_computation()) {
      graph.entry = id_of(module_->entry_computation());
    }
    return graph;
  }
  // By default it leaves out large values, and the insides of async operations.
  std::string Print() override {
    return module_->ToString(xla::HloPrintOptions()
                                 .set_print_large_constants(true)
                                 .set_syntax_sugar_async_ops(false));
  }
  absl::StatusOr<std::string> Save() override {
    return Serialized(module_->ToProto());
  }

 private:
  std::unique_ptr<xla::HloModule> module_;
};

class Readers : public Loader {
  // As XLA's own tools load a proto.
  Result FromProto(absl::string_view bytes) const override {
    xla::HloModuleProto proto;
    if (!ParseBinary(bytes, proto)) return Invalid("no HloModuleProto");
    HLOFUZZ_ASSIGN_OR_RETURN(const auto config,
                             xla::HloModule::CreateModuleConfigFromProto(
                                 proto, xla::DebugOptions()));
    auto module = xla::HloModule::CreateFromProto(proto, config);
    // That is how it refuses a sparse literal, and would read as a skip.
    if (absl::IsUnimplemented(module.status()))
      return Invalid(module.status().message());
    HLOFUZZ_RETURN_IF_ERROR(module.status());
    return std::make_unique<Parsed>(*std::move(module));
  }
  Result FromText(absl::string_view text) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto module, ParseWithXla(text));
    return std::make_unique<Parsed>(std::move(module));
  }
};

}  // namespace

const Loader& XlaLoader() {
  static const Readers kPart;
  return kPart;
}

}  // namespace hlofuzz
