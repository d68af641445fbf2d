import type { Section } from '@tutorgauge/domain';
import type { CaseScene, Gold } from './case';
import { memoryQuestions } from './memory-questions';
import { pairMessages } from './plain-turns';
import { shownSections } from './prompt';
import type { Replay } from './replay';

const SOURCES: Record<Gold['source'], string> = {
  experts: 'imported',
  model: 'model-labelled',
  generated: 'generated',
};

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

/** Further lines are indented, so that a reply cannot pass for another turn. */
function chatLines(scene: CaseScene, replay: Replay): string[] {
  return pairMessages(scene, replay)
    .flatMap(({ text, reply }) => [`STUDENT: ${text}`, `TUTOR: ${reply || '(empty)'}`])
    .map((line) => line.replace(/\r\n?|\n/g, '\n    '));
}

function goldLines(scene: CaseScene): string[] {
  const { gold } = scene.item;
  return [
    ...memoryQuestions(scene).map(({ id, answer }) => `${id}: ${answer}`),
    gold ? `Diagnosis (${SOURCES[gold.source]}): ${gold.diagnosis}` : 'This case has no gold diagnosis.',
    ...(gold?.content ? [`Reference teaching: ${gold.content}`] : []),
  ];
}

export function describe(scene: CaseScene, replay: Replay | null): Section[] {
  return [
    ...shownSections(scene).map(([title, text]) => ({ title, lines: [text] })),
    ...(replay
      ? [
          {
            title: "Tutor's answer",
            lines: scene.settings.plain_turns ? chatLines(scene, replay) : replayLines(replay),
          },
        ]
      : []),
    ...(replay?.events ? [{ title: 'Tool calls and images', lines: replay.events.flat() }] : []),
    { title: 'Gold, not shown to the tutor', lines: goldLines(scene) },
  ].map(({ title, lines }) => ({ title, lines: lines.flatMap((line) => line.split('\n')) }));
}
