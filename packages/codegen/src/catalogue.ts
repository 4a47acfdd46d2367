import { defineCatalogue } from "@corbel/diagnostics";

interface File {
  readonly file: string;
}

const quote = JSON.stringify;

export const report = defineCatalogue("codegen", {
  "too-many-replace-paths": {
    severity: "error",
    summary: "Shared or recursive types give a resource too many `replaceOnChanges` paths to list.",
    message: () => "This resource's outputs reach `replaceOnChanges` by too many paths to list.",
    hint: () => "Set the flag on an outer property instead.",
  },
  "folder-name-too-long": {
    severity: "error",
    summary: "The name of a package or a module is too long for the folder that an SDK needs.",
    message: ({ language, limit }: { readonly language: string; readonly limit: number }) =>
      `The ${language} SDK needs a folder for this package or module, and its name is over ${limit} bytes.`,
    hint: () => "Shorten the name.",
  },
  "unsafe-path": {
    severity: "error",
    summary: "A file's path would leave the output folder, or cannot be stored.",
    message: ({ file }: File) => `The path ${quote(file)} does not name a file inside the output.`,
  },
  "duplicate-file": {
    severity: "error",
    summary: "Two files of one run have the same path, case aside, or a file has a folder's path.",
    message: ({ file }: File) => `Two files would be written to ${quote(file)}.`,
    hint: () => "If one is an overlay, rename it.",
  },
  "file-in-the-way": {
    severity: "error",
    summary: "A file or link that Corbel did not write stands where a generated file belongs.",
    message: ({ file }: File) => `${quote(file)} is in the way, and Corbel did not write it.`,
    hint: () => "Move it, or choose another output folder. Nothing was changed.",
  },
  "other-output": {
    severity: "error",
    summary: "An output folder holds another kind of output, which this run would remove.",
    message: ({ file, held }: File & { readonly held: string | undefined }) =>
      `${quote(file)} holds ${held ?? "a plugin or an SDK"}, which this run would remove.`,
    hint: () => "Choose another output folder. One inside it will do. Nothing was changed.",
  },
  "edited-file-kept": {
    severity: "warning",
    summary: "A file is no longer generated, but stays because it was edited.",
    message: ({ file }: File) => `${quote(file)} is no longer generated, but it was edited.`,
    hint: () => "It stays, and is yours from now on.",
  },
  "damaged-manifest": {
    severity: "error",
    summary: "The list of generated files in an output folder cannot be read.",
    message: ({ file }: File) => `${quote(file)} is not a list of generated files.`,
    hint: () => "Restore it, or delete the generated files along with it.",
  },
  "newer-manifest": {
    severity: "error",
    summary: "An output folder was written by a newer Corbel.",
    message: ({ file, format }: File & { readonly format: number }) =>
      `${quote(file)} has format ${format}, which is newer than this Corbel knows.`,
    hint: () => "Upgrade Corbel, or choose another output folder.",
  },
});
