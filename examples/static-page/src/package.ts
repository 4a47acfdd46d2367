import { definePackage, t } from "@corbel/provider";

export const staticPage = definePackage({
  name: "static-page",
  version: "0.1.0",
  description: "Publishes static pages to a local folder.",
  config: {
    root: t
      .string()
      .env("STATIC_PAGE_ROOT")
      .default("sites")
      .describe("The folder that holds the sites, relative to the Pulumi program."),
  },
});

export const Tier = t.enum("Tier", ["free", "pro"]);
