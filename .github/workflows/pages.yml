# It runs no check, so that only a page that cannot be built keeps a teacher from her site.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

defaults:
  run:
    shell: bash # with pipefail

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - id: pages
        uses: actions/configure-pages@v6
      - name: Say how to turn on Pages
        if: failure() && steps.pages.outcome == 'failure'
        run: echo "Choose **Settings → Pages → Source → GitHub Actions**, and run this again." >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Install
        run: |
          pip install -c constraints.txt . matplotlib
          if [ -f my-course/requirements.txt ]; then pip install -r my-course/requirements.txt; fi
      - name: Build, and tell what became of each file in my-course
        run: |
          rm -f my-course/README.md
          cardgames build site --from my-course 2>&1 | sed '/^Building page/d; s/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
      - name: Show the address
        env:
          ADDRESS: ${{ steps.deployment.outputs.page_url }}
        run: |
          printf '## Norsk: %s/\n## Svenska: %s/sv/\n' "${ADDRESS%/}" "${ADDRESS%/}" | tee -a "$GITHUB_STEP_SUMMARY"
