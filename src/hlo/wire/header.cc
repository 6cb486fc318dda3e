#include "hlo/shape.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

// "(1, {0}" of "(1, {0}, may-alias)".
template <typename Entry>
bool ScanParameter(Scanner& scanner, Entry& entry) {
  if (!scanner.Eat('(')) return false;
  entry.set_parameter_number(scanner.Integer().value_or(-1));
  return scanner.Eat(',') &&
         ScanList(scanner, entry.mutable_parameter_shape_index());
}

template <typename Entry>
std::string PrintParameter(const Entry& entry) {
  return absl::StrCat("(", entry.parameter_number(), ", ",
                      Braced(entry.parameter_shape_index()));
}

bool ScanAlias(Scanner& scanner, Aliases::Entry& entry) {
  if (!ScanList(scanner, entry.mutable_output_shape_index()) ||
      !scanner.Eat(':') || !ScanParameter(scanner, entry)) {
    return false;
  }
  const bool must = scanner.Eat(',') && scanner.Word() == "must-alias";
  entry.set_kind(must ? Aliases::MUST_ALIAS : Aliases::MAY_ALIAS);
  return scanner.Eat(')');
}

bool ParseEntryLayout(absl::string_view text, ProgramShape& program) {
  Scanner scanner(text);
  Shape parameters;
  if (!scanner.Eat('{') || !ParseShape(ScanShape(scanner), parameters) ||
      !scanner.Eat("->") ||
      !ParseShape(ScanShape(scanner), *program.mutable_result())) {
    return false;
  }
  *program.mutable_parameters() = parameters.tuple_shapes();
  for (int i = 0; i < program.parameters_size(); ++i) {
    program.add_parameter_names(absl::StrCat("p", i));
  }
  return true;
}

bool ParseHeaderAttribute(const Attribute& attribute, Module& proto) {
  const auto& [key, value] = attribute;
  if (key == "entry_computation_layout") {
    return ParseEntryLayout(value, *proto.mutable_host_program_shape());
  }
  if (key == "frontend_attributes") {
    return ParseStringMap(value, *proto.mutable_frontend_attributes());
  }
  if (key == "input_output_alias") {
    return ParseItems(value, [&](Scanner& item) {
      return ScanAlias(item,
                       *proto.mutable_input_output_alias()->add_entries());
    });
  }
  return key == "buffer_donor" && ParseItems(value, [&](Scanner& item) {
           return ScanParameter(item,
                                *proto.mutable_buffer_donor()->add_entries()) &&
                  item.Eat(')');
         });
}

// Text prints a frame's parent one higher than the proto stores it.
void ParseDebugTable(const DebugTable& table, StackFrameIndex& index) {
  for (const std::string& row : table.rows) {
    const std::string name = Scanner(row).QuotedString().value_or("");
    if (table.name == "FileNames") index.add_file_names(name);
    if (table.name == "FunctionNames") index.add_function_names(name);
    if (table.name == "FileLocations") {
      ParseFlatMessage(row, *index.add_file_locations());
    }
    if (table.name == "StackFrames") {
      StackFrameIndex::Frame& frame = *index.add_stack_frames();
      ParseFlatMessage(row, frame);
      frame.set_parent_frame_id(std::max(frame.parent_frame_id(), 1) - 1);
    }
  }
}

std::vector<DebugTable> PrintDebugTables(const StackFrameIndex& index) {
  std::vector<DebugTable> tables;
  const auto add = [&](const char* name, const auto& rows, auto print) {
    if (rows.empty()) return;
    tables.push_back({.name = name});
    for (const auto& row : rows) tables.back().rows.push_back(print(row));
  };
  add("FileNames", index.file_names(), Quoted);
  add("FunctionNames", index.function_names(), Quoted);
  add("FileLocations", index.file_locations(), PrintFlatMessage);
  add("StackFrames", index.stack_frames(), [](const auto& frame) {
    return absl::StrCat(
        "{file_location_id=", frame.file_location_id(),
        " parent_frame_id=", int64_t{frame.parent_frame_id()} + 1, "}");
  });
  return tables;
}

// Text has the numbers of devices, but not which devices they are.
void PrintDevices(const DeviceAssignment& devices, hlofuzz::Module& module) {
  const auto add = [&](const char* key, int count) {
    if (count > 1) SetAttribute(module.attributes, key, absl::StrCat(count));
  };
  add("replica_count", devices.replica_count());
  add("num_partitions", devices.computation_count());
  Module holder;
  *holder.mutable_device_assignment() = devices;
  module.unknown_fields += holder.SerializeAsString();
}

}  // namespace

void ParseHeader(const hlofuzz::Module& module, Module& proto) {
  for (const Attribute& attribute : module.attributes) {
    if (Module attempt; ParseHeaderAttribute(attribute, attempt)) {
      proto.MergeFrom(attempt);
    } else {
      Carry(attribute, proto);
    }
  }
  for (const DebugTable& table : module.debug_tables) {
    ParseDebugTable(table, *proto.mutable_stack_frame_index());
  }
  RestoreUnknownFields(module.unknown_fields, proto);
}

void PrintHeader(const Module& proto, hlofuzz::Module& module) {
  const auto add_list = [&](const char* key, const auto& entries, auto print) {
    if (entries.empty()) return;
    module.attributes.push_back(
        {key, absl::StrCat("{ ", Joined(entries, ", ", print), " }")});
  };
  add_list("input_output_alias", proto.input_output_alias().entries(),
           [](const Aliases::Entry& entry) {
             return absl::StrCat(
                 Braced(entry.output_shape_index()), ": ",
                 PrintParameter(entry),
                 entry.kind() == Aliases::MUST_ALIAS ? ", must" : ", may",
                 "-alias)");
           });
  add_list(
      "buffer_donor", proto.buffer_donor().entries(),
      [](const Donors::Entry& entry) { return PrintParameter(entry) + ")"; });
  if (const ProgramShape& program = proto.host_program_shape();
      program.has_result()) {
    module.attributes.push_back(
        {"entry_computation_layout",
         absl::StrCat("{(", Joined(program.parameters(), ", ", PrintShape),
                      ")->", PrintShape(program.result()), "}")});
  }
  if (std::string map = PrintStringMap(proto.frontend_attributes());
      !map.empty()) {
    module.attributes.push_back({"frontend_attributes", std::move(map)});
  }
  module.debug_tables = PrintDebugTables(proto.stack_frame_index());
  module.unknown_fields = TakeCarried(proto, module.attributes);
  if (proto.has_device_assignment())
    PrintDevices(proto.device_assignment(), module);
}

}  // namespace hlofuzz::wire
