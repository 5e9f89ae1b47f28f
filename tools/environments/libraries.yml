channels: [conda-forge]
dependencies:
  - libstdcxx>=16
  - pkg-config=0.29.2
  - libabseil=20260526.0
  - gtest=1.18.0
  - benchmark=1.9.5
  - re2=2025.11.05
  - libhwy=1.4.0
  - libdeflate=1.26
  - lz4-c=1.10.0
  - simdjson=4.6.11
  - xxhash=0.8.3
  # Its package pins an older GoogleTest, which the library itself does not use.
  # without dependencies: rapidcheck=2023.4.13
