# The tools that ./dev installs into .tools/env when the machine's own cannot build the page.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - trunk=0.21.14
  - binaryen
  - nodejs>=22.18
  - shellcheck
