import { fileOfText, type Transcript } from '@tutorgauge/domain';
import { cleanText } from './clean-text';
import { readRoster } from './roster';

interface Known {
  roster?: string;
  speaker?: string;
}

/** The turns with `_` for each change, then the first speaker's label if there is one. `T: ` marks the tutor. */
async function blanked(lines: string[], { roster, speaker }: Known = {}): Promise<string[]> {
  const source: Transcript = {
    transcript_id: 'one',
    turns: lines.map((line, at) => ({
      turn_number: at + 1,
      role: line.startsWith('T: ') ? 'Tutor' : 'Student',
      text: line.replace(/^T: /, ''),
      ...(at === 0 && speaker !== undefined && { speaker }),
      start_seconds: null,
      end_seconds: null,
    })),
    enrichments: [],
    session: { session_id: null, tutor_id: null, student_id: null, primary_language: null },
  };
  const { changes } = await cleanText(source, {
    key: new Uint8Array(32),
    ...(roster !== undefined && { roster: await readRoster(fileOfText('roster.txt', roster)) }),
  });
  const blank = (text: string, field: string, index: number): string =>
    changes
      .filter((span) => span.field === field && span.index === index)
      .reduceRight((result, { start, end }) => `${result.slice(0, start)}_${result.slice(end)}`, text);
  return [
    ...source.turns.map(({ text }, at) => (lines[at] === text ? '' : 'T: ') + blank(text, 'text', at)),
    ...(speaker === undefined ? [] : [blank(speaker, 'speaker', 0)]),
  ];
}

describe('a script with no capitals', () => {
  it.each([
    '你好，我们来复习一下。',
    '好的',
    '三角形ABC的面积是12平方厘米，对吗？',
    '我叫他过来',
    'こんにちは、分数をやりましょう。',
    '안녕하세요, 분수를 배워요.',
    'สวัสดี วันนี้เรียนเศษส่วน',
    'مرحبا، ما هو الجواب؟',
    'שלום, מה התשובה?',
    'नमस्ते, उत्तर क्या है?',
    'T: In Chinese, 分数 means fraction.',
  ])('is kept in "%s"', async (line) => {
    expect(await blanked([line])).toEqual([line]);
  });

  it.each([
    ['王小明', '请王小明回答，小明明天再做。王同学呢？', '请_回答，_明天再做。_同学呢？'],
    ['李 明', '李明明天来', '_明天来'],
    ['田中太郎', '田中さんと太郎くん', '_さんと_くん'],
    ['김민준', '민준아, 김민준은 어디?', '_아, _은 어디?'],
    ['สมชาย', 'สวัสดีสมชายครับ', 'สวัสดี_ครับ'],
    ['علي', 'السلام عليكم يا علي وعلي', 'السلام عليكم يا _ و_'],
    ['राम', 'राम, आराम करो', '_, आराम करो'],
    ['Maya', '你好Maya我们开始吧', '你好_我们开始吧'],
  ])('loses %s, known from a label or the roster', async (name, line, expected) => {
    expect(await blanked([line], { roster: name })).toEqual([expected]);
    expect(await blanked([line], { speaker: name })).toEqual([expected, name.replace(/\S+/g, '_')]);
  });

  it('keeps the role in a label', async () => {
    expect(await blanked(['老师好'], { speaker: '老师' })).toEqual(['老师好', '老师']);
    expect(await blanked(['王老师讲国王的题'], { speaker: '王老师' })).toEqual(['_老师讲国王的题', '_老师']);
  });

  it.each([
    ['my name is 李明', 'my name is _'],
    ['我叫李明，李明是我', '我叫_，_是我'],
    ['我的邮箱是kid@example.com谢谢', '我的邮箱是_谢谢'],
    ['请看https://example.org/a，然后做题', '请看_，然后做题'],
    ['电话是+86 138 0013 8000谢谢', '电话是_谢谢'],
    ['mail 李明@example.com', 'mail _'],
  ])('loses only the detail in "%s"', async (line, expected) => {
    expect(await blanked([line])).toEqual([expected]);
  });
});

describe("a child's words", () => {
  it.each([
    ['so that meens we add'],
    ['hudrid'],
    ['i dont no wich lenth to borow'],
    ['sevin'],
    ['they look ekwal to me'],
    ['its a rektangel'],
    ['the perimiter and the dinomanater'],
    ['T: Which place is the 7 in?', 'hudris'],
    ['T: What are we counting?', 'i think turtols?'],
    ['T: The yield is 40 sacks.', 'is the yeild bigger'],
    ['it doesnt amke sense to me'],
    ['april'],
    ['T: Which bar is tallest?', 'is it June?'],
    ['no, april or may'],
    ['es una figura que es grande'],
    ['T: It takes 40 minutes to drive from Tinley Park to the coast.'],
  ])('are kept in "%s"', async (...lines) => {
    expect(await blanked(lines)).toEqual(lines);
  });

  it.each([
    ["T: What's your name?", 'april', '_'],
    ['T: Who is with you?', 'jaxtyn', '_'],
    ['T: What is 3 + 4?', 'im april', 'im _'],
    ['T: What is 3 + 4?', 'jaxtyn stop it', '_ stop it'],
    ['T: Hi April!', 'april', '_'],
  ])('lose the name after "%s" in "%s"', async (question, reply, expected) => {
    expect((await blanked([question, reply]))[1]).toBe(expected);
  });
});

describe.each<Known>([{ roster: 'Clover Long\nBadger Price' }, { speaker: 'Clover Long Badger Price' }])(
  'a word that is a name in %j',
  (known) => {
    it.each([
      'clover',
      'T: clover?',
      'T: hi clover',
      'T: nice one, badger',
      'T: clover can you read it out',
      'T: what do you think clover?',
      'clover is stuck',
      'i did it with badger',
      "that is clover's",
      'that noise is just clover',
    ])('goes from "%s"', async (line) => {
      expect((await blanked([line], known))[0]).toBe(line.replace(/clover|badger/, '_'));
    });

    it.each([
      'i found a clover',
      'T: A field of clover is 40 m long.',
      'it took so long',
      'T: find the sale price',
      'T: yes, long division',
    ])('stays in "%s"', async (line) => {
      expect((await blanked([line], known))[0]).toBe(line);
    });
  },
);

it("keeps a roster's word that answers the question", async () => {
  const lines = ['T: Is that side long or short?', 'long'];
  expect(await blanked(lines, { roster: 'Clover Long' })).toEqual(lines);
});

describe('a capital after a name', () => {
  it.each([
    ['T: Thanks Kwabena Multiply both sides by 3.', 'T: Multiply 3 by 4.'],
    ['T: Thanks Kwabena Divide by 2.', 'T: Now Divide 8 by 2.'],
    ['T: Good Kwabena Simplify.', 'T: Simplify 6/8.'],
    ['T: Thanks Kwabena Mark the point.', 'T: Mark it again.'],
    ['T: Thanks Kwabena Round to the nearest ten.', 'T: Round 47.'],
    ['T: Good Job Kwabena', 'T: Job done.'],
  ])('makes no surname in "%s"', async (...lines) => {
    expect(await blanked(lines)).toEqual(lines.map((line) => line.replace('Kwabena', '_')));
  });

  it.each([
    ['I gave Kwabena Cook the pen', 'I gave _ _ the pen'],
    ['T: Welcome Kwabena Long.', 'T: Welcome _ _.'],
    ['My name is Kwabena Table', 'My name is _ _'],
    ['My name is Anh Do', 'My name is _ _'],
  ])('is a surname in "%s"', async (line, expected) => {
    expect(await blanked([line])).toEqual([expected]);
  });
});

describe('a name with little to mark it', () => {
  it.each([
    ['im tuan pham', 'im _ _'],
    ['to giorgos', 'to _'],
    ['i gave it to giorgos', 'i gave it to _'],
    ['its Bao not Bo', 'its _ not _'],
    ['its bao not bo', 'its _ not _'],
    ['my name is ye jin', 'my name is _ _'],
    ['everyone calls me bug', 'everyone calls me _'],
    ['T: Alright Julia one more.', 'T: Alright _ one more.'],
    ['T: good massey divide it by 2', 'T: good _ divide it by 2'],
    ['my school is called three rivers', 'my school is called _'],
    ['K-W-A-B-E-N-A', '_'],
    ['its spelled n i a m h', 'its spelled _'],
  ])('goes from "%s"', async (line, expected) => {
    expect(await blanked([line])).toEqual([expected]);
  });

  it.each([
    ["T: What's your name?", 'Pip', '_'],
    ['T: What should I call you?', 'pip', '_'],
    ['T: Remind me of your name.', 'Dot', '_'],
    ['T: Who helped you?', 'olu', '_'],
    ["T: What's your name?", 'wait', 'wait'],
    ["T: What's your name?", 'its a secret', 'its a secret'],
  ])('is told from other replies to "%s" in "%s"', async (question, reply, expected) => {
    expect((await blanked([question, reply]))[1]).toBe(expected);
  });
});

describe('a word that looks like a name or a place', () => {
  it.each([
    'i dont undastand',
    'undastand',
    'cary the 1',
    'do i cary the one',
    'wich colum',
    'wait lemme chek',
    'thats to meny',
    'T: Miles and kilometres both measure distance.',
    'that maks sence',
    'is it the botom numba',
    'its like in harry potter',
    'T: Simplify a-b-c.',
    'T: Remember P-E-M-D-A-S.',
    "T: Happy St. Patrick's Day!",
    'T: it is a 20 minute drive',
    'is 48 pretty close',
    'that makes 1 full circle',
  ])('stays in "%s"', async (line) => {
    expect(await blanked([line])).toEqual([line]);
  });

  it.each(['T: price is what you pay', 'T: Price is what you pay.', 'price goes up by 2', 'price is bigger'])(
    'stays in "%s" with Price on the roster',
    async (line) => {
      expect(await blanked([line], { roster: 'Dana Price' })).toEqual([line]);
    },
  );

  it("stays when it is a character's own", async () => {
    const lines = [
      "T: Dakota pays $90 a day for 3 days. How much is Dakota's medical bill?",
      'her medical bill is $270',
    ];
    expect(await blanked(lines)).toEqual(lines);
  });

  it('goes where it is a name', async () => {
    expect(await blanked(['my friend cary is here', 'mr price said so'], { roster: 'Dana Price' })).toEqual([
      'my friend _ is here',
      'mr _ said so',
    ]);
  });
});
