#include "native/computation_tracker.h"

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/text/scanner.h"
#include "native/session_builder.h"

namespace hlofuzz::native {
namespace {

using Handle = ComputationTracker::Handle;

// All but the callees themselves, for an operation at this position of a log.
absl::Status CheckOperation(const session::Operation& operation,
                            int64_t position) {
  const std::string& opcode = operation.opcode();
  if (opcode.empty() || !std::ranges::all_of(opcode, IsWordCharacter)) {
    return Invalid("'", OneLine(opcode, 40), "' is no opcode");
  }
  if (IsOneOf(opcode, {"fusion", "domain"})) {
    return Invalid("only a compiler pass makes a ", opcode);
  }
  const int callees =
      opcode == "while" ? 2 : IsOneOf(opcode, {"call", "map", "reduce"});
  if (operation.callees_size() != callees) {
    return Invalid(opcode, " calls ", Counted(callees, "computation"));
  }
  if (IsOneOf(opcode, {"parameter", "constant"}) &&
      !operation.operands().empty()) {
    return Invalid(opcode, " takes no operands");
  }
  for (int64_t operand : operation.operands()) {
    if (operand < 0 || operand >= position) {
      return Invalid("operand ", operand, " is no earlier operation");
    }
  }
  return absl::OkStatus();
}

// A snapshot's computations, the entry first, in which a pin's handle has
// become the index of its callee.
class Renumbering {
 public:
  explicit Renumbering(session::SessionModule& snapshot)
      : computations_({snapshot.mutable_entry()}) {
    for (session::Computation& embedded : *snapshot.mutable_embedded()) {
      computations_.push_back(&embedded);
    }
  }

  absl::StatusOr<std::vector<session::Computation*>> Run() && {
    for (const session::Computation* computation : computations_) {
      if (!indices_.emplace(computation->handle(), indices_.size()).second) {
        return Invalid("two computations have the handle ",
                       computation->handle());
      }
    }
    callers_left_.resize(computations_.size());
    for (session::Computation* computation : computations_) {
      for (int i = 0; i < computation->log_size(); ++i) {
        if (absl::Status status = Rewrite(*computation->mutable_log(i), i);
            !status.ok()) {
          return At(absl::StrCat("computation ", computation->handle(),
                                 ", operation ", i),
                    status);
        }
      }
    }
    HLOFUZZ_RETURN_IF_ERROR(CheckAcyclic());
    return std::move(computations_);
  }

 private:
  absl::Status Rewrite(session::Operation& operation, int64_t position) {
    HLOFUZZ_RETURN_IF_ERROR(CheckOperation(operation, position));
    for (session::Pin& pin : *operation.mutable_callees()) {
      const auto found = indices_.find(pin.handle());
      if (found == indices_.end()) {
        return Invalid("the snapshot has no computation ", pin.handle());
      }
      if (pin.version() < 1 ||
          pin.version() > computations_[found->second]->log_size()) {
        return Invalid("computation ", pin.handle(), " has no version ",
                       pin.version());
      }
      pin.set_handle(found->second);
      ++callers_left_[found->second];
    }
    return absl::OkStatus();
  }

  // Takes away what nothing calls, until nothing or a cycle is left.
  absl::Status CheckAcyclic() {
    std::vector<size_t> uncalled;
    for (size_t i = 0; i < computations_.size(); ++i) {
      if (callers_left_[i] == 0) uncalled.push_back(i);
    }
    for (size_t next = 0; next < uncalled.size(); ++next) {
      for (const auto& operation : computations_[uncalled[next]]->log()) {
        for (const session::Pin& pin : operation.callees()) {
          if (--callers_left_[pin.handle()] == 0) {
            uncalled.push_back(pin.handle());
          }
        }
      }
    }
    return uncalled.size() == computations_.size()
               ? absl::OkStatus()
               : Invalid("the snapshot's computations call in a cycle");
  }

  std::vector<session::Computation*> computations_;
  absl::flat_hash_map<Handle, size_t> indices_;
  std::vector<int64_t> callers_left_;
};

// A breadth-first search that is taken one edge at a time.
class Search {
 public:
  explicit Search(Handle start) : found_({start}), seen_({start}) {}

  const std::vector<Handle>& found() const { return found_; }
  bool Saw(Handle handle) const { return seen_.contains(handle); }

  // Returns false once there is nothing more to find.
  template <typename Neighbours>
  bool Step(Neighbours neighbours_of) {
    if (node_ == found_.size()) return false;
    const std::vector<Handle>& neighbours = neighbours_of(found_[node_]);
    if (edge_ == neighbours.size()) {
      ++node_;
      edge_ = 0;
    } else if (const Handle next = neighbours[edge_++];
               seen_.insert(next).second) {
      found_.push_back(next);
    }
    return true;
  }

 private:
  std::vector<Handle> found_;
  absl::flat_hash_set<Handle> seen_;
  size_t node_ = 0;
  size_t edge_ = 0;
};

}  // namespace

absl::Status ComputationTracker::CheckKnown(Handle handle) const {
  return handle >= 1 && handle <= entries_.size()
             ? absl::OkStatus()
             : absl::NotFoundError(
                   absl::StrCat("no computation has the handle ", handle));
}

// Searching from both ends costs the smaller side, so a deep nest is built in
// about linear time in whatever order its calls are added.
bool ComputationTracker::Reaches(Handle from, Handle to) const {
  Search down(from), up(to);
  while (down.Step([&](Handle h) -> auto& { return EntryOf(h).callees; }) &&
         up.Step([&](Handle h) -> auto& { return EntryOf(h).callers; })) {
  }
  return down.Saw(to) || up.Saw(from);
}

void ComputationTracker::Link(Handle caller,
                              const session::Operation& operation) {
  for (const session::Pin& pin : operation.callees()) {
    EntryOf(caller).callees.push_back(pin.handle());
    EntryOf(pin.handle()).callers.push_back(caller);
  }
}

Handle ComputationTracker::NewComputation(absl::string_view name) {
  const std::unique_lock lock(mutex_);
  session::Computation& computation = entries_.emplace_back().computation;
  computation.set_name(std::string(name));
  computation.set_handle(entries_.size());
  return computation.handle();
}

absl::StatusOr<session::Computation> ComputationTracker::Resolve(
    Handle handle) const {
  const std::shared_lock lock(mutex_);
  HLOFUZZ_RETURN_IF_ERROR(CheckKnown(handle));
  return EntryOf(handle).computation;
}

absl::StatusOr<int64_t> ComputationTracker::Append(
    Handle handle, session::Operation operation) {
  const std::unique_lock lock(mutex_);
  HLOFUZZ_RETURN_IF_ERROR(CheckKnown(handle));
  session::Computation& computation = EntryOf(handle).computation;
  HLOFUZZ_RETURN_IF_ERROR(CheckOperation(operation, computation.log_size()));
  for (session::Pin& pin : *operation.mutable_callees()) {
    HLOFUZZ_RETURN_IF_ERROR(CheckKnown(pin.handle()));
    pin.set_version(EntryOf(pin.handle()).computation.log_size());
    if (pin.version() == 0) {
      return Invalid("computation ", pin.handle(), " is still empty");
    }
    if (Reaches(pin.handle(), handle)) {
      return Invalid("computation ", handle, " would call itself");
    }
  }
  Link(handle, operation);
  *computation.add_log() = std::move(operation);
  return computation.log_size() - 1;
}

absl::StatusOr<session::SessionModule> ComputationTracker::SnapshotComputation(
    Handle entry) const {
  const std::shared_lock lock(mutex_);
  HLOFUZZ_RETURN_IF_ERROR(CheckKnown(entry));
  Search search(entry);
  while (search.Step([&](Handle h) -> auto& { return EntryOf(h).callees; })) {
  }
  session::SessionModule snapshot;
  for (Handle handle : search.found()) {
    *(handle == entry ? snapshot.mutable_entry() : snapshot.add_embedded()) =
        EntryOf(handle).computation;
  }
  return snapshot;
}

absl::StatusOr<Handle> ComputationTracker::LoadSessionModule(
    session::SessionModule snapshot) {
  if (!snapshot.has_entry()) return Invalid("the snapshot has no entry");
  HLOFUZZ_ASSIGN_OR_RETURN(const auto computations,
                           Renumbering(snapshot).Run());
  // Nothing can fail from here on.
  const std::unique_lock lock(mutex_);
  const Handle first = entries_.size() + 1;
  entries_.resize(entries_.size() + computations.size());
  Handle handle = first;
  for (session::Computation* computation : computations) {
    computation->set_handle(handle);
    for (session::Operation& operation : *computation->mutable_log()) {
      for (session::Pin& pin : *operation.mutable_callees()) {
        pin.set_handle(first + pin.handle());
      }
      Link(handle, operation);
    }
    EntryOf(handle++).computation = std::move(*computation);
  }
  return first;
}

absl::StatusOr<Module> ComputationTracker::BuildHloModule(
    Handle handle, int64_t version, bool include_unused_parameters) const {
  const std::shared_lock lock(mutex_);
  HLOFUZZ_RETURN_IF_ERROR(CheckKnown(handle));
  if (version < 1 || version > EntryOf(handle).computation.log_size()) {
    return Invalid("computation ", handle, " has no version ", version);
  }
  return BuildFromLogs(
      [&](Handle h) -> auto& { return EntryOf(h).computation; }, handle,
      version, include_unused_parameters);
}

}  // namespace hlofuzz::native
