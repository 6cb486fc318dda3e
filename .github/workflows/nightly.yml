name: Nightly campaign
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions:
  contents: read
# Two at once would each lose the other's inputs.
concurrency: nightly
jobs:
  fuzz-shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      - uses: actions/cache/restore@v5
        with:
          path: kept
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: ci/fuzz-shard "$SHARD" kept out --seed "$GITHUB_RUN_ID" --time 30m
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: out
  merge-shards:
    needs: fuzz-shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      - uses: actions/cache/restore@v5
        with:
          path: kept
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - run: ci/merge-shards shards kept out
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: kept
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: out
  newest-jaxlib:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      - run: ci/test-newest-jaxlib out --seed "$GITHUB_RUN_ID" --time 30m
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: newest-jaxlib
          path: out
  distribution:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      # The script installs these itself only as root.
      - run: |
          source ci/toolchain.sh
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            "${debian_packages[@]}" clang-19 libclang-rt-19-dev
      - run: ci/check-distribution
