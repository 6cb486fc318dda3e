channels: [conda-forge, nodefaults]
dependencies:
  # Keep this exact build: in the next one (_55) TensorFlow and libprotobuf hash
  # map keys differently, and the harness would report bugs that aren't there.
  - libtensorflow_cc=2.19.1=cpu_hb92d953_54
  - clangxx=19
  - compiler-rt=19
  - clang-tools=19
  - llvm-tools=19
  - llvmdev=19
  - lld=19
  - cmake
  - ninja
  - ccache
  - rapidcheck
  - benchmark
  - gtest
  - gmock
  - cli11
  - nlohmann_json
  - libboost-devel
  - shellcheck
