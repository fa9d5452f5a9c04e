# The tools that ./dev installs into .tools/env when the machine lacks them.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - trunk=0.21.14
  - binaryen
  - shellcheck
