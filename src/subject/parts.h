// The parts of the built-in subjects that have files of their own.

#ifndef HLOFUZZ_SUBJECT_PARTS_H_
#define HLOFUZZ_SUBJECT_PARTS_H_

#include "subject/evaluator.h"
#include "subject/graph_utils.h"
#include "subject/heaps.h"
#include "subject/memory.h"
#include "subject/partitioner.h"
#include "subject/subject.h"

namespace hlofuzz {

const Loader& NativeLoader();
const Trackers& NativeTrackers();
const Tokens& NativeTokens();

const Loader& XlaLoader();
const Builder& XlaBuilder();
const Tokens& TensorFlowTokens();
const Passes& XlaPasses();
const Evaluator& XlaEvaluator();
const Partitioner& XlaPartitioner();
const MemoryAnalyses& XlaMemoryAnalyses();
const Planner& XlaPlanner();
const Heaps& XlaHeaps();
const GraphUtilities& XlaGraphUtilities();

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_PARTS_H_
