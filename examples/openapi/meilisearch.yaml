name: meilisearch
version: 0.1.0
include: []
functions: false
resources:
  Index:
    create: POST /indexes
  Settings:
    create: PATCH /indexes/{indexUid}/settings
    fields:
      filterableAttributes: { unordered: true }
  Key:
    create: POST /keys
