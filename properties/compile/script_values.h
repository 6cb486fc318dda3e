// Flags, arguments and right values, as an exported script spells them.

#ifndef HLOFUZZ_PROPERTIES_COMPILE_SCRIPT_VALUES_H_
#define HLOFUZZ_PROPERTIES_COMPILE_SCRIPT_VALUES_H_

#include "properties/jax_script.h"
#include "reference/values/interpreter.h"

namespace hlofuzz {

std::string PythonTuple(const Dimensions& numbers);

// Sets them in `options`.
void WriteFlags(JaxScript& script,
                const std::map<std::string, std::string>& given);
// Defines `arrays`.
void WriteArrays(JaxScript& script, const std::vector<Array>& arguments);

// Ends the script. `copies` is Python for the failure's element, on each device
// that has it.
absl::Status WriteValueTest(JaxScript& script,
                            const values::Interpretation& expected,
                            const std::string& copies);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPILE_SCRIPT_VALUES_H_
