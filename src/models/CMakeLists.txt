hlofuzz_library(models DEPS hlofuzz_runner
  SOURCES advice.cc agreement.cc arguments.cc comparison.cc control_flow.cc coverage.cc
    cuts.cc dump.cc examination.cc faults.cc handover.cc judge.cc operations.cc piece.cc
    program.cc runner.cc samples.cc tuples.cc)

hlofuzz_test(models SOURCES samples_test.cc DEPS hlofuzz_models)
