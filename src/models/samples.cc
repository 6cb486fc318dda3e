#include "models/samples.h"

#include <map>
#include <random>
#include <set>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "hlo/mesh/collectives.h"
#include "models/operations.h"

namespace hlofuzz::models {

namespace {

// Kernels go wrong at their first and last elements, and where the last whole
// vector or tile ends.
Dimensions IndicesOf(int64_t size, int64_t count) {
  std::set<int64_t> chosen;
  const auto add = [&](int64_t index) {
    if (std::ssize(chosen) < count && index >= 0 && index < size)
      chosen.insert(index);
  };
  for (const int64_t index : {size - 1, int64_t{0}, size / 2, size / 2 - 1})
    add(index);
  std::minstd_rand engine(size);
  for (int64_t tile = 8; std::ssize(chosen) < count;
       tile = std::min(tile * 4, size)) {
    add(static_cast<int64_t>(engine() % size));
    add((size - 1) / tile * tile);
    add(tile - 1);
  }
  return {chosen.begin(), chosen.end()};
}

Sample Normalized(Sample sample) {
  return std::ranges::all_of(sample, &Dimensions::empty) ? Sample() : sample;
}

// For each dimension of the result that the instruction treats index by index:
// the operands' dimensions that have the same index.
struct Source {
  size_t operand;
  int64_t dimension;
};
using Flow = std::map<int64_t, std::vector<Source>>;

Dimensions FreeOf(int rank, std::initializer_list<Dimensions> taken) {
  Dimensions free = FirstDevices(rank);
  for (const Dimensions& list : taken)
    std::erase_if(free,
                  [&](int64_t d) { return std::ranges::count(list, d) > 0; });
  return free;
}

Flow FlowOfDot(const Instruction& dot,
               const std::vector<Dimensions>& operands) {
  const Dimensions left = ListIn(dot, "lhs_batch_dims"),
                   right = ListIn(dot, "rhs_batch_dims");
  Flow flow;
  const auto add = [&](std::vector<Source> sources) {
    flow.emplace(flow.size(), std::move(sources));
  };
  for (size_t i = 0; i < std::min(left.size(), right.size()); ++i)
    add({{0, left[i]}, {1, right[i]}});
  for (int64_t d :
       FreeOf(operands[0].size(), {left, ListIn(dot, "lhs_contracting_dims")}))
    add({{0, d}});
  for (int64_t d :
       FreeOf(operands[1].size(), {right, ListIn(dot, "rhs_contracting_dims")}))
    add({{1, d}});
  return flow;
}

Flow FlowOfConvolution(const Instruction& convolution) {
  const std::vector<absl::string_view> labels =
      absl::StrSplit(FindAttribute(convolution.attributes, "dim_labels"),
                     absl::ByAnyChar("_->"), absl::SkipEmpty());
  if (labels.size() != 3 || NumberIn(convolution, "batch_group_count", 1) > 1)
    return {};
  const auto find = [&](int part, char label) {
    return static_cast<int64_t>(labels[part].find(label));
  };
  Flow flow = {{find(2, 'b'), {{0, find(0, 'b')}}}};
  if (NumberIn(convolution, "feature_group_count", 1) == 1)
    flow[find(2, 'f')] = {{1, find(1, 'o')}};
  return flow;
}

// A dimension stays as it is if as many elements come before it.
Flow FlowOfReshape(const Dimensions& from, const Dimensions& to) {
  Flow flow;
  for (int64_t i = 0, before = 1; i < std::ssize(to); before *= to[i++]) {
    for (int64_t k = 0, other = 1; k < std::ssize(from); other *= from[k++]) {
      if (other == before && from[k] == to[i]) flow[i] = {{0, k}};
    }
  }
  return flow;
}

Flow FlowOf(const Module& module, const Instruction& instruction,
            const Dimensions& sizes, const std::vector<Dimensions>& operands) {
  const std::string& opcode = instruction.opcode;
  const Dimensions listed =
      ListIn(instruction, opcode == "iota" ? "iota_dimension" : "dimensions");
  Flow flow;
  if (opcode == "dot" && operands.size() == 2)
    return FlowOfDot(instruction, operands);
  if (opcode == "convolution") return FlowOfConvolution(instruction);
  if (opcode == "reshape" && !operands.empty())
    return FlowOfReshape(operands[0], sizes);
  if (opcode == "broadcast") {
    for (int64_t d : FirstDevices(std::ssize(sizes))) flow[d];
    for (int64_t i = 0; i < std::ssize(listed); ++i) flow[listed[i]] = {{0, i}};
  } else if (opcode == "transpose" ||
             (opcode == "reduce" && operands.size() == 2)) {
    for (int64_t d :
         opcode == "reduce" ? FreeOf(operands[0].size(), {listed}) : listed)
      flow.emplace(flow.size(), std::vector<Source>{{0, d}});
  } else if (IsOneOf(opcode, {"concatenate", "iota", "reverse"}) ||
             IsView(instruction) || IsElementwise(module, instruction)) {
    for (int64_t d : FreeOf(sizes.size(), {listed})) {
      flow[d];
      for (size_t i = 0; i < operands.size(); ++i) {
        if (!operands[i].empty()) flow[d].push_back({i, d});
      }
    }
  }
  return flow;
}

}  // namespace

Sample SampleOf(const Dimensions& sizes, int64_t most_elements) {
  Dimensions counts = sizes;
  while (ElementCount(counts) > most_elements) {
    int64_t& largest = *std::ranges::max_element(counts);
    largest = (largest + 1) / 2;
  }
  Sample sample(sizes.size());
  for (size_t d = 0; d < sizes.size(); ++d) {
    if (counts[d] < sizes[d]) sample[d] = IndicesOf(sizes[d], counts[d]);
  }
  return Normalized(std::move(sample));
}

Dimensions SizesOf(const Sample& sample, Dimensions whole) {
  for (size_t d = 0; d < sample.size(); ++d) {
    if (!sample[d].empty()) whole[d] = std::ssize(sample[d]);
  }
  return whole;
}

Dimensions PositionsOf(const Sample& sample, const Dimensions& whole) {
  Dimensions positions = {0};
  for (size_t d = 0; d < whole.size(); ++d) {
    const Dimensions indices = sample.empty() || sample[d].empty()
                                   ? FirstDevices(whole[d])
                                   : sample[d];
    for (int64_t outer : std::exchange(positions, {})) {
      for (int64_t index : indices)
        positions.push_back(outer * whole[d] + index);
    }
  }
  return positions;
}

SampleSources SourcesOf(const Module& module, const Instruction& instruction,
                        const Sample& sample) {
  SampleSources sources = {{},
                           std::vector<Sample>(instruction.operands.size())};
  if (sample.empty()) return sources;
  std::vector<Dimensions> operands;
  for (InstructionId id : instruction.operands) {
    const auto array = ArrayOf(module[id]);
    if (!array) return sources;
    operands.push_back(array->dimensions);
  }
  const Dimensions sizes = ArrayOf(instruction)->dimensions;
  sources.computed.resize(sizes.size());
  for (const auto& [d, from] : FlowOf(module, instruction, sizes, operands)) {
    const auto fits = [&, d = d](const Source& source) {
      return source.operand < operands.size() && source.dimension >= 0 &&
             source.dimension < std::ssize(operands[source.operand]) &&
             operands[source.operand][source.dimension] == sizes[d];
    };
    if (d < 0 || d >= std::ssize(sizes) || sample[d].empty() ||
        !std::ranges::all_of(from, fits))
      continue;
    sources.computed[d] = sample[d];
    for (const auto& [operand, dimension] : from) {
      sources.operands[operand].resize(operands[operand].size());
      sources.operands[operand][dimension] = sample[d];
    }
  }
  sources.computed = Normalized(std::move(sources.computed));
  return sources;
}

}  // namespace hlofuzz::models
