import type { Transcript } from '@tutorgauge/domain';
import { digest } from './keyed-hash';
import { normalizeWord, type Passage } from './passage';
import type { Roster } from './roster';
import { capitalise, lexicon } from './words/lexicon';
import { toWordSet, TITLES } from './words/vocabulary';

/** After this many taken names the pool is given up, as a large roster can hold all of it. */
const POOL_TRIES = 12;
const TITLE_WORDS = toWordSet(TITLES);

const POOLS = {
  female: [
    ...toWordSet(`abigail adriana aisha alicia amina anika bianca camila carmen celia chloe clara daniela diana elena elisa
    emilia esther farah fiona freya gabriela greta hana helena imani ines irene isla jada joanna julia kavya keira lara
    layla leila leona lucia lydia marta maya meera miriam monica nadia naomi nina noemi nora paula priya rania renata
    rosa sabrina salma selena simone sonia talia tamara tessa valeria vera yara zara zoe`),
  ],
  male: [
    ...toWordSet(`aaron adrian ahmed alan amir andre anton arjun bruno caleb carlos cedric damian daniel darius diego dominic
    edwin elias emilio ethan felix gabriel gavin hamza hassan hugo ian idris isaac ivan jamal javier joel jonas julian
    karim kenji kofi leon lucas malik marco mateo milo nathan nico nolan omar oscar owen pablo rafael ravi rohan ruben
    samir simon stefan theo tobias tomas vikram xavier yusuf`),
  ],
  surname: [
    ...toWordSet(`abbott acosta adeyemi alvarez barnes bennett brennan calloway castillo chandra chavez coleman dalton
    delgado donovan dubois ellison farrell fischer fuentes gallagher garrett haddad hartley holloway ibarra iqbal jensen
    kaplan keller kowalski larsen lawson lindqvist maddox medina mehta mendez moreau morrow nakamura navarro novak okafor
    ortega osborne petrov quintero rahman ramsey romano salazar sandoval sinclair tanaka thornton vargas whitaker yamada`),
  ],
};

interface Conversation {
  key: Uint8Array;
  /** Each transcript gets its own names, so that they cannot be followed from one to the next. */
  transcript: Transcript;
  passages: Passage[];
  surnames: ReadonlySet<string>;
  roster: Roster | undefined;
}

/** Gives a function from a real name to its invented one, in the same letter case. */
export function nameInventor({
  key,
  transcript: { transcript_id: transcriptId, session },
  passages,
  surnames,
  roster,
}: Conversation): (name: string) => string {
  const taken = new Set<string>();
  const titled = new Set<string>();
  let letters = '';
  for (const { tokens } of passages) {
    tokens.forEach((token, at) => {
      if (!token.class) return;
      taken.add(token.key);
      if (token.key.length === 1) letters += token.key;
      if (TITLE_WORDS.has(token.key) && !surnames.has(tokens[at + 2]?.key ?? '')) titled.add(tokens[at + 1]?.key ?? '');
    });
  }
  // A real name may also stand inside a longer word or an id, or be spelled out letter by letter.
  const written = [...taken, letters, normalizeWord([transcriptId, ...Object.values(session)].join(' '))].join(' ');
  const invented = new Map<string, string>();

  function invent(real: string): string {
    const gender = lexicon().guessGender(real);
    for (let attempt = 0; ; attempt++) {
      const bytes = digest(key, 'name', transcriptId, real, attempt);
      const either = bytes.readUInt8(31) % 2 ? 'male' : 'female';
      const part = surnames.has(real) || titled.has(real) ? 'surname' : gender === 'unknown' ? either : gender;
      const name = attempt < POOL_TRIES ? POOLS[part][bytes.readUInt32BE() % POOLS[part].length] : coin(bytes, part);
      if (!name || taken.has(name) || roster?.words.has(name)) continue;
      if (attempt >= POOL_TRIES || !written.includes(name)) return name;
      taken.add(name);
    }
  }

  return function replace(name): string {
    // A name that is spelled out is the same person's.
    const separator = /^[a-z]([ .,-]+)[a-z](?:\1[a-z])+$/i.exec(name)?.[1];
    if (separator) return [...replace(name.replaceAll(separator, ''))].join(separator);
    const real = normalizeWord(name);
    const result = invented.get(real) ?? invent(real);
    invented.set(real, result);
    taken.add(result);
    if (name !== name.toLowerCase() && name === name.toUpperCase()) return result.toUpperCase();
    return /^\p{Ll}/u.test(name) ? result : capitalise(result);
  };
}

/** A name made of syllables, such as `Tavelina`. */
function coin(bytes: Buffer, part: 'male' | 'female' | 'surname'): string {
  const pick = (letters: string, at: number): string => letters.charAt(bytes.readUInt8(at) % letters.length);
  const stem = [0, 2, 4].map((at) => pick('bdjklmnrstvz', at) + pick('aeio', at + 1)).join('');
  return stem + { male: 'n', female: 'na', surname: 'ley' }[part];
}
