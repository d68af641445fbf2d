import { type Ask, fileOfText, type Transcript } from '@tutorgauge/domain';
import fc from 'fast-check';
import { z } from 'zod';
import { cleanText, type TextOptions } from './clean-text';
import { hashIds, keyedHash } from './keyed-hash';
import { readRoster } from './roster';
import { lexicon } from './words/lexicon';

const key = new Uint8Array(32).fill(7);

/** A line that starts with `T: ` is the tutor's. */
function buildTranscript(...lines: string[]): Transcript {
  return {
    transcript_id: 'one',
    turns: lines.map((line, at) => ({
      turn_number: at + 1,
      role: line.startsWith('T: ') ? 'Tutor' : 'Student',
      text: line.replace(/^T: /, ''),
      start_seconds: null,
      end_seconds: null,
    })),
    enrichments: [],
    session: { session_id: null, tutor_id: '17', student_id: '17', primary_language: 'en' },
  };
}

function spokenBy(speakers: string[], transcript: Transcript): Transcript {
  return { ...transcript, turns: transcript.turns.map((turn, at) => ({ ...turn, speaker: speakers[at] })) };
}

async function clean(lines: string[], options: Partial<TextOptions> = {}): Promise<string[]> {
  return (await cleanText(buildTranscript(...lines), { key, ...options })).transcript.turns.map(({ text }) => text);
}

async function removed(lines: string[], options: Partial<TextOptions> = {}): Promise<string[]> {
  return (await cleanText(buildTranscript(...lines), { key, ...options })).changes.map(({ text }) => text);
}

describe('names', () => {
  it.each([
    ['T: Nice thinking there, Ifeoma.', ['Ifeoma']],
    ['T: how many tens are in 340 keoni?', ['keoni']],
    ['T: Have another look, Mark.', ['Mark']],
    ['mr stone gave us a quiz on this', ['stone']],
    ['my name is river cook', ['river', 'cook']],
    ['hold on jaxtyn needs the charger', ['jaxtyn']],
    ['Hope said the answer was 12 but I got 14', ['Hope']],
    ['Will keeps kicking my chair', ['Will']],
    ['today hyun-woo got detention', ['hyun', 'woo']],
    ["mrs o'brien is off sick", ["o'brien"]],
    ['HI IM KAYLEE', ['KAYLEE']],
    ['T: Hi Jesus, can you start?', ['Jesus']],
    ['my friend Ty is here', ['Ty']],
    ['coach green made us run laps', ['green']],
    ['did joy already do this lesson?', ['joy']],
    ["bex's cat jumped on the desk", ['bex']],
    ['jamal xu is my real name', ['jamal', 'xu']],
    ["that's Min-seo singing", ['Min', 'seo']],
    ['my cousin Zoë Núñez is here', ['Zoë', 'Núñez']],
  ])('are found in "%s"', async (line, names) => {
    expect(await removed([line])).toEqual(names);
  });

  it('are found in the reply to a question', async () => {
    expect(await removed(["T: What's your name?", 'sunny'])).toEqual(['sunny']);
  });

  it('stay the same in turns, labels, enrichments and notes, and keep their letter case', async () => {
    const source = spokenBy(
      ['Teacher', 'Maya Lindgren'],
      buildTranscript("T: Hi Maya! Is that MAYA's pen?", 'its mayas'),
    );
    const event = { type: 'other', before_turn: 1, start_seconds: null, end_seconds: null };
    source.enrichments = [{ ...event, label: null, content: 'Lindgren draws' }];
    const { transcript, notes } = await cleanText(source, { key, notes: ['maya needed a hint'] });
    const [first = '', last = ''] = transcript.turns[1]?.speaker?.split(' ') ?? [];
    expect([first, last]).not.toContain('Maya');
    expect([first, last]).not.toContain('Lindgren');
    expect(lexicon().guessGender(first.toLowerCase())).toBe('female');
    expect(transcript.turns.map(({ text }) => text)).toEqual([
      `Hi ${first}! Is that ${first.toUpperCase()}'s pen?`,
      `its ${first.toLowerCase()}s`,
    ]);
    expect(transcript.turns[0]?.speaker).toBe('Teacher');
    expect(transcript.enrichments).toEqual([{ ...event, label: null, content: `${last} draws` }]);
    expect(notes).toEqual([`${first.toLowerCase()} needed a hint`]);
  });

  it.each(['Can Yilmaz', 'He Wei', 'Даша Иванова', '李明', 'maya.lindgren@example.com', '+1 202 555 0101'])(
    'go whole from the label %s',
    async (label) => {
      const { transcript } = await cleanText(spokenBy([label], buildTranscript('can he do it')), { key });
      const splitWords = (text = ''): string[] => text.match(/[\p{L}\d]+/gu) ?? [];
      expect(splitWords(transcript.turns[0]?.speaker).filter((word) => splitWords(label).includes(word))).toEqual([]);
      expect(transcript.turns[0]?.text).toBe('can he do it');
    },
  );

  it('are spelled out as the same invented name', async () => {
    const [name = '', spelled] = await clean(['Kwabena', 'K-W-A-B-E-N-A']);
    expect(name).not.toBe('Kwabena');
    expect(spelled).toBe([...name.toUpperCase()].join('-'));
  });

  it('depend on the key', async () => {
    const lines = ['T: Hi Maya, hi Jonah, hi Tariq'];
    expect(await clean(lines)).toEqual(await clean(lines));
    expect(await clean(lines)).not.toEqual(await clean(lines, { key: new Uint8Array(32) }));
  });

  it('are never invented equal to a character or a roster name', async () => {
    const [usual = ''] = await clean(['Jonah']);
    const [, beside] = await clean([`T: ${usual} has 3 pens and buys 2. How many has he now?`, 'Jonah']);
    const [listed] = await clean(['Jonah'], { roster: await readRoster(fileOfText('roster.txt', usual)) });
    for (const name of [beside, listed]) expect([usual, 'Jonah']).not.toContain(name);
  });

  it('keep 300 speakers apart, and leave roles alone', async () => {
    const labels = Array.from({ length: 300 }, (_, at) => `user ${10_000 + at}`);
    const roles = ['T', 'Student 2', 'Speaker A'];
    const source = spokenBy([...roles, ...labels], buildTranscript(...[...roles, ...labels].map(() => 'ok')));
    const speakers = (await cleanText(source, { key })).transcript.turns.map(({ speaker }) => speaker);
    expect(speakers.slice(0, 3)).toEqual(roles);
    expect(new Set(speakers).size).toBe(303);
    expect(speakers.join()).not.toMatch(/\d{5}/);
  });

  it("of speakers go from word problems too, but not from the maths' own words", async () => {
    const source = buildTranscript(
      'T: Mark has 3 pens. How many more make 10?',
      'i will mark the point on ray AB',
      'ok',
    );
    const { changes } = await cleanText(spokenBy(['Will Ray', 'Mark', 'AB'], source), { key });
    expect(changes.filter(({ field }) => field === 'text')).toMatchObject([{ index: 0, start: 0, end: 4 }]);
  });
});

describe('details', () => {
  it.each([
    ['text me on 07700 900461', 'text me on [PHONE]'],
    ['our home phone is 555-0142', 'our home phone is [PHONE]'],
    ['my number is five five five oh one four two', 'my number is [PHONE]'],
    ['send it to k.oduya@school.example.', 'send it to [EMAIL].'],
    ['my email is jaydenb at gmail dot com', 'my email is [EMAIL]'],
    ['add me on snap kenzie.rae09', 'add me on snap [HANDLE]'],
    ['see https://example.org/tilly, ok', 'see [URL], ok'],
    ['my lunch number is 40417', 'my lunch number is [ID]'],
    ['i turn 11 on the 5th of June', 'i turn 11 on the [BIRTHDAY]'],
    ['the number on my lanyard is 62004918', 'the number on my lanyard is [ID]'],
    ['my bday is 11/4', 'my bday is [BIRTHDAY]'],
    ['T: Our next session is on 14 January 2025.', 'Our next session is on [DATE].'],
    ['our house is 1209 west maple ave', 'our house is [ADDRESS]'],
    ['402 birchwood drive', '[ADDRESS]'],
    ["we're at 77 larkspur court now", "we're at [ADDRESS] now"],
    ['staying at 510 old orchard road', 'staying at [ADDRESS]'],
    ["my teacher at St. Brendan's", 'my teacher at [SCHOOL]'],
    ['my teacher at st brendans said so', 'my teacher at [SCHOOL] said so'],
    ['we have uniforms at sacred heart', 'we have uniforms at [SCHOOL]'],
    ['my postcode is LS6 2AB', 'my postcode is [ADDRESS]'],
    ['i used to go to cedar ridge middle', 'i used to go to [SCHOOL]'],
    ['T: tutor@example.com is my address', '(EMAIL) is my address'],
  ])('become tags in "%s"', async (line, expected) => {
    expect(await clean([line])).toEqual([expected]);
  });

  it('are counted and placed in the original text', async () => {
    const { counts, changes } = await cleanText(buildTranscript('ok', 'mail a@example.com or b@example.com'), { key });
    expect(counts).toEqual({ email: 2 });
    expect(changes[1]).toEqual({
      field: 'text',
      index: 1,
      start: 22,
      end: 35,
      kind: 'email',
      rule: 'email',
      text: 'b@example.com',
      replacement: '[EMAIL]',
    });
  });
});

describe('the maths', () => {
  it.each([
    ['T: What is 555-1234?'],
    ['T: Work out 900-450-1200.'],
    ['T: Write 3040506070 in words.'],
    ['T: Draw ray AB and mark the point C.'],
    ['T: Will you use Pythagoras for 12 @ $3 each?'],
    ['T: Max height is 12 metres on a 5 mile road.'],
    ['T: [PAUSE: 6 seconds]'],
    ['T: draw ray ab and angle roy.'],
    ["T: Use Roman numerals, a Carroll diagram or Cavalieri's principle."],
    ["T: I'm thinking of a number. My number is 1234567."],
    ['T: What is 2 to the power 24?', 'that would be around 16777216'],
    ['T: The ages of Ana and Eoin add to 31. Ana is 5 years older. Find both ages.', 'i made Eoin 13'],
    ['ok ty'],
    ['T: suppose hyun-jin has 5 bags.', 'so hyun-jin has 15'],
    ['is it becuz the denomnator is biger'],
    ['my brother took my pencil'],
    ['T: Priya has 14 stickers and gives 5 to Omar. How many are left?', 'i think omar has 5'],
    ['T: Mr. Alvarez buys 3 boxes of 12 pencils. How many is that?', 'my guess is Mr. Alvarez has 36'],
    ['T: The concert is on July 12, 2025. Tickets go on sale 30 days before. What date is that?', 'June 12'],
    ['T: Sam lives at 12 Oak Street, 300 m from Jefferson Middle School. How far is it there and back?'],
  ])('is kept in "%s"', async (...lines) => {
    expect(await removed(lines)).toEqual([]);
  });

  it('keeps a character who shares a name with a relative', async () => {
    const { changes } = await cleanText(
      buildTranscript('T: Omar has 5 pens and loses 2. How many are left?', 'my brother Omar is here'),
      { key },
    );
    expect(changes).toMatchObject([{ index: 1, text: 'Omar' }]);
  });

  it('keeps any sum of two numbers', async () => {
    const number = fc.integer({ min: 0, max: 99_999 });
    const property = fc.asyncProperty(
      number,
      fc.constantFrom('-', ' - ', '+', '/', ' x ', '.'),
      number,
      async (a, sign, b) => {
        expect(await removed([`${a}${sign}${b}`, `T: Try ${a}${sign}${b} next.`])).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it('changes nothing outside the spans that it reports', async () => {
  const piece = fc.oneof(
    fc.constantFrom('Hi', 'Mr.', 'Ana', "Ana's", 'a@example.com', 'call', '202-555-0101', '9 Elm Road', '\n'),
    fc.string({ unit: 'grapheme' }),
  );
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const source = buildTranscript(`so ${pieces.join(' ')}`);
    const { transcript, changes } = await cleanText(source, { key });
    let text = source.turns[0]?.text ?? '';
    for (const { start, end, replacement } of changes.toReversed())
      text = text.slice(0, start) + replacement + text.slice(end);
    expect(transcript).toEqual({ ...source, turns: [{ ...source.turns[0], text }] });
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

describe('a roster', () => {
  const roster = () => readRoster(fileOfText('roster.txt', 'Will Long\nMay Young\nRay Price\nMark Page\nTally Oduya'));

  it('finds names that rules alone would keep', async () => {
    const lines = ['T: Oduya has 3 pens and buys 2. How many are there now?', 'I saw Long there'];
    expect(await removed(lines)).toEqual([]);
    expect(await removed(lines, { roster: await roster() })).toEqual(['Oduya', 'Long']);
  });

  it('leaves its names alone where they are ordinary words', async () => {
    const lines = ['T: Will you mark the page? It may take long, and will work on ray AB.', 'the price rose in May'];
    expect(await removed(lines, { roster: await roster() })).toEqual([]);
  });
});

describe('a review', () => {
  const lines = ['my brother Tariq and his pal sent a@example.com', 'we did dakota', '2025550173'];

  function reviewer(verdict: string): { review: Ask; asked: { step: string; tail: string }[] } {
    const asked: { step: string; tail: string }[] = [];
    const review: Ask = async (step, { tail }, schema) => {
      asked.push({ step, tail });
      const buildAnswer = (word: string) =>
        Object.fromEntries([...tail.matchAll(/<(span_\d+)>/g)].map(([, tag]) => [tag, word]));
      expect(schema.safeParse(buildAnswer('Tariq')).success).toBe(false);
      return schema.parse(buildAnswer(verdict));
    };
    return { review, asked };
  }

  it('decides the doubtful spans either way', async () => {
    const sure = ['Tariq', 'a@example.com'];
    expect(await removed(lines, reviewer('harmless'))).toEqual(sure);
    expect(await removed(lines, reviewer('personal'))).toEqual([...sure, 'dakota', '2025550173']);
  });

  it('sees no sure find, and gets a step name with no text', async () => {
    const { review, asked } = reviewer('harmless');
    await clean(['we did dakota with my friend Tariq'], { review });
    expect(asked).toEqual([
      {
        step: expect.stringMatching(/^review:[\da-f-]{36}$/),
        tail: expect.stringContaining('we did ⟦dakota⟧ with my friend'),
      },
    ]);
    expect(asked[0]?.tail).not.toContain('Tariq');
  });

  it('is not asked when nothing is doubtful', async () => {
    const { review, asked } = reviewer('harmless');
    await clean(['T: Hi Tariq, what is 3 + 4?'], { review });
    expect(asked).toEqual([]);
  });

  it('lets a failure pass', async () => {
    await expect(clean(lines, { review: () => Promise.reject(new Error('later')) })).rejects.toThrow('later');
  });
});

it('hashes ids by key and kind into UUIDs, and leaves absent ones absent', () => {
  const { transcript_id, session } = hashIds(buildTranscript('ok'), key);
  expect(z.uuid().parse(transcript_id)).toBe(keyedHash(key, 'transcript', 'one'));
  expect(session).toMatchObject({ session_id: null, student_id: keyedHash(key, 'student', '17') });
  expect(new Set([session.student_id, session.tutor_id, keyedHash(new Uint8Array(32), 'student', '17')]).size).toBe(3);
});
