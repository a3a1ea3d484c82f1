name: jmem

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # Set this repository variable to the Git URL that you install jmem from.
  JMEM_GIT_URL: ${{ vars.JMEM_GIT_URL }}

jobs:
  specs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Find the commit of jmem to install
        id: jmem
        run: |
          : "${JMEM_GIT_URL:?set this variable under Settings, Secrets and variables, Actions}"
          head=$(git ls-remote "$JMEM_GIT_URL" HEAD)
          echo "commit=${head%%[[:space:]]*}" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/jmem
          key: jmem-${{ runner.os }}-${{ steps.jmem.outputs.commit }}
      - name: Install jmem
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          COMMIT: ${{ steps.jmem.outputs.commit }}
        run: cargo install --locked --git "$JMEM_GIT_URL" --rev "$COMMIT" jmem
      - name: Test the specs
        run: jmem test --ci --report jmem-report.html
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: jmem-report
          path: jmem-report.html
          if-no-files-found: ignore
