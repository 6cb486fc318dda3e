find_package(absl CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS iostreams)
find_package(rapidcheck CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# Debian's protobuf has no CMake package of its own.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()

if(HLOFUZZ_TESTS)
  find_package(GTest CONFIG REQUIRED)
  enable_testing()
endif()

if(HLOFUZZ_WITH_XLA AND NOT TARGET packaged_xla)
  find_library(TENSORFLOW_CC tensorflow_cc REQUIRED)
  find_library(TENSORFLOW_FRAMEWORK tensorflow_framework REQUIRED)
  find_path(TENSORFLOW_INCLUDE tensorflow/third_party/xla/xla/shape.h REQUIRED)
  set(XLA_SOURCE_DIR "${TENSORFLOW_INCLUDE}/tensorflow/third_party/xla")

  add_library(packaged_xla INTERFACE IMPORTED)
  if(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL)
    set_target_properties(packaged_xla PROPERTIES IMPORTED_GLOBAL ON)
  endif()
  target_include_directories(packaged_xla INTERFACE
    "${XLA_SOURCE_DIR}" "${XLA_SOURCE_DIR}/third_party/tsl"
    "${TENSORFLOW_INCLUDE}" "${TENSORFLOW_INCLUDE}/tensorflow/third_party"
    "${TENSORFLOW_INCLUDE}/ml_dtypes")
  # The library was built so, and its inline code must match.
  target_compile_definitions(packaged_xla INTERFACE NDEBUG)
  target_link_libraries(packaged_xla INTERFACE
    "${TENSORFLOW_CC}" "${TENSORFLOW_FRAMEWORK}" protobuf::libprotobuf)
endif()
