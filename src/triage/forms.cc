#include "triage/forms.h"

#include "absl/strings/match.h"
#include "hlo/text/format.h"
#include "hlo/wire/format.h"
#include "properties/component.h"
#include "triage/reproducer.h"

namespace hlofuzz {
namespace {

void AddProtoForms(const std::string& content, const Module& module,
                   ProtoEncoding encoding, std::vector<Form>& forms) {
  using enum ProtoMessage;
  const bool is_bare = encoding == ProtoEncoding::kBinary
                           ? ReadModuleProto(content).ok()
                           : !absl::StrContains(content, "hlo_module");
  for (ProtoMessage message : is_bare ? std::vector{kHloModuleProto}
                                      : std::vector{kHloProto, kHloSnapshot}) {
    forms.push_back({{module}, [=](const Case& c) {
                       return WriteProto(c.module, message, encoding);
                     }});
  }
}

}  // namespace

std::vector<Form> FormsOf(const std::string& content, const std::string& path) {
  std::vector<Form> forms;
  if (absl::StatusOr<Reproducer> saved = ReadReproducer(content, path);
      saved.ok()) {
    Case test_case = std::exchange(saved->test_case, {});
    forms.push_back({std::move(test_case), [header = *saved](const Case& c) {
                       Reproducer smaller = header;
                       smaller.test_case = c;
                       return WriteReproducer(smaller);
                     }});
    if (const Property* property = FindProperty(saved->property))
      forms.back().shrinks = property->owner().shrinks;
  } else if (auto modules = ReadTextModules(content, path); modules.ok()) {
    for (Module& module : *modules) {
      forms.push_back({{std::move(module)},
                       [](const Case& c) { return WriteText(c.module); }});
    }
  } else if (const auto binary = ReadProto(content, ProtoEncoding::kBinary);
             binary.ok()) {
    AddProtoForms(content, *binary, ProtoEncoding::kBinary, forms);
  } else if (const auto text = ReadProto(content, ProtoEncoding::kText);
             text.ok()) {
    AddProtoForms(content, *text, ProtoEncoding::kText, forms);
  }
  const Schema schema =
      absl::EndsWith(path, ".pb") ? ModuleProtoSchema() : nullptr;
  forms.push_back({{.document = Document{content, schema}},
                   [](const Case& c) { return c.document->bytes; }});
  return forms;
}

}  // namespace hlofuzz
