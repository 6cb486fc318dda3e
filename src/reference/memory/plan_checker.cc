#include "reference/memory/plan_checker.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "hlo/memory/donation.h"
#include "reference/memory/in_place.h"
#include "reference/memory/simulated_memory.h"

namespace hlofuzz::reference {

namespace {

using MaybeFault = std::optional<PlanFault>;

std::string DescribeBytes(const BufferSlice& slice) {
  return absl::StrCat("bytes ", slice.offset, " to ", slice.end() - 1,
                      " of allocation ", slice.allocation);
}

class PlanChecker {
 public:
  PlanChecker(const Module& module, const Trace& trace, const MemoryPlan& plan)
      : module_(module),
        trace_(trace),
        positions_(trace.positions),
        plan_(plan),
        lifetimes_(trace.Lifetimes()),
        originals_(trace.Originals(module)),
        slices_(positions_.size()),
        last_readers_(positions_.size(), kNoId),
        is_kept_(positions_.size()) {
    for (const Access& access : trace.accesses) {
      if (access.kind == Access::Kind::kKeep) is_kept_[access.value] = true;
    }
  }

  PlanReport Run() && {
    report_.fault = Place();
    for (const Access& access : trace_.accesses) {
      if (!report_.fault) report_.fault = Play(access);
    }
    if (!report_.fault) report_.fault = CheckResults();
    return std::move(report_);
  }

 private:
  using enum PlanFault::Kind;
  using Label = SimulatedMemory::Label;

  std::string Name(Position value) const { return positions_.NameOf(value); }
  bool IsPlaced(Position value) const { return slices_[value].allocation >= 0; }
  bool IsConstant(Position value) const {
    return module_[positions_.owner(value)].opcode == "constant";
  }
  static Label LabelOfHold(const Access& access) { return ~access.other; }

  MaybeFault Place() {
    absl::flat_hash_map<absl::string_view, InstructionId> ids;
    for (InstructionId id : trace_.order) ids[module_[id].name] = id;
    for (const ValuePlacement& placement : plan_.placements) {
      const auto id = ids.find(placement.instruction);
      const Position position =
          id == ids.end() ? kNoPosition
                          : positions_.Find(id->second, placement.index);
      if (position == kNoPosition) continue;
      const BufferSlice& slice = slices_[position] = placement.slice;
      const auto allocation = plan_.allocations.find(slice.allocation);
      const auto fault = [&](const std::string& expected) {
        return PlanFault{kBadSlice,
                         absl::StrCat(Name(position), " ", expected),
                         "it has " + DescribeBytes(slice),
                         {slice.allocation}};
      };
      if (allocation == plan_.allocations.end())
        return fault("lies in an allocation of the plan");
      if (slice.end() > allocation->second.size)
        return fault(absl::StrCat("lies within its allocation of ",
                                  allocation->second.size, " bytes"));
      if (slice.size < positions_.node(position).bytes)
        return fault(
            absl::StrCat("has ", positions_.node(position).bytes, " bytes"));
      if (slice.offset % plan_.alignment != 0)
        return fault(absl::StrCat("starts at a multiple of ", plan_.alignment));
    }
    return std::nullopt;
  }

  MaybeFault Play(const Access& access) {
    using enum Access::Kind;
    const Position value = access.value;
    if (!IsPlaced(value)) {
      if (positions_.node(value).bytes == 0) return std::nullopt;
      if (plan_.is_complete && access.kind == kWrite)
        return PlanFault{kBadSlice, Name(value) + " has memory",
                         "the plan leaves it out"};
      report_.unchecked_reads += access.kind == kRead;
      return std::nullopt;
    }
    switch (access.kind) {
      case kWrite:
        return Write(access);
      case kJoin:
      case kHold:
        memory_.Mark(slices_[value],
                     access.kind == kJoin ? value : LabelOfHold(access));
        return std::nullopt;
      case kHandOver:
        return HandOver(access);
      case kRead:
        ++report_.checked_reads;
        if (access.tick.phase == Tick::kBefore)
          last_readers_[value] = access.by;
        return Expect(access, value);
      case kRelease:
        return Expect(access, LabelOfHold(access));
      case kKeep:
        return Expect(access, value);
    }
    return std::nullopt;
  }

  // A table holds only the addresses of its elements.
  bool AreSameTable(Position a, Position b) const {
    const ShapeNode &first = positions_.node(a), &second = positions_.node(b);
    return first.is_table && second.is_table &&
           std::ranges::equal(first.elements, second.elements,
                              [&](int i, int j) {
                                const Position x = trace_.values[a + i],
                                               y = trace_.values[b + j];
                                return !IsPlaced(x) || !IsPlaced(y) ||
                                       slices_[x] == slices_[y];
                              });
  }

  MaybeFault Write(const Access& access) {
    const Position written = access.value;
    const auto is_there = [&](Position operand) {
      return slices_[trace_.values[operand]] == slices_[written];
    };
    const std::vector<Label> labels =
        memory_.Overwrite(slices_[written], written);
    const bool changes_nothing = std::ranges::any_of(labels, [&](Label old) {
      return old >= 0 && !writers_.contains(old) &&
             slices_[old] == slices_[written] &&
             (originals_[old] == originals_[written] ||
              AreSameTable(old, written));
    });
    for (Label lost : labels) {
      if (changes_nothing &&
          (lost < 0 ||
           (!is_kept_[lost] && slices_[lost] == slices_[written]))) {
        if (lost < 0 || lifetimes_[lost].last > access.tick)
          memory_.Mark(slices_[written], lost);
        continue;
      }
      if (!writers_.try_emplace(lost, written).second || lost < 0) continue;
      // No order holds within one instruction.
      if (positions_.owner(lost) == access.by)
        return Overwritten(kOverwritten, lost, written,
                           absl::StrCat(module_[access.by].name, " writes ",
                                        Name(lost), " too"));
      if (last_readers_[lost] == access.by &&
          (slices_[lost] != slices_[written] ||
           !MayOverwrite(module_, positions_, written, is_there)))
        return Overwritten(kOverwritten, lost, written,
                           absl::StrCat(module_[access.by].name, " reads ",
                                        Name(lost), " until it ends"));
    }
    return std::nullopt;
  }

  MaybeFault HandOver(const Access& access) {
    const BufferSlice& from = slices_[access.value];
    BufferSlice& to = slices_[access.other];
    // A join that only one value reaches needs no place of its own.
    if (!IsPlaced(access.other)) to = from;
    if (from.size == 0 ||
        (from.allocation == to.allocation && from.offset == to.offset))
      return Expect(access, access.value);
    return PlanFault{
        kElsewhere,
        absl::StrCat(module_[access.by].name, " passes ", Name(access.value),
                     " on as ", Name(access.other), ", in ", DescribeBytes(to)),
        absl::StrCat(Name(access.value), " is in ", DescribeBytes(from)),
        {from.allocation, to.allocation}};
  }

  MaybeFault Expect(const Access& access, Label label) const {
    const auto writer = writers_.find(label);
    if (writer == writers_.end()) return std::nullopt;
    const std::string name = Name(access.value);
    if (access.kind == Access::Kind::kKeep)
      return Overwritten(
          kChangesInput, access.value, writer->second,
          absl::StrCat(
              IsConstant(access.value) ? "the constant " : "the argument ",
              name, " stays as it is"));
    return Overwritten(
        kOverwritten, access.value, writer->second,
        absl::StrCat(
            access.by == kNoId ? "the caller" : module_[access.by].name,
            access.kind == Access::Kind::kRelease
                ? " ends an operation that uses "
            : access.kind == Access::Kind::kRead ? " reads "
                                                 : " passes on ",
            name));
  }

  PlanFault Overwritten(PlanFault::Kind kind, Position victim, Position written,
                        std::string expected) const {
    const BufferSlice &old = slices_[victim], &fresh = slices_[written];
    const int64_t start = std::max(old.offset, fresh.offset);
    const Instruction& writer = module_[positions_.owner(written)];
    return {
        kind,
        std::move(expected),
        absl::StrCat("the ", writer.opcode, " ", writer.name, " has written ",
                     Name(written), " over ", Name(victim), ", in ",
                     DescribeBytes({old.allocation, start,
                                    std::min(old.end(), fresh.end()) - start})),
        {old.allocation},
        TimelineOf(victim, written),
        writer.opcode};
  }

  // Those of the allocation that are nearest in time.
  Timeline TimelineOf(Position victim, Position written) const {
    using enum TimelineEntry::Role;
    constexpr size_t kMostEntries = 120;
    Timeline timeline;
    for (Position value = 0; value < positions_.size(); ++value) {
      const BufferSlice& slice = slices_[value];
      if (!lifetimes_[value].exists ||
          slice.allocation != slices_[victim].allocation || slice.size == 0)
        continue;
      timeline.push_back({Name(value),
                          value == victim    ? kVictim
                          : value == written ? kWriter
                                             : kOther,
                          lifetimes_[value].first.time,
                          lifetimes_[value].last.time, slice.offset,
                          slice.size});
      if (is_kept_[value]) {
        timeline.back().first = 0;
        timeline.back().last = std::ssize(trace_.order) - 1;
      }
    }
    const int64_t time = lifetimes_[written].first.time;
    std::ranges::stable_sort(timeline, {}, [&](const TimelineEntry& entry) {
      return std::pair(
          entry.role == kOther,
          std::max({entry.first - time, time - entry.last, int64_t{0}}));
    });
    timeline.resize(std::min(timeline.size(), kMostEntries));
    return timeline;
  }

  MaybeFault CheckResults() const {
    const auto fault = [&](Position result, const std::string& expected) {
      const BufferSlice& slice = slices_[trace_.values[result]];
      return PlanFault{kBadResult,
                       absl::StrCat("the result ", Name(result), " ", expected),
                       "it is in " + DescribeBytes(slice),
                       {slice.allocation}};
    };
    for (const auto& [parameter, result] : DonationsOf(module_, positions_)) {
      const BufferSlice& slice = slices_[trace_.values[result]];
      if (IsPlaced(parameter) && slice.size > 0 &&
          slice.allocation != slices_[parameter].allocation) {
        PlanFault moved =
            fault(result, "is in the memory of the donated " + Name(parameter));
        moved.allocations.insert(slices_[parameter].allocation);
        return moved;
      }
    }
    absl::flat_hash_set<int64_t> taken;
    for (const Access& access : trace_.accesses) {
      if (access.kind == Access::Kind::kKeep)
        taken.insert(slices_[access.value].allocation);
    }
    for (const Access& access : trace_.accesses) {
      const BufferSlice& slice = slices_[access.value];
      if (access.kind != Access::Kind::kRead || access.by != kNoId ||
          positions_.node(access.value).bytes == 0 || slice.size == 0)
        continue;
      if (!plan_.allocations.at(slice.allocation).is_live_out)
        return fault(access.other,
                     "is in an allocation that outlives the call");
      if (plan_.is_complete &&
          (slice.offset != 0 || !taken.insert(slice.allocation).second))
        return fault(access.other, "has an allocation to itself");
    }
    return std::nullopt;
  }

  const Module& module_;
  const Trace& trace_;
  const Positions& positions_;
  const MemoryPlan& plan_;
  // These five are by value.
  const std::vector<Lifetime> lifetimes_;
  const std::vector<Position> originals_;
  std::vector<BufferSlice> slices_;
  std::vector<InstructionId> last_readers_;
  std::vector<bool> is_kept_;
  SimulatedMemory memory_;
  // For each label that is lost, the first value that was written over it.
  absl::flat_hash_map<Label, Position> writers_;
  PlanReport report_;
};

}  // namespace

PlanReport CheckPlan(const Module& module, const Trace& trace,
                     const MemoryPlan& plan) {
  return PlanChecker(module, trace, plan).Run();
}

}  // namespace hlofuzz::reference
