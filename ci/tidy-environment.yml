# From version 22, clang-tidy doesn't match inside system headers, which takes
# most of the time of earlier ones.
channels: [conda-forge, nodefaults]
dependencies:
  - clang-tools=22
  - clang-22
  - actionlint
  - ruff=0.16
  - mypy=2.3
