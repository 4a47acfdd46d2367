// The shapes of the names that a user's emitter gives, which reference pages rely on.
import type { MemberNames, PublicName, ReferenceNames } from "@corbel/codegen";

const isText = (value: unknown): boolean => typeof value === "string";

function isListOf(isItem: (item: unknown) => boolean, value: unknown): boolean {
  return Array.isArray(value) && value.every(isItem);
}

function isPropertyName(value: unknown): boolean {
  const { property, name } = Object(value);
  return isText(property?.name) && isText(name);
}

export function isPublicName(value: unknown): value is PublicName {
  const { name, path } = Object(value);
  return isText(name) && Array.isArray(path);
}

export function isReferenceNames(value: unknown): value is ReferenceNames {
  const { label, fence = "", of, config = [] } = Object(value);
  return (
    [label, fence].every(isText) && typeof of === "function" && isListOf(isPropertyName, config)
  );
}

export function isMemberNames(value: unknown): value is MemberNames {
  const { from = "", names, properties = [], values = [], methods = [] } = Object(value);
  return (
    isText(from) &&
    isListOf(isText, names) &&
    isListOf(isText, values) &&
    isListOf(isPropertyName, properties) &&
    isListOf(isMemberNames, methods)
  );
}
