#include "properties/loading/script.h"

#include "generators/loading/text_damage.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "properties/deaths.h"
#include "properties/loading/checks.h"

namespace hlofuzz {

namespace {

absl::Status WriteRoundTrip(JaxScript& script, absl::string_view second) {
  const Case& test_case = script.test_case;
  if (!test_case.steps.empty())
    return Invalid("Python alone cannot renumber a proto");
  script.Add(
      "HLO = " +
      AsPythonString(WriteText(WithoutElidedConstants(test_case.module))) +
      "\n");
  script.ImportHlo();
  script.Add(
      absl::StrCat("options = hlo.HloPrintOptions()\n"
                   "options.print_large_constants = True\n"
                   "first = hlo.hlo_module_from_text(HLO)\n"
                   "second = ",
                   second));
  if (IsDeath(script.failure) || script.failure.rule == kRefusesValid.id) {
    script.EndWithAnswer("it loads");
    return absl::OkStatus();
  }
  script.Import("import sys");
  script.Add(
      "got, right = second.to_string(options), first.to_string(options)\n"
      "print(\"got:\", got, \"right:\", right, sep=\"\\n\")\n"
      "sys.exit(0 if got == right else 1)");
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteReadingScript(JaxScript& script) {
  Document document = script.test_case.document.value_or(Document());
  if (!script.test_case.document) {
    HLOFUZZ_ASSIGN_OR_RETURN(document.bytes,
                             WriteDamagedText(script.test_case));
  }
  const bool is_text = document.schema == nullptr;
  script.Add("DATA = " +
             (is_text ? AsPythonString : AsPythonBytes)(document.bytes) + "\n");
  script.ImportHlo();
  script.Import("import sys");
  script.Add(
      absl::StrCat("try:\n    module = hlo.",
                   is_text ? "hlo_module_from_text"
                           : "HloModule.from_serialized_hlo_module_proto",
                   "(DATA)\n"
                   "except (RuntimeError, ValueError, IndexError) as error:\n"
                   "    print(\"it is refused:\", error)\n"
                   "    sys.exit(0)"));
  if (IsDeath(script.failure)) {
    script.Add("module.as_serialized_hlo_module_proto()");
    script.EndWithAnswer("it loads");
  } else {
    script.Add(absl::StrCat(
        "print(\"got:  \", ", AsPythonString(script.failure.actual),
        ")\nprint(\"right:\", ", AsPythonString(script.failure.expected),
        ")\nsys.exit(1)"));
  }
  return absl::OkStatus();
}

absl::Status WriteTextRoundTripScript(JaxScript& script) {
  return WriteRoundTrip(script,
                        "hlo.hlo_module_from_text(first.to_string(options))");
}

absl::Status WriteProtoRoundTripScript(JaxScript& script) {
  return WriteRoundTrip(script,
                        "hlo.HloModule.from_serialized_hlo_module_proto(first."
                        "as_serialized_hlo_module_proto())");
}

}  // namespace hlofuzz
