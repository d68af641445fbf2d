import { phrase, words } from '../text/format';

/** As the form for a new run calls them. */
const TITLES: Record<string, string> = {
  max_turns: 'Turns of a replay',
  history: 'Records shown',
  related_only: 'Only related records',
  features: 'Figures from the history',
  taxonomy: 'Moves classified',
  sample: 'Sample of items',
};

export function describeSetting([name, text]: [string, string]): string {
  return `${TITLES[name] ?? words(name)}: ${['true', 'false'].includes(text) ? phrase(text === 'true') : text}`;
}
