/** Where GitHub looks for it. */
export const RELEASE_WORKFLOW_PATH = ".github/workflows/release.yml";

/** Builds a project at each tag, puts its archives on a release, and publishes its SDKs. */
export const RELEASE_WORKFLOW = `# Push a tag such as v1.0.0 to release that version. README.md lists what to set up first.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write # For the release, and the Go module's tag.
  id-token: write # For PyPI's trusted publishing.

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - run: npm ci
      - run: npm run typecheck && npm test
      - run: npm run build -- --version "$GITHUB_REF_NAME"
      - run: npm run pack -- --platform all --standalone --out archives
      - run: pipx run build --outdir dist out/sdk/python
      - name: Check the Go module's path
        run: |
          module=$(sed -n 's/^module //p' out/sdk/go/go.mod)
          if [[ "\${module,,}" != "github.com/\${GITHUB_REPOSITORY,,}/"* ]]; then
            echo "::error::The Go module $module is not in this repository. Set repository in src/index.ts."
            exit 1
          fi

      # The plugin goes first, since each SDK asks the engine to download it.
      - name: Publish the plugin
        run: gh release create "$GITHUB_REF_NAME" archives/* --generate-notes
        env:
          GH_TOKEN: \${{ github.token }}
      - name: Publish the TypeScript SDK
        run: npm publish ./out/sdk/nodejs --access public --tag "$CHANNEL"
        env:
          NODE_AUTH_TOKEN: \${{ secrets.NPM_TOKEN }}
          CHANNEL: \${{ contains(github.ref_name, '-') && 'next' || 'latest' }}
      - name: Publish the Python SDK
        uses: pypa/gh-action-pypi-publish@release/v1
      - name: Publish the Go SDK
        run: |
          # Go finds a module in a folder by a tag that starts with that folder. No branch moves.
          module=$(sed -n 's/^module //p' out/sdk/go/go.mod)
          folder=$(cut -d/ -f4- <<< "$module" | sed -E 's|/v[0-9]+$||')
          mkdir -p "$folder"
          cp -R out/sdk/go/. "$folder"
          git add --force "$folder"
          git -c user.name=github-actions -c user.email=github-actions@github.com commit -m "Go SDK $GITHUB_REF_NAME"
          git push origin "HEAD:refs/tags/$folder/$GITHUB_REF_NAME"
`;
