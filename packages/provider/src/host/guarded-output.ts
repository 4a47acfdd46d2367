import { StringDecoder } from "node:string_decoder";

/** An unfinished line is let out at this length, so that it cannot fill the memory. */
const LONGEST_LINE = 4 * 2 ** 20;

type Done = (error?: Error | null) => void;

/**
 * Passes all that is written to `stream` through `redact`, in whole lines, since a secret or a
 * character may be split over two writes. The engine shows only whole lines anyway. Gives a
 * function that writes what is left of the last one.
 */
export function guardOutput(
  stream: Pick<NodeJS.WritableStream, "write" | "end">,
  redact: (text: string) => string,
): () => void {
  const write = stream.write.bind(stream) as (text: string, done?: Done) => boolean;
  const decoder = new StringDecoder();
  let unfinished = "";

  stream.write = (chunk: string | Uint8Array, encoding?: BufferEncoding | Done, done?: Done) => {
    const isEncoded = typeof chunk === "string" && typeof encoding === "string";
    const given = isEncoded && !/^utf-?8$/i.test(encoding) ? Buffer.from(chunk, encoding) : chunk;
    const text = decoder.write(given);
    const isOverlong = unfinished.length + text.length > LONGEST_LINE;
    const end = text.lastIndexOf("\n") + 1 || (isOverlong ? text.length : 0);
    const lines = end > 0 ? unfinished + text.slice(0, end) : "";
    unfinished = (end > 0 ? "" : unfinished) + text.slice(end);
    return write(redactLines(lines), typeof encoding === "function" ? encoding : done);
  };

  /** The last newline stays, though a secret may end with it. */
  function redactLines(lines: string): string {
    return lines.endsWith("\n") ? `${redact(lines.slice(0, -1))}\n` : redact(lines);
  }

  function flush(): void {
    const rest = unfinished + decoder.end();
    unfinished = "";
    if (rest !== "") write(redact(rest));
  }

  // Node's own `end` writes its last chunk without calling `write`.
  const end = stream.end;
  stream.end = (...given: unknown[]) => {
    const [chunk, encoding] = given.filter((one) => typeof one !== "function");
    if (chunk) stream.write(chunk as string, encoding as BufferEncoding);
    flush();
    return Reflect.apply(
      end,
      stream,
      given.filter((one) => typeof one === "function"),
    );
  };

  return flush;
}
