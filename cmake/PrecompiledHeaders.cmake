# Most of a file's compile time goes on the same few libraries' headers.

# hlofuzz_precompile(TARGET HEADER...): for other targets to REUSE_FROM.
function(hlofuzz_precompile target)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/empty.cc" CONTENT "")
  add_library(${target} OBJECT "${PROJECT_BINARY_DIR}/generated/empty.cc")
  target_precompile_headers(${target} PRIVATE ${ARGN})
  # A precompiled header holds its checkout's path. So ccache must not share it,
  # and is told what it stands for, in order to share the objects that use it.
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx")
  foreach(extension IN ITEMS pch gch)
    file(CONFIGURE OUTPUT "${stem}.${extension}.sum" @ONLY CONTENT
      "${ARGN} ${absl_VERSION} ${Protobuf_VERSION} ${XLA_SOURCE_DIR}\n")
  endforeach()
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
endfunction()

hlofuzz_precompile(hlofuzz_headers
  <algorithm> <filesystem> <functional> <map> <memory> <optional> <set> <string>
  <variant> <vector> <absl/container/flat_hash_map.h>
  <absl/container/flat_hash_set.h> <absl/container/inlined_vector.h>
  <absl/functional/function_ref.h> <absl/status/statusor.h>
  <absl/strings/str_format.h> <absl/strings/str_join.h>
  <absl/strings/str_split.h> <absl/time/time.h> <google/protobuf/message.h>
  <google/protobuf/map_field.h> <google/protobuf/extension_set.h>)
target_link_libraries(hlofuzz_headers PRIVATE absl::base protobuf::libprotobuf)
