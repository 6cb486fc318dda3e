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
           const auto ratio = SplitDimensions(field.value);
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
