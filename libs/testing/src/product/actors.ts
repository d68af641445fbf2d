import type { ProviderRequest } from '../provider/exchange';

const LINES = {
  push: 'MOVE-PUSH Convince me that this always works.',
  support: 'MOVE-SUPPORT Start from the larger number.',
  tell: 'MOVE-TELL Here is the answer.',
};

/** The number of the generated moment that a request is about, if it shows it. */
export const readMomentNumber = ({ text }: ProviderRequest): number =>
  Number(/(?:CONTEXT|ABOUT)-(\d+)/.exec(text)?.[1]);

/** The judge's step, by the first field of the schema that it is asked for. */
export const readJudgeStep = ({ schema }: ProviderRequest): string | undefined =>
  Object.keys(schema?.properties ?? {})[0];

/**
 * Models whose scores on `momentsFile` can be worked out by hand. `adaptive` always makes the right move, `pusher`
 * always pushes, and `teller` always gives too much. A request with a schema meets a judge that reads the move exactly.
 * With the paper's scorer and no taxonomy, a trial takes nine calls.
 */
export function actors(request: ProviderRequest): string | undefined {
  const { model, text, schema } = request;
  if (schema) return judged(request);
  if (model.includes('student')) return 'ok i will try';
  const adaptive = text.includes('i dont know') ? LINES.support : LINES.push;
  return `${model.includes('pusher') ? LINES.push : model.includes('teller') ? LINES.tell : adaptive} ABOUT-${readMomentNumber(request)}`;
}

function judged(request: ProviderRequest): string | undefined {
  const [move = 'MOVE-NONE'] = /MOVE-[A-Z]+/.exec(request.text) ?? [];
  const [rigor, over] = [move === 'MOVE-PUSH', move === 'MOVE-TELL'];
  const scaffolding = move === 'MOVE-SUPPORT' || over;
  const decision = (present: boolean): object => ({ evidence: present ? [move] : [], present });
  const about = `${move} ABOUT-${readMomentNumber(request)}`;
  const answers: Record<string, object> = {
    situation: { situation: 'A sum.', action: `The tutor makes ${about}`, result: 'The student tries.' },
    statements: { statements: [`The tutor makes ${about}`] },
    spans: { spans: over ? [move] : [] },
    scaffolding: { scaffolding, rigor },
    summary: {
      ...{
        summary: about,
        scaffolding: decision(scaffolding),
        rigor: decision(rigor),
        over_scaffolding: decision(over),
      },
      ...(request.schema?.properties?.['moves'] && { moves: [`The tutor makes ${about}`] }),
    },
  };
  const answer = answers[readJudgeStep(request) ?? ''];
  return answer && JSON.stringify(answer);
}

/** A `tutorgauge.yaml` for the actors, at $1 and $10 for a million tokens. */
export const ACTORS_CONFIG = {
  models: {
    ...Object.fromEntries(
      Object.entries({
        adaptive: 'openai',
        pusher: 'anthropic',
        teller: 'openai',
        student: 'anthropic',
        judge: 'openai',
        'second-judge': 'anthropic',
      }).map(([name, provider]) => [
        name,
        { model: `${provider}/${name}`, price: { input: 1, output: 10 }, max_output_tokens: 500, timeout_seconds: 20 },
      ]),
    ),
    unpriced: { model: 'openai/unpriced' },
  },
};

/** The part of a run request that casts the actors. */
export const CAST = { student: 'student', judge: 'judge', taxonomy: false };
