add_library(hlofuzz_options INTERFACE)
target_include_directories(hlofuzz_options INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/src>"
  $<INSTALL_INTERFACE:include/hlofuzz>)
target_include_directories(hlofuzz_options SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>")
target_compile_features(hlofuzz_options INTERFACE cxx_std_20)

# Ids are signed, and options structs are filled by naming a few fields.
function(hlofuzz_warnings target)
  target_compile_definitions(${target} PRIVATE HLOFUZZ_WITHOUT_OLD_NAMES)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-sign-compare
    -Wno-missing-field-initializers $<$<BOOL:${HLOFUZZ_WERROR}>:-Werror>
    # GCC 12 reports these inside std::string and std::optional, and the last in any
    # file that another includes.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized -Wno-subobject-linkage>)
endfunction()

# Most of a file's compile time goes on the templates that its neighbours use
# too. So a target's files are compiled as one, and their names must differ.
function(hlofuzz_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP main)
endfunction()

# Adds the source files of a folder, if there is one. They are compiled as one,
# apart from the target's others.
function(hlofuzz_add_folder target folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cc")
  get_filename_component(group "${folder}" NAME)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

# hlofuzz_library(NAME SOURCES ... [PROTO ...] [DEPS ...] [PRIVATE_DEPS ...])
function(hlofuzz_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PROTO;DEPS;PRIVATE_DEPS")
  add_library(hlofuzz_${name} STATIC ${arg_SOURCES})
  target_link_libraries(hlofuzz_${name}
    PUBLIC hlofuzz_options ${arg_DEPS} PRIVATE ${arg_PRIVATE_DEPS})
  hlofuzz_warnings(hlofuzz_${name})
  hlofuzz_compile_as_one(hlofuzz_${name})
  target_precompile_headers(hlofuzz_${name} REUSE_FROM hlofuzz_headers)
  foreach(file IN LISTS arg_PROTO)
    set(proto "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    file(RELATIVE_PATH stem "${PROJECT_SOURCE_DIR}/src" "${proto}")
    string(REPLACE ".proto" ".pb" stem "${PROJECT_BINARY_DIR}/generated/${stem}")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
    add_custom_command(OUTPUT "${stem}.cc" "${stem}.h" DEPENDS "${proto}" VERBATIM
      COMMAND protobuf::protoc -I "${PROJECT_SOURCE_DIR}/src"
        "--cpp_out=${PROJECT_BINARY_DIR}/generated" "${proto}")
    set_source_files_properties("${stem}.cc" PROPERTIES COMPILE_OPTIONS -w)
    target_sources(hlofuzz_${name} PRIVATE "${stem}.cc")
    target_link_libraries(hlofuzz_${name} PUBLIC protobuf::libprotobuf)
  endforeach()
endfunction()

# hlofuzz_test(NAME [OWN_FLAGS] SOURCES ... DEPS ... [SLOW ...] [FUZZING ...]).
# With flags of its own, a test cannot use the precompiled headers. The last two
# are GoogleTest's patterns: of the tests that ci/quick leaves out, and of those
# that need the fuzz targets too.
function(hlofuzz_test name)
  if(NOT HLOFUZZ_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "OWN_FLAGS" "" "SOURCES;DEPS;SLOW;FUZZING")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_DEPS} GTest::gmock_main)
  hlofuzz_warnings(${name}_test)
  hlofuzz_compile_as_one(${name}_test)
  if(NOT arg_OWN_FLAGS)
    target_precompile_headers(${name}_test REUSE_FROM hlofuzz_headers)
  endif()
  # For ci/test -R.
  list(TRANSFORM arg_SOURCES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/test-sources/${name}_test"
    CONTENT "$<JOIN:${arg_SOURCES},\n>\n")

  include(GoogleTest)
  set(options DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" PROPERTIES TIMEOUT 900)
  string(JOIN ":" labelled ${arg_SLOW} ${arg_FUZZING})
  gtest_discover_tests(${name}_test TEST_FILTER "*-${labelled}" ${options})
  if(arg_SLOW)
    string(JOIN ":" filter ${arg_SLOW})
    gtest_discover_tests(${name}_test TEST_FILTER "${filter}" ${options} LABELS slow)
  endif()
  if(arg_FUZZING)
    string(JOIN ":" filter ${arg_FUZZING})
    gtest_discover_tests(${name}_test TEST_FILTER "${filter}" ${options} LABELS slow-fuzzing)
  endif()
endfunction()

# Sets `result` to XLA's files, with no extension, for the passes in pass_list.h
# whose needs match a regular expression (`mode` INCLUDE), or don't (EXCLUDE).
function(hlofuzz_pass_files result mode needs)
  set(list_file "${PROJECT_SOURCE_DIR}/src/subject/pass_list.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
  file(READ "${list_file}" text)
  string(REGEX MATCHALL "\"[^\"]*\", \"(hlo|service)/[a-z_/]+" files "${text}")
  list(FILTER files ${mode} REGEX "^\"${needs}")
  list(TRANSFORM files REPLACE ".*\"" "")
  list(REMOVE_DUPLICATES files)
  set(${result} ${files} PARENT_SCOPE)
endfunction()
