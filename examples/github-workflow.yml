# Copy this file to .github/workflows/bias-audit.yml, and requirements-audit.txt to the top of your repository.
# It is the last of three commands. Run the first two once, on the model that you ship, and commit baseline/:
#     pytest --model=./shipped --audit-builtin
#     bias-audit baseline save reports/shipped baseline
# If you have suites of your own, add suites/ to the first command and to the step "Audit".
#
# A pull request can still replace the baseline, or edit this file. Name an owner for both in .github/CODEOWNERS,
# and have the branch require that owner's review:
#     /baseline/ /suites/ /requirements-audit.txt /vendor/ /.github/   (one line for each, followed by the owner)
name: Bias audit
on:
  pull_request:
    # If the branch requires this job, delete the filter: GitHub waits for ever for a job that the filter skipped.
    paths:
      - model/**
      - suites/**
      - baseline/**
      - vendor/**
      - requirements-audit.txt
      - .github/workflows/bias-audit.yml
  workflow_dispatch:
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
          submodules: true
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install, with a CPU build of torch
        run: |
          pip install uv
          uv pip install --system --torch-backend=cpu -r requirements-audit.txt
      # The candidate is the folder model/, kept in Git LFS. If yours is on the Hugging Face Hub, commit a file
      # model/hub.txt that holds its name and commit instead. Any other step that fills model/ will do as well.
      - name: Fetch the model
        if: hashFiles('model/hub.txt') != ''
        env:
          HF_TOKEN: ${{ secrets.HF_TOKEN }}
        run: |
          read -r name revision <<< "$(cat model/hub.txt)"
          hf download "$name" --revision "${revision:-main}" --local-dir model
      - uses: actions/cache/restore@v6
        with:
          path: ~/.cache/pytest-bias-audit
          key: bias-audit-${{ github.sha }}
          restore-keys: bias-audit-
      # pytest's exit status is the gate. It appends report.md to the job's summary by itself.
      # It reads no ini file and no conftest.py here, since either could deselect checks. If your model is loaded by
      # the hook pytest_audit_model, put that in .github/bias-audit/audit_hooks.py, which this step loads.
      - name: Audit
        env:
          PYTHONPATH: .github/bias-audit
          PYTEST_PLUGINS: ${{ hashFiles('.github/bias-audit/audit_hooks.py') != '' && 'audit_hooks' || '' }}
        run: >-
          pytest --config-file=/dev/null --rootdir=. --noconftest
          --model=./model --audit-baseline=baseline --audit-gate=regressions --audit-suite-changes=fail
          --junitxml=reports/junit.xml --audit-builtin
      # Also after a red gate, since that is the run that gets repeated.
      - uses: actions/cache/save@v6
        if: always()
        with:
          path: ~/.cache/pytest-bias-audit
          key: bias-audit-${{ github.sha }}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: bias-audit
          path: reports/
