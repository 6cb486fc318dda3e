# The program, its fuzz targets and corpus, the package that other projects
# build against, and an archive of all that.

set(package lib/cmake/hlofuzz)
set(installed options base hlo native reference reduce subject generators properties
  triage sandbox runner models timing variants report cli main)
list(TRANSFORM installed PREPEND hlofuzz_)
if(HLOFUZZ_WITH_XLA)
  list(APPEND installed hlofuzz_no_backtrace)
endif()
set_target_properties(hlofuzz hlofuzz-bench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH "${HLOFUZZ_RUNTIME_PATH}")
# The component "runtime" is enough to run and to check.
install(TARGETS hlofuzz RUNTIME DESTINATION bin COMPONENT runtime)
install(TARGETS hlofuzz-bench RUNTIME DESTINATION bin)
if(TARGET hlofuzz-guided)
  set_target_properties(hlofuzz-guided PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
    INSTALL_RPATH "${HLOFUZZ_RUNTIME_PATH}")
  install(TARGETS hlofuzz-guided RUNTIME DESTINATION bin)
endif()
install(TARGETS ${installed} EXPORT targets
  ARCHIVE DESTINATION lib/hlofuzz OBJECTS DESTINATION lib/hlofuzz)
install(EXPORT targets DESTINATION ${package})
install(DIRECTORY src/ generators properties "${PROJECT_BINARY_DIR}/generated/"
  DESTINATION include/hlofuzz FILES_MATCHING PATTERN *.h PATTERN *.inc
  PATTERN *testing.h EXCLUDE)
install(DIRECTORY corpus DESTINATION share/hlofuzz COMPONENT runtime)
install(DIRECTORY bench/programs DESTINATION share/hlofuzz COMPONENT runtime)
install(DIRECTORY python DESTINATION share/hlofuzz USE_SOURCE_PERMISSIONS
  COMPONENT runtime PATTERN .* EXCLUDE PATTERN __pycache__ EXCLUDE)
if(TARGET hlofuzz_stack)
  install(TARGETS hlofuzz_stack LIBRARY DESTINATION lib/hlofuzz COMPONENT runtime)
endif()
install(FILES environment.yml DESTINATION share/hlofuzz)
install(FILES README.md LICENSE DESTINATION share/doc/hlofuzz)
install(DIRECTORY docs examples DESTINATION share/doc/hlofuzz USE_SOURCE_PERMISSIONS)
configure_file(cmake/InstallFuzzers.cmake.in package/InstallFuzzers.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/package/InstallFuzzers.cmake")

configure_file(cmake/hlofuzz-config.cmake.in package/hlofuzz-config.cmake @ONLY)
# XLA's library needs the C++ runtime of the compiler that comes with it.
file(CONFIGURE OUTPUT package/toolchain.cmake @ONLY CONTENT [[
set(CMAKE_CXX_COMPILER [==[@CMAKE_CXX_COMPILER@]==])
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../../../env/bin/clang++")
  get_filename_component(CMAKE_CXX_COMPILER
    "${CMAKE_CURRENT_LIST_DIR}/../../../env/bin/clang++" ABSOLUTE)
endif()
set(CMAKE_LINKER_TYPE @CMAKE_LINKER_TYPE@)
set(hlofuzz_DIR "${CMAKE_CURRENT_LIST_DIR}")
]])
include(CMakePackageConfigHelpers)
write_basic_package_version_file(package/hlofuzz-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES cmake/AddProgram.cmake cmake/Dependencies.cmake
  "${PROJECT_BINARY_DIR}/package/toolchain.cmake"
  "${PROJECT_BINARY_DIR}/package/hlofuzz-config-version.cmake"
  "${PROJECT_BINARY_DIR}/package/hlofuzz-config.cmake" DESTINATION ${package})

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_FILE_NAME hlofuzz-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
