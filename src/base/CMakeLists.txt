hlofuzz_library(base SOURCES files.cc folders.cc text.cc
  DEPS absl::status absl::statusor absl::strings absl::str_format absl::span
    absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
    absl::function_ref absl::time)
