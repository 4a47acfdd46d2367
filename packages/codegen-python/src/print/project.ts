import { cleanText, type GeneratedFile, pluginDescriptor } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import { packageName } from "../plan/identifiers.ts";
import type { Layout } from "../plan/layout.ts";
import { HEADER } from "./python-file.ts";
import { bracketed, paragraphs, quote, quoteList } from "./syntax.ts";

/** What pip and the Pulumi CLI read. */
export function projectFiles({ pkg, packageName: name }: Layout): GeneratedFile[] {
  const readme =
    pkg.language.python.readme || paragraphs(pkg.description ?? "", pkg.attribution ?? "");
  return [
    { path: "pyproject.toml", contents: pyproject(pkg, name) },
    { path: "README.md", contents: `${cleanText(readme).trim() || `# ${name}`}\n` },
    { path: `${name}/py.typed`, contents: "" },
    {
      path: `${name}/pulumi-plugin.json`,
      contents: `${JSON.stringify(pluginDescriptor(pkg), null, 2)}\n`,
    },
  ];
}

function pyproject(pkg: Package, name: string): string {
  const oneLine = (text = ""): string => cleanText(text).trim().split("\n", 1)[0] as string;
  const setting = (key: string, text: string | undefined, format = quote): string =>
    oneLine(text) === "" ? "" : `${key} = ${format(oneLine(text))}\n`;
  const urls = setting("Homepage", pkg.homepage) + setting("Repository", pkg.repository);
  return `${HEADER}
[project]
name = ${quote(distribution(name))}
version = ${quote(pep440(pkg.version ?? "0.0.0"))}
${setting("description", pkg.description)}\
${setting("license", pkg.license, (text) => quote(licenseExpression(text)))}\
${pkg.keywords?.length ? `keywords = ${quoteList(pkg.keywords.map(oneLine))}\n` : ""}\
readme = "README.md"
requires-python = ${quote(pkg.language.python.pythonRequires || ">=3.10")}
dependencies = ${bracketed("[]", requirements(pkg).map(quote), "")}
${urls && `\n[project.urls]\n${urls}`}
[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"

[tool.setuptools.packages.find]
include = ${quoteList([name, `${name}.*`])}

[tool.setuptools.package-data]
"*" = ["*"]
`;
}

const COMMON_LICENSES = new Set(
  `0BSD AGPL-3.0-only AGPL-3.0-or-later Apache-2.0 BSD-2-Clause BSD-3-Clause BSL-1.0 BUSL-1.1 CC0-1.0
   EPL-2.0 GPL-2.0-only GPL-2.0-or-later GPL-3.0-only GPL-3.0-or-later ISC LGPL-3.0-only
   LGPL-3.0-or-later MIT MIT-0 MPL-2.0 Unlicense UPL-1.0 Zlib`.split(/\s+/),
);

/** setuptools refuses to build with a name that SPDX lacks, unless it is marked as one's own. */
function licenseExpression(text: string): string {
  if (text.split(/ (?:AND|OR) /).every((name) => COMMON_LICENSES.has(name))) return text;
  return `LicenseRef-${text.replace(/^LicenseRef-(?=.)/, "").replace(/[^A-Za-z\d.]+/g, "-")}`;
}

/** A distribution's name must begin and end with a letter or a digit. */
function distribution(name: string): string {
  return name.replace(/^_+|_+$/g, "");
}

function requirements(pkg: Package): string[] {
  const stated = Object.entries(pkg.language.python.requires ?? {});
  const comparable = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");
  const statedNames = new Set(stated.map(([name]) => comparable(name)));
  const externals = pkg.externals
    .map((external) => [distribution(packageName(external)), external.version] as const)
    .filter(([name]) => !statedNames.has(comparable(name)))
    // pip refuses a local version in a comparison.
    .map(([name, version]) => (version ? `${name}>=${pep440(version).split("+")[0]}` : name));
  return [
    ...new Set([
      "pulumi>=3.269.0,<4.0.0",
      "semver>=2.8.1",
      'typing-extensions>=4.11; python_version < "3.11"',
      ...externals,
      ...stated.map(([name, versions]) => name + versions),
    ]),
  ];
}

const PRERELEASE =
  /^(?:(alpha|beta|a|b|rc)\.?(\d+)(?:\.|$))?(?:dev\.?(\d+)(?:\.|$))?(?:post\.?(\d+)(?:\.|$))?(.*)$/;

/** `1.0.0-alpha.3` is `1.0.0a3`. What PEP 440 has no place for becomes its local part. */
function pep440(semver: string): string {
  const [, release, prerelease = "", build = ""] =
    /^([\d.]+)(?:-([^+]*))?(?:\+(.*))?$/.exec(semver) ?? [];
  const [, stage, number, dev, post, rest = ""] = PRERELEASE.exec(prerelease) ?? [];
  const local = `${rest}.${build}`.split(/[.-]/).filter((part) => part !== "");
  return [
    release,
    stage && `${stage === "rc" ? stage : stage[0]}${number}`,
    post && `.post${post}`,
    dev && `.dev${dev}`,
    local.length > 0 ? `+${local.join(".")}` : "",
  ].join("");
}
