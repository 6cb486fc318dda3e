hlofuzz_library(properties
  DEPS hlofuzz_generators hlofuzz_reduce hlofuzz_reference hlofuzz_subject
  SOURCES deaths.cc jax_script.cc outcome.cc patterns.cc property.cc registry.cc session.cc
    test_body.cc triggers.cc)

hlofuzz_add_folder(hlofuzz_properties programs)

set(listed "")
foreach(component IN LISTS HLOFUZZ_COMPONENTS)
  hlofuzz_add_folder(hlofuzz_properties ${component})
  string(APPEND listed "HLOFUZZ_COMPONENT(${component})\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/components.inc" CONTENT "${listed}")
