# Bazel has an environment of its own, because its package pins an older Abseil.
channels: [conda-forge]
dependencies:
  - bazel=7.7.1
  - openjdk=21.0.10
