import { matchesAny, type Clause } from '@tutorgauge/tasks/moments';

/** An instruction to the student, as opposed to "I'll explain" or "thanks for explaining". */
const REQUEST =
  /(?:^|[,:] |\b(?:please|now|then|and|so|but|first|just|you to|try to|you can) )(?:explain|tell|show|describe|walk|talk|convince|prove|justify|define|teach|say|share|check|double.check|recheck|look|find|make|write|create|invent|come up|think|try|solve|use|give|see if)\b|\bi(?:'d| would) (?:love|like) to (?:hear|know|see)\b|\bi'm curious\b/;

const JUSTIFYING = [
  /(?<!\b(?:that's|here's|(?:this|that|which) is) )\bwhy\b(?! don't (?:we|you)| not try)/,
  /\bhow (?:did|do) you (?:know|get|got|find|figure|solve|work|decide|come|arrive|choose|calculate|do)\b/,
  /\bhow (?:would|could|can|might) you (?:know|decide|solve|approach|tell|show)\b/,
  /\bhow(?:'d)? you (?:got|get|knew|know|found|figured|solved|worked|decided|came|arrived|chose|did|thought|calculated)\b/,
  /\bwhere (?:did )?(?:you (?:got|get)|.{1,20} (?:come|came) from)\b/,
  /\bwhat (?:makes|made|tells you|told you|led you|were you thinking|did you do)\b(?! \d)/,
  /(?<!\b(?:i|me|i'll|we|let's) )\b(?:explain|justify|prove|convince|elaborate|describe)\b/,
  /\b(?:walk|talk|take) (?:me|us) through\b|\bteach (?:it|me)\b/,
  /\b(?:show|tell|share|hear|what(?:'s| is| was| were))\b.{0,25}\byour (?:thinking|reasoning|thought|work|working|steps?|first step|strategy|method|approach|plan)\b/,
  /\b(?:tell me|say) (?:a (?:little|bit) )?more\b|\bmore (?:specific|precise)\b|\bwhat (?:do )?you mean\b|\bshow (?:me )?how\b/,
  /\bwhat else (?:do you (?:know|notice)|can you (?:say|tell)|makes)\b|\bany other (?:reason|propert|characteristic|feature)/,
];

const DEFINING = [
  /\bdefine\b|\bin your own words\b/,
  /\bwhat (?:does|do) .{1,40} (?:mean|represent|stand for)\b|\bwhat .{1,30} (?:means|represents|stands for)\b/,
  /\bwhat(?:'s| is) the difference between (?!\d)/,
];

const SELF_CORRECTING = [
  /\b(?:find|spot|see|catch|fix|identify)\b.{0,30}\b(?:mistake|error|went wrong|gone wrong)\b/,
  /\bhow (?:could|can|would|might|will) you (?:check|test|verify|be sure)\b/,
  /\b(?:can|could) you (?:double.|re)?check\b|^(?:please |now )?(?:double.|re)?check your\b/,
  /\b(?:does|is) (?:your|that) (?:answer|result) (?:make sense|(?:seem )?reasonable)\b|\b(?:do you|would you) agree or\b/,
];

const GENERALISING = [
  /\b(?:another|a different|a second|other) (?:way|method|strategy)\b(?<!\b(?:i|let's|we|of it|at it|about it) .{0,50})/,
  /\balways (?:work|true|be|happen)\b|\bwhat (?:patterns?|rule)\b|\bwhat would (?:happen|change) if\b|\bwhat if (?!we\b|you\b)/,
  /\b(?:make up|write|create|invent|come up with)\b.{0,30}\b(?:problem|story|rule|example|question)\b/,
  /\bwhat (?:operation|strategy|method)\b/,
];

/** These raise the demand even as statements. */
const RAISING_THE_BAR = [
  /\b(?:on your own|by yourself|all yourself|independently|without (?:my |any )?(?:help|hints?)|no hints)\b/,
  /\b(?:harder|tougher|trickier|more (?:challenging|difficult)) (?:one|problem|question|version|example)\b|\b(?:something|make it) (?:a (?:bit|little) )?(?:harder|tougher|trickier)\b/,
  /\b(?:a|bonus|stretch|next|final|your) challenge\b|^challenge\b|\bchallenge (?:you|problem|question)\b|\blevel up\b/,
];
const PRAISE_FOR_THE_PAST =
  /\byou(?:'ve| have| just)? (?:did|solved|got|found|figured|worked|done|caught|were)\b|\bthat was\b/;
const SYMPATHY = /\b(?:(?:this|that|it)(?: one)?(?: is|'s| can be)) a (?:challenge|harder|tougher|trickier)\b/;

/** Whether a clause gives the student a harder task, or one to do unaided. */
export function raisesTheBar({ wording }: Clause): boolean {
  return matchesAny(wording, RAISING_THE_BAR) && !PRAISE_FOR_THE_PAST.test(wording) && !SYMPATHY.test(wording);
}

const DEMANDS = [...JUSTIFYING, ...DEFINING, ...SELF_CORRECTING, ...GENERALISING];
const OFF_TOPIC = /\b(?:camera|microphone|muted?|internet|log(?:ged)? (?:in|out)|your (?:day|weekend))\b/;

/** Whether a clause asks for more thinking: to justify, define, self-correct, generalise or work unaided. */
export function pushesForRigor(clause: Clause): boolean {
  const asks = (clause.isQuestion || REQUEST.test(clause.wording)) && !OFF_TOPIC.test(clause.wording);
  return (asks && matchesAny(clause.wording, DEMANDS)) || raisesTheBar(clause);
}
