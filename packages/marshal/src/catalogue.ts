import { defineCatalogue } from "@corbel/diagnostics";
import { MAX_DEPTH } from "@corbel/values";

// No message quotes a value, since it may be a secret.
export const catalogue = defineCatalogue("marshal", {
  "unsupported-value": {
    severity: "error",
    summary: "A value, such as a Date, a Map or a function, has no Pulumi form.",
    message: ({ type }: { type: string }) => `A value of type ${type} has no Pulumi form.`,
    hint: () => "Convert it to a string, number, boolean, null, array or plain object.",
  },
  "unsafe-integer": {
    severity: "error",
    summary: "A bigint is too large for Pulumi's numbers, which are doubles.",
    message: () => "This bigint is beyond ±(2^53 − 1), so a Pulumi number may not hold it exactly.",
    hint: () => "Send it as a string.",
  },
  "lone-surrogate": {
    severity: "error",
    summary: "A string or key holds half of a surrogate pair, which UTF-8 cannot express.",
    message: () => "This text holds half of a surrogate pair, which UTF-8 cannot express.",
    hint: () => "It may have been cut in the middle of a character. Send binary data as base64.",
  },
  "reserved-text": {
    severity: "error",
    summary: "A key or string is one that the wire form reserves, and cannot be escaped.",
    message: ({ what }: { what: string }) => `This is ${what}, and cannot be used as data.`,
    hint: () => "Make secrets, unknowns and assets with the functions of @corbel/values.",
  },
  "bytes-not-accepted": {
    severity: "error",
    summary: "A byte string that is not UTF-8 is sent to a side that takes only text.",
    message: () => "This string is not valid UTF-8, and the receiver takes only text.",
    hint: () => "Pass it as base64.",
  },
  cycle: {
    severity: "error",
    summary: "A value contains itself.",
    message: () => "This value contains itself.",
  },
  "too-deep": {
    severity: "error",
    summary: `A value nests more than ${MAX_DEPTH} levels deep on the wire.`,
    message: () => `This value nests more than ${MAX_DEPTH} levels deep.`,
  },
  truncated: {
    severity: "error",
    summary: "A message ends in the middle of a value.",
    message: () => "The message ends in the middle of a value.",
  },
  malformed: {
    severity: "error",
    summary: "A message is not a protobuf Struct, or a special value in it is ill-formed.",
    message: ({ problem }: { problem: string }) => `The message is malformed: ${problem}.`,
  },
});
