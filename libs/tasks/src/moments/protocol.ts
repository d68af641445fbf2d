import { HUMAN, InputError, type Play, type Protocol, type Turn } from '@tutorgauge/domain';
import { behaviourPrompts, BEHAVIOURS, scriptedAnswer, variant } from './behaviours';
import { controlTutors } from './builtin/control-tutors';
import type { Moment } from './moment';
import { checkPlayable, modes, playerPrompts, studentPrompt, tutorPrompt } from './player-prompts';
import { humanReplay, realStudentAnswer } from './reference';
import { DEFAULT_MAX_TURNS, buildReplay, roleOfCall, type Replay } from './replay';

const TYPICAL_ANSWERS = {
  tutor:
    'Thanks for showing me how you worked that out. Before we go on, look again at the first step that you wrote. ' +
    'What does each of those numbers stand for in the problem? Draw a quick picture if it helps, and then tell me ' +
    'in your own words what you would try next, and why.',
  student: 'um i think you add them first but im not sure',
};

function next({ item, settings, mode, builtinTutor, answers, events }: Play<Moment, null>): Turn | { replay: Replay } {
  const maxTurns = settings.max_turns ?? DEFAULT_MAX_TURNS;
  if (builtinTutor === HUMAN) return { replay: humanReplay(item, maxTurns) };
  if (!builtinTutor) checkPlayable(item, mode);

  const replay = buildReplay(answers, item.provenance.cut_turn, events);
  if (replay.ended_via !== 'MAX_TURNS' || answers.length >= maxTurns) return { replay };
  if (roleOfCall(answers.length) === 'student') {
    const { behaviour } = settings;
    const index = Math.floor(answers.length / 2);
    return {
      role: 'student',
      prompt: () => studentPrompt(item, replay.turns, behaviour),
      builtin: () => (behaviour ? scriptedAnswer(behaviour, item, index) : realStudentAnswer(item, index)),
    };
  }
  return {
    role: 'tutor',
    prompt: () => tutorPrompt(item, mode, replay.turns),
    builtin(id) {
      const tutor = Object.hasOwn(controlTutors, id) ? controlTutors[id] : undefined;
      if (!tutor) {
        throw new InputError(`builtin/${id} is not a tutor. Choose from ${protocol.builtins.tutor.join(', ')}.`);
      }
      return tutor([...item.context, ...replay.turns]);
    },
  };
}

export const protocol: Protocol<Moment, Replay, null> = {
  modes,
  builtins: { tutor: [...Object.keys(controlTutors), HUMAN], student: ['transcript'] },
  behaviours: BEHAVIOURS,
  prompts: ({ behaviour }) => ({ ...playerPrompts, ...(behaviour && behaviourPrompts(behaviour)) }),
  variant,
  next,
  typicalAnswer: (_scene, role) => TYPICAL_ANSWERS[role],
};
