name: Set up hlofuzz
description: Provides micromamba, and keeps compiled objects between runs
runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
    - uses: actions/cache@v5
      with:
        path: ~/.cache/hlofuzz/ccache
        key: ccache-${{ github.job }}-${{ github.sha }}
        restore-keys: |
          ccache-${{ github.job }}-
          ccache-
