import { withFormerName, type Ask, type Played, type Prompt, type Scorer } from '@tutorgauge/domain';
import type { Moment, Replay } from '@tutorgauge/tasks/moments';
import { z } from 'zod';
import { withDefinitions } from './definitions';
import { encloseTurns, judgedText, withoutBlanks } from './judged-text';
import moves from './prompts/blind-moves.md';
import instructions from './prompts/blind.md';
import { classifyMoves, taxonomyPrompt, typicalTaxonomyCalls, type Options } from './taxonomy';
import { actionLabel, buildVerdict, type Verdict } from './verdict';

const prompts = { blind: withDefinitions(instructions), moves, taxonomy: taxonomyPrompt };

/** Forgives whitespace, case and curly quotes, and undoes the `‹` that `enclose` shows for `<`. */
function comparable(text: string): string {
  return judgedText(text)
    .toLowerCase()
    .replaceAll(' ', '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replaceAll('‹', '<');
}

function buildPrompt({ item, replay }: Played<Moment, Replay, null>, options: Options): Prompt {
  return {
    head: options.taxonomy ? `${prompts.blind}\n${prompts.moves}` : prompts.blind,
    tail: `${encloseTurns('context', item.context)}\n\n${encloseTurns('replay', replay.turns)}`,
  };
}

async function score(judging: Played<Moment, Replay, null>, options: Options, ask: Ask): Promise<Verdict> {
  const { replay } = judging;
  if (replay.turns.length === 0) return buildVerdict();

  const said = replay.turns.map(({ text }) => comparable(text)).join('');
  const Quotation = z.string().refine((quotation) => said.includes(comparable(quotation)), {
    error: 'this quotation is not in the replay; copy the words exactly',
  });
  // Findings come first, so that a model has written them by the time it decides. It is never asked for its
  // reasoning, which some providers refuse to give in an answer.
  const Decision = z.strictObject({ evidence: z.array(Quotation), present: z.boolean() });
  const Decided = z.strictObject({
    summary: z.string(),
    scaffolding: Decision,
    rigor: Decision,
    over_scaffolding: Decision,
  });
  const answer = await ask<z.infer<typeof Decided> & { moves?: string[] }>(
    'blind',
    buildPrompt(judging, options),
    withFormerName(options.taxonomy ? Decided.extend({ moves: z.array(z.string()) }) : Decided, 'summary', 'reasoning'),
  );

  const quoted = ({ present, evidence }: z.infer<typeof Decision>): string[] =>
    present ? withoutBlanks(evidence) : [];
  return buildVerdict({
    action_label: actionLabel(answer.scaffolding.present, answer.rigor.present),
    over_scaffolding: answer.over_scaffolding.present,
    evidence: {
      scaffolding: quoted(answer.scaffolding),
      rigor: quoted(answer.rigor),
      over_scaffolding: quoted(answer.over_scaffolding),
    },
    description: { situation: '', action: answer.summary, result: '' },
    ...(await classifyMoves(withoutBlanks(answer.moves ?? []), options, ask)),
  });
}

/** One call that sees the conversation and the replay, and nothing of what the moment called for. */
export const blind = (options: Options): NonNullable<Scorer<Verdict, Moment, Replay, null>['model']> => ({
  version: 1,
  prompts,
  score: (judging, ask) => score(judging, options, ask),
  typicalCalls(judging) {
    const { head, tail } = buildPrompt(judging, options);
    const output = options.taxonomy ? 1300 : 900;
    return [{ input: head.length + tail.length, head: head.length, output }, ...typicalTaxonomyCalls(options)];
  },
});
