// The computation tracker as a table of logs, with each rule spelt out.

#ifndef HLOFUZZ_REFERENCE_TRACKER_H_
#define HLOFUZZ_REFERENCE_TRACKER_H_

#include <cstdint>
#include <map>
#include <set>

#include "hlo/module.h"
#include "hlo/session.pb.h"
#include "reference/schedule.h"

namespace hlofuzz::reference {

using Logs = std::map<int64_t, session::Computation>;

// Appends to a known log, unless the operation is invalid there.
Fault Append(Logs& logs, int64_t handle, session::Operation operation);

// The handle, and those that its log leads to.
std::set<int64_t> Reached(const Logs& logs, int64_t handle);
session::SessionModule Snapshot(const Logs& logs, int64_t handle);

Fault FindSnapshotFault(const session::SessionModule& snapshot);
Logs LogsOf(const session::SessionModule& snapshot);

// For each of valid logs, a number that stands for its name and operations and
// those of its callees, whatever the handles.
std::map<int64_t, uint64_t> FingerprintsOf(const Logs& logs);

// How a module differs from what this version of a log must be built as.
Fault FindBuildFault(const Logs& logs, const session::Pin& entry,
                     bool include_unused_parameters, const Module& built);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_TRACKER_H_
