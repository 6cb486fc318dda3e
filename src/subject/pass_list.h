#ifndef HLOFUZZ_SUBJECT_PASS_LIST_H_
#define HLOFUZZ_SUBJECT_PASS_LIST_H_

// XLA's passes, by their own names: what each needs, its header, and how it is
// made. A new one is one line here. subject/passes.h explains the needs.
// Those with a place in a pipeline are in the order of XLA's CPU pipeline.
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
  X("while-loop-invariant-code-motion", "loops", "service/while_loop_invariant_code_motion", WhileLoopInvariantCodeMotion()) \
  X("sharding-remover", "first, annotations", "service/sharding_remover", ShardingRemover()) \
  X("sub-byte-size-setter", "first, narrow types", "hlo/transforms/simplifiers/sub_byte_normalization", SubByteNormalization(SubByteNormalization::SET_ELEMENT_SIZE)) \
  X("gather_scatter_normalizer", "first, batched indexing", "service/batched_gather_scatter_normalizer", BatchedGatherScatterNormalizer()) \
  X("result_caster", "first, mixed contractions", "hlo/transforms/simplifiers/result_caster", ResultCaster()) \
  X("operand_upcaster", "first, mixed contractions", "hlo/transforms/operand_upcaster", OperandUpcaster()) \
  X("rng-bit-generator-expander", "first, random bits", "hlo/transforms/expanders/rng_bit_generator_expander", RngBitGeneratorExpander(RNG_PHILOX)) \
  X("zero_sized_hlo_elimination", "first, empty arrays", "hlo/transforms/simplifiers/zero_sized_hlo_elimination", ZeroSizedHloElimination()) \
  X("dynamic-index-splitter", "early, vectors of indices", "hlo/transforms/expanders/dynamic_index_splitter", DynamicIndexSplitter()) \
  X("conditional-to-select", "early, branches in maps", "service/conditional_to_select", ConditionalToSelect()) \
  X("map-inline", "early, after:conditional-to-select, maps", "service/map_inliner", MapInliner()) \
  X("topk-decomposer", "early, top-k", "service/topk_rewriter", TopkDecomposer()) \
  X("comparison-expander", "early, total orders", "hlo/transforms/expanders/comparison_expander", ComparisonExpander()) \
  X("cholesky_expander", "early, factorizations", "hlo/transforms/expanders/cholesky_expander", CholeskyExpander()) \
  X("triangular_solve_expander", "early, triangular systems", "service/triangular_solve_expander", TriangularSolveExpander()) \
  X("all_to_all_decomposer", "early, replicas", "service/all_to_all_decomposer", AllToAllDecomposer()) \
  X("stochastic_convert_decomposer", "early, stochastic conversions", "hlo/transforms/expanders/stochastic_convert_decomposer", StochasticConvertDecomposer()) \
  X("batch-dot-simplification", "early, batches of one", "hlo/transforms/simplifiers/batch_dot_simplification", BatchDotSimplification()) \
  X("dot_decomposer", "early, dots", "hlo/transforms/expanders/dot_decomposer", DotDecomposer()) \
  X("all-reduce-promotion", "early, replicas", "service/all_reduce_promotion", AllReducePromotion({{BF16, F32}, {U16, U32}, {S16, S32}})) \
  X("float-normalization", "early, low precision", "hlo/transforms/simplifiers/float_normalization", FloatNormalization([] { static const FloatSupport support(BF16, F32); return &support; }())) \
  X("convolution-group-converter", "early, convolutions, image convolutions", "hlo/transforms/simplifiers/convolution_group_converter", ConvolutionGroupConverter([](HloInstruction*) { return true; }, [](HloInstruction*) { return false; }, /*convert_batch_groups_only=*/false)) \
  X("batchnorm_expander", "early, batch norms", "service/batchnorm_expander", BatchNormExpander(true, true, true)) \
  X("logistic-expander", "early, logistic", "hlo/transforms/expanders/logistic_expander", LogisticExpander()) \
  X("conditional-canonicalizer", "early, conditionals", "hlo/transforms/simplifiers/conditional_canonicalizer", ConditionalCanonicalizer()) \
  X("dynamic-dimension-simplifier", "early, concatenations, reshapes, slices", "hlo/transforms/simplifiers/dynamic_dimension_simplifier", DynamicDimensionSimplifier()) \
  X("reduce-window-rewriter", "early, long scans, windows", "hlo/transforms/simplifiers/reduce_window_rewriter", ReduceWindowRewriter(16)) \
  X("dynamic_padder", "early, after:conditional-canonicalizer, dynamic dimensions, dynamic operations", "service/dynamic_padder", DynamicPadder()) \
  X("select_and_scatter_expander", "early, select-and-scatter", "service/select_and_scatter_expander", SelectAndScatterExpander()) \
  X("scatter_expander", "early, after:gather_scatter_normalizer, scatters, scatters of rows", "service/scatter_expander", ScatterExpander(ScatterExpander::kEliminateAllScatters)) \
  X("change-op-data-type", "early, after:result_caster, after:operand_upcaster, half contractions", "service/change_op_data_type", ChangeOpDataType(F16, F32, HloPredicateIsOp<HloOpcode::kDot, HloOpcode::kConvolution>)) \
  X("gather_expander", "early, after:gather_scatter_normalizer, gathers", "service/gather_expander", GatherExpander(GatherExpander::kEliminateAllGathers)) \
  X("tree_reduction_rewriter", "early, long reductions", "hlo/transforms/simplifiers/tree_reduction_rewriter", TreeReductionRewriter()) \
  X("slice-sinker", "early, sliced operands", "hlo/transforms/simplifiers/slice_sinker", SliceSinker()) \
  X("bitcast_dtypes_expander", "early, bitcasts across widths", "hlo/transforms/expanders/bitcast_dtypes_expander", BitcastDtypesExpander()) \
  X("topk-rewriter", "early, sorted prefixes", "service/topk_rewriter", TopkRewriter([](const HloSortInstruction*, int64_t) { return true; })) \
  X("transpose-folding", "early, transposed contractions", "service/transpose_folding", TransposeFolding()) \
  X("cse_barrier_expander", "early, barriers", "hlo/transforms/expanders/optimization_barrier_expander", OptimizationBarrierExpander()) \
  X("while-loop-trip-count-annotator", "early, loops", "hlo/transforms/while_loop_trip_count_annotator", WhileLoopTripCountAnnotator()) \
  X("simplify-fp-conversions", "early, chains of conversions", "hlo/transforms/simplifiers/simplify_fp_conversions", SimplifyFPConversions()) \
  X("flatten-call-graph", "late, shared callees", "hlo/transforms/simplifiers/flatten_call_graph", FlattenCallGraph()) \
  X("layout-assignment", "before layouts, layouts", "service/layout_assignment", LayoutAssignment(&(*module->mutable_entry_computation_layout() = ComputationLayout(module->entry_computation()->ComputeProgramShape(), /*ignore_layouts=*/false)))) \
  X("reshape-decomposer", "after layouts, layouts, reshapes", "hlo/transforms/expanders/reshape_decomposer", ReshapeDecomposer()) \
  X("reduce-decomposer", "after layouts, layouts, reduces, argmax", "hlo/transforms/expanders/reduce_decomposer", ReduceDecomposer()) \
  X("broadcast_canonicalizer", "after layouts, layouts, transposing broadcasts", "hlo/transforms/simplifiers/broadcast_canonicalizer", BroadcastCanonicalizer()) \
  X("fusion", "after layouts, binary", "service/instruction_fusion", InstructionFusion(InstructionFusion::IsExpensive)) \
  X("optimize_input_output_buffer_alias", "late", "hlo/transforms/simplifiers/optimize_input_output_buffer_alias", OptimizeInputOutputBufferAlias()) \
  X("copy-insertion", "late, after:flatten-call-graph, after:dce, loops, conditionals, updates in loops", "service/copy_insertion", CopyInsertion()) \
  X("hlo-memory-scheduler", "late, after:flatten-call-graph", "hlo/transforms/simplifiers/hlo_memory_scheduler", HloMemoryScheduler([](const BufferValue& value) { return ShapeUtil::ByteSizeOf(value.shape(), 8); })) \
  X("hlo-trivial-scheduler", "late", "hlo/transforms/simplifiers/hlo_memory_scheduler", HloTrivialScheduler()) \
  X("hlo-descheduler", "late, after:hlo-trivial-scheduler", "hlo/transforms/simplifiers/hlo_memory_scheduler", HloDescheduler())

// Other ways to make them. Options that give up exactness, such as fast min and
// max, are left as they are.
#define HLOFUZZ_XLA_PASS_OPTIONS(X) \
  X("algsimp", "cpu", AlgebraicSimplifier([] { AlgebraicSimplifierOptions o; o.set_enable_dot_strength_reduction(false); o.set_supports_non_canonical_dots(false); o.set_executing_on_cpu(true); return o; }())) \
  X("algsimp", "gpu", AlgebraicSimplifier([] { AlgebraicSimplifierOptions o; o.set_supports_non_canonical_dots(false); o.set_enable_conv_operand_swap(false); o.set_enable_conv_add_multiply_reorder(true); o.set_unconditionally_simplify_reduce_of_transpose_or_reshape(true); o.set_enable_unconditional_reduce_of_concat_replacement(false); return o; }())) \
  X("algsimp", "layout-sensitive", AlgebraicSimplifier([] { AlgebraicSimplifierOptions o; o.set_is_layout_sensitive(true); o.set_supports_non_canonical_dots(false); o.set_enable_dot_strength_reduction(false); return o; }())) \
  X("cse", "layout-sensitive", HloCSE(/*is_layout_sensitive=*/true)) \
  X("call-inliner", "single-call-site", CallInliner(/*single_call_site=*/true)) \
  X("reshape-mover", "gpu", ReshapeMover({.reshape_of_1d_broadcast_is_cheap = true})) \
  X("simplify-while-loops", "compares", WhileLoopSimplifier(/*simplify_compare_instrs=*/true)) \
  X("while-loop-constant-sinking", "broadcasts", WhileLoopConstantSinking(/*sink_broadcast_of_constants=*/true)) \
  X("while-loop-invariant-code-motion", "constants", WhileLoopInvariantCodeMotion(/*hoist_constants=*/true, /*hoist_reshapes=*/true)) \
  X("comparison-expander", "gpu", ComparisonExpander({{BF16, F32}})) \
  X("triangular_solve_expander", "small-blocks", TriangularSolveExpander(/*block_size=*/2)) \
  X("float-normalization", "f8e5m2", FloatNormalization([] { static const FloatSupport support(F8E5M2, F16); return &support; }())) \
  X("float-normalization", "f8e4m3fn", FloatNormalization([] { static const FloatSupport support(F8E4M3FN, F16); return &support; }())) \
  X("float-normalization", "s4", FloatNormalization([] { static const FloatSupport support(S4, S8); return &support; }())) \
  X("convolution-group-converter", "batch-groups", ConvolutionGroupConverter([](HloInstruction*) { return true; }, [](HloInstruction*) { return false; }, /*convert_batch_groups_only=*/true)) \
  X("reduce-window-rewriter", "base-4", ReduceWindowRewriter(4)) \
  X("scatter_expander", "simple", ScatterExpander(ScatterExpander::kEliminateSimpleScatters)) \
  X("scatter_expander", "nondeterministic", ScatterExpander(ScatterExpander::kEliminateIndeterministicScatters)) \
  X("gather_expander", "simple", GatherExpander(GatherExpander::kEliminateSimpleGathers)) \
  X("transpose-folding", "dots-only", TransposeFolding(TransposeFolding::IsRowColumnTransposeDotOperand, TransposeFolding::NeverFoldTranspose)) \
  X("copy-insertion", "regions", CopyInsertion(nullptr, /*use_region_based_live_range_analysis=*/-1))
// clang-format on

#endif  // HLOFUZZ_SUBJECT_PASS_LIST_H_
