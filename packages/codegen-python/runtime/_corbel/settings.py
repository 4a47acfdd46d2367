"""Each SDK has its own values in place of these. See src/print/runtime.ts."""

NAME = "example"
VERSION = ""
DOWNLOAD_URL = ""
PARAMETERIZATION: dict = {}
