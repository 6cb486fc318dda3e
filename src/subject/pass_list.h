#ifndef HLOFUZZ_SUBJECT_PASS_LIST_H_
#define HLOFUZZ_SUBJECT_PASS_LIST_H_

// XLA's passes, by their own names: what programs for each must be rich in,
// its header, and how it is made. A new one is a line here, and that header in
// xla/pass_registry.cc.
// clang-format off
#define HLOFUZZ_XLA_PASSES(X) \
  X("algsimp", "", "hlo/transforms/simplifiers/algebraic_simplifier", AlgebraicSimplifier(AlgebraicSimplifierOptions())) \
  X("cse", "repeats", "service/hlo_cse", HloCSE(/*is_layout_sensitive=*/false)) \
  X("dce", "dead values", "hlo/transforms/simplifiers/hlo_dce", HloDCE()) \
  X("tuple-simplifier", "tuples", "hlo/transforms/simplifiers/tuple_simplifier", TupleSimplifier()) \
  X("call-inliner", "calls", "service/call_inliner", CallInliner()) \
  X("constant_folding", "constants", "hlo/transforms/simplifiers/hlo_constant_folding", HloConstantFolding()) \
  X("simplify-while-loops", "loops", "service/while_loop_simplifier", WhileLoopSimplifier()) \
  X("simplify-conditional", "conditionals", "service/conditional_simplifier", ConditionalSimplifier()) \
  X("reshape-mover", "twins", "hlo/transforms/simplifiers/reshape_mover", ReshapeMover()) \
  X("simplify-sorts", "sorts", "hlo/transforms/simplifiers/sort_simplifier", SortSimplifier()) \
  X("while-loop-constant-sinking", "loops", "service/while_loop_constant_sinking", WhileLoopConstantSinking()) \
  X("while-loop-invariant-code-motion", "loops", "service/while_loop_invariant_code_motion", WhileLoopInvariantCodeMotion())
// clang-format on

#endif  // HLOFUZZ_SUBJECT_PASS_LIST_H_
