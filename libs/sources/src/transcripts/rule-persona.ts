import { isScreenEvent, type MomentTurn } from '@tutorgauge/tasks/moments';

const UNSURE =
  /\b(?:idk|dunno|(?:don['’]?t|do not) (?:know|get|understand|remember)|not sure|no idea|confus\w+|stuck|forg[eo]t)\b/i;
const HEDGE = /\b(?:i think|i guess|maybe|probably|is it)\b|\d ?\?/i;
const QUESTION = /^(?:how|why|what|where|which|can (?:you|i|we)|do (?:i|we)|should (?:i|we))\b/i;
const REASON = /\b(?:because|cause|cuz|since|so that|that means|which means)\b/i;
const UPSET = /\b(?:ugh+|hate|boring|bored|tired|too hard|so hard|give up|i can['’]?t do)\b/i;
const CHEERFUL = /\b(?:yay+|fun|cool|easy|lol|haha\w*|thanks|thank you)\b|:\)/i;
const CORRECTION =
  /\b(?:not (?:quite|right|correct|exactly)|incorrect|(?:good|nice) try|try (?:it |that )?again|are you sure|(?:check|look) again|recheck|mistake)\b|^(?:no|nope|almost|close)[,.!]/i;
const CONFIRMATION =
  /\b(?:that['’]?s (?:right|correct|it)|(?:is|are) (?:right|correct)[.!]|well done|(?:good|great|nice) (?:job|work)|you got it)|^(?:yes|right|correct|exactly|perfect|excellent)[,.!]/i;

function describeLength(replies: string[]): string {
  const words = replies.map((text) => text.split(/\s+/).length).sort((a, b) => a - b);
  const median = words[Math.floor(words.length / 2)] ?? 0;
  if (median <= 3) return 'The student usually replies in a word or two, or with a bare answer.';
  return `The student usually replies in ${median <= 12 ? 'one short sentence' : 'long or several sentences'}.`;
}

/** How the student's answers fare, going by what the tutor says straight after them. */
function describeAccuracy(speech: MomentTurn[]): string | undefined {
  const reactions = speech.filter(({ role }, at) => role === 'tutor' && speech[at - 1]?.role === 'student');
  const wrong = reactions.filter(({ text }) => CORRECTION.test(text)).length;
  const right = reactions.filter(({ text }) => !CORRECTION.test(text) && CONFIRMATION.test(text)).length;
  if (wrong + right === 0) return undefined;
  if (right > 2 * wrong) return 'The tutor mostly confirms their answers.';
  return wrong > 2 * right ? 'Their answers tend to need correcting.' : 'Their answers are a mix of right and wrong.';
}

/** A persona from the wording of the turns before the cut. The cues are English, and it quotes nothing. */
export function rulePersona(context: MomentTurn[]): string {
  const speech = context.filter((turn) => turn.text.trim() && !isScreenEvent(turn));
  const replies = speech.filter(({ role }) => role === 'student').map(({ text }) => text.trim());
  if (replies.length === 0) return 'The student has not spoken yet, so nothing is known of their habits.';

  const share = (cue: RegExp): number => replies.filter((text) => cue.test(text)).length / replies.length;
  const habit = (cue: RegExp, does: string): string | undefined => {
    const part = share(cue);
    // One reply shows that a thing happens, and not that it is frequent.
    const often = part >= 0.25 && replies.length * part > 1.5;
    return part >= 0.03 ? `They ${often ? 'often' : 'sometimes'} ${does}.` : undefined;
  };
  return [
    describeLength(replies),
    share(/\p{Ll}/u) > 0 && share(/\p{Lu}/u) === 0 ? 'They use no capital letters.' : undefined,
    habit(QUESTION, 'ask questions of their own'),
    habit(REASON, 'give a reason for an answer'),
    habit(HEDGE, 'offer an answer as a guess'),
    habit(UNSURE, 'say that they are lost or do not know'),
    habit(UPSET, 'show frustration or tiredness'),
    habit(CHEERFUL, 'sound cheerful or friendly'),
    describeAccuracy(speech),
  ]
    .filter(Boolean)
    .join(' ');
}
