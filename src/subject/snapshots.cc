#include "subject/snapshots.h"

#include "base/files.h"
#include "base/status.h"
#include "hlo/dump/names.h"

namespace hlofuzz {

absl::StatusOr<std::vector<Snapshot>> ReadSnapshots(
    absl::Span<const std::string> paths) {
  using enum DumpName::Kind;
  std::vector<Snapshot> snapshots;
  for (const DumpName::Kind kind : {kInput, kPass, kOutput}) {
    for (const std::string& path : paths) {
      const std::optional<DumpName> name = DumpName::Of(path);
      // The partitioner runs those passes itself, before it has finished.
      if (!name || name->kind != kind || !name->is_text ||
          name->pipeline == "spmd-cleanup")
        continue;
      Snapshot& snapshot = snapshots.emplace_back();
      if (kind == kPass) {
        snapshot.after =
            name->after == "pipeline-start" ? name->pipeline : name->after;
        snapshot.before =
            name->before == "pipeline-end" ? kCodegenStage : name->before;
      } else {
        snapshot.after = snapshot.before =
            kind == kInput ? kImportStage : kCodegenStage;
      }
      HLOFUZZ_ASSIGN_OR_RETURN(snapshot.text, ReadFile(path));
    }
  }
  return snapshots;
}

}  // namespace hlofuzz
