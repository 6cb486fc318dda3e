#include "hlo/wire/details.h"

#include "absl/strings/escaping.h"
#include "base/status.h"
#include "hlo/element_type.h"
#include "hlo/shape.h"
#include "hlo/wire/left_out.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

constexpr size_t kMostRememberedBytes = 1 << 20;

template <typename Pieces>
bool ParsePieces(const Pieces& pieces, Message& message) {
  message.Clear();
  return std::ranges::all_of(pieces, [&](const std::string& piece) {
    return message.MergeFromString(piece);
  });
}

absl::StatusOr<std::string> ValuesOfConstant(const Literal& literal) {
  if (std::optional<std::string> values = PrintLiteral(literal))
    return *std::move(values);
  // Dumps drop the values of large constants, and some keep their shapes.
  Literal bare;
  *bare.mutable_shape() = literal.shape();
  if (literal.ByteSizeLong() > bare.ByteSizeLong() &&
      FindAnyElementType(static_cast<int>(bare.shape().element_type()))) {
    return Invalid("its values don't fit its shape");
  }
  return "{...}";
}

absl::Status UseUsualSpellings(const Module& module, Instruction& instruction) {
  if (instruction.all_reduce_id() > 0)
    instruction.set_channel_id(instruction.all_reduce_id());
  if (instruction.is_cross_program_prefetch())
    instruction.set_cross_program_prefetch_index(
        instruction.cross_program_prefetch_index());
  if (!instruction.has_backend_config_payload()) return absl::OkStatus();
  const Payload& payload = instruction.backend_config_payload();
  if (payload.payload_source_case() != Payload::kId) {
    instruction.set_backend_config(payload.value());
  } else if (payload.id() >= 0 && payload.id() < module.payloads_size()) {
    instruction.set_backend_config(
        module.payloads(static_cast<int>(payload.id())));
  } else {
    return Invalid("no backend config has the id ", payload.id());
  }
  return absl::OkStatus();
}

// As PrintFlatMessage would, whose reflection is slow for a message that each
// instruction has its own of.
std::string PrintMetadata(const Metadata& metadata) {
  std::string out = "{";
  out.reserve(96 + metadata.op_name().size() + metadata.source_file().size());
  const auto key = [&](absl::string_view name) {
    if (out.size() > 1) out += ' ';
    out.append(name.data(), name.size()) += '=';
  };
  const auto text = [&](absl::string_view name, const std::string& value) {
    if (value.empty()) return;
    key(name);
    out.append("\"").append(absl::CEscape(value)) += '"';
  };
  const auto number = [&](absl::string_view name, int32_t value) {
    if (value == 0) return;
    key(name);
    absl::StrAppend(&out, value);
  };
  text("op_type", metadata.op_type());
  text("op_name", metadata.op_name());
  text("source_file", metadata.source_file());
  number("source_line", metadata.source_line());
  text("deduplicated_name", metadata.deduplicated_name());
  number("stack_frame_id", metadata.stack_frame_id());
  text("scheduling_name", metadata.scheduling_name());
  number("source_end_line", metadata.source_end_line());
  number("source_column", metadata.source_column());
  number("source_end_column", metadata.source_end_column());
  out += '}';
  return out;
}

}  // namespace

absl::Status DetailReader::Read(const outline::Instruction& proto,
                                hlofuzz::Instruction& out) {
  if (remembered_bytes_ > kMostRememberedBytes) {
    shapes_.clear();
    details_.clear();
    remembered_bytes_ = 0;
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const Details* details, DetailsOf(proto));
  out.opcode = proto.opcode();
  if (out.opcode == "parameter")
    out.literal = absl::StrCat(proto.parameter_number());
  if (out.opcode == "constant") out.literal = details->literal;
  if (!details->unknown_fields.empty())
    out.unknown_fields = details->unknown_fields;
  if (details->is_incomplete) MarkAsIncomplete(out);
  HLOFUZZ_RETURN_IF_ERROR(ReadShape(proto, out));

  if (!ParsePieces(proto.metadata(), metadata_))
    return Invalid("its metadata is damaged");
  std::string metadata =
      proto.metadata().empty() ? "{}" : PrintMetadata(metadata_);
  const bool has_metadata = details->metadata_place && metadata != "{}";
  out.attributes.reserve(details->attributes.size() + has_metadata);
  out.attributes = details->attributes;
  if (has_metadata) {
    out.attributes.insert(out.attributes.begin() + *details->metadata_place,
                          {"metadata", std::move(metadata)});
  }
  return absl::OkStatus();
}

absl::Status DetailReader::ReadShape(const outline::Instruction& proto,
                                     hlofuzz::Instruction& out) {
  if (proto.shape().empty()) return Invalid("has no shape");
  const bool is_whole = proto.shape_size() == 1;
  if (const auto found = shapes_.find(proto.shape(0));
      is_whole && found != shapes_.end()) {
    out.shape = found->second.text;
    if (found->second.is_incomplete) MarkAsIncomplete(out);
    return absl::OkStatus();
  }
  Shape parsed;
  if (!ParsePieces(proto.shape(), parsed))
    return Invalid("its shape is damaged");
  out.shape = PrintShape(parsed);
  if (TupleDepth(out.shape) > kMaxTupleDepth) {
    return Invalid("tuples nest deeper than the limit of ", kMaxTupleDepth);
  }
  const bool is_incomplete = HasMoreThanText(parsed);
  if (is_incomplete) MarkAsIncomplete(out);
  if (is_whole) shapes_[proto.shape(0)] = {out.shape, is_incomplete};
  remembered_bytes_ += out.shape.size();
  return absl::OkStatus();
}

absl::StatusOr<const DetailReader::Details*> DetailReader::DetailsOf(
    const outline::Instruction& proto) {
  const std::string& opcode = proto.opcode();
  if (opcode.empty() || Scanner(opcode).Word() != opcode)
    return Invalid("has no valid opcode");
  key_.clear();
  absl::StrAppend(&key_, opcode, " ", proto.unknown_fields());
  if (const auto found = details_.find(key_); found != details_.end())
    return &found->second;

  Instruction rest;
  if (!ParseBinary(proto.unknown_fields(), rest))
    return Invalid("its attributes are damaged");
  rest.set_opcode(opcode);
  HLOFUZZ_RETURN_IF_ERROR(UseUsualSpellings(module_, rest));
  Details details = {.attributes = PrintAttributes(rest),
                     .is_incomplete = HasMoreThanText(rest)};
  if (opcode == "constant") {
    HLOFUZZ_ASSIGN_OR_RETURN(details.literal, ValuesOfConstant(rest.literal()));
  }
  const size_t place =
      details.attributes.size() - !rest.backend_config().empty();
  details.unknown_fields = TakeCarried(rest, details.attributes);
  if (std::ranges::count(details.attributes, "metadata", &Attribute::key) ==
      0) {
    details.metadata_place = place;
  }
  remembered_bytes_ +=
      key_.size() + rest.backend_config().size() + sizeof details;
  return &(details_[key_] = std::move(details));
}

}  // namespace hlofuzz::wire
