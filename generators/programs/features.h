#ifndef HLOFUZZ_GENERATORS_PROGRAMS_FEATURES_H_
#define HLOFUZZ_GENERATORS_PROGRAMS_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

HLOFUZZ_FEATURE(kUnary, 84, "programs", "unary", 14);
HLOFUZZ_FEATURE(kBinary, 85, "programs", "binary", 30);
HLOFUZZ_FEATURE(kCompare, 86, "programs", "comparisons", 8);
HLOFUZZ_FEATURE(kSelect, 87, "programs", "selects and clamps", 8);
HLOFUZZ_FEATURE(kConvert, 88, "programs", "conversions", 8);
HLOFUZZ_FEATURE(kBroadcast, 89, "programs", "broadcasts", 9);
HLOFUZZ_FEATURE(kReshape, 90, "programs", "reshapes", 10);
HLOFUZZ_FEATURE(kTranspose, 91, "programs", "transposes", 9);
HLOFUZZ_FEATURE(kReverse, 92, "programs", "reverses", 6);
HLOFUZZ_FEATURE(kSlice, 93, "programs", "slices", 10);
HLOFUZZ_FEATURE(kConcatenate, 94, "programs", "concatenations", 8);
HLOFUZZ_FEATURE(kPad, 95, "programs", "pads", 9);
HLOFUZZ_FEATURE(kDynamicSlice, 96, "programs", "dynamic slices", 8);
HLOFUZZ_FEATURE(kDynamicUpdate, 97, "programs", "dynamic updates", 6);
HLOFUZZ_FEATURE(kGather, 98, "programs", "gathers", 6);
HLOFUZZ_FEATURE(kScatter, 99, "programs", "scatters", 5);
HLOFUZZ_FEATURE(kReduce, 100, "programs", "reduces", 9);
HLOFUZZ_FEATURE(kReduceWindow, 101, "programs", "windows", 6);
HLOFUZZ_FEATURE(kDot, 102, "programs", "dots", 9);
HLOFUZZ_FEATURE(kConvolution, 103, "programs", "convolutions", 7);
HLOFUZZ_FEATURE(kSort, 104, "programs", "sorts", 5);
HLOFUZZ_FEATURE(kTypedTuple, 105, "programs", "tuples", 5);
HLOFUZZ_FEATURE(kTypedCall, 106, "programs", "calls", 4);
HLOFUZZ_FEATURE(kTypedFusion, 107, "programs", "fusions", 3);
HLOFUZZ_FEATURE(kTypedConditional, 108, "programs", "conditionals", 4);
HLOFUZZ_FEATURE(kCountedLoop, 109, "programs", "loops", 4);
HLOFUZZ_FEATURE(kEffect, 110, "programs", "side effects", 6);
HLOFUZZ_FEATURE(kRepeat, 111, "programs", "repeats", 8);
HLOFUZZ_FEATURE(kTwin, 112, "programs", "twins", 7);
HLOFUZZ_FEATURE(kConstant, 113, "programs", "constants", 15);
HLOFUZZ_FEATURE(kIota, 114, "programs", "iotas", 25);
HLOFUZZ_FEATURE(kDeadValue, 115, "programs", "dead values", 15);
HLOFUZZ_FEATURE(kTypedControlEdge, 116, "programs", "control edges", 12);
HLOFUZZ_FEATURE(kEmptyArray, 117, "programs", "empty arrays", 4);
HLOFUZZ_FEATURE(kPreds, 118, "programs", "pred", 0);
HLOFUZZ_FEATURE(kSignedIntegers, 119, "programs", "signed", 0);
HLOFUZZ_FEATURE(kUnsignedIntegers, 120, "programs", "unsigned", 0);
HLOFUZZ_FEATURE(kFloats, 121, "programs", "floats", 0);
HLOFUZZ_FEATURE(kComplexNumbers, 122, "programs", "complex", 0);

HLOFUZZ_FEATURE(kArgMax, 123, "rare operations", "argmax", 5);
HLOFUZZ_FEATURE(kSelectAndScatter, 124, "rare operations", "select-and-scatter",
                5);
HLOFUZZ_FEATURE(kMap, 125, "rare operations", "maps", 3);
HLOFUZZ_FEATURE(kTopK, 126, "rare operations", "top-k", 1);
HLOFUZZ_FEATURE(kBatchedIndexing, 127, "rare operations", "batched indexing",
                5);
HLOFUZZ_FEATURE(kFourier, 128, "rare operations", "transforms", 4);
HLOFUZZ_FEATURE(kFunction, 129, "rare operations", "functions", 8);
HLOFUZZ_FEATURE(kReducePrecision, 130, "rare operations", "reduced precision",
                3);
HLOFUZZ_FEATURE(kOtherWidth, 131, "rare operations", "bitcasts across widths",
                4);
HLOFUZZ_FEATURE(kNarrowType, 132, "rare operations", "narrow types", 6);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_FEATURES_H_
