#include "tests/faulty/parts.h"

#include <cstdlib>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "reference/tokens.h"

namespace hlofuzz {
namespace {

template <typename Part>
class Faulty : public Part {
 public:
  Faulty(const Part& sound, std::string fault)
      : sound_(sound), fault_(std::move(fault)) {}

 protected:
  const Part& sound_;
  const std::string fault_;
};

class Parsed : public ParsedModule {
 public:
  Parsed(std::unique_ptr<ParsedModule> sound, std::string fault)
      : sound_(std::move(sound)), fault_(std::move(fault)) {}

  Module Graph() override {
    Module graph = sound_->Graph();
    if (fault_ == "loses-schedule") graph.is_scheduled = false;
    if (fault_ == "loses-entry") graph.entry = kNoId;
    for (Instruction& instruction : graph.instructions) {
      if (fault_ == "loses-control") instruction.control_predecessors.clear();
      if (fault_ == "loads-backwards") {
        std::ranges::reverse(instruction.operands);
      }
    }
    return graph;
  }
  std::string Print() override { return sound_->Print(); }
  absl::StatusOr<std::string> Save() override {
    HLOFUZZ_ASSIGN_OR_RETURN(std::string proto, sound_->Save());
    if (fault_ == "saves-other-name") {
      absl::StrReplaceAll({{"a/b", "a/c"}}, &proto);
    }
    return proto;
  }

 private:
  std::unique_ptr<ParsedModule> sound_;
  std::string fault_;
};

// For the fuzzers to find.
void Misbehave(absl::string_view fault, absl::string_view text) {
  if (!absl::StrContains(text, "token[")) return;
  if (fault == "parser-aborts") std::abort();
  static char* volatile block = nullptr;
  if (fault == "parser-leaks") {
    for (int i = 0; i < 8; ++i) block = new char[text.size()];
  }
  if (fault == "parser-overflows") {
    const auto bytes = std::make_unique<char[]>(text.size() | 1);
    block = bytes.get();
    [[maybe_unused]] const volatile char past_the_end = block[text.size() | 1];
  }
  if (fault == "parser-wraps") {
    volatile int number = INT32_MAX;
    number = number + 1;
  }
}

class FaultyLoader : public Faulty<Loader> {
 public:
  using Faulty::Faulty;

  Result FromProto(absl::string_view bytes) const override {
    if (fault_ == "refuses-protos") return Planted();
    return Wrap(sound_.FromProto(bytes));
  }
  Result FromText(absl::string_view text) const override {
    Misbehave(fault_, text);
    if (fault_ == "refuses-text") return Planted();
    return Wrap(sound_.FromText(text));
  }

 private:
  Result Wrap(Result loaded) const {
    if (!loaded.ok() && fault_ == "is-unavailable")
      return IfRefused(loaded.status());
    if (!loaded.ok() && fault_ == "never-refuses") {
      loaded = sound_.FromText("e { p = f32[] parameter(0) }");
    }
    if (!loaded.ok()) return loaded;
    return std::make_unique<Parsed>(*std::move(loaded), fault_);
  }
};

class FaultyBuilder : public Faulty<Builder> {
 public:
  using Faulty::Faulty;

  absl::StatusOr<std::string> Build(const Module& module) const override {
    return sound_.Build(module);
  }
  absl::StatusOr<std::string> Import(absl::string_view callee,
                                     int times) const override {
    if (fault_ == "imports-only-once" && times > 1) return Planted();
    HLOFUZZ_ASSIGN_OR_RETURN(std::string proto, sound_.Import(callee, times));
    if (fault_ == "imports-other-opcode") {
      absl::StrReplaceAll({{"negate", "cosine"}}, &proto);
    }
    return proto;
  }
};

bool CallsItself(const session::Computation& computation) {
  for (const session::Operation& operation : computation.log()) {
    for (const session::Pin& pin : operation.callees()) {
      if (pin.handle() == computation.handle()) return true;
    }
  }
  return false;
}

bool HasCalleesFirst(const session::SessionModule& snapshot) {
  std::set<int64_t> earlier;
  for (const session::Computation& computation : snapshot.embedded()) {
    for (const session::Operation& operation : computation.log()) {
      for (const session::Pin& pin : operation.callees()) {
        if (!earlier.contains(pin.handle())) return false;
      }
    }
    earlier.insert(computation.handle());
  }
  return true;
}

class Tracker : public TrackerUnderTest {
 public:
  Tracker(std::unique_ptr<TrackerUnderTest> sound, std::string fault)
      : sound_(std::move(sound)), fault_(std::move(fault)) {}

  int64_t NewComputation(const std::string& name) override {
    return sound_->NewComputation(name) - (fault_ == "counts-from-0");
  }
  absl::StatusOr<session::Computation> Resolve(int64_t handle) override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto computation, sound_->Resolve(handle));
    if (fault_ != "pins-nothing") return computation;
    for (session::Operation& operation : *computation.mutable_log()) {
      for (session::Pin& pin : *operation.mutable_callees()) {
        pin.set_version(sound_->Resolve(pin.handle())->log_size());
      }
    }
    return computation;
  }
  absl::StatusOr<int64_t> Append(int64_t handle,
                                 const session::Operation& operation) override {
    return sound_->Append(handle, operation);
  }
  absl::StatusOr<session::SessionModule> Snapshot(int64_t handle) override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto snapshot, sound_->Snapshot(handle));
    if (fault_ == "snapshots-too-little" && snapshot.embedded_size() > 1) {
      snapshot.mutable_embedded()->RemoveLast();
    }
    return snapshot;
  }
  absl::StatusOr<int64_t> Load(
      const session::SessionModule& snapshot) override {
    if (fault_ == "needs-callees-first" && !HasCalleesFirst(snapshot)) {
      return Planted();
    }
    if (fault_ == "accepts-self-call" && CallsItself(snapshot.entry())) {
      return 1;
    }
    absl::StatusOr<int64_t> entry = sound_->Load(snapshot);
    if (fault_ == "is-unavailable" && !entry.ok())
      return IfRefused(entry.status());
    if (fault_ == "leaves-half-a-load" && !entry.ok()) NewComputation("half");
    if (fault_ == "returns-last-handle" && entry.ok()) {
      return *entry + snapshot.embedded_size();
    }
    return entry;
  }
  absl::StatusOr<Module> Build(const session::Pin& pin,
                               bool include_unused_parameters) override {
    HLOFUZZ_ASSIGN_OR_RETURN(Module module,
                             sound_->Build(pin, include_unused_parameters ||
                                                    fault_ == "omits-nothing"));
    if (fault_ == "names-by-handle") {
      module.computations[0].name = absl::StrCat("f", pin.handle());
    }
    return module;
  }

 private:
  std::unique_ptr<TrackerUnderTest> sound_;
  std::string fault_;
};

class FaultyTrackers : public Faulty<Trackers> {
 public:
  using Faulty::Faulty;

  std::unique_ptr<TrackerUnderTest> New() const override {
    return std::make_unique<Tracker>(sound_.New(), fault_);
  }
};

class FaultyTokens : public Faulty<Tokens> {
 public:
  using Faulty::Faulty;

  bool HasSideEffectingNodes(const nodes::Graph& graph) const override {
    return sound_.HasSideEffectingNodes(graph) ||
           (fault_ == "counts-empty-lists" &&
            absl::StrContains(graph.SerializeAsString(), nodes::kTokenInputs));
  }
  std::set<std::string> TokenInputsForOutputToken(
      const nodes::Graph& graph) const override {
    if (fault_ == "waits-for-all") return reference::SideEffectingNodes(graph);
    std::set<std::string> names = sound_.TokenInputsForOutputToken(graph);
    if (fault_ == "waits-for-one" && names.size() > 1) return {*names.begin()};
    return names;
  }
  absl::Status SetDeviceOrdinal(nodes::Node& node,
                                int device_ordinal) const override {
    const nodes::Node before = node;
    absl::Status status = sound_.SetDeviceOrdinal(node, device_ordinal);
    if (fault_ == "skips-else-branch" && node.type() == "If") {
      (*node.mutable_attributes())["else_branch"] =
          before.attributes().at("else_branch");
    }
    return fault_ == "one-error-code" && !status.ok() ? Planted() : status;
  }
  absl::StatusOr<std::map<std::string, int>> ParseCoreList(
      const std::vector<std::string>& entries) const override {
    if (fault_ != "allows-repeated-cluster") {
      return sound_.ParseCoreList(entries);
    }
    std::map<std::string, int> cores;
    for (const std::string& entry : entries) {
      HLOFUZZ_ASSIGN_OR_RETURN(auto one, sound_.ParseCoreList({entry}));
      cores.merge(one);
    }
    return cores;
  }
  bool returns_last_effects_only() const override {
    return sound_.returns_last_effects_only();
  }
};

template <typename Wrapper, typename Part>
std::unique_ptr<Part> Wrap(const Part* sound, const std::string& fault) {
  return sound == nullptr ? nullptr : std::make_unique<Wrapper>(*sound, fault);
}

}  // namespace

FaultyParts::FaultyParts(const Subject& sound, const std::string& fault)
    : loader(Wrap<FaultyLoader>(sound.Get<Loader>(), fault)),
      builder(Wrap<FaultyBuilder>(sound.Get<Builder>(), fault)),
      trackers(Wrap<FaultyTrackers>(sound.Get<Trackers>(), fault)),
      tokens(Wrap<FaultyTokens>(sound.Get<Tokens>(), fault)) {}

}  // namespace hlofuzz
