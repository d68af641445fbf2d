const MIB = 1024 * 1024;

/** Stated in docs/formats.md. A programme's year is about 10,000 transcripts of 400 turns: 4 million rows, 1 GB. */
export const LIMITS = {
  fileBytes: 8192 * MIB,
  /** For files that are held in memory whole: captions, chat logs, a single JSON document, and xlsx or docx as packed. */
  wholeFileBytes: 128 * MIB,
  xlsxUnpackedBytes: 256 * MIB,
  /**
   * A workbook is read in slices of about a megabyte of rows. This limits their total, in which each slice counts the
   * styles and shared text that it uses.
   */
  xlsxRepeatedBytes: 1024 * MIB,
  xlsxCells: 30_000_000,
  docxUnpackedBytes: 32 * MIB,
  zipEntries: 10_000,
  /** One line of text, one row of a table or one JSON record. */
  recordCharacters: 32 * MIB,
  jsonNesting: 64,
  columns: 16_384,
  rowsAboveHeader: 50,
  /** Of a caption file or a chat log, which holds one transcript. */
  textLines: 1_000_000,
  turnsPerTranscript: 100_000,
  /** A transcript is de-identified whole, in memory that is many times its size. */
  transcriptCharacters: 10_000_000,
  turnCharacters: 1_000_000,
  transcripts: 1_000_000,
} as const;

export function mebibytes(bytes: number): string {
  return `${(bytes / MIB).toLocaleString('en')} MiB`;
}
