/** The text of a small file in UTF-8, or in UTF-16 with a byte order mark. Other bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}
