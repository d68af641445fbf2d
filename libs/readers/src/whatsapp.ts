import { LIMITS } from './limits';
import { labelled } from './labels';
import { mediaEvent } from './parts';
import { roleOfLabel } from './roles';
import { isEvent, type Chat, type Speech } from './speech';

const DATE = String.raw`\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\.?`;
const MORNING = String.raw`a\.? ?m\.?|vorm\.|morgens|vormittags|da manhã|da madrugada|ÖÖ|上午|凌晨|清晨|早上|午前|오전|ص`;
const LATER = String.raw`p\.? ?m\.?|nachm\.|mittags|nachmittags|abends|da tarde|da noite|ÖS|中午|下午|傍晚|晚上|午後|오후|م`;
const HALF = `(?:${MORNING}|${LATER})`;
const TIME = String.raw`(?:${HALF} ?)?\d{1,2}(?:[:.]| h )\d\d(?:[:.]\d\d)?(?: ?${HALF})?`;
const BETWEEN = String.raw`[,،]? {1,4}(?:(?:klo|kl\.|à|às|um|at) )?`;
const WHEN = `(?:(${DATE})${BETWEEN}(${TIME})|(${TIME}), (${DATE}))`;
/** iOS and WhatsApp Web put the time in brackets. Android puts a dash after it, and older iOS a colon. */
const STAMPS = [new RegExp(`^\\[${WHEN}\\]:? (.*)$`, 'is'), new RegExp(`^${WHEN}(?: [-–]|:) (.*)$`, 'is')];

const DIRECTION_MARKS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
/** `<Media omitted>` in any language, a file's name with a note, and iOS's English notes. */
const MEDIA =
  /^<\p{L}[\p{L}\p{M}]+(?:(?: [\p{L}\p{M}']+){1,5}|[^\0-\u2e7f]+)>$|^<[\p{L} ]{3,30} ?: ?[^<>]{1,200}\.\w{2,5}>$|^[^()]{1,200}\.[a-z]\w{1,3} \([\p{L} ]{4,30}\)$|^(?:image|video|audio|sticker|GIF|document|Contact card) omitted$/u;
const IMAGE = /\.(?:jpe?g|png|webp|heic|gif)\b|^(?:imagen?|imagem|immagine|bild|afbeelding)\b/i;
const NOTICE =
  /^(?:Messages and calls are end-to-end encrypted\..*|(?:This message was|You) deleted(?: this message)?\.?|Missed (?:voice|video) call|null|Se eliminó este mensaje\.?|Diese Nachricht wurde gelöscht\.?|Mensagem apagada|Ce message a été supprimé\.?)$/;
const EDITED =
  /\u200e<[^<>]{5,60}>$|<(?:This message was edited|Se editó este mensaje\.?|Mensagem editada|Diese Nachricht wurde bearbeitet\.?|Ce message a été modifié)>$/;

/** Arabic, Persian and Devanagari digits each start at a multiple of 16, or 6 past one. */
function withPlainDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹०-९]/g, (digit) => String((digit.charCodeAt(0) - (digit >= '०' ? 6 : 0)) % 16));
}

function readStamp(line: string): { when: string; rest: string } | undefined {
  const plain = line.replace(DIRECTION_MARKS, '').replaceAll('\u202f', ' ');
  const digits = withPlainDigits(plain);
  const match = STAMPS[0]?.exec(digits) ?? STAMPS[1]?.exec(digits);
  if (!match) return undefined;
  const [date = '', time = '', rest = ''] = [match[1] ?? match[4], match[2] ?? match[3], match[5]];
  const [hours = 0, ...others] = time.match(/\d+/g) ?? [];
  const half = new RegExp(LATER, 'i').test(time) ? 12 : new RegExp(MORNING, 'i').test(time) ? 0 : undefined;
  const clock = [half === undefined ? hours : (Number(hours) % 12) + half, ...others].join(':');
  return { when: `${date.replace(/ |\.$/g, '')} ${clock}`, rest: plain.slice(plain.length - rest.length) };
}

/** Undefined for a notice, which may have a colon of its own: `Ana changed the subject to "Maths: week 2"`. */
function readSender(rest: string): { speaker: string; text: string } | undefined {
  const [, name = '', text = ''] = /^([^:：]{1,80}?) ?(?::(?: |$)|：)(.*)$/s.exec(rest) ?? [];
  if (!name || /["“„«]/.test(name) || name.split(' ').length > 7) return undefined;
  return { speaker: name.replace(/^~ ?/, ''), text: text.trim() };
}

/** WhatsApp's export, and any log whose messages start with a date and a time as its do. Undefined for other text. */
export function parseWhatsApp(lines: string[]): Chat | undefined {
  const first = lines.slice(0, LIMITS.rowsAboveHeader + 1).findIndex(readStamp);
  if (first < 0) return undefined;
  const stamps = lines.map(readStamp);
  const sent = stamps.filter((stamp) => stamp && readSender(stamp.rest)).length;
  // A dated title does not make a log.
  const plain = lines.filter((line, at) => !stamps[at] && roleOfLabel(labelled(line)?.speaker ?? '')).length;
  if (sent <= plain || (sent === 1 && lines.length > 3)) return undefined;

  const speeches: Speech[] = [];
  let open: Speech | undefined;
  let captioned: Speech | undefined;
  for (const [at, marked] of lines.entries()) {
    const line = marked.replace(EDITED, '').replace(DIRECTION_MARKS, '').trim();
    const stamp = stamps[at] && (readStamp(line) ?? stamps[at]);
    if (!stamp) {
      if (isEvent(line)) speeches.push({ speaker: '', text: line });
      else if (open) open.text += open.text ? `\n${line}` : line;
      else if (captioned) speeches.push((open = { ...captioned, text: line }));
      continue;
    }
    [open, captioned] = [undefined, undefined];
    const said = readSender(stamp.rest);
    if (!said || NOTICE.test(said.text)) continue;
    const { when } = stamp;
    // iOS puts a direction mark before whatever the sender did not type, and another before a line with a file.
    const generated = /^[^\]]*\][^:]*: \u200e/.test(marked);
    const file = marked.startsWith('\u200e') && marked.indexOf('\u200e', marked.indexOf(': '));
    if (MEDIA.test(said.text) || (file && file > 0)) {
      const note = file && file > 0 ? marked.slice(file + 1) : said.text;
      speeches.push({ speaker: '', ...mediaEvent(IMAGE.test(note)), when });
      captioned = { speaker: said.speaker, text: '', when };
      const caption = IMAGE.test(note) && !generated ? said.text.slice(0, -note.length).trim() : '';
      if (caption) speeches.push((open = { ...captioned, text: caption }));
    } else if (!generated) speeches.push((open = { ...said, when }));
  }
  return { speeches, title: [] };
}
