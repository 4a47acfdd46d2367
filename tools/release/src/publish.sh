#!/usr/bin/env bash
# Run by the release workflow. npm accepts provenance only from a package that names the repository.
set -euo pipefail

pnpm run build
pnpm run types
for folder in packages/*; do
  (cd "$folder" && npm pkg set repository.type=git "repository.directory=$folder" \
    "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
done
pnpm changeset publish
