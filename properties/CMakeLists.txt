hlofuzz_library(properties
  DEPS hlofuzz_generators hlofuzz_reference hlofuzz_subject
  SOURCES property.cc registry.cc
    checks/paths.cc checks/regions.cc checks/removal.cc checks/session.cc
    domain_map.cc domain_remove.cc domain_remove_exits.cc domain_verify.cc
    reachability_build.cc reachability_dfs.cc reachability_primitives.cc
    reachability_update.cc schedule_proto.cc schedule_update.cc
    schedule_verify.cc)
