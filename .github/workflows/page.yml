# Publishes the page with GitHub Pages. In the repository's settings, set the source of Pages to
# "GitHub Actions".
name: Page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: page

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - name: Test the page
        run: |
          sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
          cargo build --locked
          cd web
          CHROMIUM="$(command -v google-chrome)" npm test
      - run: cp web/dist/fours.html web/dist/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
