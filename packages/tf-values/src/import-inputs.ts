import type { CtyValue } from "@corbel/cty";
import type { Path } from "@corbel/diagnostics";
import type { Properties, Value } from "@corbel/values";
import { isEmpty } from "./align.ts";
import { type Field, type Mapping, type ObjectMapping, shown } from "./mapping.ts";
import { markSecrets } from "./secrets.ts";
import { convert } from "./to-pulumi.ts";
import { rewriteMembers } from "./traverse.ts";

/** A field that a user may set, and that has a value in an imported state. */
export interface ImportCandidate {
  /** In Pulumi's names, with `*` for each index and map key. */
  readonly path: Path;
  readonly field: Field;
  /** Its value is false, zero or empty, which a legacy provider also stores for a field left out. */
  readonly empty: boolean;
  /** Whether the schema alone suggests keeping it. */
  readonly usual: boolean;
}

type Keep = (candidate: ImportCandidate) => boolean;

const keepUsual: Keep = ({ usual }) => usual;

/** The inputs that describe an imported state: those of its settable fields that `keep` accepts. */
export function importInputs(
  mapping: ObjectMapping,
  state: CtyValue,
  keep: Keep = keepUsual,
): Properties {
  // Terraform's older SDK shows itself by an optional `id`, which it then refuses as an input.
  const id = mapping.byKey.get("id");
  const isOlderSdk = id?.computed === true && id.input;
  const inputs = settable(mapping, convert(mapping, state, true), {
    keep: (candidate) => !(isOlderSdk && candidate.field === id) && keep(candidate),
    zerosAreMeant: !isOlderSdk,
  });
  return markSecrets(mapping, inputs as Properties);
}

/** A part of a state, without the fields that a user cannot set or would not have. */
export function settable(
  mapping: Mapping,
  value: Value,
  options: { readonly keep?: Keep; readonly zerosAreMeant?: boolean } = {},
  at: Path = [],
): Value {
  const { keep = keepUsual, zerosAreMeant = false } = options;
  return rewriteMembers(mapping, value, ({ field, mapping: inner, value: member }) => {
    const path = [...at, field?.name ?? "*"];
    if (field) {
      // A block that sets nothing is still there.
      const empty = isEmpty(member) && shown(field.mapping).kind !== "object";
      const usual = isUsual(field, member, empty, zerosAreMeant);
      if (!field.input || !keep({ path, field, empty, usual })) return undefined;
    }
    return settable(inner, member, options, path);
  });
}

function isUsual(field: Field, value: Value, empty: boolean, zerosAreMeant: boolean): boolean {
  if (field.required || field.override.alwaysImport) return true;
  if (field.deprecationMessage) return false;
  if (!empty) return true;
  if (zerosAreMeant) return field.absent.kind === "null";
  return field.computed && (value === false || value === 0);
}
