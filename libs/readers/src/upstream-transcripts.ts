import type { InputFile, Transcript } from '@tutorgauge/domain';
import { z } from 'zod';
import { parseInteger } from './cell';
import { readJsonLines } from './json';
import { roleOfLabel, type TutorTest } from './roles';
import { buildTranscript } from './speech';

const orNull = <T>(schema: z.ZodType<T>): z.ZodType<T | null> => schema.nullish().transform((value) => value ?? null);
const Text = z.union([z.string(), z.number().transform(String)]);
const Whole = z.preprocess((value) => (typeof value === 'string' ? (parseInteger(value) ?? value) : value), z.int());
const times = { start_seconds: orNull(z.number()), end_seconds: orNull(z.number()) };

/** A row of TutorMoments' `transcripts`, where only the id and the turns are sure to be present. */
const Row = z.object({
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

export async function* readUpstreamTranscripts(file: InputFile, isNamedTutor: TutorTest): AsyncGenerator<Transcript> {
  for await (const { value: row } of readJsonLines(file, Row)) {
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
    yield { ...transcript, enrichments: row.enrichments ?? [], session: row.session ?? transcript.session };
  }
}
