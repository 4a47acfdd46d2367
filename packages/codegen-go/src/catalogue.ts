import { defineCatalogue } from "@corbel/diagnostics";

const quote = JSON.stringify;

export const report = defineCatalogue("go", {
  renamed: {
    severity: "warning",
    summary: "A Go name is taken, and Pulumi's own generator has no rule that frees it.",
    message: ({ wanted, given }: { readonly wanted: string; readonly given: string }) =>
      `In Go, ${wanted} or a name made from it is taken, so this is called ${given}.`,
    hint: () => "Rename one of the two before a release: their Go names depend on each other.",
  },
  "property-left-out": {
    severity: "warning",
    summary: "A property's name is empty or has a comma, which Pulumi's Go runtime cannot send.",
    message: ({ name }: { readonly name: string }) =>
      `The Go SDK leaves out ${quote(name)}: a struct tag cannot carry that name.`,
    hint: () => "Give it a name without commas.",
  },
  "import-cycle": {
    severity: "warning",
    summary: "Modules refer to each other, which Go packages may not.",
    message: ({ folders }: { readonly folders: readonly string[] }) =>
      `The Go packages ${folders.map((folder) => quote(folder || ".")).join(", ")} refer to each other.`,
    hint: () => "Their members are declared in one internal package, and they export aliases.",
  },
  "generics-unsupported": {
    severity: "warning",
    summary: "The schema asks for a Go SDK with generics.",
    message: () => "There is no generic Go SDK. The ordinary one is generated.",
  },
  "invalid-import-path": {
    severity: "error",
    summary: "A Go option holds something that Go does not accept as an import path.",
    message: ({ path }: { readonly path: string }) => `${quote(path)} is not a Go import path.`,
    hint: () => "Write it like github.com/acme/pulumi-widgets/sdk/go/widgets.",
  },
  "module-path-mismatch": {
    severity: "error",
    summary: "`importBasePath` is not inside `modulePath`.",
    message: ({ module, base }: { readonly module: string; readonly base: string }) =>
      `The import path ${quote(base)} is not inside the module ${quote(module)}.`,
  },
  "overlay-redeclares": {
    severity: "error",
    summary: "A hand-written Go file declares a name that is also generated.",
    message: ({ name, file }: { readonly name: string; readonly file: string }) =>
      `${quote(file)} declares ${name}, which is also generated.`,
    hint: () => 'Rename it, or set "isOverlay" on the member that it replaces.',
  },
});
