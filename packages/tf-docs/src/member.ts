import type { PackageSpec, PropertySpec } from "@corbel/schema";
import type { MappedMember } from "@corbel/tf-bridge";
import type { Field } from "@corbel/tf-values";
import type { UnmatchedArgument } from "./coverage.ts";
import { type FieldText, matchGroups } from "./match/claims.ts";
import { type Properties, type Scope, scopesOf } from "./match/scopes.ts";
import { type Block, textOf } from "./page/markdown.ts";
import { outlineOf } from "./page/outline.ts";
import type { NamedPage } from "./pages.ts";
import type { Sdks } from "./sdks.ts";
import { deprecationIn } from "./text/deprecation.ts";
import { importSection } from "./text/imports.ts";
import { type FindMember, Renamer } from "./text/names.ts";
import { Writer } from "./text/writer.ts";

/** What the pages of one package share. */
export interface PackageContext {
  readonly schema: PackageSpec;
  readonly sdks: Sdks;
  readonly findMember: FindMember;
  example(hcl: string, page: string): string;
}

/** A member, or the provider's configuration, which has no section. */
export type Subject = Pick<MappedMember, "token" | "mapping" | "terraformName" | "override"> &
  Partial<MappedMember>;

/** The text of a member or a property. */
export type Text = Pick<PropertySpec, "description" | "deprecationMessage"> & {
  readonly isFromPage?: boolean;
};

/** What a member's page, or the lack of one, makes of its descriptions. */
export interface MemberDocs {
  /** @param own - What the schema says already. */
  member(own: Text): Text;
  field(scope: Scope, field: Field, side: "input" | "output"): Text;
  readonly scopes: readonly Scope[];
  readonly unmatched: readonly UnmatchedArgument[];
}

/** What the bridge says of anything that the provider marks as deprecated and says no more about. */
const NO_REASON = "Deprecated";
/** Terraform's SDKs add these to a member, so pages do not list them as arguments. */
const STANDARD_FIELDS = new Map([
  ["id", "The attribute that the Terraform provider calls `id`."],
  ["timeouts", "How long each operation may take."],
]);
/** An attribute that is also an argument often only points there. */
const POINTS_ELSEWHERE = /^\W*(?:see|as (?:defined|described)|same as)\b[^.]*\b(?:above|argument)/i;

export function describeMember(
  subject: Subject,
  top: Properties,
  page: NamedPage | undefined,
  { schema, sdks, findMember, example }: PackageContext,
): MemberDocs {
  const scopes = scopesOf(subject.mapping, top, schema);
  const outline = outlineOf(page?.blocks ?? [], (key) => scopes.holding(key).length > 0);
  const matches = matchGroups(outline.groups, scopes);
  const path = page?.path ?? "";
  const ownToken = subject.section === "resources" ? subject.token : undefined;
  const writer = new Writer({
    links: page?.links ?? {},
    renamer: new Renamer(sdks, findMember, subject, scopes),
    example: (hcl) => example(hcl, path),
    tokenOf(name) {
      const found = findMember(name, "resources");
      // On a resource's own page, a type that the provider lacks is a slip of the pen.
      return found?.section === "resources" ? found.token : ownToken;
    },
  });

  function member(own: Text): Text {
    const place = { scope: scopes.root };
    const end = outline.prose.findIndex(({ kind }) => kind === "heading");
    const introduction = end === -1 ? outline.prose : outline.prose.slice(0, end);
    const rest = [
      ...outline.prose.slice(introduction.length),
      ...(ownToken ? importSection(outline.imports) : []),
    ];
    const said = deprecationIn(introduction, { name: subject.terraformName, isField: false });
    const { override } = subject;
    const description =
      override.description ??
      [
        writer.blocks(introduction, place) || writer.names(own.description ?? "", place),
        writer.blocks(matches.notes, place),
        writer.blocks(rest, place),
      ]
        .filter(Boolean)
        .join("\n\n");
    return {
      description: description || undefined,
      deprecationMessage: deprecation(own, override, said, (text) => writer.plain(text, place)),
    };
  }

  /** Scopes that share a type have one text far more often than not, so it is written once. */
  const written = new Map<Field, { key: string; text: Text }>();

  function field(scope: Scope, field: Field, side: "input" | "output"): Text {
    const blocks = blocksFor(matches.textOf(scope, field) ?? {}, side);
    const key = textOf(blocks.all);
    const known = written.get(field);
    if (known?.key === key) return known.text;
    const place = { scope, field };
    const { override } = field;
    const standard = scope === scopes.root ? STANDARD_FIELDS.get(field.key) : undefined;
    const first = blocks.hasOwn ? "" : writer.names(field.description ?? "", place) || standard;
    const description =
      override.description ??
      [first, writer.blocks(blocks.all, place)].filter(Boolean).join("\n\n");
    const said = deprecationIn(blocks.all, { name: field.key, isField: true });
    const text = {
      description: description || undefined,
      deprecationMessage: deprecation(field, override, said, (one) => writer.plain(one, place)),
      isFromPage: blocks.hasOwn && override.description === undefined,
    };
    written.set(field, { key, text });
    return text;
  }

  const unmatched = matches.unmatched.map(({ entry: { name, line }, reason }) => ({
    page: path,
    line,
    name,
    reason,
  }));
  return { member, field, scopes: scopes.all, unmatched };
}

function blocksFor(
  { argument, attribute, notes = [] }: FieldText,
  side: "input" | "output",
): { all: readonly Block[]; hasOwn: boolean } {
  const useful = attribute && !POINTS_ELSEWHERE.test(textOf(attribute)) ? attribute : undefined;
  const own = side === "input" ? (argument ?? useful) : (useful ?? argument);
  return { all: [...(own ?? []), ...notes], hasOwn: own !== undefined };
}

/** An override comes first, then the provider's own message, then what the page says. */
function deprecation(
  { deprecationMessage: own }: Text,
  override: Text,
  fromPage: string | undefined,
  write: (text: string) => string,
): string | undefined {
  if (override.deprecationMessage !== undefined) return override.deprecationMessage || undefined;
  const message = own === undefined || own === NO_REASON ? (fromPage ?? own) : own;
  return message && write(message).trim();
}
