import { jsonrepair } from 'jsonrepair';

const MAX_OBJECTS = 20;
const MAX_REPAIRED_LENGTH = 100_000;

/** LaTeX commands that JSON would read as a tab, a return or a new line followed by letters. */
const COMMAND = new RegExp(
  '^(?:t(?:imes|ext[a-z]*|heta|au|anh?|frac|binom|o|op|ilde|iny|ag|riangle[a-z]*|herefore|hinspace)' +
    '|r(?:ight[a-z]*|ho|m|angle|ceil|floor|brace|brack|[vV]ert|ule)' +
    '|n(?:eq|eg|ot|otin|abla|leq?|geq?|less|gtr|mid|parallel|sim|cong|subseteq|exists|earrow|ewline|onumber|ormalsize))$',
);

function isLatex(letters: string, before: string, after: string): boolean {
  if (!'nrt'.includes(letters.charAt(0))) return letters !== 'b' && letters !== 'f';
  // These may as well be a line that starts with "e.g.", "i)" or "u = 3".
  if (letters === 'ne') return after !== '.' && after !== ')';
  if (letters === 'nu' || letters === 'ni') return /[${(\s]/.test(before);
  return COMMAND.test(letters);
}

/** Doubles each backslash that starts LaTeX, and leaves JSON's own escapes. */
function escapeLatex(json: string): string {
  return json.replace(/\\(?:["'\\/]|u[\da-fA-F]{4}|([a-zA-Z]*))/g, (match, letters: string | undefined, at: number) =>
    letters !== undefined && (!letters || isLatex(letters, json.charAt(at - 1), json.charAt(at + match.length)))
      ? `\\${match}`
      : match,
  );
}

/** Where the object that opens at `start` ends, or else the last brace, in case a stray quote hid its end. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '\\') at++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && character === '{') depth++;
    else if (!quoted && character === '}' && --depth === 0) return at + 1;
  }
  return text.lastIndexOf('}') + 1;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    try {
      return json.length > MAX_REPAIRED_LENGTH ? null : JSON.parse(jsonrepair(json));
    } catch {
      return null;
    }
  }
}

/** The JSON objects in a model's answer, which may sit in prose or a code fence and hold unescaped LaTeX. */
export function objectsIn(text: string): unknown[] {
  const opening = /\{\s{0,200}["']/g;
  const objects: unknown[] = [];
  for (let match = opening.exec(text); match && objects.length < MAX_OBJECTS; match = opening.exec(text)) {
    const end = endOfObject(text, match.index);
    if (end <= match.index) break;
    objects.push(parse(escapeLatex(text.slice(match.index, end))));
    opening.lastIndex = end;
  }
  return objects;
}
