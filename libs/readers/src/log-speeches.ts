import { parseInteger } from './cell';
import type { Entry } from './log-entries';
import type { Message } from './message';
import { quoted } from './place';
import { classifySilentLabel, roleOfLabel } from './roles';
import { isEvent, type Speech } from './speech';
import { computeOffset, inTimeOrder, type Clock, type Time } from './time';

const NO_SPEAKER_COLUMN =
  'there is no column for speaker. Rename the one that holds them to "speaker", or transcribe with speaker labels (diarisation).';

const findRole = ({ role, speaker = '' }: Message): string => roleOfLabel(role || speaker) ?? speaker;
const isPrompt = ({ speaker = '' }: Message): boolean => classifySilentLabel(speaker) === 'prompt';

function isSame(a: Message | undefined, b: Message | undefined): boolean {
  const write = (message: Message): string => JSON.stringify([findRole(message), message.pieces]);
  return a !== undefined && b !== undefined && write(a) === write(b);
}

/** Where the new messages start, in a run that may repeat those already `known`, in whole or in part. */
function findNew(known: Message[], run: Message[], { kind, about, fail }: Entry): number {
  const shared = Math.min(known.length, run.length);
  const repeats = run.slice(0, shared).every((message, at) => isSame(message, known[at]));
  if (kind !== 'exchange') {
    if (repeats) return shared;
    if (kind === 'whole' && about.cells.transcript_id) return 0;
    throw fail('an earlier, different conversation has the same id. Give each its own.');
  }
  if (repeats && run.length > known.length) return shared;
  // An application may send only the latest messages, or tidy the tutor's before it sends them back.
  const past = run.slice(0, -1);
  const last = past.findLastIndex((message) => isSame(message, known.at(-1)));
  if (last >= 0 || run.every((message) => findRole(message) !== 'Student')) return last + 1;
  return (
    past.findLastIndex((message) => findRole(message) === 'Tutor' && message.pieces.some(({ event }) => !event)) + 1
  );
}

/** A conversation's messages, each once. */
function joinEntries(entries: Entry[], clock: Clock): Message[] {
  const known: Message[] = [];
  for (const entry of inTimeOrder(entries, ({ kind, about }) =>
    kind === 'turn' ? undefined : clock.read(about.cells),
  )) {
    for (const [at, all] of entry.read().entries()) {
      const run = entry.kind === 'exchange' ? all.filter((message) => !isPrompt(message)) : all;
      const added = entry.kind === 'turn' ? run : run.slice(findNew(known, run, entry));
      for (const message of added) known.push(message);
      // A call's time is that of the words that made it.
      const asked = entry.kind === 'exchange' && at === 0 ? added.at(-1) : undefined;
      if (asked && !clock.read(asked.cells))
        asked.cells = { start: entry.about.cells.start, date: entry.about.cells.date };
    }
  }
  return known;
}

interface Placed {
  message: Message;
  number: number | undefined;
  time: Time | undefined;
}

function readTurnNumber({ cells: { turn }, fail }: Message): number | undefined {
  const number = parseInteger(turn);
  if (number !== undefined || !turn) return number;
  throw fail(`the turn ${quoted([turn])} is not a whole number. Mend it, or rename the column.`);
}

/** By turn number where every message has one, or else by time. */
function putInOrder(placed: Placed[], byTime: boolean): Placed[] {
  const seen = new Set<number>();
  for (const [at, { message, number }] of placed.entries()) {
    if (number === undefined) continue;
    // Neighbours may share a number: the sentences of one turn, or a screen event and the turn after it.
    if (seen.has(number) && number !== (placed[at - 1]?.number ?? number)) {
      throw message.fail(`turn ${number} comes twice. If a new transcript starts here, give it its own transcript_id.`);
    }
    seen.add(number);
  }
  const timed = byTime ? inTimeOrder(placed, ({ time }) => time) : placed;
  if (placed.some(({ number }) => number === undefined)) return seen.size > 0 ? placed : timed;
  return timed.toSorted((a, b) => (a.number ?? 0) - (b.number ?? 0));
}

/** What a conversation's entries say, in order, and the messages that say it. */
export function toSpeeches(entries: Entry[], clock: Clock): { speeches: Speech[]; messages: Message[] } {
  const messages = joinEntries(entries, clock);
  const placed = putInOrder(
    messages.map((message) => ({ message, number: readTurnNumber(message), time: clock.read(message.cells) })),
    entries[0]?.kind !== 'exchange',
  );
  const first = placed.find(({ time }) => time?.dated)?.time;
  const speeches: Speech[] = [];
  const firstSpeaker = messages.find(({ speaker }) => speaker)?.speaker ?? '';
  for (const [at, { message, number, time }] of placed.entries()) {
    const [start, end] = [computeOffset(time, first), computeOffset(clock.read({ start: message.cells.end }), first)];
    const sharesNumber = number !== undefined && [at - 1, at + 1].some((other) => placed[other]?.number === number);
    for (const { text, event } of message.pieces) {
      const last = speeches.at(-1);
      if (event) speeches.push({ speaker: '', text, event, start, end });
      else if (message.speaker === undefined && last?.speaker)
        Object.assign(last, { text: `${last.text} ${text}`, end });
      else {
        const speaker = sharesNumber && isEvent(text) ? '' : (message.speaker ?? firstSpeaker);
        if (!speaker && !/^(\[.*\]|\(.*\))$/s.test(text) && !isEvent(text)) {
          throw message.fail(
            message.speaker === undefined
              ? NO_SPEAKER_COLUMN
              : 'this row has text but no speaker. Fill in the speaker, or delete the row.',
          );
        }
        const role = speaker && message.role ? roleOfLabel(message.role) : undefined;
        speeches.push({ speaker, role, text, number, start, end });
      }
    }
  }
  return { speeches, messages };
}
