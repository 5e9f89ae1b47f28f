# For tools/check_consumers only.
channels: [conda-forge]
dependencies:
  - ccache
