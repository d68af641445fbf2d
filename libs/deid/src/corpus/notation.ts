import { fileOfText, type Transcript } from '@tutorgauge/domain';
import { readRoster, type Roster } from '../roster';

/** A stretch of a turn's text or of its speaker's label, with its label: a kind of detail, or `character`. */
export interface Label {
  field: 'text' | 'speaker';
  index: number;
  start: number;
  end: number;
  kind: string;
}

export interface LabelledLesson {
  transcript: Transcript;
  roster?: Roster;
  labels: Label[];
}

/** A brace that follows a letter or another brace is LaTeX's. */
const MARK = /(?<![\w}^])\{(?:([a-z]+):)?([^{}]+)\}/g;
const TURN = /^(T: )?(?:([^>]{1,40})> )?(.*)$/;

/**
 * Reads lessons that are parted by empty lines, with one turn a line. `T: ` opens a tutor's turn, and `LABEL> ` gives a
 * speaker's label. `{Ana}` marks a name, `{phone:555-0142}` another detail, and `{character:Omar}` a character, who
 * must stay. `@roster A; B` gives the lesson a roster, and `#` opens a comment.
 */
export function readCorpus(text: string): Promise<LabelledLesson[]> {
  const blocks = text
    .replace(/^#.*/gm, '')
    .trim()
    .split(/(?:\r?\n){2,}/);
  return Promise.all(blocks.map((block, at) => readLesson(block.split(/\r?\n/), `lesson-${at + 1}`)));
}

async function readLesson(lines: string[], id: string): Promise<LabelledLesson> {
  const names = /^@roster (.*)/.exec(lines[0] ?? '')?.[1];
  const labels: Label[] = [];
  function unmark(marked: string, field: Label['field'], index: number): string {
    let dropped = 0;
    return marked.replace(MARK, (whole, kind: string | undefined, text: string, at: number) => {
      labels.push({ field, index, start: at - dropped, end: at - dropped + text.length, kind: kind ?? 'name' });
      dropped += whole.length - text.length;
      return text;
    });
  }
  const turns = lines.slice(names ? 1 : 0).map((line, index): Transcript['turns'][number] => {
    const [, tutor, speaker, text = ''] = TURN.exec(line) ?? [];
    return {
      turn_number: index + 1,
      role: tutor ? 'Tutor' : 'Student',
      ...(speaker && { speaker: unmark(speaker, 'speaker', index) }),
      text: unmark(text, 'text', index),
      start_seconds: null,
      end_seconds: null,
    };
  });
  const session = { session_id: null, tutor_id: null, student_id: null, primary_language: null };
  return {
    transcript: { transcript_id: id, turns, enrichments: [], session },
    roster: names ? await readRoster(fileOfText('roster.txt', names.replaceAll(';', '\n'))) : undefined,
    labels,
  };
}

/** The lesson as speech recognition or a hurried child would write it. */
export function toLowerCase(lesson: LabelledLesson): LabelledLesson {
  const turns = lesson.transcript.turns.map((turn) => ({ ...turn, text: turn.text.toLowerCase() }));
  return { ...lesson, transcript: { ...lesson.transcript, turns } };
}
