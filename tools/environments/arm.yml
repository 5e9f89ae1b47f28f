# For tools/check_arm only: the newest cross compiler to be had, and an emulator.
channels: [conda-forge]
dependencies:
  - gxx_impl_linux-aarch64=15.2
  - sysroot_linux-aarch64>=2.28
  - qemu-execve-aarch64
