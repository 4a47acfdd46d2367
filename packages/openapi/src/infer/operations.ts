import { isScalar } from "../document/shapes.ts";
import type { Argument, Field, KeyPath, Operation } from "../model.ts";
import { plain } from "../words.ts";
import type { Entries, Entry, Use, Workspace } from "./entries.ts";

import type { View } from "./views.ts";

/** The request of one operation, and where its reply has the object. */
export function operationOf(
  view: View,
  placeholders: readonly [string, Entry][],
  entries: Entries,
  fieldOf: (entry: Entry) => Field,
  isUpdate: boolean,
): Operation {
  const { endpoint, sent, shown, paging, poll, ignoreReply } = view;
  const { method, path } = endpoint;
  // Some services refuse a field that cannot change even when it has not. A PUT would clear it.
  const isWithheld = ({ entry, required }: Use): boolean =>
    isUpdate && method !== "PUT" && !required && fieldOf(entry).replaceOnChanges === true;
  const uses = entries.usesIn(view).filter((use) => !isWithheld(use));
  const argument = ({ entry, key, required, parameter }: Use): Argument => ({
    key,
    property: fieldOf(entry).property,
    required: required || undefined,
    separator: parameter?.separator,
  });
  const member = (use: Use): Argument[] => {
    const isInsideToo = sent?.beside.get(use.key);
    const inside = argument(use);
    if (isInsideToo === undefined) return [inside];
    return [...(isInsideToo ? [inside] : []), { ...inside, besideEnvelope: true }];
  };
  const query = uses.filter(({ parameter }) => parameter).map(argument);
  const whole = entries.all.find(({ isWhole }) => isWhole);
  const property = whole && fieldOf(whole).property;
  return {
    method,
    path,
    parameters: Object.fromEntries(
      placeholders.map(([name, entry]) => [name, fieldOf(entry).property]),
    ),
    query: query.length > 0 ? query : undefined,
    body: sent && {
      mediaType: sent.mediaType,
      envelope: sent.envelope.length > 0 ? sent.envelope : undefined,
      members: uses.filter(({ entry, parameter }) => !parameter && !entry.isWhole).flatMap(member),
      property: uses.some(({ entry }) => entry.isWhole) ? property : undefined,
    },
    envelope: shown?.envelope.length ? shown.envelope : undefined,
    replyProperty: whole?.shownAt && shown?.shape.properties.size === 0 ? property : undefined,
    ignoreReply,
    poll,
    paging,
  };
}

/** Where the create's reply has the new id, if that is not where a read has it. */
export function idInReply({ shapes, views, site }: Workspace, own: Entry): KeyPath | undefined {
  const { shown, endpoint } = views.create;
  if (shapes.at(shown?.shape, own.shownAt ?? [])) return undefined;
  if (shown && isScalar(shown.shape)) return shown.envelope;
  const subjects = [site.noun.join(""), site.noun.at(-1), "resource", "target", "entity", "object"];
  const keys = [plain(own.key), "id"];
  // A task's plain `id` is its own.
  const wanted = [
    ...keys.flatMap((key) => subjects.map((subject) => subject + key)),
    ...(shown ? keys : []),
  ];
  const places = [shown?.envelope ?? [], []].flatMap((envelope) =>
    [...(shapes.at(endpoint.reply, envelope)?.properties.keys() ?? [])].map((key) => [
      ...envelope,
      key,
    ]),
  );
  return wanted.flatMap((key) => places.filter((path) => plain(`${path.at(-1)}`) === key))[0];
}
