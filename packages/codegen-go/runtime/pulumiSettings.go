package internal

import "github.com/blang/semver"

// Each SDK has its own values in place of these. See src/print/runtime.ts.

var SdkVersion = semver.Version{}

const majorVersion = 1

const downloadURL = ""

var parameterized *parameterization
