import type { Diagnostic } from "@corbel/diagnostics";
import type { DownloadOptions } from "../fetch/options.ts";
import type { ProgressOptions } from "../options.ts";

/** Which archives `packPlugin` writes, and where. */
export interface PackOptions extends ProgressOptions, DownloadOptions {
  /** Such as `linux-amd64`. The default is this machine's, and `"all"` is each that it runs on. */
  readonly platforms?: readonly string[] | "all" | undefined;
  /** The folder to write. The default is the built folder. */
  readonly out?: string | undefined;
  /** Puts Node into each archive, so that its users need none. */
  readonly standalone?: boolean | undefined;
  /** With `standalone`: Node's executable, or a version to download. The default is the running version. */
  readonly node?: string | undefined;
  /** With `standalone`: a URL that stands in for `https://nodejs.org/dist`. */
  readonly nodeMirror?: string | undefined;
}

/** What `packPlugin` wrote. */
export interface PackedPlugin {
  readonly name: string;
  readonly version: string;
  /** The path of each archive, by platform. */
  readonly archives: ReadonlyMap<string, string>;
  /** The one among them that installs on this machine. */
  readonly localArchive: string | undefined;
  /** Names the platforms that `"all"` had to leave out, and the SDKs that cannot be published. */
  readonly warnings: readonly Diagnostic[];
}
