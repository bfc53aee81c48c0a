# To turn this on, choose Settings > Pages > Build and deployment > Source: GitHub Actions.
name: Publish the website

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - uses: quarto-dev/quarto-actions/setup@v2
        with:
          version: 1.9.38 # as in .ci/run
      - id: pages
        uses: actions/configure-pages@v5
      - name: Give the sitemap this site's address, unless pyproject.toml has one
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: |
          grep -q '^Documentation' pyproject.toml ||
            printf '\n[project.urls]\nDocumentation = "%s"\n' "$ADDRESS" >> pyproject.toml
      - run: make docs
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _docs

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
        uses: actions/deploy-pages@v4
