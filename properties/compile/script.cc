#include "properties/compile/script.h"

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/text/format.h"
#include "properties/compile/check.h"
#include "properties/compile/options.h"
#include "properties/compile/script_values.h"
#include "properties/programs/comparison.h"

namespace hlofuzz {

namespace {

// Those of the arguments or results that have any, as a list of dictionaries.
std::string MlirAttributes(size_t count,
                           const std::map<int, Dimensions>& layouts,
                           const std::map<int, int>& donated) {
  std::vector<std::string> each;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    std::vector<std::string> entries;
    if (layouts.contains(i))
      entries.push_back(absl::StrCat("mhlo.layout_mode = \"{",
                                     absl::StrJoin(layouts.at(i), ","), "}\""));
    if (donated.contains(i))
      entries.push_back(
          donated.at(i) < 0
              ? "jax.buffer_donor = true"
              : absl::StrCat("tf.aliasing_output = ", donated.at(i), " : i32"));
    each.push_back("{" + absl::StrJoin(entries, ", ") + "}");
  }
  return "ir.Attribute.parse('[" + absl::StrJoin(each, ", ") + "]')";
}

void WriteCompilation(JaxScript& script, const CompileOptions& options,
                      size_t arguments) {
  const Module& module = script.test_case.module;
  script.Import("import jax");
  script.Import("from jax.extend.backend import get_backend");
  script.Add("HLO = " + AsPythonString(WriteText(module)) + "\n");
  script.Add("jax.config.update(\"jax_enable_x64\", True)");
  script.ImportHlo();
  script.Add(
      "proto = hlo.hlo_module_from_text(HLO).as_serialized_hlo_module_proto()\n"
      "program = _jax.mlir.hlo_to_stablehlo(proto)");
  if (!options.argument_layouts.empty() || !options.result_layouts.empty() ||
      !options.donated.empty()) {
    script.Import("from jax._src.interpreters.mlir import make_ir_context");
    script.Import("from jaxlib.mlir import ir");
    const auto results =
        ArraysOf(module[module.computations[module.entry].root].shape);
    script.Add(absl::StrCat(
        "with make_ir_context():\n"
        "    module = ir.Module.parse(program)\n"
        "    main = ir.SymbolTable(module.operation)[\"main\"]\n"
        "    main.attributes[\"arg_attrs\"] = ",
        MlirAttributes(arguments, options.argument_layouts, options.donated),
        "\n    main.attributes[\"res_attrs\"] = ",
        MlirAttributes(results ? results->size() : 0, options.result_layouts,
                       {}),
        "\n    program = module.operation.get_asm(binary=True)"));
  }
  script.Add("options = xla_client.CompileOptions()");
  WriteFlags(script, options.flags);
  script.Add(
      absl::StrCat("device = get_backend(", AsPythonString(script.device),
                   ").local_devices()[0]\n"
                   "executable = device.client.compile_and_load(program, "
                   "[device], options)\n"));
}

// It leaves `arrays`, `arguments` and `results`.
void WriteCalls(JaxScript& script, const CompileOptions& options,
                const std::vector<Array>& arguments, int calls) {
  WriteArrays(script, arguments);
  const std::string indent = calls > 1 ? "    " : "";
  if (calls > 1) script.Add(absl::StrCat("for _ in range(", calls, "):"));
  script.Add(indent +
             "arguments = [jax.device_put(array.copy(), device) for array in "
             "arrays]");
  for (const auto& [i, order] : options.argument_layouts) {
    script.Import("from jax.experimental.layout import Format, Layout");
    script.Add(absl::StrCat(
        indent, "arguments[", i, "] = jax.device_put(arguments[", i,
        "], Format(Layout(", PythonTuple({order.rbegin(), order.rend()}),
        "), arguments[", i, "].sharding))"));
  }
  script.Add(indent +
             "results = [np.asarray(result) for result in "
             "executable.execute(arguments)]\n");
}

}  // namespace

absl::Status WriteCompileScript(JaxScript& script) {
  const Case& test_case = script.test_case;
  const std::string& rule = script.failure.rule;
  HLOFUZZ_ASSIGN_OR_RETURN(const CompileOptions options, OptionsOf(test_case));
  HLOFUZZ_ASSIGN_OR_RETURN(const ArgumentSets sets,
                           CompiledArgumentsOf(test_case));
  const bool has_arguments = sets.size() > script.failure.element[0];
  const std::vector<Array> arguments =
      has_arguments ? sets[static_cast<int>(script.failure.element[0])]
                    : std::vector<Array>();
  double steps = 0;
  const auto expected = InterpretCounting(test_case.module, arguments, steps);
  WriteCompilation(script, options, arguments.size());
  script.Import("import sys");
  if (has_arguments && expected.ok() && expected->has_known_course &&
      (rule == kWrongCompiledValue.id || script.failure.stage == kCodegenStage))
    WriteCalls(script, options, arguments, rule == kWrongSecondCall.id ? 2 : 1);
  if (IsOneOf(rule, {kWrongCompiledValue.id, kWrongSecondCall.id})) {
    const auto [set, result, position] = script.failure.element;
    return expected.ok()
               ? WriteValueTest(script, *expected,
                                absl::StrCat("[results[", result, "].flat[",
                                             position, "]]"))
               : expected.status();
  }
  if (rule == kChangesArgument.id) {
    script.Add(
        "changed = [\n"
        "    i for i, (old, new) in enumerate(zip(arrays, arguments))\n"
        "    if not new.is_deleted() and np.asarray(new).tobytes() != "
        "old.tobytes()\n]\n"
        "print(\"got:   changes to the arguments\", changed)\n"
        "print(\"right: none\")\n"
        "sys.exit(1 if changed else 0)");
  } else {
    script.EndWithAnswer("it compiles and runs");
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
