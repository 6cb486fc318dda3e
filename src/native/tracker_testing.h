#ifndef HLOFUZZ_NATIVE_TRACKER_TESTING_H_
#define HLOFUZZ_NATIVE_TRACKER_TESTING_H_

#include <vector>

#include "hlo/session.pb.h"

namespace hlofuzz::native {

inline session::Operation Operation(const char* opcode,
                                    const std::vector<int64_t>& operands = {},
                                    const std::vector<int64_t>& callees = {}) {
  session::Operation operation;
  operation.set_opcode(opcode);
  operation.set_shape("f32[]");
  for (int64_t operand : operands) operation.add_operands(operand);
  for (int64_t callee : callees) operation.add_callees()->set_handle(callee);
  return operation;
}

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_TRACKER_TESTING_H_
