#include "subject/loader.h"

#include "base/status.h"
#include "hlo/text/format.h"
#include "hlo/wire/format.h"
#include "subject/parts.h"

namespace hlofuzz {

namespace {

class Parsed : public ParsedModule {
 public:
  static Loader::Result Of(absl::StatusOr<Module> module) {
    if (!module.ok()) return module.status();
    return std::make_unique<Parsed>(*std::move(module));
  }
  explicit Parsed(Module module) : module_(std::move(module)) {}

  Module Graph() override { return module_; }
  std::string Print() override { return WriteText(module_); }
  absl::StatusOr<std::string> Save() override {
    // It infers no shapes, and a newer XLA's syntax may have no field here.
    absl::StatusOr<std::string> proto = WriteProto(module_);
    return proto.ok() ? proto
                      : Skip("no proto can hold the module as it is written");
  }

 private:
  Module module_;
};

class Readers : public Loader {
  Result FromProto(absl::string_view bytes) const override {
    return Parsed::Of(ReadModuleProto(bytes));
  }
  Result FromText(absl::string_view text) const override {
    return Parsed::Of(ReadText(text));
  }
};

}  // namespace

const Loader& NativeLoader() {
  static const Readers kPart;
  return kPart;
}

}  // namespace hlofuzz
