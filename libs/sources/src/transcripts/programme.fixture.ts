import {
  fileOfText,
  type Ask,
  type BuildContext,
  type Building,
  type Built,
  type InputFile,
  type SourceInput,
} from '@tutorgauge/domain';
import type { Moment } from '@tutorgauge/tasks/moments';
import { momentsSource } from '../moments/source';
import { transcriptsSource } from './source';

export const KEY = new Uint8Array(32).fill(7);

/** Six turns: the tutor has the odd ones. */
export const LESSON = [
  'What is 1/2 + 1/4?',
  'i think 2/6',
  'Draw both on one bar.',
  'oh it is 3/4',
  'Why did the pieces need to match?',
  'because they were different sizes',
];

export function lessons(...ids: string[]): InputFile {
  const rows = ids.flatMap((id) => LESSON.map((text, at) => `${id},${at + 1},${at % 2 ? 'S' : 'T'},${text}`));
  return fileOfText('lessons.csv', ['transcript_id,turn,speaker,text', ...rows].join('\n'));
}

export function votes(...rows: string[]): InputFile {
  const header = 'transcript_id,annotator_id,turn_start,turn_end,cut_turn,label,situation,timestamp';
  return fileOfText('votes.csv', [header, ...rows].join('\n'));
}

export interface Outcome extends Built {
  moments: Moment[];
  attachments: Record<string, unknown[]>;
}

export async function collectOutcome(building: Building<Moment>): Promise<Outcome> {
  const moments: Moment[] = [];
  const attachments: Outcome['attachments'] = {};
  for (;;) {
    const step = await building.next();
    if (step.done) return { ...step.value, moments, attachments };
    if ('key' in step.value) moments.push(step.value.item);
    else (attachments[step.value.attachment] ??= []).push(step.value.row);
  }
}

export function build(
  files: SourceInput['files'],
  { models = {}, key = KEY, ...options }: Partial<BuildContext> & SourceInput['options'] = {},
): Promise<Outcome> {
  return collectOutcome((files.moments ? momentsSource : transcriptsSource).build({ files, options }, { key, models }));
}

export function getFinding({ findings }: Built, title: string): Built['findings'][number] | undefined {
  return findings.find((each) => each.title === title);
}

/** A model that answers each prompt's text, and keeps what it was asked. An invalid answer rejects. */
export function aModel(answer: (text: string) => unknown): {
  name: string;
  ask: Ask;
  asked: { step: string; text: string }[];
} {
  const asked: { step: string; text: string }[] = [];
  const ask: Ask = async (step, { head, tail }, schema) => {
    const text = `${head}\n${tail}`;
    asked.push({ step, text });
    return schema.parse(await answer(text));
  };
  return { name: 'test/model', ask, asked };
}
