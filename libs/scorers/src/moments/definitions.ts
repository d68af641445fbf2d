import { fill } from '@tutorgauge/domain';
import definitions from './prompts/definitions.md';
import overScaffolding from './prompts/over-scaffolding.md';

/** Every judge's prompt takes the terms from the same two files, so that the scorers mean the same by them. */
export function withDefinitions(prompt: string): string {
  return fill(prompt, { definitions: definitions.trim(), over_scaffolding: overScaffolding.trim() });
}
