# The program, its corpus, and the package that other projects build against.

set(package lib/cmake/hlofuzz)
set(installed options base hlo native reference subject generators properties
  triage sandbox runner timing variants report cli main)
list(TRANSFORM installed PREPEND hlofuzz_)
if(HLOFUZZ_WITH_XLA)
  list(APPEND installed hlofuzz_no_backtrace)
endif()
set_target_properties(hlofuzz hlofuzz-bench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hlofuzz hlofuzz-bench RUNTIME DESTINATION bin)
install(TARGETS ${installed} EXPORT targets
  ARCHIVE DESTINATION lib/hlofuzz OBJECTS DESTINATION lib/hlofuzz)
install(EXPORT targets DESTINATION ${package})
install(DIRECTORY src/ generators properties "${PROJECT_BINARY_DIR}/generated/"
  DESTINATION include/hlofuzz FILES_MATCHING PATTERN *.h PATTERN *testing.h EXCLUDE)
install(DIRECTORY corpus DESTINATION share/hlofuzz)

configure_file(cmake/hlofuzz-config.cmake.in package/hlofuzz-config.cmake @ONLY)
# XLA's library needs the C++ runtime of the compiler that comes with it.
file(CONFIGURE OUTPUT package/toolchain.cmake @ONLY CONTENT [[
set(CMAKE_CXX_COMPILER [==[@CMAKE_CXX_COMPILER@]==])
set(CMAKE_LINKER_TYPE @CMAKE_LINKER_TYPE@)
set(hlofuzz_DIR "${CMAKE_CURRENT_LIST_DIR}")
]])
install(FILES cmake/Dependencies.cmake "${PROJECT_BINARY_DIR}/package/toolchain.cmake"
  "${PROJECT_BINARY_DIR}/package/hlofuzz-config.cmake" DESTINATION ${package})
