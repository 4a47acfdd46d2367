import type { Path } from "@corbel/diagnostics";
import { FieldRules } from "../config/section.ts";
import type { FunctionConfig } from "../config/types.ts";
import type { Endpoint, Parameter } from "../document/endpoint.ts";
import { nounOf } from "../document/paths.ts";
import { ANYTHING, type Shape } from "../document/shapes.ts";
import type { ApiFunction, Field } from "../model.ts";
import { Unusable } from "../unusable.ts";
import { Names } from "../words.ts";
import { replyEnvelope } from "./envelopes.ts";
import { pagingOf, picksPage } from "./paging.ts";
import type { Tools } from "./resource.ts";

/**
 * Makes a function of a GET. A list is the output `items`, and any other reply that has no fields is `value`.
 * @throws Unusable, or DiagnosticError for a field in the config that is not there.
 */
export function inferFunction(
  { shapes, types }: Tools,
  name: string,
  get: Endpoint,
  config: FunctionConfig,
  at: Path,
): ApiFunction {
  const { reply, method, path } = get;
  if (!reply) throw new Unusable("It gives no JSON.");
  const rules = FieldRules.from(config.fields, at);
  const noun = nounOf(get.segments);
  const owner = name
    .replace(/^.*:/, "")
    .replace(/^get(?=[A-Z])/, "")
    .replace(/^./, (first) => first.toUpperCase());
  const siteOf = (isInput: boolean) => ({
    isInput,
    owner,
    noun,
    rules,
    names: new Names(["pulumi", "then"]),
  });
  const paging = config.paging === false ? undefined : pagingOf(shapes, get, config.paging);
  if (config.paging && !paging)
    throw new Unusable('Its reply has no list. Say where under "items".');

  const inputSite = siteOf(true);
  const input = ({ name: key, shape }: Parameter, required: boolean): Field =>
    types.field(
      { key, shape: { ...shape, nullable: false, choices: undefined }, required, shownAt: [key] },
      inputSite,
    );
  const inPath = get.placeholders.map((key) => input(get.pathParameter(key), true));
  const inQuery = get.query
    .filter(
      (parameter) => !(paging && picksPage(parameter, paging)) && !rules.of(parameter.name).omit,
    )
    .map((parameter) => ({ parameter, field: input(parameter, parameter.required) }));

  const envelope =
    paging?.items ?? (config.paging === false ? [] : replyEnvelope(shapes, reply, noun, new Set()));
  const result = shapes.at(reply, envelope) ?? { ...ANYTHING, kinds: ["array"] };
  const outputSite = siteOf(false);
  const keys = paging ? [] : types.keysOf(result, outputSite);
  const whole = keys.length > 0 ? undefined : { key: paging ? "items" : "value", shape: result };
  const members = whole
    ? [whole]
    : keys.map((key) => ({ key, shape: shapes.member(result, key) as Shape }));
  const outputs = members.map((member) => types.field(member, { ...outputSite, keys }));
  rules.checkAllUsed();

  return {
    description: config.description ?? get.description,
    deprecated: get.deprecated || undefined,
    inputs: [...inPath, ...inQuery.map(({ field }) => field)],
    outputs,
    call: {
      method,
      path,
      parameters: Object.fromEntries(inPath.map(({ key, property }) => [key, property])),
      query: inQuery.map(({ parameter: { separator }, field: { key, property } }) => ({
        key,
        property,
        separator,
      })),
      envelope: paging ? undefined : envelope,
      replyProperty: whole && !paging ? outputs[0]?.property : undefined,
      paging,
    },
  };
}
