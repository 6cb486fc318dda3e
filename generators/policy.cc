#include "generators/policy.h"

#include <algorithm>

namespace hlofuzz {
namespace {

// In the order of Feature.
constexpr FeatureInfo kFeatures[] = {
    {"graphs", "chains", 10},
    {"graphs", "diamonds", 10},
    {"graphs", "ladders", 10},
    {"graphs", "layers", 10},
    {"graphs", "wide fan-in", 10},
    {"graphs", "wide fan-out", 10},
    {"graphs", "random", 30},
    {"graphs", "size at a word boundary", 8},
    {"graphs", "over 64 instructions", 5},
    {"instructions", "repeated operands", 10},
    {"instructions", "late constants", 10},
    {"instructions", "dead code", 60},
    {"instructions", "control edges", 70},
    {"instructions", "arrays", 40},
    {"instructions", "tuples", 10},
    {"instructions", "tokens", 10},
    {"instructions", "collectives", 25},
    {"instructions", "shared channels", 35},
    {"instructions", "calls", 20},
    {"instructions", "loops", 20},
    {"instructions", "conditionals", 20},
    {"instructions", "fusions", 30},
    {"instructions", "other threads", 25},
    {"domains", "any", 10},
    {"domains", "along a frontier", 25},
    {"domains", "second kind", 25},
    {"domains", "chained", 25},
    {"domains", "at the root", 20},
    {"domains", "unused", 10},
    {"domains", "inconsistent", 25},
    {"domains", "tuple metadata", 40},
    {"domains", "failing normalizer", 10},
    {"edits", "add instruction", 30},
    {"edits", "remove instruction", 20},
    {"edits", "rewire operand", 20},
    {"edits", "add control edge", 20},
    {"edits", "remove control edge", 10},
    {"edits", "move root", 5},
    {"edits", "add computation", 8},
    {"edits", "remove computation", 8},
    {"edits", "several updates", 25},
    {"edits", "recycled addresses", 30},
    {"map primitives", "set one entry", 20},
    {"map primitives", "union", 30},
    {"map primitives", "fast union", 20},
    {"map primitives", "replace", 10},
    {"map primitives", "empty map", 30},
    {"schedules", "shuffled", 70},
    {"schedules", "instruction moved", 30},
    {"schedules", "instruction dropped", 10},
    {"schedules", "instruction repeated", 10},
    {"schedules", "foreign instruction", 10},
    {"schedules", "missing sequence", 8},
    {"schedules", "sequence for a fusion", 8},
    {"schedules", "stale after edits", 25},
    {"loading", "scheduled", 60},
    {"loading", "attributes", 80},
    {"loading", "renumbered", 80},
    {"loading", "dangling id", 20},
    {"loading", "repeated id", 20},
    {"loading", "cyclic ids", 20},
    {"loading", "missing part", 10},
    {"loading", "bad schedule", 40},
    {"import", "from the builder", 50},
    {"import", "plain names", 2},
    {"import", "repeated", 40},
    {"import", "nested", 40},
    {"tracker", "calls", 40},
    {"tracker", "invalid requests", 4},
    {"tracker", "copies", 50},
    {"tracker", "disturbed snapshots", 60},
    {"tracker", "omitted parameters", 50},
    {"tokens", "side effects", 35},
    {"tokens", "empty token lists", 20},
    {"tokens", "odd core entries", 15},
    {"threads", "only some", 90},
    {"threads", "unscheduled", 40},
    {"long lists", "users", 6},
    {"long lists", "control edges", 10},
    {"long lists", "computations", 6},
    {"long lists", "threads", 60},
    {"long lists", "domains", 12},
    {"long lists", "kinds of domain", 50},
    {"long lists", "over 8,192 instructions", 40},
    {"programs", "unary", 14},
    {"programs", "binary", 30},
    {"programs", "comparisons", 8},
    {"programs", "selects and clamps", 8},
    {"programs", "conversions", 8},
    {"programs", "broadcasts", 9},
    {"programs", "reshapes", 10},
    {"programs", "transposes", 9},
    {"programs", "reverses", 6},
    {"programs", "slices", 10},
    {"programs", "concatenations", 8},
    {"programs", "pads", 9},
    {"programs", "dynamic slices", 8},
    {"programs", "dynamic updates", 6},
    {"programs", "gathers", 6},
    {"programs", "scatters", 5},
    {"programs", "reduces", 9},
    {"programs", "windows", 6},
    {"programs", "dots", 9},
    {"programs", "convolutions", 7},
    {"programs", "sorts", 5},
    {"programs", "tuples", 5},
    {"programs", "calls", 4},
    {"programs", "fusions", 3},
    {"programs", "conditionals", 4},
    {"programs", "loops", 4},
    {"programs", "side effects", 6},
    {"programs", "repeats", 8},
    {"programs", "twins", 7},
    {"programs", "constants", 15},
    {"programs", "iotas", 25},
    {"programs", "dead values", 15},
    {"programs", "control edges", 12},
    {"programs", "empty arrays", 4},
    {"programs", "pred", 0},
    {"programs", "signed", 0},
    {"programs", "unsigned", 0},
    {"programs", "floats", 0},
    {"programs", "complex", 0},
};
static_assert(std::size(kFeatures) == kFeatureCount);

}  // namespace

const FeatureInfo& InfoOf(Feature feature) {
  return kFeatures[static_cast<int>(feature)];
}

Dice::Dice(Tape tape) : Tape(std::move(tape)) {
  for (int i = 0; i <= static_cast<int>(Feature::kStaleSchedule); ++i) {
    DrawPercent(i);
  }
}

void Dice::SwitchOn(absl::string_view group) {
  for (int i = 0; i < kFeatureCount; ++i) {
    if (!drawn_[i] && kFeatures[i].group == group) DrawPercent(i);
  }
}

void Dice::DrawPercent(int feature) {
  static constexpr int kBoosts[] = {0, 0, 0, 1, 1, 2};
  percents_[feature] = std::min(kFeatures[feature].percent * Pick(kBoosts), 95);
  drawn_.set(feature);
}

Feature Dice::ChooseAmong(absl::Span<const Feature> features) {
  int total = 0;
  for (Feature feature : features) total += Percent(feature);
  int roll = Draw(total);
  for (Feature feature : features) {
    roll -= Percent(feature);
    if (roll < 0) return feature;
  }
  return *features.begin();
}

int Dice::Spend(int size) {
  size = std::clamp(budget_, 1, size);
  budget_ -= size;
  return size;
}

int Dice::DrawCrowd() {
  static constexpr int kBoundaries[] = {32, 64, 64, 64};
  static constexpr int kOffsets[] = {0, 0, 1, -1};
  int size = 0;
  if (Chance(35)) {
    size = Pick(kBoundaries);
    size += Pick(kOffsets);
  } else {
    size = Between(9, 20);
  }
  return HasBudgetFor(size) ? Spend(size) : 0;
}

int Dice::DrawSize() {
  int size = 0;
  if (Takes(Feature::kWordBoundary)) {
    static constexpr int kBoundaries[] = {32, 64,  64,  100, 128,
                                          64, 192, 256, 512};
    size = Pick(kBoundaries);
    if (size == 512 && Chance(30)) size = 1024;
    size += Between(-1, 1);
  } else if (Wants(Feature::kLarge)) {
    size = Between(65, Between(65, 700));
  } else {
    size = Between(1, Chance(35) ? 64 : 10);
  }
  size = Spend(size);
  if (size > 64) Note(Feature::kLarge);
  return size;
}

}  // namespace hlofuzz
