# The targets of .clusterfuzzlite/build.sh. Other builds only tell clang-tidy
# how these are compiled.
add_library(hlofuzz_fleet OBJECT EXCLUDE_FROM_ALL entry_points.cc ../mutation.cc)
target_link_libraries(hlofuzz_fleet PUBLIC hlofuzz_triage)
add_executable(print_dictionary EXCLUDE_FROM_ALL print_dictionary.cc)
target_link_libraries(print_dictionary PRIVATE hlofuzz_generators)
hlofuzz_warnings(hlofuzz_fleet)
hlofuzz_warnings(print_dictionary)
if(NOT HLOFUZZ_FUZZING_ENGINE)
  return()
endif()

add_custom_target(fleet DEPENDS print_dictionary)
separate_arguments(engine UNIX_COMMAND "${HLOFUZZ_FUZZING_ENGINE}")
file(GLOB seeds CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/corpus/seeds/*/native")
foreach(folder IN LISTS seeds)
  cmake_path(GET folder PARENT_PATH folder)
  cmake_path(GET folder FILENAME property)
  file(CONFIGURE OUTPUT ${property}.cc @ONLY CONTENT
    [[namespace hlofuzz { const char* FleetPropertyName() { return "@property@"; } }]])
  add_executable(native-${property} EXCLUDE_FROM_ALL
    "${CMAKE_CURRENT_BINARY_DIR}/${property}.cc")
  target_link_libraries(native-${property} PRIVATE hlofuzz_fleet ${engine})
  # Unlike a RUNPATH, an RPATH also finds the libraries' own libraries.
  target_link_options(native-${property} PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(native-${property} PROPERTIES BUILD_RPATH "$ORIGIN/lib")
  add_dependencies(fleet native-${property})
endforeach()
