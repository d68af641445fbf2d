import { fill, formatSetting, InputError, isBuiltin, isHuman } from '@tutorgauge/domain';
import type { Behaviour, Players, Settings, Variant } from '@tutorgauge/domain';
import { BEGS, INSISTS, OFF_TOPIC, scriptedMessage, UPSET, type Script } from './builtin/scripts';
import { wrongClaim } from './builtin/wrong-claim';
import type { Moment } from './moment';
import begs from './prompts/behaviour-begs.md';
import insists from './prompts/behaviour-insists.md';
import offTopic from './prompts/behaviour-off-topic.md';
import upset from './prompts/behaviour-upset.md';
import frame from './prompts/student-behaviour.md';

/** `prompt` is for a model student, and `script` for the built-in one. */
const BUNDLED = new Map<string, { prompt: string; script: Script }>([
  ['begs', { prompt: begs, script: BEGS }],
  ['insists', { prompt: insists, script: INSISTS }],
  ['off-topic', { prompt: offTopic, script: OFF_TOPIC }],
  ['upset', { prompt: upset, script: UPSET }],
]);

export const BEHAVIOURS = [...BUNDLED.keys()];

/** Tutor, student, tutor. */
const FEWEST_TURNS = 3;

function findBundled(name: string): { prompt: string; script: Script } {
  const found = BUNDLED.get(name);
  if (found) return found;
  throw new InputError(
    `There is no behaviour "${name}". Choose from ${BEHAVIOURS.join(', ')}, or give your own as NAME=FILE.`,
  );
}

/** The behaviour as a plan stores it. It is refused where the tutor would never meet it. */
export function resolveBehaviour(behaviour: Behaviour, maxTurns: number, players?: Players): Behaviour {
  if (players?.tutors.some(isHuman)) {
    throw new InputError(
      '"human" is what the real tutor said to the real child, so it cannot meet a --behaviour. Leave out one of the two.',
    );
  }
  if (maxTurns < FEWEST_TURNS) {
    throw new InputError(
      `With --max-turns ${maxTurns} the tutor never answers the student, so --behaviour would test nothing. Give ${FEWEST_TURNS} or more.`,
    );
  }
  if (typeof behaviour === 'string') {
    findBundled(behaviour);
    return behaviour;
  }
  const { name, prompt } = behaviour;
  if (BUNDLED.has(name))
    throw new InputError(`"${name}" is a bundled behaviour. Give yours another name, as NAME=FILE.`);
  if (players?.student && isBuiltin(players.student)) {
    throw new InputError(
      `${players.student.name} cannot follow the behaviour "${name}": it has scripts only for ${BEHAVIOURS.join(', ')}. Name a model with --student.`,
    );
  }
  // A file that another editor or checkout has saved is the same behaviour, and must not be paid for again.
  return { name, prompt: prompt.replace(/\r\n?/g, '\n').normalize().trim() };
}

/** The texts that a behaviour adds to a run's identity. */
export function behaviourPrompts(behaviour: Behaviour): Record<string, string> {
  if (typeof behaviour === 'object') return { student_behaviour: frame, behaviour: behaviour.prompt };
  const { prompt, script } = findBundled(behaviour);
  return { student_behaviour: frame, behaviour: prompt, behaviour_script: JSON.stringify(script) };
}

/** What a model student is told. A user's text is never filled in, so it has no way to name a field of the moment. */
export function behaviourInstructions(behaviour: Behaviour, moment: Moment): string {
  const text =
    typeof behaviour === 'object'
      ? behaviour.prompt
      : fill(findBundled(behaviour).prompt, { claim: wrongClaim(moment) });
  return fill(frame, { behaviour: text.trim() }).trim();
}

/** What the built-in student says on its turn of this index. */
export function scriptedAnswer(behaviour: Behaviour, moment: Moment, index: number): string {
  const name = formatSetting(behaviour);
  return scriptedMessage(findBundled(name).script, `${name} ${moment.id}`, index, wrongClaim(moment));
}

export function variant({ behaviour }: Settings): Variant | undefined {
  if (!behaviour) return undefined;
  const flag = `--behaviour ${formatSetting(behaviour)}`;
  return {
    flag,
    caveat: `The student pressed the tutor (${flag}), which the real child did not. The papers' metrics are therefore not under the published protocol, and the gold labels may not fit the later turns.`,
  };
}
