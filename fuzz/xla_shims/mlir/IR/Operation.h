// XLA's dump.h includes this file, which the package lacks. It needs only the
// name of the class.

#ifndef HLOFUZZ_FUZZ_XLA_SHIMS_MLIR_IR_OPERATION_H_
#define HLOFUZZ_FUZZ_XLA_SHIMS_MLIR_IR_OPERATION_H_

namespace mlir {
class Operation;
}  // namespace mlir

#endif  // HLOFUZZ_FUZZ_XLA_SHIMS_MLIR_IR_OPERATION_H_
