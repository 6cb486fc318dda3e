// Which proto field each text attribute of an instruction stands for.

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

// A list of opcodes, separated by blanks.
class Opcodes {
 public:
  Opcodes(const char* list)  // NOLINT(google-explicit-constructor)
      : opcodes_(absl::StrSplit(list, ' ', absl::SkipEmpty())) {}

  bool empty() const { return opcodes_.empty(); }
  bool Has(absl::string_view opcode) const {
    return std::ranges::find(opcodes_, opcode) != opcodes_.end();
  }

 private:
  std::vector<absl::string_view> opcodes_;
};

struct Rule {
  const char* key;
  const char* field;
  Opcodes required = "";  // Print it for these even if the field is empty.
  Style style = Style::kPlain;
  Opcodes only = "";  // If empty, every opcode but those of `except`.
  Opcodes except = "";
  // What text means by leaving it out, if that isn't the field's zero.
  const char* implied = nullptr;
  FieldPath path = {};

  bool AppliesTo(absl::string_view opcode) const {
    return only.empty() ? !except.Has(opcode) : only.Has(opcode);
  }
};

using enum Style;

std::vector<Rule> DataRules() {
  return {
      {"index", "tuple_index", "get-tuple-element"},
      {.key = "dimensions",
       .field = "dimensions",
       .required = "broadcast reduce reverse transpose",
       .except = "iota reshape"},
      {"iota_dimension", "dimensions", "", kBareWord, "iota"},
      {"inferred_dimension", "dimensions", "", kBareWord, "reshape"},
      {"dynamic_slice_sizes", "dynamic_slice_sizes", "dynamic-slice", kPlain,
       "dynamic-slice"},
      {"offset_dims", "gather_dimension_numbers.offset_dims", "gather"},
      {"collapsed_slice_dims", "gather_dimension_numbers.collapsed_slice_dims",
       "gather"},
      {"start_index_map", "gather_dimension_numbers.start_index_map", "gather"},
      {"operand_batching_dims",
       "gather_dimension_numbers.operand_batching_dims"},
      {"start_indices_batching_dims",
       "gather_dimension_numbers.start_indices_batching_dims"},
      {"index_vector_dim", "gather_dimension_numbers.index_vector_dim",
       "gather", kPlain, "gather"},
      {"slice_sizes", "gather_slice_sizes", "gather", kPlain, "gather"},
      {"update_window_dims", "scatter_dimension_numbers.update_window_dims",
       "scatter"},
      {"inserted_window_dims", "scatter_dimension_numbers.inserted_window_dims",
       "scatter"},
      {"scatter_dims_to_operand_dims",
       "scatter_dimension_numbers.scatter_dims_to_operand_dims", "scatter"},
      {"input_batching_dims", "scatter_dimension_numbers.input_batching_dims"},
      {"scatter_indices_batching_dims",
       "scatter_dimension_numbers.scatter_indices_batching_dims"},
      {"index_vector_dim", "scatter_dimension_numbers.index_vector_dim",
       "scatter", kPlain, "scatter"},
      {"indices_are_sorted", "indices_are_sorted"},
      {"unique_indices", "unique_indices"},
  };
}

std::vector<Rule> ArithmeticRules() {
  const auto dot = [](const char* key, const char* field) {
    return Rule{.key = key, .field = field, .except = "ragged-dot"};
  };
  const auto ragged = [](const char* key, const char* field) {
    return Rule{.key = key, .field = field, .only = "ragged-dot"};
  };
  const auto solve = [](const char* key, const char* field) {
    return Rule{.key = key, .field = field, .only = "triangular-solve"};
  };
  return {
      dot("lhs_batch_dims", "dot_dimension_numbers.lhs_batch_dimensions"),
      dot("lhs_contracting_dims",
          "dot_dimension_numbers.lhs_contracting_dimensions"),
      dot("rhs_batch_dims", "dot_dimension_numbers.rhs_batch_dimensions"),
      dot("rhs_contracting_dims",
          "dot_dimension_numbers.rhs_contracting_dimensions"),
      ragged("lhs_batch_dims",
             "ragged_dot_dimension_numbers."
             "dot_dimension_numbers.lhs_batch_dimensions"),
      ragged("lhs_contracting_dims",
             "ragged_dot_dimension_numbers."
             "dot_dimension_numbers.lhs_contracting_dimensions"),
      ragged("rhs_batch_dims",
             "ragged_dot_dimension_numbers."
             "dot_dimension_numbers.rhs_batch_dimensions"),
      ragged("rhs_contracting_dims",
             "ragged_dot_dimension_numbers."
             "dot_dimension_numbers.rhs_contracting_dimensions"),
      ragged("lhs_ragged_dims",
             "ragged_dot_dimension_numbers.lhs_ragged_dimensions"),
      ragged("rhs_group_dims",
             "ragged_dot_dimension_numbers.rhs_group_dimensions"),
      {"algorithm", "precision_config.algorithm", "", kLowerCase, "",
       "rng-bit-generator"},
      {"feature_group_count", "feature_group_count", "", kPlain,
       "convolution custom-call", "", "1"},
      {"batch_group_count", "batch_group_count", "", kPlain,
       "convolution custom-call", "", "1"},
      {"exponent_bits", "exponent_bits", "reduce-precision"},
      {"mantissa_bits", "mantissa_bits", "reduce-precision"},
      {"epsilon", "epsilon",
       "batch-norm-grad batch-norm-inference batch-norm-training"},
      {"feature_index", "feature_index",
       "batch-norm-grad batch-norm-inference batch-norm-training"},
      {"fft_type", "fft_type", "fft"},
      {"fft_length", "fft_length", "fft"},
      solve("left_side", "triangular_solve_options.left_side"),
      solve("lower", "triangular_solve_options.lower"),
      solve("unit_diagonal", "triangular_solve_options.unit_diagonal"),
      solve("transpose_a", "triangular_solve_options.transpose_a"),
      {"lower", "cholesky_options.lower", "", kPlain, "cholesky"},
      {"direction", "comparison_direction", "", kBareWord},
      {"type", "comparison_type", "", kBareWord},
      {"is_stable", "is_stable"},
      {"num_carries", "num_carries", "scan"},
      {"is_reverse", "is_reverse"},
      {"k", "k", "topk"},
      {"largest", "largest", "topk", kPlain, "topk", "", "true"},
      {"distribution", "distribution", "", kLowerCase},
      {"algorithm", "rng_algorithm", "rng-bit-generator", kLowerCase,
       "rng-bit-generator"},
      {"delta", "delta", "rng-get-and-update-state"},
  };
}

std::vector<Rule> CommunicationAndCallRules() {
  return {
      {"channel_id", "channel_id"},
      {"use_global_device_ids", "use_global_device_ids"},
      {.key = "constrain_layout",
       .field = "constrain_layout",
       .except = "custom-call"},
      {"has_dynamic_root", "has_dynamic_root"},
      {"is_host_transfer", "is_host_transfer"},
      {"infeed_config", "infeed_config"},
      {"outfeed_config", "outfeed_config"},
      {"cross_program_prefetch_index", "cross_program_prefetch_index"},
      {"kind", "fusion_kind", "", kBareWord},
      {"is_composite", "is_composite"},
      {"async_execution_thread", "async_execution_thread", "", kPlain,
       "async-start", "", "\"main\""},
      {"custom_call_target", "custom_call_target", "custom-call"},
      {"custom_call_has_side_effect", "custom_call_has_side_effect"},
      {"padding_type", "padding_type"},
      {"schedule", "custom_call_schedule"},
      {"api_version", "custom_call_api_version", "", kPlain, "custom-call", "",
       "API_VERSION_ORIGINAL"},
  };
}

struct Rules {
  std::vector<Rule> all;
  absl::flat_hash_map<absl::string_view, std::vector<const Rule*>> by_key;
  std::vector<const Rule*> with_implied_value;
};

const Rules& GetRules() {
  static const Rules* const kRules = [] {
    auto* rules = new Rules;
    for (auto* family :
         {DataRules, ArithmeticRules, CommunicationAndCallRules}) {
      for (Rule& rule : family()) rules->all.push_back(std::move(rule));
    }
    for (Rule& rule : rules->all) {
      rule.path = FindField(Instruction::default_instance(), rule.field);
      rules->by_key[rule.key].push_back(&rule);
      if (rule.implied != nullptr) rules->with_implied_value.push_back(&rule);
    }
    return rules;
  }();
  return *kRules;
}

bool ParseAttribute(const Attribute& attribute, Instruction& instruction) {
  if (attribute.value.empty()) return false;
  for (const ValueCodec& codec : ValueCodecs()) {
    if (attribute.key != codec.key) continue;
    // Half a value would mislead XLA, so a failed attempt must leave nothing.
    Instruction attempt;
    if (!codec.parse(attribute.value, attempt)) return false;
    instruction.MergeFrom(attempt);
    return true;
  }
  const auto found = GetRules().by_key.find(attribute.key);
  if (found == GetRules().by_key.end()) return false;
  for (const Rule* rule : found->second) {
    if (!rule->AppliesTo(instruction.opcode())) continue;
    return ParseField(attribute.value, rule->path, rule->style, instruction);
  }
  return false;
}

}  // namespace

void ParseAttributes(const Attributes& attributes, Instruction& instruction) {
  for (const Rule* rule : GetRules().with_implied_value) {
    if (!rule->AppliesTo(instruction.opcode())) continue;
    ParseField(rule->implied, rule->path, rule->style, instruction);
  }
  // XLA's loader wants these messages even when they are empty.
  if (instruction.opcode() == "dot") {
    instruction.mutable_dot_dimension_numbers();
  }
  if (instruction.opcode() == "convolution" ||
      instruction.opcode() == "reduce-window") {
    instruction.mutable_window();
  }
  for (const Attribute& attribute : attributes) {
    if (!ParseAttribute(attribute, instruction)) Carry(attribute, instruction);
  }
}

Attributes PrintAttributes(const Instruction& instruction) {
  Attributes attributes;
  for (const Rule& rule : GetRules().all) {
    if (!rule.AppliesTo(instruction.opcode()) ||
        !(HasField(instruction, rule.path) ||
          rule.required.Has(instruction.opcode()))) {
      continue;
    }
    std::string value = PrintField(instruction, rule.path, rule.style);
    if (rule.implied == nullptr || value != rule.implied) {
      attributes.push_back({rule.key, std::move(value)});
    }
  }
  for (const ValueCodec& codec : ValueCodecs()) {
    std::string value = codec.print(instruction);
    if (!value.empty()) attributes.push_back({codec.key, std::move(value)});
  }
  return attributes;
}

}  // namespace hlofuzz::wire
