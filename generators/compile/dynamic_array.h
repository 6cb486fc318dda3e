// An array with a dimension whose size is known only at run time.

#ifndef HLOFUZZ_GENERATORS_COMPILE_DYNAMIC_ARRAY_H_
#define HLOFUZZ_GENERATORS_COMPILE_DYNAMIC_ARRAY_H_

#include <string>

#include "generators/programs/scope.h"

namespace hlofuzz {

// Its sizes are bounds. It is never among a scope's values, since most families
// don't take it.
class DynamicArray {
 public:
  DynamicArray(Scope& scope, const Value& x);

  // Elementwise, or one that moves elements.
  void AddOperation();
  // Over the dynamic dimension.
  Value Reduce();

 protected:
  std::string ShapeText() const;
  // The result takes the array's place, with the bounds that it has now.
  void Apply(const char* opcode, IdList operands, Attributes attributes,
             std::vector<Callee> callees = {});

  Scope& scope_;
  Value array_;
  int64_t along_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_COMPILE_DYNAMIC_ARRAY_H_
