cmake_minimum_required(VERSION 3.25)
project(own_checks LANGUAGES CXX)

# With -DHLOFUZZ_URL=..., hlofuzz is built from git. Otherwise it is installed.
if(HLOFUZZ_URL)
  set(HLOFUZZ_TAG main CACHE STRING "A branch, tag or commit of hlofuzz")
  include(FetchContent)
  FetchContent_Declare(hlofuzz GIT_REPOSITORY "${HLOFUZZ_URL}" GIT_TAG "${HLOFUZZ_TAG}")
  FetchContent_MakeAvailable(hlofuzz)
else()
  find_package(hlofuzz REQUIRED)
endif()

hlofuzz_add_program(own_checks own_property.cc own_subject.cc)
