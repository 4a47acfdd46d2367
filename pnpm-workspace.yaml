packages:
  - packages/*
  - tools/*
  - examples/*

catalog:
  "@bufbuild/protobuf": ^2.13.0
  "@grpc/grpc-js": ^1.14.0
  "@pulumi/pulumi": 3.248.0
  "@types/semver": ^7.7.0
  commander: ^14.0.3
  esbuild: ^0.28.2
  fast-check: ^4.11.1
  fflate: ^0.8.4
  re2js: ^2.10.0
  semver: ^7.7.0
  tar: ^7.5.0
  yaml: ^2.9.0

allowBuilds:
  "@bufbuild/buf": false
  esbuild: false
  protobufjs: false

overrides:
  knip>strip-json-comments: 5.0.3
