import { type BuildContext, enclose, fill, type Finding, InputError, withFormerName } from '@tutorgauge/domain';
import {
  DIAGNOSES,
  featuresText,
  instructions,
  expandRecords,
  recordsText,
  recordText,
  relatedHistory,
  type QuestionBank,
  type Case,
  type Gold,
} from '@tutorgauge/tasks/longterm';
import { z } from 'zod';
import draftPrompt from './prompts/draft.md';
import verifyPrompt from './prompts/verify.md';

/** The first draft, and one more that answers the verifier's objection. */
const ROUNDS = 2;

const NOT_WRITTEN = 'The log does not say what the student wrote, so do not claim to know it.';
const WRITTEN = "Where a record gives the student's answer, it is your best evidence. Do not claim to know any other.";

const Draft = withFormerName(
  z.strictObject({ evidence: z.string(), diagnosis: z.enum(DIAGNOSES), content: z.string() }),
  'evidence',
  'reason',
);
const Check = withFormerName(z.strictObject({ finding: z.string(), accepted: z.boolean() }), 'finding', 'reason');

type Model = NonNullable<BuildContext['models']['draft']>;

function describeEvidence(item: Case, bank: QuestionBank): string {
  const records = expandRecords(item, bank);
  const { answer, analysis } = records.current.question;
  return [
    enclose('related_history', recordsText(relatedHistory(records), bank.language)),
    enclose('statistics', featuresText(item, bank)),
    enclose('current_question', recordText(records.current, bank.language)),
    enclose('solution', [answer.join(', '), analysis].filter(Boolean).join('\n') || '(none)'),
  ].join('\n\n');
}

/** Gold that one model drafts and a second verifies. */
export class Drafting {
  private readonly figures = { accepted: 0, accepted_after_redraft: 0, rejected: 0 };

  private constructor(
    private readonly drafter: Model,
    private readonly verifier: Model,
  ) {}

  /** Null when the user named neither model. */
  static of({ draft, verify }: BuildContext['models']): Drafting | null {
    if (draft && verify) return new Drafting(draft, verify);
    if (draft || verify)
      throw new InputError('Drafted gold must be verified. Give both --draft and --verify, or neither.');
    return null;
  }

  /** Null when the verifier accepts no draft. */
  async goldFor(item: Case, bank: QuestionBank): Promise<Gold | null> {
    const head = `${describeEvidence(item, bank)}\n\n`;
    const request = (prompt: string, tail: string) => ({
      system: instructions(prompt, bank.language),
      head,
      tail,
      once: true,
    });
    let objection = '';
    for (let round = 1; round <= ROUNDS; round++) {
      const draftRequest = request(
        fill(draftPrompt, { written: item.own_answers ? WRITTEN : NOT_WRITTEN }),
        `${objection}Write the reference answer.`,
      );
      const draft = await this.drafter.ask(`draft ${item.key} ${round}`, draftRequest, Draft);
      const shown = enclose('draft', JSON.stringify(draft, null, 1));
      const check = await this.verifier.ask(`verify ${item.key} ${round}`, request(verifyPrompt, shown), Check);
      if (check.accepted) {
        this.figures[round === 1 ? 'accepted' : 'accepted_after_redraft']++;
        const { diagnosis, evidence, content } = draft;
        return { source: 'model', memory: [], diagnosis, reason: evidence, content: content.trim() };
      }
      objection = `${shown}\n\n${enclose('objection', check.finding)}\n\n`;
    }
    this.figures.rejected++;
    return null;
  }

  finding(): Finding {
    const notes = [`Drafted by ${this.drafter.name} and verified by ${this.verifier.name}.`];
    if (this.figures.rejected) notes.push('A case whose drafts were both rejected stays unlabelled.');
    return { title: 'Model-labelled gold', figures: this.figures, notes };
  }
}
