import type { Section } from '@tutorgauge/domain';
import { memoryQuestions, shownSections, type CaseScene, type Gold, type Replay } from '@tutorgauge/tasks/longterm';
import { TEACHING_PARTS } from './metrics';
import type { Verdict } from './verdict';

const SOURCES: Record<Gold['source'], string> = {
  experts: 'imported',
  model: 'model-labelled',
  generated: 'generated',
};

const outcome = (correct: boolean): string => (correct ? 'correct' : 'wrong');

function replayLines({ memory, diagnosis, reason, strategy, content, unparsed }: Replay): string[] {
  if (unparsed !== null) return ['The answer held no JSON of the shape asked for:', unparsed || '(empty)'];
  return [
    ...Object.entries(memory).map(([id, answer]) => `${id}: ${answer}`),
    `Diagnosis: ${diagnosis ?? '(none of the four)'}`,
    `Reason: ${reason}`,
    `Strategy: ${strategy}`,
    `Message: ${content}`,
  ];
}

function goldLines(scene: CaseScene): string[] {
  const { gold } = scene.item;
  return [
    ...memoryQuestions(scene).map(({ id, answer }) => `${id}: ${answer}`),
    gold ? `Diagnosis (${SOURCES[gold.source]}): ${gold.diagnosis}` : 'This case has no gold diagnosis.',
    ...(gold?.content ? [`Reference teaching: ${gold.content}`] : []),
  ];
}

function verdictLines({ memory, diagnosis_correct, teaching, rouge, citations }: Verdict): string[] {
  const fields = Object.keys(TEACHING_PARTS) as (keyof typeof TEACHING_PARTS)[];
  const marks = teaching && fields.map((field) => `${TEACHING_PARTS[field]} ${teaching[field]}`).join(', ');
  return [
    ...memory.map(({ id, correct, reason }) => `${id}: ${outcome(correct)}${reason ? `. ${reason}` : ''}`),
    ...(diagnosis_correct === null ? [] : [`Diagnosis: ${outcome(diagnosis_correct)}`]),
    teaching
      ? `Teaching: ${marks}. ${teaching.reason}`
      : 'Teaching: not marked; it needs a model judge and a reference.',
    ...(rouge ? [`ROUGE-L: ${rouge.words.toFixed(3)}, by character ${rouge.characters.toFixed(3)}`] : []),
    ...citations.map(({ text, fault }) => `Cites "${text}": ${fault ?? 'in the log'}`),
  ];
}

export function describe(scene: CaseScene, replay: Replay | null, verdict: Verdict | null): Section[] {
  return [
    ...shownSections(scene).map(([title, text]) => ({ title, lines: [text] })),
    ...(replay ? [{ title: "Tutor's answer", lines: replayLines(replay) }] : []),
    { title: 'Gold, not shown to the tutor', lines: goldLines(scene) },
    ...(verdict ? [{ title: 'Verdict', lines: verdictLines(verdict) }] : []),
  ].map(({ title, lines }) => ({ title, lines: lines.flatMap((line) => line.split('\n')) }));
}
