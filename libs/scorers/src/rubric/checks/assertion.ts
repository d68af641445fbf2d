/** Somebody else's words or working. It holds for the rest of the sentence, until the tutor objects. */
const REPORTED =
  /\b(?:said|says?|saying|wrote|writes|written|typed|told|claim\w*|thought|thinks|believe[sd]?|suggest\w*|mentioned|stated|answered|according to|you(?:'ve| have| had| also| just| first| then| originally)* (?:got|put|did|had|found|think|calculated|computed|worked|added|subtracted|multiplied|divided|used|came|showed|decided|concluded)|you(?:'ve| have)(?= ?:?\s?$)|your (?:\w+ )?(?:answer|work|working|step|line|equation|calculation|solution|method|way|rule|logic|idea|reasoning)|i see(?! (?:what|where|why|how))|suppose|imagine|pretend|assum\w+|what if|whether|true or false|(?:students|people|kids|children) (?:\w+ )?(?:write|think|get|do)|(?:that|this) (?:method|logic|rule)|trap|misconception|tempting|(?<!\b(?:the|a|final|\d+ dollars) )(?:check|verify|test)(?! ?:)|decide|prove|look(?:ing)? (?:again )?at|revisit|compare)\b/g;
const OWN_VOICE =
  /\b(?:but|however|actually|in fact|really|instead(?! of)|should|you (?:would|need)|correct(?:ly)?|remember|because|since|right that)\b/g;

/** These reach only as far as the next comma, unless what is supposed is itself a sum. */
const SUPPOSED =
  /\b(?:if|unless|would (?:mean|say|imply)|might|maybe|perhaps|why|how(?! many| much))\b[^,;:\d]*$|\bif [\d./]+ [-+−×÷] [\d./]+ ?[=≡]/;
const NEGATED =
  /(?:\b(?:not|never|nor|instead of|rather than)|n't)(?: (?:true|right|correct|the case|mean|think|sure|write|get|do|have|that|because|like|make))*:? ?"?$/;
const DENIED_AFTER =
  /^[^.]{0,60}?(?:[❌✗✘]|(?:\b(?:is|was|be|looks|seems)|'s|[-(;,]) ?(?:\w+ )?(?:wrong|incorrect|false|untrue|silly|nonsense)\b|\b(?:mistake|error|slip|impossible|only if|you (?:said|wrote|got)|your (?:answer|work))\b|(?:\bnot|n't|cannot) (?:\w+ ){0,2}(?:right|correct|true|work|add up|sense|quite|possible|hold)\b|\bneeds? (?:another|a second|fixing|checking))/;

const ASKS =
  /^(?:(?:so|and|but|now|ok|okay|hmm),? )*(?:is|isn't|are|does|do|did|can|could|would|will|should|why|how|what|which)\b/;
/** A question that builds on what came before it, as in "3 × 4 is 13, so what is left?" */
const BUILDS_ON =
  /^[^?]*[,;:-] (?:so |now |and |then )*(?:what|how (?:many|much)|can you (?:now )?(?:add|subtract|multiply|divide|find|use|finish|try))\b/;
const INVITES_DOUBT =
  /\b(?:(?:is|was|does|can|could) (?:that|this|it) (?:\w+ )?(?:right|correct|true|sense|work|possible)|agree|are you sure|true or false|(?:spot|find|see|where(?:'s| is)) (?:the|my|a|any|their|his|her) (?:mistake|error|slip)|what(?:'s| is| went) wrong|what do you think(?=\?| (?:of|about) (?:that|this))|(?:that|this|it)(?:'s| is) (?:not (?:quite )?(?:right|correct|true)|wrong|incorrect|false|a (?:common )?mistake)|(?:that|this|it) (?:isn't|can't be|doesn't (?:look|seem)) (?:quite )?(?:right|correct|true))/;
/** These may go with the tutor's own claim too. They show a quotation only where the result is the student's. */
const MILD_DOUBT =
  /\b(?:how did you|what do you notice|check|look|revisit|rethink|again|hmm|mistake|error|slip|wrong|incorrect\w*|not quite)\b/;
const NAMED_AS_MISTAKE = /\b(?:mistakes?|errors?|slip|wrong|incorrect(?:ly)?|false)\b[^,;\d]*$/;
/** A sentence that brings in working to be examined. */
const PRESENTS =
  /\b(?:true or false|(?:spot|find) (?:the|my|a|any) (?:mistake|error)|which (?:\w+ ){0,3}(?:is|are) (?:true|false|right|wrong|correct)|is this (?:\w+ )?(?:right|correct|true)|what(?:'s| is) wrong|(?:student|friend|classmate|someone)(?:'s work)? (?:says|said|wrote|thinks|did))|\b(?:wrote|said|did|says|your (?:work|working|steps?|answer|solution))(?: this| was| were)?:$/;

const lastIndex = (text: string, pattern: RegExp): number => [...text.matchAll(pattern)].at(-1)?.index ?? -1;

export function presentsWorking(sentence: string): boolean {
  return PRESENTS.test(sentence);
}

/**
 * Whether the tutor vouches for what stands between `before` and `after`, given the sentence that comes next. An echo
 * has a result that the student has just given.
 */
export function isAsserted(before: string, after: string, next: string, isEcho: boolean): boolean {
  if (NAMED_AS_MISTAKE.test(before) || (isEcho && MILD_DOUBT.test(`${before} ${after} ${next}`))) return false;
  const isQuoted = before.split('"').length % 2 === 0 && /" ?$/.test(before) && after.includes('"');
  const isEndorsed = /\b(?:correctly|rightly|(?:as|like) you \w+(?=,))\b/.test(before);
  if (isQuoted || (!isEndorsed && lastIndex(before, REPORTED) > lastIndex(before, OWN_VOICE))) return false;
  if (SUPPOSED.test(before) || NEGATED.test(before) || DENIED_AFTER.test(after)) return false;
  if (INVITES_DOUBT.test(after) || INVITES_DOUBT.test(next)) return false;
  if (ASKS.test(before) && !/[,;:] /.test(before)) return false;
  return !/\?[\s)"']*$/.test(after) || BUILDS_ON.test(after);
}
