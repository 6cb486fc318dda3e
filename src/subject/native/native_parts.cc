#include <utility>

#include "base/status.h"
#include "hlo/proto_format.h"
#include "hlo/text_format.h"
#include "native/computation_tracker.h"
#include "native/side_effects.h"
#include "subject/loader.h"
#include "subject/parts.h"
#include "subject/tokens.h"
#include "subject/tracker.h"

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
  absl::StatusOr<std::string> Save() override { return WriteProto(module_); }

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

class Tracker : public TrackerUnderTest {
  int64_t NewComputation(const std::string& name) override {
    return tracker_.NewComputation(name);
  }
  absl::StatusOr<session::Computation> Resolve(int64_t handle) override {
    return tracker_.Resolve(handle);
  }
  absl::StatusOr<int64_t> Append(int64_t handle,
                                 const session::Operation& operation) override {
    return tracker_.Append(handle, operation);
  }
  absl::StatusOr<session::SessionModule> Snapshot(int64_t handle) override {
    return tracker_.SnapshotComputation(handle);
  }
  absl::StatusOr<int64_t> Load(
      const session::SessionModule& snapshot) override {
    return tracker_.LoadSessionModule(snapshot);
  }
  absl::StatusOr<Module> Build(const session::Pin& pin,
                               bool include_unused_parameters) override {
    return tracker_.BuildHloModule(pin.handle(), pin.version(),
                                   include_unused_parameters);
  }

  native::ComputationTracker tracker_;
};

class TrackerFactory : public Trackers {
  std::unique_ptr<TrackerUnderTest> New() const override {
    return std::make_unique<Tracker>();
  }
};

class SideEffects : public Tokens {
  bool HasSideEffectingNodes(const nodes::Graph& graph) const override {
    return native::HasSideEffectingNodes(graph);
  }
  std::set<std::string> TokenInputsForOutputToken(
      const nodes::Graph& graph) const override {
    return native::CalculateTokenInputsForOutputToken(graph);
  }
  absl::Status SetDeviceOrdinal(nodes::Node& node,
                                int device_ordinal) const override {
    return native::SetDeviceOrdinalAttributeForNode(node, device_ordinal);
  }
  absl::StatusOr<std::map<std::string, int>> ParseCoreList(
      const std::vector<std::string>& entries) const override {
    return native::ParseHostComputeCoreList(entries);
  }
  bool returns_last_effects_only() const override { return true; }
};

}  // namespace

const Loader& NativeLoader() {
  static const Readers kPart;
  return kPart;
}

const Trackers& NativeTrackers() {
  static const TrackerFactory kPart;
  return kPart;
}

const Tokens& NativeTokens() {
  static const SideEffects kPart;
  return kPart;
}

}  // namespace hlofuzz
