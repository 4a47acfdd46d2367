import { t } from "@corbel/provider";
import { staticPage, Tier } from "./package.ts";
import { Site } from "./site.ts";

export const StaticPage = staticPage.component("StaticPage", {
  description: "A page, published as a site of its own.",
  inputs: {
    indexContent: t.string().describe("The HTML of the page."),
    tier: Tier.plain().optional(),
    tags: t.map(t.string()).optional(),
  },
  outputs: { url: t.string().describe("Where a browser finds the page.") },

  construct({ name, inputs: { indexContent, tier, tags }, self }) {
    const site = new Site(name, { indexContent, tier, tags }, { parent: self });
    return { url: site.url };
  },
});

export default staticPage.provider([Site, StaticPage]);
