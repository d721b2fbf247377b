# Tests the board on a self-hosted runner every night. Copy to .github/workflows/bench.yml.
# docs/nightly.md in simon-rig says how to set up the runner.
name: Bench

# Not on pull requests: that would let a stranger's code run on the machine with the boards.
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

# One job on the bench at a time, from any branch.
concurrency:
  group: simon-bench
  cancel-in-progress: false

jobs:
  soak:
    runs-on: [self-hosted, linux]
    timeout-minutes: 90
    env:
      SKETCH: sketch
    steps:
      - uses: actions/checkout@v5

      - name: Flash the board and soak it
        run: |
          baseline=()
          if [ -f baseline.json ]; then baseline=(--baseline baseline.json); fi
          # With exec, the signal that cancels a job reaches the rig, which releases the buttons.
          exec simon-rig --bench bench.yaml --wait 20min --sketch "$SKETCH" --flash \
            --plan full --seed "$GITHUB_RUN_NUMBER" --duration 30min --out reports "${baseline[@]}"

      - name: Check the bench
        if: failure()
        run: simon-rig doctor --bench bench.yaml

      - name: Keep the reports
        if: always()
        uses: actions/upload-artifact@v6
        with:
          name: bench-reports
          path: reports
          retention-days: 30
