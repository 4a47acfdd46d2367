import { defineCatalogue } from "@corbel/diagnostics";

export const catalogue = defineCatalogue("tf-docs", {
  "no-pages": {
    severity: "error",
    summary: "The folder given for a provider's documentation has no pages in a known layout.",
    message: ({ folder }: { folder: string }) => `${folder} holds no documentation of a provider.`,
    hint: () =>
      "Name the folder that has resources/ and data-sources/, or r/ and d/, or the provider's repository.",
  },
  "unreadable-page": {
    severity: "warning",
    summary: "A page of a provider's documentation is too large or too deep, or is not UTF-8 text.",
    message: ({ cause }: { cause: string }) => `The page is left out, since ${cause}.`,
  },
  "no-page-matches": {
    severity: "warning",
    summary: "No page of the documentation is about a member of the provider.",
    message: ({ folder, prefix }: { folder: string; prefix: string }) =>
      `No page in ${folder} is about a resource or data source of ${prefix}.`,
    hint: () => "Is it the documentation of another provider?",
  },
});
