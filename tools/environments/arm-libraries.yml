# For tools/check_arm only: the newest builds to be had, which are older than libraries.yml's.
# platform: linux-aarch64
channels: [conda-forge]
dependencies:
  - libabseil=20260107.1
  - libhwy=1.3.0
