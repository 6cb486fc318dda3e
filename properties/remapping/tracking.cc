#include "properties/remapping/tracking.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "hlo/graph.h"
#include "hlo/text/format.h"
#include "hlo/wire/reflection.h"

namespace hlofuzz {
namespace {

constexpr Rule kWrongHandle = {"wrong-handle",
                               "handles count from 1, and are never reused"};
constexpr Rule kWrongLog = {
    "wrong-log",
    "a log holds what was appended, with callees pinned at that moment"};
constexpr Rule kAcceptsInvalid = {
    "accepts-invalid-request",
    "an invalid request is an error, and NotFound for an unknown handle"};
constexpr Rule kRefusesRequest = {"refuses-valid-request",
                                  "a valid request succeeds"};
constexpr Rule kWrongSnapshot = {
    "wrong-snapshot", "a snapshot has the entry and all that it reaches"};
constexpr Rule kWrongLoad = {"wrong-load",
                             "a load gives each computation a fresh handle and "
                             "rewrites every reference"};
constexpr Rule kErrorChangesState = {"error-changes-tracker",
                                     "an error leaves the tracker as it was"};
constexpr Rule kWrongBuild = {
    "wrong-build",
    "a module has one computation for each reached version, callees first"};
constexpr Rule kCopyBuildsOtherwise = {
    "copy-builds-otherwise", "a loaded snapshot builds the same module"};

Verdict CheckNotFound(const char* request, const absl::Status& answer) {
  if (absl::IsNotFound(answer)) return kPassed;
  return Failure(kAcceptsInvalid, absl::StrCat("NotFound from ", request),
                 answer.ToString());
}

bool AreEqual(const reference::Logs& a, const reference::Logs& b) {
  return std::ranges::equal(a, b, [](const auto& one, const auto& other) {
    return Serialized(one.second) == Serialized(other.second);
  });
}

std::multiset<uint64_t> ValuesOf(const std::map<int64_t, uint64_t>& map) {
  std::multiset<uint64_t> values;
  for (const auto& [key, value] : map) values.insert(value);
  return values;
}

}  // namespace

Verdict Tracking::CheckAnswer(const char* request,
                              const reference::Fault& fault,
                              const absl::Status& answer) {
  if (fault) answered_.Update(RequireAnswer(answer));
  if (answer.ok() != fault.has_value()) return kPassed;
  if (!fault) {
    return Failure(kRefusesRequest, absl::StrCat(request, " succeeds"), answer);
  }
  Failure failure(kAcceptsInvalid, "an error, since " + *fault,
                  absl::StrCat(request, " succeeds"));
  failure.site = request;
  return failure;
}

Outcome Tracking::Finish(absl::string_view after) {
  HLOFUZZ_RETURN_IF_FAILED(CheckState(after));
  HLOFUZZ_RETURN_IF_ERROR(answered_);
  return kPassed;
}

Verdict Tracking::Run(const session::Command& command) {
  if (command.has_append()) return Append(command.append());
  if (command.has_build()) return Build(command.build());
  if (command.has_copy()) return Copy(command.copy());
  if (command.has_load()) return Load(command.load());
  return New(command.new_computation());
}

Verdict Tracking::CheckState(absl::string_view after) {
  for (const auto& [handle, expected] : logs_) {
    const auto actual = tracker_->Resolve(handle);
    HLOFUZZ_RETURN_IF_FAILED(CheckAnswer("Resolve", {}, actual.status()));
    if (Serialized(*actual) == Serialized(expected)) continue;
    return Failure(kWrongLog,
                   absl::StrCat("computation ", handle, " as the commands say"),
                   absl::StrCat("another after ", after));
  }
  for (const int64_t unknown : {int64_t{0}, int64_t{-1}, INT64_MAX,
                                static_cast<int64_t>(logs_.size() + 1)}) {
    HLOFUZZ_RETURN_IF_FAILED(
        CheckNotFound("Resolve", tracker_->Resolve(unknown).status()));
    HLOFUZZ_RETURN_IF_FAILED(CheckNotFound(
        "SnapshotComputation", tracker_->Snapshot(unknown).status()));
    session::Pin pin;
    pin.set_handle(unknown);
    pin.set_version(1);
    HLOFUZZ_RETURN_IF_FAILED(
        CheckNotFound("BuildHloModule", tracker_->Build(pin, true).status()));
  }
  return kPassed;
}

Verdict Tracking::New(const std::string& name) {
  const int64_t expected = logs_.size() + 1;
  logs_[expected].set_name(name);
  logs_[expected].set_handle(expected);
  const int64_t actual = tracker_->NewComputation(name);
  if (actual == expected) return kPassed;
  return Failure(kWrongHandle, absl::StrCat(expected), absl::StrCat(actual));
}

Verdict Tracking::Append(const session::Command::Append& append) {
  const auto position = tracker_->Append(append.handle(), append.operation());
  if (!logs_.contains(append.handle())) {
    return CheckNotFound("Append", position.status());
  }
  const int expected = logs_[append.handle()].log_size();
  HLOFUZZ_RETURN_IF_FAILED(CheckAnswer(
      "Append", reference::Append(logs_, append.handle(), append.operation()),
      position.status()));
  if (position.value_or(expected) == expected) return kPassed;
  return Failure(kWrongLog, absl::StrCat("position ", expected),
                 absl::StrCat("position ", *position));
}

Verdict Tracking::Build(const session::Command::Build& build) {
  const session::Pin& pin = build.pin();
  const bool with_unused = !build.omit_unused_parameters();
  const absl::StatusOr<Module> built = tracker_->Build(pin, with_unused);
  if (!logs_.contains(pin.handle())) {
    return CheckNotFound("BuildHloModule", built.status());
  }
  const session::Computation& source = logs_[pin.handle()];
  HLOFUZZ_RETURN_IF_FAILED(
      CheckAnswer("BuildHloModule",
                  pin.version() < 1 || pin.version() > source.log_size()
                      ? reference::Fault("the version is outside the log")
                      : std::nullopt,
                  built.status()));
  if (!built.ok()) return kPassed;
  reference::Fault fault =
      reference::FindBuildFault(logs_, pin, with_unused, *built);
  if (built->name != AsHloName(source.name() + "_module")) {
    fault = "it is named " + built->name;
  }
  return fault ? Failure(kWrongBuild, "the module of the logs", *fault)
               : kPassed;
}

Verdict Tracking::Copy(const session::Command::Copy& copy) {
  const int64_t handle = copy.handle();
  absl::StatusOr<session::SessionModule> snapshot = tracker_->Snapshot(handle);
  if (!logs_.contains(handle)) {
    return CheckNotFound("SnapshotComputation", snapshot.status());
  }
  HLOFUZZ_RETURN_IF_FAILED(
      CheckAnswer("SnapshotComputation", {}, snapshot.status()));
  const session::SessionModule expected = reference::Snapshot(logs_, handle);
  if (snapshot->entry().handle() != handle ||
      snapshot->embedded_size() != expected.embedded_size() ||
      !AreEqual(reference::LogsOf(*snapshot), reference::LogsOf(expected))) {
    return Failure(kWrongSnapshot,
                   absl::StrCat("computation ", handle, " and ",
                                expected.embedded_size(), " others"),
                   "other logs");
  }
  if (auto& embedded = *snapshot->mutable_embedded(); !embedded.empty()) {
    std::rotate(embedded.begin(),
                embedded.begin() + copy.rotate() % embedded.size(),
                embedded.end());
    if (copy.reverse()) std::reverse(embedded.begin(), embedded.end());
  }
  HLOFUZZ_RETURN_IF_FAILED(Load(*snapshot));

  const auto text_of = [&](int64_t entry) {
    session::Pin pin;
    pin.set_handle(entry);
    pin.set_version(logs_[entry].log_size());
    const absl::StatusOr<Module> built = tracker_->Build(pin, true);
    return built.ok() && CheckWellFormed(*built).ok() ? WriteText(*built) : "";
  };
  const std::string before = text_of(handle), after = text_of(loaded_entry_);
  return before == after ? kPassed
                         : Failure(kCopyBuildsOtherwise, before, after);
}

Verdict Tracking::Load(const session::SessionModule& snapshot) {
  const absl::StatusOr<int64_t> entry = tracker_->Load(snapshot);
  HLOFUZZ_RETURN_IF_FAILED(CheckAnswer("LoadSessionModule",
                                       reference::FindSnapshotFault(snapshot),
                                       entry.status()));
  if (!entry.ok()) {
    const Verdict changed = CheckState("the load");
    if (!changed) return kPassed;
    return Failure(kErrorChangesState, changed->expected, changed->actual);
  }
  // Which copy gets which of the next handles is the tracker's choice.
  const auto wrong = [](const char* actual) {
    return Failure(kWrongLoad, "a copy of each computation", actual);
  };
  session::SessionModule copies;
  for (int i = 0; i <= snapshot.embedded_size(); ++i) {
    const int64_t handle = logs_.size() + 1 + i;
    const auto copy = tracker_->Resolve(handle);
    if (!copy.ok() || copy->handle() != handle) return wrong("one is missing");
    *(handle == *entry ? copies.mutable_entry() : copies.add_embedded()) =
        *copy;
  }
  if (reference::FindSnapshotFault(copies)) {
    return wrong("the entry or a reference isn't among the copies");
  }
  reference::Logs added = reference::LogsOf(copies);
  const auto before = reference::FingerprintsOf(reference::LogsOf(snapshot));
  const auto after = reference::FingerprintsOf(added);
  if (before.at(snapshot.entry().handle()) != after.at(*entry) ||
      ValuesOf(before) != ValuesOf(after)) {
    return wrong("a copy differs");
  }
  logs_.merge(added);
  loaded_entry_ = *entry;
  return kPassed;
}

}  // namespace hlofuzz
