import type { InputFile } from '@tutorgauge/domain';
import { z } from 'zod';
import { keepConstant, readAbout } from './about';
import { parseInteger } from './cell';
import type { DateOrder } from './dates';
import { readJsonLines } from './json';
import { errorAt } from './place';
import { roleOfLabel, type TutorTest } from './roles';
import { buildTranscript, type Reading } from './speech';
import { Clock } from './time';

const orNull = <T>(schema: z.ZodType<T>): z.ZodType<T | null> => schema.nullish().transform((value) => value ?? null);
const Text = z.union([z.string(), z.number().transform(String)]);
const Whole = z.preprocess((value) => (typeof value === 'string' ? (parseInteger(value) ?? value) : value), z.int());
const times = { start_seconds: orNull(z.number()), end_seconds: orNull(z.number()) };

/** A row of TutorMoments' `transcripts`, where only the id and the turns are sure to be present. */
const Row = z.looseObject({
  transcript_id: Text.pipe(z.string().trim().min(1)),
  turns: z.array(
    z.object({
      turn_number: orNull(Whole),
      role: z.string().trim().min(1),
      speaker: orNull(z.string().trim()),
      text: Text.nullable(),
      ...times,
    }),
  ),
  enrichments: orNull(
    z.array(
      z.object({ type: z.string(), before_turn: orNull(Whole), label: orNull(Text), content: orNull(Text), ...times }),
    ),
  ),
  session: orNull(
    z.object({
      session_id: orNull(Text),
      tutor_id: orNull(Text),
      student_id: orNull(Text),
      primary_language: orNull(Text),
    }),
  ),
});

export async function* readUpstreamTranscripts(
  file: InputFile,
  isNamedTutor: TutorTest,
  order: DateOrder | undefined,
): AsyncGenerator<Reading> {
  for await (const { line, value: row } of readJsonLines(file, Row)) {
    const roles = new Map([...new Set(row.turns.map(({ role }) => role))].map((role) => [role, roleOfLabel(role)]));
    const speeches = row.turns.map((turn) => ({
      speaker: turn.speaker || turn.role,
      role: roles.get(turn.role),
      text: turn.text ?? '',
      number: turn.turn_number ?? undefined,
      start: turn.start_seconds,
      end: turn.end_seconds,
    }));
    const transcript = buildTranscript(file, row.transcript_id, speeches, isNamedTutor);
    const about = readAbout(row, ['turns', 'enrichments'], (problem) => errorAt(file, { line }, problem));
    const { student_id, user_id, answer } = about.cells;
    yield {
      transcript: {
        ...transcript,
        enrichments: [...(row.enrichments ?? []), ...transcript.enrichments],
        session: row.session ?? { ...transcript.session, student_id: student_id || user_id || null },
      },
      started: new Clock(order, []).findStart([about.cells, { start: row.turns[0]?.start_seconds?.toString() }]),
      answer: answer || null,
      fields: keepConstant([about]),
    };
  }
}
