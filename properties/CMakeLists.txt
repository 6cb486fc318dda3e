hlofuzz_library(properties
  DEPS hlofuzz_generators hlofuzz_reference hlofuzz_subject
  SOURCES passes.cc property.cc registry.cc
    checks/arguments.cc checks/loading.cc checks/passes.cc checks/paths.cc
    checks/regions.cc checks/removal.cc checks/session.cc checks/tracking.cc
    checks/values.cc
    builder_import.cc domain_map.cc domain_remove.cc domain_remove_exits.cc
    domain_verify.cc proto_load.cc proto_round_trip.cc reachability_build.cc
    reachability_dfs.cc reachability_primitives.cc reachability_update.cc
    schedule_proto.cc schedule_update.cc schedule_verify.cc session_load.cc
    text_damage.cc text_parse.cc text_round_trip.cc token_core_list.cc
    token_device_ordinal.cc token_inputs.cc tracker_commands.cc)
