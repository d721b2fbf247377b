export const MEGABYTE = 2 ** 20;

/** Stated in docs/class-files.md. A download or a submission past one of these is refused. */
export const LIMITS = {
  students: 10_000,
  downloadEntries: 250_000,
  /** For a download that is a zip inside a zip, which is held in memory. */
  wrappedDownloadBytes: 500 * MEGABYTE,
  submissionEntries: 20_000,
  /** Only source files and zips count, since nothing else is ever unpacked. */
  submissionBytes: 100 * MEGABYTE,
  folderDepth: 32,
  zipDepth: 3,
  /** A compiled sketch, with its debug data. */
  binaryBytes: 16 * MEGABYTE,
} as const;

/** Of one sketch, without its libraries. */
export const SOURCE_LIMITS = { files: 200, bytes: MEGABYTE };
