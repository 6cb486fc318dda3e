#include "hlo/memory/plan_reader.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/dump/gzip.h"
#include "hlo/dump/names.h"
#include "hlo/text/scanner.h"
#include "hlo/wire/outline.pb.h"

namespace hlofuzz {

namespace {

constexpr absl::string_view kPlanSuffix = "-buffer-assignment.txt";

bool IsByteCount(int64_t number) {
  return number >= 0 && number < kMostPlannedBytes;
}

// The count of bytes after `label`.
std::optional<int64_t> BytesAfter(absl::string_view line,
                                  absl::string_view label) {
  const size_t at = line.find(label);
  if (at == absl::string_view::npos) return std::nullopt;
  const auto number = Scanner(line.substr(at + label.size())).Integer();
  return number && IsByteCount(*number) ? number : std::nullopt;
}

// "<12 name{0,1} (phi) @0> (size=4,offset=64): s32[]".
std::optional<ValuePlacement> ReadPlacement(absl::string_view line,
                                            int64_t allocation) {
  Scanner scanner(line);
  if (!scanner.Eat('<') || !scanner.Integer()) return std::nullopt;
  ValuePlacement placement = {std::string(scanner.Name())};
  if (scanner.PeekAdjacent() == '{') {
    const auto index = scanner.IntegerList();
    if (!index) return std::nullopt;
    placement.index.assign(index->begin(), index->end());
  }
  const auto size = BytesAfter(line, "(size="),
             offset = BytesAfter(line, ",offset=");
  if (placement.instruction.empty() || !size || !offset) return std::nullopt;
  placement.slice = {allocation, *offset, *size};
  return placement;
}

}  // namespace

absl::StatusOr<MemoryPlan> ReadPlanText(absl::string_view text,
                                        absl::string_view source) {
  MemoryPlan plan;
  std::optional<int64_t> allocation;
  int number = 0;
  for (absl::string_view line :
       absl::StrSplit(WithoutByteOrderMark(text), '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (absl::StartsWith(line, "Used values")) break;
    if (absl::StartsWith(line, "allocation ")) {
      allocation = BytesAfter(line, "allocation ");
      const auto size = BytesAfter(line, "size ");
      if (!allocation || !size)
        return Invalid(source, ":", number,
                       ": expected 'allocation N: size S'");
      if (!plan.allocations
               .emplace(
                   *allocation,
                   Allocation{*size, absl::StrContains(line, "maybe-live-out")})
               .second)
        return Invalid(source, ":", number, ": allocation ", *allocation,
                       " is listed twice");
    } else if (absl::ConsumePrefix(&line, "value:") &&
               !absl::StrContains(line, "> (color=")) {
      const auto placement =
          allocation ? ReadPlacement(line, *allocation) : std::nullopt;
      if (!placement)
        return Invalid(source, ":", number,
                       ": expected 'value: <ID NAME @COLOR> (size=S,offset=O)' "
                       "under an allocation");
      plan.placements.push_back(*placement);
    }
  }
  if (plan.allocations.empty() && !absl::StrContains(text, "Total bytes used"))
    return Invalid(source, ": it lists no allocation");
  return plan;
}

absl::StatusOr<MemoryPlan> ReadPlanProto(absl::string_view bytes,
                                         absl::string_view source) {
  outline::PlannedHlo hlo;
  if (!hlo.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      !hlo.has_buffer_assignment())
    return absl::NotFoundError("it has no buffer assignment");
  absl::flat_hash_map<int64_t, const std::string*> names;
  for (const auto& computation : hlo.hlo_module().computations()) {
    for (const auto& instruction : computation.instructions())
      names[instruction.id()] = &instruction.name();
  }
  absl::flat_hash_map<int64_t, const outline::BufferAssignment::Location*>
      locations;
  for (const auto& buffer : hlo.buffer_assignment().logical_buffers())
    locations[buffer.id()] = &buffer.defined_at();
  MemoryPlan plan;
  for (const auto& allocation : hlo.buffer_assignment().buffer_allocations()) {
    plan.allocations[allocation.index()] = {allocation.size(),
                                            allocation.maybe_live_out()};
    for (const auto& assigned : allocation.assigned()) {
      const auto location = locations.find(assigned.logical_buffer_id());
      const auto name = location == locations.end()
                            ? names.end()
                            : names.find(location->second->instruction_id());
      if (name == names.end() || !IsByteCount(assigned.offset()) ||
          !IsByteCount(assigned.size()))
        return Invalid(source, ": buffer ", assigned.logical_buffer_id(),
                       " of allocation ", allocation.index(),
                       " has no instruction, or a size or offset out of range");
      const auto& index = location->second->shape_index();
      plan.placements.push_back(
          {*name->second,
           {index.begin(), index.end()},
           {allocation.index(), assigned.offset(), assigned.size()}});
    }
  }
  return plan;
}

absl::StatusOr<MemoryPlan> ReadPlanOfDump(const std::string& path,
                                          absl::string_view content) {
  const std::optional<DumpName> name = DumpName::Of(path);
  if (!name || name->kind != DumpName::Kind::kOutput)
    return absl::NotFoundError("it is no optimized module of a dump");
  absl::string_view stem = path;
  const bool is_packed = absl::ConsumeSuffix(&stem, ".gz");
  const auto unpacked =
      [&](absl::string_view bytes) -> absl::StatusOr<std::string> {
    return is_packed ? Gunzip(bytes) : std::string(bytes);
  };
  if (!absl::ConsumeSuffix(&stem, ".txt")) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string bytes, unpacked(content));
    return ReadPlanProto(bytes, path);
  }
  const std::string beside =
      absl::StrCat(stem, kPlanSuffix, is_packed ? ".gz" : "");
  if (!IsRegularFile(beside))
    return absl::NotFoundError(beside + " is missing");
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(beside));
  const absl::StatusOr<std::string> text = unpacked(bytes);
  HLOFUZZ_RETURN_IF_ERROR(At(beside, text.status()));
  return ReadPlanText(*text, beside);
}

std::string ModuleOfPlanFile(const std::string& path) {
  absl::string_view stem = path;
  const bool is_packed = absl::ConsumeSuffix(&stem, ".gz");
  return absl::ConsumeSuffix(&stem, kPlanSuffix)
             ? absl::StrCat(stem, ".txt", is_packed ? ".gz" : "")
             : "";
}

}  // namespace hlofuzz
