#include "properties/programs/inference.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "hlo/shape.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

namespace {

// Anything that is missing is out of range, and throws.
class Inference {
 public:
  Inference(const Module& module, const Instruction& instruction)
      : module_(module), instruction_(instruction) {}

  std::optional<Dimensions> Sizes(Dimensions declared) const {
    const std::string& opcode = instruction_.opcode;
    if (opcode == "broadcast") {
      const Dimensions kept = List("dimensions");
      for (size_t i = 0; i < kept.size(); ++i)
        declared.at(kept[i]) = Operand(0).at(i);
      return declared;
    }
    if (opcode == "transpose") return Picked(Operand(0), List("dimensions"));
    if (opcode == "reduce") return Without(Operand(0), List("dimensions"));
    if (opcode == "dynamic-slice") return List("dynamic_slice_sizes");
    if (opcode == "concatenate") return Concatenated();
    if (opcode == "slice" || opcode == "pad") return SlicedOrPadded();
    if (opcode == "reduce-window") return Places(Operand(0));
    if (opcode == "convolution") return Convolved(std::move(declared));
    if (opcode == "dot") return Multiplied();
    if (opcode == "clamp") return Operand(1);
    if (instruction_.operands.empty() ||
        IsOneOf(opcode, {"reshape", "gather", "fft", "bitcast-convert", "call",
                         "while", "conditional", "topk", "rng-bit-generator",
                         "get-dimension-size", "triangular-solve"}))
      return std::nullopt;
    return Operand(0);
  }

 private:
  Dimensions Operand(size_t index) const {
    return ArgumentShapes(module_[instruction_.operands.at(index)].shape)
        .value_or(std::vector<ArrayShape>())
        .at(0)
        .dimensions;
  }
  absl::string_view Text(const char* key) const {
    return FindAttribute(instruction_.attributes, key);
  }
  Dimensions List(const char* key) const { return NumbersIn(Text(key)); }

  static Dimensions Picked(const Dimensions& sizes, Dimensions which) {
    for (int64_t& each : which) each = sizes.at(each);
    return which;
  }
  static Dimensions Without(const Dimensions& sizes, const Dimensions& which) {
    Dimensions rest;
    for (int64_t i = 0; i < std::ssize(sizes); ++i) {
      if (std::ranges::count(which, i) == 0) rest.push_back(sizes[i]);
    }
    return rest;
  }

  Dimensions Concatenated() const {
    Dimensions sizes = Operand(0);
    const int64_t along = List("dimensions").at(0);
    for (size_t i = 1; i < instruction_.operands.size(); ++i)
      sizes.at(along) += Operand(i).at(along);
    return sizes;
  }

  Dimensions SlicedOrPadded() const {
    const bool pads = instruction_.opcode == "pad";
    const std::vector<absl::string_view> parts =
        absl::StrSplit(Text(pads ? "padding" : "slice"), pads ? 'x' : ',');
    Dimensions sizes = Operand(0);
    for (size_t i = 0; i < sizes.size(); ++i) {
      Dimensions n = NumbersIn(parts.at(i));
      n.resize(3, pads ? 0 : 1);
      sizes[i] = pads ? sizes[i] + n[0] + n[1] +
                            std::max<int64_t>(sizes[i] - 1, 0) * n[2]
                      : (n[1] - n[0] + n[2] - 1) / std::max<int64_t>(n[2], 1);
    }
    return sizes;
  }

  Dimensions Places(Dimensions sizes) const {
    const auto fields =
        SplitFields(Text("window")).value_or(std::vector<Field>());
    const auto field = [&](const char* key, size_t index, int64_t usual) {
      const auto found = std::ranges::find(fields, key, &Field::key);
      return found == fields.end() ? usual : NumbersIn(found->value).at(index);
    };
    for (size_t i = 0; i < sizes.size(); ++i) {
      const int64_t room =
          (sizes[i] - 1) * field("lhs_dilate", i, 1) + field("pad", 2 * i, 0) +
          field("pad", 2 * i + 1, 0) -
          (field("size", i, 1) - 1) * field("rhs_dilate", i, 1);
      sizes[i] =
          room < 0 ? 0 : room / std::max<int64_t>(field("stride", i, 1), 1) + 1;
    }
    return sizes;
  }

  Dimensions Convolved(Dimensions sizes) const {
    const std::vector<absl::string_view> labels = absl::StrSplit(
        Text("dim_labels"), absl::ByAnyChar("_->"), absl::SkipEmpty());
    const auto size = [&](size_t operand, char label) {
      return Operand(operand).at(labels.at(operand).find(label));
    };
    Dimensions spatial;
    for (char label = '0'; spatial.size() + 2 < sizes.size(); ++label)
      spatial.push_back(size(0, label));
    spatial = Places(spatial);
    const Dimensions groups = List("batch_group_count");
    for (size_t i = 0; i < sizes.size(); ++i) {
      const char label = labels.at(2).at(i);
      sizes[i] =
          label == 'f' ? size(1, 'o')
          : label == 'b'
              ? size(0, 'b') /
                    (groups.empty() ? 1 : std::max<int64_t>(groups[0], 1))
              : spatial.at(label - '0');
    }
    return sizes;
  }

  Dimensions Multiplied() const {
    Dimensions sizes = Picked(Operand(0), List("lhs_batch_dims"));
    for (const size_t side : {0, 1}) {
      const std::string prefix = side == 0 ? "lhs" : "rhs";
      Dimensions paired = List((prefix + "_batch_dims").c_str());
      std::ranges::copy(List((prefix + "_contracting_dims").c_str()),
                        std::back_inserter(paired));
      std::ranges::copy(Without(Operand(side), paired),
                        std::back_inserter(sizes));
    }
    return sizes;
  }

  const Module& module_;
  const Instruction& instruction_;
};

std::string ShapeOf(const Module& module, const Instruction& instruction) {
  const IdList& operands = instruction.operands;
  if (instruction.opcode == "tuple") {
    std::vector<absl::string_view> parts;
    for (InstructionId id : operands) parts.push_back(module[id].shape);
    return TupleShape(parts);
  }
  if (instruction.opcode == "get-tuple-element")
    return TupleElements(module[operands.at(0)].shape)
        .at(NumbersIn(FindAttribute(instruction.attributes, "index")).at(0));
  const auto arrays = ArraysOf(instruction.shape);
  if (!arrays || arrays->empty()) return instruction.shape;
  const auto sizes =
      Inference(module, instruction).Sizes(arrays->front().dimensions);
  if (!sizes || *sizes == arrays->front().dimensions) return instruction.shape;
  std::vector<std::string> parts;
  for (const ArrayShape& array : *arrays)
    parts.push_back(ArrayShape{array.type, *sizes}.text());
  return IsTupleShape(instruction.shape)
             ? TupleShape({parts.begin(), parts.end()})
             : parts[0];
}

}  // namespace

std::string WithNumbers(absl::string_view text,
                        absl::FunctionRef<int64_t(size_t, int64_t)> change) {
  std::string changed;
  for (size_t start = 0, index = 0; start < text.size();) {
    size_t end = start + 1;
    // An "x" stands between the sizes of a window.
    const bool is_word = absl::ascii_isalpha(text[start]) && text[start] != 'x';
    while (end < text.size() && (is_word ? absl::ascii_isalnum(text[end])
                                         : (text[start] == '-' ||
                                            absl::ascii_isdigit(text[start])) &&
                                               absl::ascii_isdigit(text[end])))
      ++end;
    const absl::string_view token = text.substr(start, end - start);
    int32_t number = 0;
    changed += absl::SimpleAtoi(token, &number)
                   ? absl::StrCat(change(index++, number))
                   : std::string(token);
    start = end;
  }
  return changed;
}

Dimensions NumbersIn(absl::string_view text) {
  Dimensions numbers;
  WithNumbers(text, [&](size_t, int64_t number) {
    return numbers.emplace_back(number);
  });
  return numbers;
}

bool InferShapes(Module& module) {
  try {
    for (ComputationId computation : module.ComputationIds()) {
      for (InstructionId id : module.computations[computation].instructions) {
        module[id].shape = ShapeOf(module, module[id]);
        if (module[id].shape.find('-') != std::string::npos) return false;
      }
    }
  } catch (const std::out_of_range&) {
    return false;
  }
  return true;
}

}  // namespace hlofuzz
