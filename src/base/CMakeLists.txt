hlofuzz_library(base
  SOURCES channel.cc fatal_message.cc files.cc folders.cc interrupt.cc limits.cc
    server.cc subprocess.cc symbols.cc text.cc
  DEPS absl::status absl::statusor absl::strings absl::str_format absl::span
    absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
    absl::cleanup absl::function_ref absl::time)
