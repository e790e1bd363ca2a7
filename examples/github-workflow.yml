# Copy to .github/workflows/bias-audit.yml. See docs/gating.md.
name: Bias audit
on:
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
env:
  # The model to release: a folder that an earlier step fills, or a hub name.
  MODEL: ./model
jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # List pytest-bias-audit there by the git URL and commit that you use, with a CPU build of torch.
      - run: pip install -r requirements-audit.txt
      - uses: actions/cache@v4
        with:
          path: ~/.cache/pytest-bias-audit
          key: bias-audit-${{ github.sha }}
          restore-keys: bias-audit-
      # pytest's exit status is the gate. It appends report.md to the job's summary by itself.
      - run: >-
          pytest --model="$MODEL" --audit-baseline=baseline --audit-gate=regressions
          --junitxml=reports/junit.xml suites/
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: bias-audit
          path: reports/
