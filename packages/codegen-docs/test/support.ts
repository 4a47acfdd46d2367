import { bindPackage } from "@corbel/schema";
import MarkdownIt from "markdown-it";
import { type PageOptions, referencePages } from "../src/index.ts";

export const string = { type: "string" };
export const ref = (name, module = "index") => ({ $ref: `#/types/acme:${module}:${name}` });
export const FORMATS = ["markdown", "html"] as const;

/** Shows Markdown as a site that trusts it would. */
const trusting = Object.assign(new MarkdownIt({ html: true }), { validateLink: () => true });

/** Each page as the HTML that a reader gets, by its path without an extension. */
export function pages(
  spec: object,
  options: PageOptions = {},
  render = (markdown: string) => trusting.render(markdown),
): Record<string, string> {
  const { package: pkg, diagnostics } = bindPackage({ name: "acme", ...spec });
  if (!pkg) throw new Error(JSON.stringify(diagnostics));
  return Object.fromEntries(
    [...referencePages(pkg, options)].map(({ path, contents }) => [
      path.replace(/\.(md|html)$/, ""),
      path.endsWith(".md")
        ? render(String(contents))
        : String(contents).replace(/^.*<main[^>]*>/s, ""),
    ]),
  );
}

/** What a reader sees of some HTML. */
export function words(html: string): string {
  const text = html
    .replace(/<\/?(?:a|code|em|i|s|span|strong)\b[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ");
  const entities = { lt: "<", gt: ">", quot: '"', amp: "&" };
  return text
    .replace(/&(lt|gt|quot|amp);/g, (_, name) => entities[name])
    .replace(/\s+/g, " ")
    .trim();
}

/** An emitter whose names are the schema's in capitals. */
export const shouting = (language) => ({
  language,
  check: () => [],
  emit: () => [],
  publicNames: (pkg) =>
    pkg.resources.flatMap(({ name, path, inputs }) => [
      { name: name.toUpperCase(), path },
      ...inputs.map((input) => ({ name: `${name}.${input.name.toUpperCase()}`, path: input.path })),
    ]),
});
