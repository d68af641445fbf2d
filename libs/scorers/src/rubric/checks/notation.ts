import { withDigits } from '@tutorgauge/tasks/moments';

type Rewrite = readonly [pattern: RegExp, replacement: string];

/** Stands for mathematics that is not read, such as a root or an unknown. No claim that touches it is checked. */
export const UNREAD = '§';

const TYPESET: Rewrite[] = [
  [/[‘’ʼ]/g, "'"],
  [/[“”]/g, '"'],
  [/^(?:[#>]+|[-*•]|\d{1,2}[.)])\s+/g, ''],
  [/https?:\S+/g, UNREAD],
  [/\{,\}|(?<=\d)\\,(?=\d{3})/g, ','],
  [/\\(?:text\w*|math\w+|boxed|underline)\s*\{([^{}]*)\}/g, ' $1 '],
  [/\\[dt]?frac\s*(?:\{\s*(\d+)\s*\}|(\d))\s*(?:\{\s*(\d+)\s*\}|(\d))/g, ' $1$2/$3$4 '],
  [/\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g, ' (($1) ÷ ($2)) '],
  [/\^\s*\{([^{}]*)\}/g, '^($1)'],
  [/\\(?:times|cdot)(?![a-z])|[·⋅∙✕✖]|\\\*/g, '×'],
  [/\\div(?![a-z])/g, '÷'],
  [/\\approx(?![a-z])|=\s*~/g, '≈'],
  [/\\leq?(?![a-z])|<=/g, '≤'],
  [/\\geq?(?![a-z])|>=/g, '≥'],
  [/\\lt\b/g, '<'],
  [/\\gt\b/g, '>'],
  [/\\(?:left|right|q?quad|displaystyle)(?![a-z])|\\[()[\],;! ]|&(?==)/g, ' '],
  [/\\\\|\\(?:begin|end)\{[a-z*]*\}|[-=]+>|[→⇒—]/g, ' ; '],
  [/\\(?=[$%])/g, ''],
  [/\\[a-z]+|[!/]=|=\/=|=\?|\?=|≠|_{2,}|(?<=\d)!(?= ?[-=+×*/])|(?<=\d)(?:\.\.\.|…)/g, ` ${UNREAD} `],
  [/(?<=\d)\*\*(?=\d)/g, '^'],
  [/\*\*|`|\p{Cf}|\p{Variation_Selector}/gu, ''],
  // A pair of dollar signs around a formula is LaTeX; a sign that opens a number and is not closed is money.
  [/\$\$/g, ' '],
  [/\$(?!\s)([^$]*[^\s$(+*/×=-])\$(?![\d.])/g, ' $1 '],
  [/(?<![\w)])\*(?=[\w$])([^*]*[^\s*])\*(?![\w(])/g, '$1'],
  [/\s+/g, ' '],
  [/(?<=\d),(?=\d{3}(?!\d))/g, ''],
  [/[$£€] ?(-?\d*\.?\d+(?: (?:thousand|million|billion))?)(?: dollars?)?/g, '$1 dollars '],
  [/(?<=\d) ?[$£€]/g, ' dollars '],
  [/(?<=\d) ?¢/g, ' cents '],
  [/(?<=\d) ?in\b(?! [a-z\d])/g, ' inches '],
  [/°/g, ' degrees '],
  [/ ?(?:%|\bper ?cent\b)/g, '%'],
  [/\ba (?=(?:hundred|thousand|million|dozen)\b)/g, 'one '],
  [/\b(?:an?) (?=(?:half|third|quarter|fourth|fifth|sixth|eighth|tenth)\b)/g, 'one '],
  // Quarters may be coins, so they stay a unit.
  [/(?<!\b(?:one|1))[ -]quarters\b/g, '  quarters'],
];

const N = String.raw`\d*\.?\d+(?:/\d+)?`;
const GIVES = String.raw`(?:(?:we|you)(?:'d|'ll| would| will| should)? (?:get|end up with)|(?:which|that|it) (?:equals|makes|gives(?: us| you)?)|the (?:correct )?(?:answer|result) (?:is|should be|would be))`;
const IS = String.raw`(?:(?:is|are) (?:equal to|equivalent to|the same as)|(?:would|should|will) (?:be|equal|give(?: us| you)?)|is|are|equals?|makes?|gives(?: us| you)?|comes to|leaves(?: us with| you with)?|(?:simplifies|reduces) to)`;
/** Only where the result follows at once: in "add 5 to 3 × 4" the 3 is not the whole operand. */
const phrase = (words: string): RegExp =>
  new RegExp(String.raw`\b(?:(?:if|when) (?:we|you) )?${words}(?: together)?(?=,? (?:${GIVES}|${IS})\b| ?=)`, 'g');

const SPOKEN: Rewrite[] = [
  [/\s+/g, ' '],
  [/(?<=\d) point (\d+)(?: (\d)\b)?(?: (\d)\b)?/g, '.$1$2$3'],
  [/\b(\d+) and (\d+\/\d+)(?!\d| of \d| ?[=≡]| is )/g, '$1 $2'],
  [/\bnegative (?=[\d.])/g, '-'],
  [/(?<!\d )\bhalf of (?=\d)/g, '1/2 of '],
  [phrase(`(?:(?:the )?sum of|add(?:ing)?) (${N}) (?:and|to) (${N})`), '; $1 + $2'],
  [phrase(`(?:subtract(?:ing)?|take|taking) (?:away )?(${N}) (?:away )?from (${N})`), '; $2 − $1'],
  [phrase(`(?:(?:the )?product of|multiply(?:ing)?) (${N}) (?:and|by|with) (${N})`), '; $1 × $2'],
  [phrase(`(?:(?:the )?quotient of|divide|dividing) (${N}) (?:by|and) (${N})`), '; $1 ÷ $2'],
  [phrase(`(?:double|twice) (${N})`), '2 × $1'],
  [/\b(\d+) (?:goes|fits) into (\d+) (?:exactly )?(\d+) times/g, '$2 ÷ $1 is $3 whole'],
  [/(?<=[\d)]) squared\b/g, '^2'],
  [/(?<=[\d)]) cubed\b/g, '^3'],
  [/ to the power of /g, '^'],
  [/(?<=\b(?:try|job|work|effort|mistake|close|quite|remember|hint|again|yes|no|right)|[.!?]) [-–] /g, ' ; '],
  [/\bplus\b/g, '+'],
  [/\b(?:minus|take away)\b/g, '−'],
  [/\bmultiplied by\b|(?<=[\d)] )(?:groups|lots|rows|sets) of(?= \d)|\btimes(?= -?[\d.(])|\*/g, '×'],
  [/(?<=[\d)%]|[a-z] ) ?x(?= ?(?:[\d(]|\.\d|-\d(?<=[^a-z] x -\d)))/g, ' × '],
  [/\bdivided by\b/g, '÷'],
  [/(?<=\d) out of (?=\d)/g, '/'],
  // People disagree on how these bind: "half of 10 + 4", "6 ÷ 2(1 + 2)", "3 : 4 + 1".
  [/(?<=%|\d\/\d+) of (?=[\d.]+ ?[-+−])|(?<=[÷/] ?\d+)(?=\()|(?<=\d) : (?=\d)/g, ` ${UNREAD} `],
  [/(?<=%|\d\/\d+) of (?:the )?(?=\d)/g, ' × '],
  [/,? (?:with )?(?:a )?remainder (?:of )?(?=\d)|(?<=\d) ?r ?(?=\d)/g, ' remainder '],
  [/\bis (?:greater|bigger|larger|more) than\b/g, '>'],
  [/\bis (?:less|smaller) than\b/g, '<'],
  [
    new RegExp(
      String.raw`,? (?:${GIVES}|(?:actually |also |just |still )?${IS})(?: (?:actually|just|exactly|indeed|really|simply|only|still|also))?(?= -?[\d.(]| (?:about|approximately|roughly|around|nearly|almost) \d)`,
      'g',
    ),
    ' ≡',
  ],
  [/[=≡] ?(?:about|approximately|roughly|around|nearly|almost) /g, '≈ '],
];

const rewrite = (text: string, rewrites: Rewrite[]): string =>
  rewrites.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);

/**
 * A sentence of bounded length with its arithmetic in symbols, and `≡` for an "is" that may mean equality. Unlike a
 * clause's wording it drops nothing that could change a value.
 */
export function inSymbols(sentence: string): string {
  const plain = sentence
    .toLowerCase()
    .replace(/(?<=[\d)])[⁰¹²³⁴-⁹⁻]+/g, (exponent) => `^(${exponent.normalize('NFKD')})`)
    .replace(/[¼-¾⅐-⅞]/g, (glyph) => ` ${glyph.normalize('NFKD').replace('⁄', '/')}`);
  return rewrite(withDigits(rewrite(plain, TYPESET)), SPOKEN).trim();
}
