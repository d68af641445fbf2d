import { withFormerName } from '@tutorgauge/domain';
import { z } from 'zod';
import { readAnswer } from './reading';

const schema = withFormerName(
  z.strictObject({ finding: z.string(), part: z.strictObject({ ok: z.boolean() }) }),
  'finding',
  'reason',
);
const read = (text, more = {}) => readAnswer({ text, stop: 'complete', ...more }, schema);
const VALID = '{"finding": "a", "part": {"ok": true}}';

test.each([
  ['a trailing comma', '{"finding": "a", "part": {"ok": true,},}', 'a'],
  [
    'unescaped LaTeX',
    String.raw`{"finding": "\(\frac{1}{2} \times 4\)", "part": {"ok": true}}`,
    String.raw`\(\frac{1}{2} \times 4\)`,
  ],
  ['prose with braces around it', `Of {1, 2} I say:\n\`\`\`json\n${VALID}\n\`\`\`\nSo x^{2}.`, 'a'],
  ['extra keys', '{"finding": "a", "sure": 1, "part": {"ok": true, "why": ""}}', 'a'],
  ['the former name of a field', '{"reason": "a", "part": {"ok": true, "why": ""}}', 'a'],
])('an answer with %s is read', (_, text, finding) => {
  expect(read(text)).toEqual({ value: { finding, part: { ok: true } } });
});

test.each([
  ['did not fit the schema', '{"finding": "a", "part": {"ok": }}', {}],
  ['did not fit the schema', '{"finding": "a", "part": {"ok": "perhaps"}}', {}],
  ['held answers that differ', `${VALID} or ${VALID.replace('true', 'false')}`, {}],
  ['was not JSON', 'It is fine.', {}],
  ['schema_enforcement_failed', VALID, { discarded: true }],
  ['safety filter (bio)', VALID, { blocked: 'bio' }],
])('an answer is invalid, with "%s"', (fault, text, more) => {
  expect(read(text, more).fault).toContain(fault);
});
