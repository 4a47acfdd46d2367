packages:
  - packages/*
  - tools/*
  - examples/*

catalog:
  "@apidevtools/json-schema-ref-parser": ^15.5.2
  "@babel/parser": ^7.29.0
  "@bufbuild/protobuf": ^2.13.0
  "@grpc/grpc-js": ^1.14.0
  "@lezer/go": ^1.0.1
  "@lezer/python": ^1.1.18
  "@pulumi/pulumi": 3.248.0
  "@types/js-yaml": ^4.0.9
  "@types/pluralize": ^0.0.33
  "@types/semver": ^7.7.0
  "@types/yauzl": ^3.4.0
  commander: ^14.0.3
  esbuild: ^0.28.2
  fast-check: ^4.11.1
  fflate: ^0.8.4
  js-yaml: ^4.3.3
  jsdom: ^26.1.0
  markdown-it: ^15.2.2
  marked: ^18.4.4
  openpgp: ^6.3.3
  pluralize: ^8.0.0
  re2js: ^2.10.0
  resedit: ^3.1.0
  semver: ^7.7.0
  tar: ^7.5.0
  undici: ^7.30.4
  yaml: ^2.9.0
  yauzl: ^3.4.0

allowBuilds:
  "@bufbuild/buf": false
  esbuild: false
  protobufjs: false

overrides:
  knip>strip-json-comments: 5.0.3
