name: Benchmark gate
on:
  pull_request:
permissions:
  contents: read
jobs:
  bench-gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      # A pull request is checked out as a merge, whose first parent is its base.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      - uses: ./.github/actions/set-up
      - run: ci/bench-gate HEAD^1 out
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: benchmarks
          path: out
