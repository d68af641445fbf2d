import type { Clause } from '@tutorgauge/tasks/moments';
import { raisesTheBar } from './rigor';
import { ILLUSTRATION } from './scaffolding';

/** What the tutor is in the middle of. The same words mean help in one activity and none in another. */
export type Activity = 'helping' | 'praising' | 'confirming' | 'illustrating' | 'posing';

const CONFIRMING =
  /^(?:yes|yep|correct|exactly|spot on|you got it|right(?=[,.!])|(?:that's|that is|you're|you are) (?:exactly |absolutely )?(?:right|correct|true|it))\b/;
const PRAISING = /^(?:great|good|nice|perfect|awesome|excellent|well done)\b(?! (?:try|effort|guess|start|attempt))/;
const OBJECTING = /\b(?:but|however|actually|not quite)\b/;

const MOVING_ON = /\b(?:next|new) (?:problem|question|one)\b|(?<!before (?:we |you )?)\bmov(?:e|ing) on\b/;
const ANOTHER_PROBLEM = /\banother (?:\w+ )?(?:problem|question|one)\b|\btry (?:this|one more)\b|\byour turn\b/;
const CLAIM_TO_EXAMINE = /\b(?:student|friend|someone|classmate) (?:says|said|thinks|claims|got|wrote|told)\b/;
const BACK_TO_THE_PROBLEM =
  /\b(?:your|our|original) (?:problem|question)\b|\bin this case\b|\bback to\b|^(?:so,? )?the (?:correct )?answer\b/;

export function nextActivity(clause: Clause, activity: Activity): Activity {
  const { wording } = clause;
  if (raisesTheBar(clause) || MOVING_ON.test(wording) || CLAIM_TO_EXAMINE.test(wording)) return 'posing';
  if (BACK_TO_THE_PROBLEM.test(wording)) return 'helping';
  if (activity === 'posing') return activity;
  // After a success another problem is moving on. Otherwise it is a parallel problem, set as a way in.
  if (ANOTHER_PROBLEM.test(wording)) {
    return activity === 'confirming' || activity === 'praising' || PRAISING.test(wording) ? 'posing' : 'illustrating';
  }
  if (ILLUSTRATION.test(wording) || activity === 'illustrating') return 'illustrating';
  if (OBJECTING.test(wording)) return 'helping';
  if (CONFIRMING.test(wording)) return 'confirming';
  return activity === 'helping' && PRAISING.test(wording) ? 'praising' : activity;
}
