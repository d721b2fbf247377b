# Publishes the students' page to GitHub Pages. Copy to .github/workflows/site.yml in a repository
# whose package.json depends on simon-rig, and under Settings > Pages choose "GitHub Actions".
# docs/site.md in simon-rig says what the page makes public.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      PROFILE: simon # or the path of your lab's profile
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: npm exec --no -- simon-rig site --profile "$PROFILE" --out public
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v5
