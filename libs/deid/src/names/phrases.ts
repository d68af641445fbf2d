import { KIN, TITLES, toAlternation } from '../words/vocabulary';

// Patterns for the keys before and after a word, as `keysBefore` and `keysAfter` give them.

export const ends = (pattern: string): RegExp => new RegExp(` ${pattern} $`);
export const starts = (pattern: string): RegExp => new RegExp(`^${pattern} `);

export const OPENING = String.raw`[\^.!?\n]`;
export const RELATIVE = toAlternation(KIN);
export const ADVERB = `(?:${toAlternation('just also always already never still really only even actually literally usually kind_of')} )?`;
/** What people in a lesson do, and things do not. */
const HUMAN_VERB =
  toAlternation(`said says sed told tells asked asks thinks thought helped showed taught teaches wants wanted knows
  knew likes loves hates keeps kept walked called calls texted sits sat took stole borrowed forgot laughed explained
  copied lives joined went got did plays played needs seemed struggled struggles understood understands answered tried
  wrote gave picked picks brought noticed found drew used chose saw shared mentioned agrees agreed disagrees figured
  counted solved decided remembered pointed suggested talked`);
export const PRAISE =
  toAlternation(`well_done job work try effort thinking luck sorry okay ok alright yes yeah yep no nope right correct
  exactly great good nice perfect excellent awesome brilliant amazing fantastic wonderful super lovely wow oh so now please
  ahead turn you worry almost nearly waiting coming joining sharing asking quite close worries there again today sure
  come_on go_on on_up for_it spot_on later week understand sense done think ready idea careful hmm shh question patience
  tomorrow weekend nice_one rush a_go a_look get got say`);

export const AFTER_OPENING = ends(
  `${OPENING}(?: ["“-])?(?: (?:ok|okay|so|now|and|alright|all right|right|yes|yeah|no|well|but|um|oh|then|good)(?: ,)?){0,2}`,
);
export const AFTER_PRAISE = ends(`${PRAISE}(?: ,)?`);
export const AFTER_TITLE = ends(toAlternation(TITLES));
export const BEFORE_STOP = starts(String.raw`(?:[,.!?;:)¶\n–—…]|-(?! \w))`);
export const BEFORE_HUMAN_VERB = starts(
  `${ADVERB}(?:${HUMAN_VERB}|and (?:i|me)|(?:has|had|raised) (?:(?:his|her|their) hands?|a question|an idea|something to)|(?:is|was|'s) ${ADVERB}(?:being|saying|asking|talking|thinking|telling|explaining|sharing|working|sitting|here|absent|sick|ready|stuck|my|in my|\\w+ing (?:me|us|my|at|over))|(?:from|in) (?:my|next door|school|class))`,
);
export const BEFORE_VERB = starts(
  `${ADVERB}(?:${toAlternation("is was has had does will can would could should might must wont cant didnt doesnt isnt wasnt hasnt couldnt both 's 'll here and put made came comes goes")}|[a-z]{3,}ed|[a-z]{3,}s(?! (?:are|were|have|can|include) ))`,
);
export const BEFORE_KIN = starts(`(?:, )?(?:my|our) (?:\\w+ )?${RELATIVE}`);
export const BEFORE_OBJECT = starts(
  `(?:${toAlternation('the a an it them this that these those each all your my me off up down out where which')}|\\d\\S*)`,
);
