name: jmem

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # Set this repository variable to the address of the GitHub repository with jmem's releases.
  JMEM_GIT_URL: ${{ vars.JMEM_GIT_URL }}
  # The version that made the snapshots. Raise it here when you raise your own.
  JMEM_VERSION: "VERSION_OF_JMEM"

jobs:
  specs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: ~/.local/bin/jmem
          key: jmem-${{ runner.os }}-${{ runner.arch }}-${{ env.JMEM_VERSION }}
      - name: Install jmem
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          : "${JMEM_GIT_URL:?set this variable under Settings, Secrets and variables, Actions}"
          archive=jmem-x86_64-unknown-linux-gnu.tar.gz
          from="${JMEM_GIT_URL%.git}/releases/download/v$JMEM_VERSION/$archive"
          cd "$RUNNER_TEMP"
          curl --fail --silent --show-error --location --remote-name-all "$from" "$from.sha256"
          sha256sum --check "$archive.sha256"
          mkdir -p ~/.local/bin
          tar --extract --file "$archive" --directory ~/.local/bin jmem
      # Saved before the tests, so that a failing spec doesn't cost the next run a download.
      - uses: actions/cache/save@v6
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/.local/bin/jmem
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Test the specs
        run: ~/.local/bin/jmem test --ci --report jmem-report.html
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: jmem-report
          path: jmem-report.html
          if-no-files-found: ignore
