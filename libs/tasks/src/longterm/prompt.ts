import { fill, type Prompt } from '@tutorgauge/domain';
import type { CaseScene } from './case';
import { featuresText } from './features';
import { languagePhrase } from './language';
import { memoryQuestions } from './memory-questions';
import diagnoses from './prompts/diagnoses.md';
import task from './prompts/task.md';
import { recordsText, recordText } from './record';
import { shownRecords } from './settings';

/** Puts the diagnoses' definitions and the dataset's language into a prompt. */
export function instructions(template: string, language: string | null): string {
  return fill(template, { diagnoses: diagnoses.trim(), language: languagePhrase(language) }).trim();
}

/** The parts of the tutor's message, by heading. */
export function shownSections(scene: CaseScene): [string, string][] {
  const { history, current } = shownRecords(scene);
  const { language } = scene.shared;
  const queries = memoryQuestions(scene).map(({ id, query }) => `- ${id}: ${query}`);
  const sections: [string, string][] = [
    ['Interaction history', recordsText(history, language)],
    ['Current question', recordText(current, language)],
  ];
  if (scene.settings.features) sections.push(['Features', featuresText(scene.item, scene.shared)]);
  return [...sections, ['Memory queries', queries.join('\n') || '(none)']];
}

export function tutorPrompt(scene: CaseScene, teaching: string): Prompt {
  const { language } = scene.shared;
  const [head = '', ...rest] = shownSections(scene).map(([title, text]) => `### ${title.toUpperCase()}\n${text}\n\n`);
  const tail = `${rest.join('')}Now reply with the JSON object.`;
  const mode = instructions(teaching, language);
  const format = instructions(task, language);
  return {
    system: `${mode}\n\n${format}`,
    head,
    tail,
    once: true,
    // A team's own tutor may be sent the messages alone, so the one message holds the whole task.
    chat: { instructions: mode, context: '', messages: [{ role: 'user', content: `${format}\n\n${head}${tail}` }] },
  };
}
