#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "hlo/shape.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

using Text = absl::string_view;
using Numbers = std::vector<int64_t>;

// "1_2x3_4" is {{1, 2}, {3, 4}}. Empty if the text is anything else.
std::vector<Numbers> SplitDimensions(Text text) {
  std::vector<Numbers> dimensions;
  for (Text dimension : absl::StrSplit(text, 'x')) {
    Numbers& numbers = dimensions.emplace_back();
    for (Text number : absl::StrSplit(dimension, '_')) {
      if (!absl::SimpleAtoi(number, &numbers.emplace_back())) return {};
    }
  }
  return dimensions;
}

bool ParsePadding(Text text, Instruction& out) {
  const std::vector<Numbers> dimensions = SplitDimensions(text);
  for (const Numbers& numbers : dimensions) {
    if (numbers.size() != 2 && numbers.size() != 3) return false;
    auto& dimension = *out.mutable_padding_config()->add_dimensions();
    dimension.set_edge_padding_low(numbers[0]);
    dimension.set_edge_padding_high(numbers[1]);
    if (numbers.size() == 3) dimension.set_interior_padding(numbers[2]);
  }
  return !dimensions.empty();
}

std::string PrintPadding(const Instruction& in) {
  const auto& dimensions = in.padding_config().dimensions();
  const bool interior =
      std::any_of(dimensions.begin(), dimensions.end(),
                  [](const auto& d) { return d.interior_padding() != 0; });
  return Joined(dimensions, "x", [&](const Padding::Dimension& d) {
    return absl::StrCat(
        d.edge_padding_low(), "_", d.edge_padding_high(),
        interior ? absl::StrCat("_", d.interior_padding()) : "");
  });
}

bool SetWindowField(Text key, const Numbers& numbers, Window::Dimension& d) {
  if (numbers.size() != (key == "pad" ? 2 : 1)) return false;
  if (key == "size") {
    d.set_size(numbers[0]);
  } else if (key == "stride") {
    d.set_stride(numbers[0]);
  } else if (key == "pad") {
    d.set_padding_low(numbers[0]);
    d.set_padding_high(numbers[1]);
  } else if (key == "lhs_dilate") {
    d.set_base_dilation(numbers[0]);
  } else if (key == "rhs_dilate") {
    d.set_window_dilation(numbers[0]);
  } else {
    d.set_window_reversal(numbers[0] != 0);
    return key == "rhs_reversal";
  }
  return true;
}

bool ParseWindow(Text text, Instruction& out) {
  const auto fields = SplitFields(text);
  if (!fields) return false;
  Window& window = *out.mutable_window();
  for (const Field& field : *fields) {
    const std::vector<Numbers> values = SplitDimensions(field.value);
    if (values.empty()) return false;
    for (int i = 0; i < values.size(); ++i) {
      if (i == window.dimensions_size()) {
        Window::Dimension& added = *window.add_dimensions();
        added.set_stride(1);
        added.set_base_dilation(1);
        added.set_window_dilation(1);
      }
      if (!SetWindowField(field.key, values[i],
                          *window.mutable_dimensions(i))) {
        return false;
      }
    }
  }
  return true;
}

std::string PrintWindow(const Instruction& in) {
  const auto& dimensions = in.window().dimensions();
  if (dimensions.empty()) return "";
  std::vector<std::string> fields;
  const auto add = [&](Text key, Text usual, auto value_of) {
    std::vector<std::string> values;
    for (const auto& d : dimensions) {
      values.push_back(absl::StrCat(value_of(d)));
    }
    if (std::count(values.begin(), values.end(), usual) < values.size()) {
      fields.push_back(absl::StrCat(key, "=", absl::StrJoin(values, "x")));
    }
  };
  add("size", "", [](auto& d) { return d.size(); });
  add("stride", "1", [](auto& d) { return d.stride(); });
  add("pad", "0_0", [](auto& d) {
    return absl::StrCat(d.padding_low(), "_", d.padding_high());
  });
  add("lhs_dilate", "1", [](auto& d) { return d.base_dilation(); });
  add("rhs_dilate", "1", [](auto& d) { return d.window_dilation(); });
  add("rhs_reversal", "0", [](auto& d) { return d.window_reversal() ? 1 : 0; });
  return absl::StrCat("{", absl::StrJoin(fields, " "), "}");
}

// "b01f_01io->b01f" gives the place of each dimension in the three arrays.
bool ParseDimLabels(Text text, Instruction& out) {
  const std::vector<Text> parts =
      absl::StrSplit(text, absl::ByAnyChar("_->"), absl::SkipEmpty());
  if (parts.size() != 3) return false;
  auto& n = *out.mutable_convolution_dimension_numbers();
  bool complete = true;
  const auto place = [&](int part, char label) {
    complete &= absl::StrContains(parts[part], label);
    return parts[part].find(label);
  };
  n.set_input_batch_dimension(place(0, 'b'));
  n.set_input_feature_dimension(place(0, 'f'));
  n.set_kernel_input_feature_dimension(place(1, 'i'));
  n.set_kernel_output_feature_dimension(place(1, 'o'));
  n.set_output_batch_dimension(place(2, 'b'));
  n.set_output_feature_dimension(place(2, 'f'));
  for (char label = '0'; absl::StrContains(parts[0], label); ++label) {
    n.add_input_spatial_dimensions(place(0, label));
    n.add_kernel_spatial_dimensions(place(1, label));
    n.add_output_spatial_dimensions(place(2, label));
  }
  return complete;
}

std::string PrintDimLabels(const Instruction& in) {
  if (!in.has_convolution_dimension_numbers()) return "";
  const auto part = [](Text letters, int64_t first, int64_t second,
                       const auto& spatial) {
    std::string labels;
    const auto put = [&](int64_t place, char label) {
      if (place < 0 || place > 64) return;
      if (place >= labels.size()) labels.resize(place + 1, '?');
      labels[place] = label;
    };
    put(first, letters[0]);
    put(second, letters[1]);
    for (int i = 0; i < std::min(spatial.size(), 10); ++i) {
      put(spatial[i], '0' + i);
    }
    return labels;
  };
  const auto& n = in.convolution_dimension_numbers();
  return absl::StrCat(
      part("bf", n.input_batch_dimension(), n.input_feature_dimension(),
           n.input_spatial_dimensions()),
      "_",
      part("io", n.kernel_input_feature_dimension(),
           n.kernel_output_feature_dimension(), n.kernel_spatial_dimensions()),
      "->",
      part("bf", n.output_batch_dimension(), n.output_feature_dimension(),
           n.output_spatial_dimensions()));
}

bool ParseSlice(Text text, Instruction& out) {
  return ParseItems(text, [&](Scanner& item) {
    if (!item.Eat('[')) return false;
    const auto start = item.Integer();
    const auto limit = item.Eat(':') ? item.Integer() : std::nullopt;
    const auto stride = item.Eat(':') ? item.Integer() : 1;
    if (!start || !limit || !stride) return false;
    Slice& slice = *out.add_slice_dimensions();
    slice.set_start(*start);
    slice.set_limit(*limit);
    slice.set_stride(*stride);
    return item.Eat(']');
  });
}

std::string PrintSlice(const Instruction& in) {
  if (in.opcode() != "slice") return "";
  const auto print = [](const Slice& s) {
    return absl::StrCat("[", s.start(), ":", s.limit(),
                        s.stride() == 1 ? "" : absl::StrCat(":", s.stride()),
                        "]");
  };
  return absl::StrCat("{", Joined(in.slice_dimensions(), ", ", print), "}");
}

bool ParsePairs(Text text, Instruction& out) {
  return ParseItems(text, [&](Scanner& item) {
    const auto numbers = item.IntegerList();
    if (!numbers || numbers->size() != 2) return false;
    SourceTarget& pair = *out.add_source_target_pairs();
    pair.set_source(numbers->front());
    pair.set_target(numbers->back());
    return true;
  });
}

std::string PrintPairs(const Instruction& in) {
  if (in.opcode() != "collective-permute" &&
      in.opcode() != "collective-permute-start") {
    return "";
  }
  const auto print = [](const SourceTarget& pair) {
    return Braced(std::array{pair.source(), pair.target()});
  };
  return absl::StrCat("{", Joined(in.source_target_pairs(), ",", print), "}");
}

bool ParsePrecision(Text text, Instruction& out) {
  return ParseItems(text, [&](Scanner& item) {
    Precision::Level level = Precision::DEFAULT;
    if (!Precision::Level_Parse(absl::AsciiStrToUpper(item.Word()), &level)) {
      return false;
    }
    out.mutable_precision_config()->add_operand_precision(level);
    return true;
  });
}

std::string PrintPrecision(const Instruction& in) {
  const auto& levels = in.precision_config().operand_precision();
  if (std::count(levels.begin(), levels.end(), 0) == levels.size()) return "";
  const auto print = [](int level) {
    return absl::AsciiStrToLower(Precision::Level_Name(level));
  };
  return absl::StrCat("{", Joined(levels, ",", print), "}");
}

bool ParseAccuracy(Text text, Instruction& out) {
  const auto fields = SplitFields(text);
  if (!fields || fields->size() != 1) return false;
  Accuracy& accuracy = *out.mutable_result_accuracy();
  const auto [key, value] = fields->front();
  if (key == "tolerance") {
    return ParseFlatMessage(value, *accuracy.mutable_tolerance());
  }
  return key == "mode" && ParseField(value, FindField(accuracy, key),
                                     Style::kLowerCase, accuracy);
}

std::string PrintAccuracy(const Instruction& in) {
  const Accuracy& accuracy = in.result_accuracy();
  if (!accuracy.has_tolerance()) {
    return accuracy.mode() == Accuracy::HIGHEST ? "{mode=highest}" : "";
  }
  const auto print = [&](Text key) {
    const Message& tolerance = accuracy.tolerance();
    return absl::StrCat(
        key, "=",
        PrintField(tolerance, FindField(tolerance, key), Style::kPlain));
  };
  return absl::StrCat("{tolerance={", print("atol"), ",", print("rtol"), ",",
                      print("ulps"), "}}");
}

bool ParseAssociative(Text text, Instruction& out) {
  out.set_is_associative(text == "true" ? TRI_STATE_TRUE : TRI_STATE_FALSE);
  return text == "true" || text == "false";
}

std::string PrintAssociative(const Instruction& in) {
  if (in.is_associative() == TRI_STATE_TRUE) return "true";
  return in.is_associative() == TRI_STATE_FALSE ? "false" : "";
}

constexpr char kKindPrefix[] = "CONVOLUTION_KIND_";

bool ParseConvolutionKind(Text text, Instruction& out) {
  ConvolutionKind kind = CONVOLUTION_KIND_UNSET;
  if (!ConvolutionKind_Parse(kKindPrefix + absl::AsciiStrToUpper(text), &kind))
    return false;
  out.set_conv_kind(kind);
  return true;
}

std::string PrintConvolutionKind(const Instruction& in) {
  if (in.conv_kind() == CONVOLUTION_KIND_UNSET) return "";
  return absl::AsciiStrToLower(
      absl::StripPrefix(ConvolutionKind_Name(in.conv_kind()), kKindPrefix));
}

// "{sparsity=2x4 dimension=0 stride=1}".
bool ParseSparseOperand(Text text, Sparsity::Operand& operand) {
  const auto fields = SplitFields(text);
  return fields && std::ranges::all_of(*fields, [&](const Field& field) {
           if (field.key == "dimension" || field.key == "stride") {
             return ParseField(field.value, FindField(operand, field.key),
                               Style::kPlain, operand);
           }
           const std::vector<Numbers> ratio = SplitDimensions(field.value);
           if (field.key != "sparsity" || ratio.size() != 2) return false;
           operand.set_num_non_zero(ratio[0][0]);
           operand.set_block_size(ratio[1][0]);
           return true;
         });
}

bool ParseSparsity(Text text, Instruction& out) {
  const auto fields = SplitFields(text);
  Sparsity& sparsity = *out.mutable_sparsity_config();
  return fields && std::ranges::all_of(*fields, [&](const Field& field) {
           return (field.key == "lhs" || field.key == "rhs") &&
                  ParseSparseOperand(field.value,
                                     field.key == "lhs"
                                         ? *sparsity.mutable_lhs()
                                         : *sparsity.mutable_rhs());
         });
}

std::string PrintSparsity(const Instruction& in) {
  const Sparsity& sparsity = in.sparsity_config();
  std::vector<std::string> sides;
  const auto add = [&](Text side, const Sparsity::Operand& operand) {
    sides.push_back(absl::StrCat(
        side, "={sparsity=", operand.num_non_zero(), "x", operand.block_size(),
        " dimension=", operand.dimension(), " stride=", operand.stride(), "}"));
  };
  if (sparsity.has_lhs()) add("lhs", sparsity.lhs());
  if (sparsity.has_rhs()) add("rhs", sparsity.rhs());
  return sides.empty() ? "" : absl::StrCat("{", absl::StrJoin(sides, " "), "}");
}

bool ParseLayoutConstraints(Text text, Instruction& out) {
  out.set_constrain_layout(true);
  return ParseItems(text, [&](Scanner& item) {
    return ParseShape(ScanShape(item), *out.add_operand_shapes_with_layout());
  });
}

std::string PrintLayoutConstraints(const Instruction& in) {
  if (in.opcode() != "custom-call" || !in.constrain_layout()) return "";
  return absl::StrCat(
      "{", Joined(in.operand_shapes_with_layout(), ", ", PrintShape), "}");
}

bool ParseOperandAliases(Text text, Instruction& out) {
  return ParseItems(text, [&](Scanner& item) {
    OperandAlias& alias = *out.add_output_operand_aliasing();
    if (!ScanList(item, alias.mutable_output_shape_index()) || !item.Eat(':') ||
        !item.Eat('(')) {
      return false;
    }
    alias.set_operand_index(item.Integer().value_or(-1));
    return item.Eat(',') &&
           ScanList(item, alias.mutable_operand_shape_index()) && item.Eat(')');
  });
}

std::string PrintOperandAliases(const Instruction& in) {
  if (in.output_operand_aliasing().empty()) return "";
  const auto print = [](const OperandAlias& alias) {
    return absl::StrCat(Braced(alias.output_shape_index()), ": (",
                        alias.operand_index(), ", ",
                        Braced(alias.operand_shape_index()), ")");
  };
  return absl::StrCat("{", Joined(in.output_operand_aliasing(), ", ", print),
                      "}");
}

// The two forms disagree: the text's "exit" is the proto's "entry". Both are
// the operand's side.
bool ParseDomain(Text text, Instruction& out) {
  const auto fields = SplitFields(text);
  return fields && std::ranges::all_of(*fields, [&](const Field& field) {
           if (field.key == "kind") return field.value == "\"sharding\"";
           return ParseSharding(field.value,
                                field.key == "exit"
                                    ? *out.mutable_domain_entry_sharding()
                                    : *out.mutable_domain_exit_sharding());
         });
}

std::string PrintDomain(const Instruction& in) {
  if (in.opcode() != "domain") return "";
  return absl::StrCat(
      "{kind=\"sharding\", entry=",
      in.has_domain_exit_sharding() ? PrintSharding(in.domain_exit_sharding())
                                    : "{}",
      ", exit=",
      in.has_domain_entry_sharding() ? PrintSharding(in.domain_entry_sharding())
                                     : "{}",
      "}");
}

bool ParseReplication(Text text, Instruction& out) {
  auto& flags = *out.mutable_parameter_replication()
                     ->mutable_replicated_at_leaf_buffers();
  return ParseItems(text, [&](Scanner& item) {
    return absl::SimpleAtob(item.Word(), flags.Add());
  });
}

std::string PrintReplication(const Instruction& in) {
  const auto& flags = in.parameter_replication().replicated_at_leaf_buffers();
  if (flags.empty()) return "";
  const auto print = [](bool flag) { return flag ? "true" : "false"; };
  return absl::StrCat("{", Joined(flags, ",", print), "}");
}

bool ParseBackendConfig(Text text, Instruction& out) {
  const auto config =
      text[0] == '{' ? std::string(text) : Scanner(text).QuotedString();
  if (config) out.set_backend_config(*config);
  return config.has_value();
}

bool ParseTypedLiteral(Text text, Instruction& out) {
  Scanner scanner(text);
  Shape shape;
  return ParseShape(ScanShape(scanner), shape) &&
         ParseLiteral(text.substr(scanner.position()), shape,
                      *out.mutable_literal());
}

std::string PrintTypedLiteral(const Instruction& in) {
  if (in.opcode() == "constant" || !in.has_literal()) return "";
  const auto values = PrintLiteral(in.literal());
  return values ? absl::StrCat(PrintShape(in.literal().shape()), " ", *values)
                : "";
}

constexpr ValueCodec kCodecs[] = {
    {"window", ParseWindow, PrintWindow},
    {"dim_labels", ParseDimLabels, PrintDimLabels},
    {"slice", ParseSlice, PrintSlice},
    {"padding", ParsePadding, PrintPadding},
    {"replica_groups", ParseReplicaGroups, PrintReplicaGroups},
    {"source_target_pairs", ParsePairs, PrintPairs},
    {"operand_precision", ParsePrecision, PrintPrecision},
    {"result_accuracy", ParseAccuracy, PrintAccuracy},
    {"is_associative", ParseAssociative, PrintAssociative},
    {"convolution_kind", ParseConvolutionKind, PrintConvolutionKind},
    {"sparsity_config", ParseSparsity, PrintSparsity},
    {"operand_layout_constraints", ParseLayoutConstraints,
     PrintLayoutConstraints},
    {"output_to_operand_aliasing", ParseOperandAliases, PrintOperandAliases},
    {"domain", ParseDomain, PrintDomain},
    {"parameter_replication", ParseReplication, PrintReplication},
    {"literal", ParseTypedLiteral, PrintTypedLiteral},
    {"outfeed_shape",
     [](Text text, Instruction& out) {
       return ParseShape(text, *out.mutable_outfeed_shape());
     },
     [](const Instruction& in) {
       return in.has_outfeed_shape() ? PrintShape(in.outfeed_shape()) : "";
     }},
    {"sharding",
     [](Text text, Instruction& out) {
       return ParseSharding(text, *out.mutable_sharding());
     },
     [](const Instruction& in) {
       return in.has_sharding() ? PrintSharding(in.sharding()) : "";
     }},
    {"frontend_attributes",
     [](Text text, Instruction& out) {
       return ParseStringMap(text, *out.mutable_frontend_attributes());
     },
     [](const Instruction& in) {
       return PrintStringMap(in.frontend_attributes());
     }},
    {"metadata",
     [](Text text, Instruction& out) {
       return ParseFlatMessage(text, *out.mutable_metadata());
     },
     [](const Instruction& in) {
       std::string text =
           in.has_metadata() ? PrintFlatMessage(in.metadata()) : "";
       return text == "{}" ? "" : text;
     }},
    {"backend_config", ParseBackendConfig,
     [](const Instruction& in) {
       return in.backend_config().empty() ? "" : Quoted(in.backend_config());
     }},
};

}  // namespace

absl::Span<const ValueCodec> ValueCodecs() { return kCodecs; }

}  // namespace hlofuzz::wire
