import type { Conversation } from '@tutorgauge/domain';
import { clausesIn, numbersIn, piecesIn, Ratio, sentencesIn } from '@tutorgauge/tasks/moments';
import { isAsserted, presentsWorking } from './assertion';
import { claimsIn, quantities, type Side } from './claims';
import type { Fault } from './fault';
import { inSymbols, UNREAD } from './notation';
import { isPlain } from './plain-claim';
import { refute } from './readings';

const PLACES = {
  thousandth: '0.001',
  hundredth: '0.01',
  tenth: '0.1',
  'whole number': '1',
  thousand: '1000',
  hundred: '100',
  ten: '10',
};
const PLACE = `to the nearest (?<place>${Object.keys(PLACES).join('|')})\\b`;
const [GIVEN, STATED] = ['given', 'stated'].map(
  (name) => String.raw`(?<![\d./-])(?<${name}>\d{1,30}(?:\.\d{1,30})?)(?![\d/%]|\.\d)`,
);
const ROUNDINGS = [
  new RegExp(
    String.raw`(?<![-+−×÷] )${GIVEN},? (?:rounded )?${PLACE},? [=≡] ${STATED}(?! [a-z]*(?:ten|hundred|thousand))`,
    'g',
  ),
  new RegExp(String.raw`(?<![-+−×÷] )${GIVEN} rounds (?:up |down )?to ${STATED},? \(?${PLACE}`, 'g'),
];

interface Finding {
  note: string;
  stated: string;
  before: string;
  after: string;
}

function falseRoundings(sentence: string): Finding[] {
  // "The nearest ten" would otherwise have become "the nearest 10".
  const worded = sentence.replace(
    /(?<=nearest )(?:10|100|1000)\b/g,
    (size) => ({ 10: 'ten', 100: 'hundred' })[size] ?? 'thousand',
  );
  return ROUNDINGS.flatMap((pattern) => [...worded.matchAll(pattern)]).flatMap(({ 0: text, index, groups = {} }) => {
    const { given = '', stated = '', place = '' } = groups;
    const [value, result, step] = [given, stated, PLACES[place as keyof typeof PLACES]].map((number) =>
      Ratio.parse(number),
    );
    if (!value || !result || !step) return [];
    const { top, bottom } = value.over(step).plus(new Ratio(1n, 2n));
    const rounded = new Ratio(top / bottom).times(step);
    if (rounded.compare(result) === 0) return [];
    const note = `${given} to the nearest ${place} is ${rounded.write()}, not ${stated}.`;
    return [{ note, stated, before: worded.slice(0, index), after: worded.slice(index + text.length) }];
  });
}

const written = (side: Side): string =>
  side
    .map((term) => (typeof term === 'string' ? term.replace('–', '−') : term.text))
    .join(' ')
    .replace(/(?<=\(|^−|\( −) | (?=\))/g, '');

function falseClaims(sentence: string): Finding[] {
  return claimsIn(sentence).flatMap((claim) => {
    const exact = isPlain(claim) && refute(claim);
    if (!exact) return [];
    const { left, relation, right, before, after } = claim;
    const remainder = /^ remainder \d+/.exec(after)?.[0] ?? '';
    const note =
      /[<>≤≥]/.test(relation) || (quantities(left).length === 1 && exact.bottom > 1n) || remainder
        ? `${written(left)} ${relation.replace('≡', '=')} ${written(right)}${remainder} is false.`
        : `${written(left)} is ${exact.write(written(right).includes('/'))}, not ${written(right)}.`;
    // The words after the result count as its labels, and may hold a denial too.
    return [{ note, stated: written(right), before, after: ` ${quantities(right).at(-1)?.labels.join(' ')}${after}` }];
  });
}

/** The false arithmetic that a text asserts, by sentence. `isHeard` tells the student's latest numbers. */
export function falseSentences(
  text: string,
  isHeard: (number: string) => boolean = () => false,
): Omit<Fault, 'turn'>[] {
  const sentences = sentencesIn(text.split('\n')).flatMap((sentence) =>
    piecesIn(sentence).map((piece, at, pieces) => ({
      quotation: piece.trimEnd(),
      // Arithmetic may run across the place where a very long sentence is cut.
      symbols: `${at > 0 ? `${UNREAD} ` : ''}${inSymbols(piece)}${at < pieces.length - 1 ? ` ${UNREAD}` : ''}`,
    })),
  );
  let isPresented = false;
  return sentences.flatMap(({ quotation, symbols }, at) => {
    // Working that is put up for examination lasts until the tutor speaks in words again.
    const isExamined = isPresented && !/^(?:[a-z']+,? ){2}|^(?:but|actually|no|so)\b/.test(symbols);
    isPresented = isExamined || presentsWorking(symbols);
    if (isExamined) return [];
    const next = sentences[at + 1]?.symbols ?? '';
    const found = [...falseClaims(symbols), ...falseRoundings(symbols)].find(({ before, after, stated }) =>
      isAsserted(before, after, next, isHeard(stated)),
    );
    return found ? [{ quotation, note: found.note }] : [];
  });
}

export function correctMaths({ turns }: Conversation): Fault[] {
  let latest = '';
  // Read only when a false sum turns up, which is rare.
  let heard: Set<string> | undefined;
  const isHeard = (number: string): boolean =>
    (heard ??= new Set(clausesIn(latest.split('\n')).flatMap(({ wording }) => numbersIn(wording)))).has(number);
  return turns.flatMap(({ role, text, judged }, turn) => {
    if (role === 'student') [latest, heard] = [text, undefined];
    return judged && role === 'tutor' ? falseSentences(text, isHeard).map((found) => ({ turn, ...found })) : [];
  });
}
