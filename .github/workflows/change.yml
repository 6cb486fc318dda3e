name: Each change
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  fuzz-change:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      - run: ci/fuzz-change out
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: out
