# For tools/lint and tools/fuzz only.
channels: [conda-forge]
dependencies:
  - clang=22.1
  - clang-format=22.1
  - clang-tools=22.1
  - compiler-rt=22.1
  - buildifier=8.5.1
