import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeTree } from "@corbel/codegen";
import { bindPackage } from "@corbel/schema";
import { JSDOM } from "jsdom";
import { expect, onTestFinished, test } from "vitest";
import { referencePages } from "../src/index.ts";
import { ref, shouting, string } from "./support.ts";

const chromium = process.env.CORBEL_CHROMIUM;
const FLAGS =
  `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --virtual-time-budget=10000 --dump-dom`.split(/\s+/);

/** Runs in the page, as a reader would, and leaves what it saw in the title. */
async function visit() {
  const one = (selector) => document.querySelector(selector);
  const search = (query) =>
    new Promise((resolve) => {
      const results = one(".results");
      new MutationObserver(() =>
        resolve(results.querySelector("a")?.href.split("/site/")[1] ?? results.textContent),
      ).observe(results, { childList: true });
      one("input").value = query;
      one("input").dispatchEvent(new Event("input"));
    });
  const shown = () =>
    [...document.querySelectorAll("dt:first-child span, pre")]
      .filter((element) => element.checkVisibility())
      .map((element) => element.textContent)
      .join(" ");

  const seen: unknown[] = [shown()];
  one("[role=tab]:last-child").click();
  seen.push(shown());
  for (const query of [
    "bucket",
    "store bucketpol",
    "acme:store:Bucket",
    "max_age",
    "rule",
    "zebra",
  ]) {
    seen.push(await search(query));
  }
  document.title = seen.join("|");
}

async function inJsdom(page: string): Promise<string> {
  const { window } = await JSDOM.fromFile(page, {
    url: pathToFileURL(page).href,
    runScripts: "dangerously",
    resources: "usable",
    // It has styles, but no layout.
    beforeParse(window) {
      Object.assign(window, { matchMedia: () => ({}), scrollBy() {} });
      window.Element.prototype.checkVisibility = function () {
        const isShown = window.getComputedStyle(this).display !== "none";
        return isShown && (this.parentElement?.checkVisibility() ?? true);
      };
    },
  });
  onTestFinished(() => window.close());
  await expect.poll(() => window.document.title, { timeout: 20_000 }).toContain("|");
  return window.document.title;
}

function inChromium(page: string, folder: string): string {
  // Chromium does not start as root with its sandbox.
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const args = [
    ...FLAGS,
    ...asRoot,
    `--user-data-dir=${join(folder, "profile")}`,
    pathToFileURL(page).href,
  ];
  const dom = execFileSync(chromium!, args, { encoding: "utf8", stdio: "pipe" });
  return /<title>(.*)<\/title>/.exec(dom)![1]!;
}

const browsers = chromium ? { inJsdom, inChromium } : { inJsdom };

test.each(Object.entries(browsers))(
  "the tabs switch names and the search finds things, %s",
  async (_, open) => {
    const folder = mkdtempSync(join(tmpdir(), "corbel site #"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const description = "```go\nin go\n```\n```python\nin python\n```";
    const { package: pkg } = bindPackage({
      name: "acme",
      types: { "acme:store:Rule": { type: "object" } },
      resources: {
        "acme:store:Bucket": {
          description,
          inputProperties: { maxAge: string, x: ref("Rule", "store") },
        },
        "acme:store:BucketPolicy": {},
      },
    });
    const emitters = [
      { ...shouting("go"), referenceNames: () => ({ label: "Go", of: () => undefined }) },
      shouting("python"),
    ];
    writeTree(join(folder, "site"), referencePages(pkg!, { format: "html", emitters }));
    const page = join(folder, "site/store/bucket.html");
    appendFileSync(page, `<script>addEventListener("load", ${visit}, { once: true })</script>`);

    expect((await open(page, folder)).split("|")).toEqual([
      "in go maxAge",
      "in python MAXAGE",
      "store/bucket.html",
      "store/bucketpolicy.html",
      "store/bucket.html",
      "store/bucket.html#property.maxage",
      "store/bucket.html#rule",
      "Nothing found.",
    ]);
  },
);
