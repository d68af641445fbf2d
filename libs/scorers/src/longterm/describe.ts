import type { Section } from '@tutorgauge/domain';
import { TEACHING_PARTS } from './metrics';
import type { Verdict } from './verdict';

const outcome = (correct: boolean): string => (correct ? 'correct' : 'wrong');

function verdictLines({ memory, diagnosis_correct, reading, teaching, rouge, citations }: Verdict): string[] {
  const fields = Object.keys(TEACHING_PARTS) as (keyof typeof TEACHING_PARTS)[];
  const marks = teaching && fields.map((field) => `${TEACHING_PARTS[field]} ${teaching[field]}`).join(', ');
  return [
    ...memory.map(({ id, correct, reason }) => `${id}: ${outcome(correct)}${reason ? `. ${reason}` : ''}`),
    ...(diagnosis_correct === null ? [] : [`Diagnosis: ${outcome(diagnosis_correct)}`]),
    ...(reading ? [`The judge read it as ${reading.diagnosis ?? 'none of the four'}. ${reading.finding}`] : []),
    teaching
      ? `Teaching: ${marks}. ${teaching.reason}`
      : 'Teaching: not marked; it needs a model judge and a reference.',
    ...(rouge ? [`ROUGE-L: ${rouge.words.toFixed(3)}, by character ${rouge.characters.toFixed(3)}`] : []),
    ...citations.map(({ text, fault }) => `Cites "${text}": ${fault ?? 'in the log'}`),
  ];
}

export function describeVerdict(verdict: Verdict): Section[] {
  return [{ title: 'Verdict', lines: verdictLines(verdict).flatMap((line) => line.split('\n')) }];
}
