# hlofuzz_add_program(NAME SOURCE...): the whole of hlofuzz as bin/NAME, with
# the passes, properties and subjects that the sources register.
function(hlofuzz_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE hlofuzz_main
    $<TARGET_NAME_IF_EXISTS:packaged_xla>)
  target_compile_definitions(${name} PRIVATE NDEBUG)
  set_target_properties(${name} PROPERTIES CXX_SCAN_FOR_MODULES OFF
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
  # The program looks for the known findings relative to itself.
  get_property(share GLOBAL PROPERTY HLOFUZZ_SHARE)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/share")
  file(CREATE_LINK "${share}" "${CMAKE_CURRENT_BINARY_DIR}/share/hlofuzz" SYMBOLIC)
endfunction()
