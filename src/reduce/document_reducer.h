#ifndef HLOFUZZ_REDUCE_DOCUMENT_REDUCER_H_
#define HLOFUZZ_REDUCE_DOCUMENT_REDUCER_H_

#include "absl/functional/function_ref.h"
#include "hlo/document.h"

namespace hlofuzz {

// As Reduce does for a module: field by field if the bytes parse, line by line
// and token by token if they are text, and otherwise byte by byte.
Document ReduceDocument(Document document,
                        absl::FunctionRef<bool(const Document&)> still_fails,
                        absl::FunctionRef<bool()> must_stop);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REDUCE_DOCUMENT_REDUCER_H_
