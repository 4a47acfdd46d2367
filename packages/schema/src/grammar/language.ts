import type { GoOptions, NodeOptions, PythonOptions } from "../spec.ts";
import {
  anything,
  flag,
  integer,
  list,
  matching,
  option,
  type Rule,
  record,
  string,
  struct,
  text,
} from "./rules.ts";

/** The compiler holds each table to its type. */
export type Fields<Spec> = Record<keyof Spec, Rule>;

export const strings = list(string, "");
export const stringMap = record(string, "");

const compatibility = option("tfbridge20", "kubernetes20");

const nodejs = struct({
  packageName: text,
  packageDescription: text,
  readme: text,
  dependencies: stringMap,
  devDependencies: stringMap,
  peerDependencies: stringMap,
  resolutions: stringMap,
  typescriptVersion: text,
  moduleToPackage: stringMap,
  compatibility,
  disableUnionOutputTypes: flag,
  containsEnums: flag,
  denseTypes: flag,
  providerNameToModuleName: stringMap,
  extraTypeScriptFiles: strings,
  liftSingleValueMethodReturns: flag,
  respectSchemaVersion: flag,
  useTypeOnlyReferences: flag,
} satisfies Fields<NodeOptions>);

const python = struct({
  packageName: text,
  pythonRequires: text,
  requires: stringMap,
  readme: text,
  moduleNameOverrides: stringMap,
  compatibility,
  liftSingleValueMethodReturns: flag,
  respectSchemaVersion: flag,
  pyproject: struct({ enabled: flag }),
  inputTypes: option("classes", "classes-and-dicts"),
} satisfies Fields<PythonOptions>);

const go = struct({
  importBasePath: text,
  modulePath: text,
  rootPackageName: text,
  moduleToPackage: stringMap,
  packageImportAliases: stringMap,
  importPathPattern: text,
  generateResourceContainerTypes: flag,
  generateExtraInputTypes: flag,
  omitExtraInputTypes: flag,
  pulumiSDKVersion: integer,
  disableFunctionOutputVersions: flag,
  disableInputTypeRegistrations: flag,
  disableObjectDefaults: flag,
  liftSingleValueMethodReturns: flag,
  internalModuleName: text,
  internalDependencies: strings,
  respectSchemaVersion: flag,
  generics: option("none", "side-by-side", "generics-only"),
} satisfies Fields<GoOptions>);

const others = { csharp: anything, java: anything, yaml: anything };

export const packageLanguage = struct({ nodejs, python, go, ...others });

// Emitters write both into code as they stand, so nothing here can end a string or a line.
const overlay = struct({
  name: matching("an identifier", /^[A-Za-z_]\w*$/),
  import: matching("a module's name or path", /^[\w@.][\w@./~+-]*$/),
});

export const objectLanguage = struct({
  nodejs: struct({ requiredInputs: strings, requiredOutputs: strings, overlay }),
  python: struct({ overlay }),
  go: struct({ overlay }),
  ...others,
});
