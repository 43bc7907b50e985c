name: Test and publish the book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      SOCIALREC_DATA: ${{ github.workspace }}/../socialrec-data
      SOCIALREC_RECOMPUTE: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make lint
      - name: Fetch the datasets
        run: |
          for name in epinions friendfeed lastfm epinions-full splits/lastfm splits/douban-book splits/yelp; do
            .venv/bin/socialrec fetch "$name"
          done
      - run: make test
      - run: make browser
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _build/html

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
