/** The platforms that Pulumi installs plugins for, as it spells them. */
export const PLATFORMS: readonly string[] = ["linux", "darwin", "windows"].flatMap((system) => [
  `${system}-amd64`,
  `${system}-arm64`,
]);
