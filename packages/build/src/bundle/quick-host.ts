// The engine starts a plugin for every command, so work is moved from the host's start to the build.
import { readFileSync } from "node:fs";
import type { DescFile } from "@bufbuild/protobuf";
import { fileDesc } from "@bufbuild/protobuf/codegenv2";
import type { Plugin } from "esbuild";
import type { Origins } from "./origins.ts";

const DYNAMIC_IMPORT = /(?<![.\w])import\(("\.[^"]+")\)/g;

/** `file_b = fileDesc("…", [file_a])`, where the list names the files that it imports. */
const ENCODED_PROTOCOL = /(\w+) = \/\* @__PURE__ \*\/ fileDesc\d*\("([\w+/=]+)"(?:, \[(.*?)\])?\)/g;

const REWRITES: Readonly<Record<string, (code: string) => string>> = {
  "@corbel/provider": (code) => withDecodedProtocol(inOneFile(code)),
  // Its files stay apart, so that the Terraform provider is started before the rest is parsed.
  "@corbel/tf-client": withDecodedProtocol,
};

/** Rewrites the modules of the host and the Terraform client as they are bundled. No line of theirs moves. */
export function quickHost(origins: Origins): Plugin {
  return {
    name: "quick-host",
    setup(bundler) {
      const rewritten = new Map<string, string>();
      const filter = /(provider|tf-client)[\\/]dist[\\/].*\.js$/;
      bundler.onLoad({ filter, namespace: "file" }, ({ path }) => {
        const rewrite = REWRITES[origins.libraryOf(path)?.name ?? ""];
        if (!rewrite) return undefined;
        const contents = rewritten.get(path) ?? rewrite(readFileSync(path, "utf8"));
        rewritten.set(path, contents);
        return { contents };
      });
    },
  };
}

/**
 * Each `import()` would split off more files, and opening a file costs more than skipping code does.
 * What is required in its place still runs only on demand.
 */
function inOneFile(code: string): string {
  return code.replace(DYNAMIC_IMPORT, "Promise.resolve().then(() => require($1))");
}

/** The protocol's description is itself in protobuf. Decoding it takes a tenth of a start. */
function withDecodedProtocol(code: string): string {
  const files = new Map<string, DescFile>();
  const decode = (whole: string, variable: string, encoded: string, list = ""): string => {
    const names = list.match(/\w+/g) ?? [];
    const imports = names.flatMap((name) => files.get(name) ?? []);
    if (imports.length < names.length) return whole;
    const file = fileDesc(encoded, imports);
    files.set(variable, file);
    const { proto } = file;
    // The registry asks only the outermost message for its type.
    const json = JSON.stringify(proto, (key, value) =>
      key === "$typeName" && value !== proto.$typeName ? undefined : value,
    );
    const findImport = `(name) => [${list}].find((file) => file.proto.name === name)`;
    const registry = `corbelRegistry(JSON.parse(${JSON.stringify(json)}), ${findImport})`;
    return `${variable} = ${registry}.getFile(${JSON.stringify(proto.name)})`;
  };
  const decoded = code.replace(ENCODED_PROTOCOL, decode);
  if (files.size === 0) return code;
  return `${decoded}\nimport { createFileRegistry as corbelRegistry } from "@bufbuild/protobuf";`;
}
