#include "hlo/arguments.h"

#include "base/status.h"
#include "hlo/graph.h"

namespace hlofuzz {

namespace {

constexpr char kAnyArgument[] = "any";

}  // namespace

std::string WriteArguments(const Case& test_case) {
  std::string text;
  if (test_case.arguments.empty()) return text;
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const std::vector<Array>* arrays = test_case.ArgumentOf(id);
    if (arrays == nullptr) {
      const auto shapes = ArgumentShapes(test_case.module[id].shape);
      if (!shapes || !shapes->empty())
        absl::StrAppend(&text, "// arg: ", kAnyArgument, "\n");
      continue;
    }
    for (const Array& array : *arrays)
      absl::StrAppend(&text, "// arg: ", WriteArray(array), "\n");
  }
  return text;
}

absl::Status ReadArguments(std::vector<HeaderLine> lines,
                           absl::string_view source, Case& test_case) {
  std::erase_if(lines,
                [](const HeaderLine& line) { return line.key != "arg"; });
  if (lines.empty()) return absl::OkStatus();
  auto line = lines.begin();
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const Instruction& parameter = test_case.module[id];
    const auto shapes = ArgumentShapes(parameter.shape);
    if (shapes && shapes->empty()) continue;
    if (line != lines.end() && line->value == kAnyArgument) {
      ++line;
      continue;
    }
    for (const ArrayShape& shape : shapes.value_or(std::vector<ArrayShape>())) {
      if (line == lines.end())
        return Invalid(source, ": no 'arg' line is left for ", parameter.name);
      const std::string place = absl::StrCat(source, ":", line->number);
      absl::StatusOr<Array> array = ReadArray(line++->value);
      HLOFUZZ_RETURN_IF_ERROR(At(place, array.status()));
      if (array->shape != shape)
        return Invalid(place, ": ", parameter.name, " needs ", shape.text());
      test_case.arguments[parameter.name].push_back(*std::move(array));
    }
  }
  return line == lines.end() ? absl::OkStatus()
                             : Invalid(source, ":", line->number,
                                       ": no parameter is left for it");
}

}  // namespace hlofuzz
