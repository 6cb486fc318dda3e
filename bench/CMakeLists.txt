hlofuzz_library(bench DEPS hlofuzz_runner
  SOURCES check_memory.cc compile_throughput.cc evaluation.cc fuzz_throughput.cc
    graph_workloads.cc harness.cc input.cc loading_workloads.cc
    generated_cases.cc planning.cc reachability_workloads.cc shapes.cc workload.cc)

# A program of its own, since it replaces operator new. Variants link this
# object too.
add_library(hlofuzz_bench_main OBJECT main.cc peak_memory.cc suite.cc)
target_link_libraries(hlofuzz_bench_main PUBLIC hlofuzz_bench benchmark::benchmark)
hlofuzz_warnings(hlofuzz_bench_main)
hlofuzz_compile_as_one(hlofuzz_bench_main)
# Version 1.8 began to want a unit.
target_compile_definitions(hlofuzz_bench_main PRIVATE
  "HLOFUZZ_SECONDS=\"$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>\"")
add_executable(hlofuzz-bench)
target_link_libraries(hlofuzz-bench PRIVATE hlofuzz_bench_main)
add_dependencies(hlofuzz hlofuzz-bench)
