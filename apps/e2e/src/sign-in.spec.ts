import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@tutorgauge/client';
import { freePort, startIdentityProvider, startTutorgauge, until, Visitor } from '@tutorgauge/testing';

const RECHECK_MS = 300;
const GROUPS = {
  leads: { maths: 'admin', physics: 'viewer' },
  teachers: { maths: 'annotator' },
  staff: { maths: 'viewer' },
};

let tg, identities;

beforeAll(async () => {
  const port = await freePort();
  const public_url = `http://127.0.0.1:${port}`;
  identities = await startIdentityProvider(public_url);
  const sign_in = { ...identities.config, groups: GROUPS, recheck_seconds: RECHECK_MS / 1000 };
  tg = await startTutorgauge({ port, env: identities.env, config: { public_url, sign_in } });
});
afterEach(() => Object.assign(identities.options, { refreshTokens: true, idTokenSeconds: 3600, isDown: false }));
afterAll(() => Promise.all([tg?.stop(), identities?.close()]));

function account(user, ...groups) {
  identities.accounts.set(user, { name: `The ${user}`, groups });
  return new Visitor(tg.url);
}

async function signIn(user, ...groups) {
  const visitor = account(user, ...groups);
  expect((await visitor.signIn(user)).href).toBe(`${tg.url}/`);
  return visitor;
}

const statusOf = (request) =>
  request.then(
    () => 200,
    ({ problem }) => problem.status,
  );
const standing = (visitor, project?) => statusOf(visitor.client(project).whoAmI());

describe('signing in', () => {
  it("gives the roles of a person's groups in each of their projects, and no other", async () => {
    const lead = await signIn('lead', 'leads', 'unknown-here');
    const projects = ['maths', 'physics'];
    expect(await lead.client().whoAmI()).toMatchObject({
      kind: 'person',
      name: 'The lead',
      project: 'maths',
      role: 'admin',
      projects,
    });
    expect(await lead.client('physics').whoAmI()).toMatchObject({ project: 'physics', role: 'viewer' });
    expect((await lead.client().listProjects()).items.map(({ name }) => name).sort()).toEqual(projects);
    expect(await standing(lead, 'default')).toBe(404);
    // Their role in one project opens nothing in the other.
    expect(await statusOf(lead.client('maths').createKey({ name: 'physics', body: { role: 'admin' } }))).toBe(404);
  });

  it('is needed on loopback too, though no key has been made', async () => {
    expect(await statusOf(tg.client.whoAmI())).toBe(401);
  });

  it('returns to the page that was asked for, and never to another site', async () => {
    const end = async (to) => (await account('lead', 'leads').signIn('lead', to)).href;
    expect(await end('/projects/maths/runs?dataset=a%40b')).toBe(`${tg.url}/projects/maths/runs?dataset=a%40b`);
    for (const to of ['https://other.example/', '//other.example/', '/\\other.example', '@other.example'])
      expect(new URL(await end(to)).origin).toBe(tg.url);
  });

  it('keeps its cookies from scripts and other sites, and its secrets from the log', async () => {
    const visitor = await signIn('lead', 'leads');
    const ours = visitor.setCookies.filter((line) => line.startsWith('tutorgauge-'));
    expect(ours).toEqual(Array(3).fill(expect.stringMatching(/; HttpOnly; SameSite=Lax$/)));
    expect([...visitor.cookies.keys()].filter((name) => name.startsWith('tutorgauge-'))).toEqual([
      'tutorgauge-session',
    ]);
    for (const secret of [visitor.cookies.get('tutorgauge-session'), identities.env.OIDC_CLIENT_SECRET, 'lead@'])
      expect(tg.place.output()).not.toContain(secret);
  });

  it.each([
    ['a state that the browser never sent', 'expired', (query) => query.set('state', 'another')],
    ['a state that differs at its end', 'invalid', (query) => query.set('state', `${query.get('state')}x`)],
    ['another issuer', 'invalid', (query) => query.set('iss', 'https://other.example')],
    ['no issuer', 'invalid', (query) => query.delete('iss')],
    ['a code that the provider never gave', 'invalid', (query) => query.set('code', 'another')],
  ])('refuses %s', async (_, failure, alter) => {
    const visitor = account('lead', 'leads');
    const callback = await visitor.authorise('lead');
    alter(callback.searchParams);
    expect((await visitor.follow(callback)).search).toBe(`?sign_in=${failure}`);
    expect(await standing(visitor)).toBe(401);
  });

  it('finishes only in the browser that began it, only once, and in two tabs side by side', async () => {
    const [visitor, other] = [account('lead', 'leads'), new Visitor(tg.url)];
    const [first, second] = [await visitor.authorise('lead', '/one'), await visitor.authorise('lead', '/two')];
    expect((await other.follow(first)).search).toBe('?sign_in=expired');
    expect(await standing(other)).toBe(401);
    expect([(await visitor.follow(first)).pathname, (await visitor.follow(second)).pathname]).toEqual(['/one', '/two']);
    expect((await visitor.follow(second)).search).toBe('?sign_in=expired');
    expect(await standing(visitor)).toBe(200);
  });

  it('says when the provider refuses someone, or no group of theirs has a project', async () => {
    expect((await new Visitor(tg.url).signIn('nobody')).search).toBe('?sign_in=denied');
    const stranger = account('stranger', 'unknown-here');
    expect((await stranger.signIn('stranger')).search).toBe('?sign_in=no_project');
    expect(await standing(stranger)).toBe(401);
  });
});

describe('a session', () => {
  it('loses a role with its group, and ends with the last one', async () => {
    const [here, there] = [await signIn('mover', 'leads', 'staff'), await signIn('mover', 'leads', 'staff')];
    account('mover', 'staff');
    await sleep(RECHECK_MS);
    expect(await here.client().whoAmI()).toMatchObject({ role: 'viewer', projects: ['maths'] });
    expect(await standing(there, 'physics')).toBe(404);
    account('mover');
    await sleep(RECHECK_MS);
    expect([await standing(here), await standing(there)]).toEqual([401, 401]);
  });

  it('ends when the provider has closed the account', async () => {
    const leaver = await signIn('leaver', 'leads');
    identities.accounts.delete('leaver');
    await sleep(RECHECK_MS);
    expect(await standing(leaver)).toBe(401);
  });

  it('sends each refresh token once, however many requests come together', async () => {
    const busy = await signIn('busy', 'staff');
    const before = identities.refreshes;
    for (let round = 0; round < 2; round++) {
      await sleep(RECHECK_MS);
      expect(await Promise.all(Array.from({ length: 8 }, () => standing(busy)))).toEqual(Array(8).fill(200));
    }
    expect(identities.refreshes - before).toBeGreaterThanOrEqual(2);
  });

  it('waits out an outage of the provider, and shows nothing meanwhile', async () => {
    const patient = await signIn('patient', 'staff');
    identities.options.isDown = true;
    await sleep(RECHECK_MS);
    expect(await standing(patient)).toBe(503);
    identities.options.isDown = false;
    expect(await standing(patient)).toBe(200);
  });

  it('expires with the ID token when there is no refresh token', async () => {
    Object.assign(identities.options, { refreshTokens: false, idTokenSeconds: 2 });
    const brief = await signIn('brief', 'staff');
    expect(await standing(brief)).toBe(200);
    await sleep(2000);
    expect(await standing(brief)).toBe(401);
  });

  it('cannot be ended by another site, and is of no use once it is ended', async () => {
    const visitor = await signIn('lead', 'leads');
    const copy = visitor.client();
    expect((await visitor.send('/auth/logout', 'POST', { 'x-requested-with': '' })).status).toBe(403);
    expect(await statusOf(copy.whoAmI())).toBe(200);
    await visitor.send('/auth/logout', 'POST');
    expect(await statusOf(copy.whoAmI())).toBe(401);
  });
});

describe('keys', () => {
  const name = 'maths';
  const withKey = ({ key }) => createClient({ url: tg.url, key });

  it('show who made them and when they were last used, and the audit log names the person', async () => {
    const lead = (await signIn('maker', 'leads')).client();
    const made = await lead.createKey({ name, body: { role: 'admin', name: 'nightly' } });
    const maker = 'The maker (maker@school.example)';
    expect(made).toMatchObject({ status: 'valid', created_by_name: maker, last_used_at: null, expires_at: null });
    const child = await withKey(made).createKey({ name, body: { role: 'viewer' } });
    const { items } = await lead.listKeys({ name });
    expect(items.slice(0, 2)).toMatchObject([
      { id: child.id, created_by: made.id, created_by_name: 'Key “nightly”', last_used_at: null },
      { id: made.id, last_used_at: expect.any(String) },
    ]);
    expect(JSON.stringify(items)).not.toContain(made.key);

    expect(await lead.revokeKey({ name, key: made.id })).toMatchObject({ status: 'revoked' });
    expect(await statusOf(withKey(made).whoAmI())).toBe(401);
    const [entry] = (await lead.listAudit({ name })).items;
    expect(entry).toMatchObject({ action: 'key.revoke', subject: made.id, actor_name: maker });
  });

  it('expire, with the sessions that they began', async () => {
    const lead = (await signIn('lead', 'leads')).client();
    const create = (ms) =>
      lead.createKey({ name, body: { role: 'viewer', expires_at: new Date(Date.now() + ms).toISOString() } });
    await expect(create(-1000)).rejects.toThrow('expires_at: must be in the future');
    const [made, visitor] = [await create(2000), new Visitor(tg.url)];
    await visitor.signInWithKey(made.key);
    expect(await standing(visitor)).toBe(200);
    await until(async () => (await statusOf(withKey(made).whoAmI())) === 401, 'the key to expire');
    expect(await standing(visitor)).toBe(401);
    expect((await lead.listKeys({ name })).items[0]).toMatchObject({ id: made.id, status: 'expired' });
  });

  it('begin a session with a secure cookie on a page that came over HTTPS', async () => {
    const { key } = await (await signIn('lead', 'leads')).client().createKey({ name, body: { role: 'viewer' } });
    const visitor = new Visitor(tg.url);
    await visitor.send('/auth/key?remember=true', 'POST', {
      authorization: `Bearer ${key}`,
      origin: 'https://tutorgauge.example',
    });
    expect(visitor.setCookies).toEqual([
      expect.stringMatching(/^__Host-tutorgauge-session=.*Max-Age=2592000; Path=\/;.*HttpOnly; Secure/),
    ]);
    expect(await standing(visitor)).toBe(200);
  });

  it("are an admin's to manage with the command, in their own project alone", async () => {
    const lead = (await signIn('lead', 'leads')).client();
    ({ key: tg.key } = await lead.createKey({ name, body: { role: 'admin' } }));
    const [made, foreign] = await Promise.all([
      tg.json('keys create --project maths --role member --expires-in-days 30'),
      tg.makeKey('physics', 'member'),
    ]);
    expect(Math.round((Date.parse(made.expires_at) - Date.now()) / 86_400_000)).toBe(30);
    expect(await statusOf(lead.revokeKey({ name, key: foreign.id }))).toBe(404);
    await tg.json(`keys revoke ${made.id}`);
    const listed = await tg.json('keys list');
    tg.key = undefined;
    expect(listed.at(-1)).toMatchObject({ id: made.id, status: 'revoked' });
    expect(listed.map(({ id }) => id)).not.toContain(foreign.id);
  });
});

it('makes one voter of a teacher and their old keys', async () => {
  const lead = (await signIn('lead', 'leads')).client();
  const transcripts = {
    'one.txt': 'Tutor: What is 3 + 4?\nStudent: 8\nTutor: Count again.\nStudent: 7\nTutor: Why?\nStudent: I counted.',
  };
  await tg.build('lessons', { transcripts }, {}, lead);
  const task = { name: 'lessons', position: '1' };
  const vote = (client, part, situation) => {
    const answer = { cut_turn: Number(part[0]) + 1, label: 'scaffolding', situation };
    return client.saveDatasetVote({ ...task, body: { part, answer, handed_in: true } });
  };
  const situations = async (client) =>
    (await client.getDatasetTask(task)).votes.map(({ answer }) => answer.situation).sort();
  const teachers = async () => (await lead.getDatasetProgress({ name: 'lessons' })).teachers;
  const old = await lead.createKey({ name: 'maths', body: { role: 'annotator', name: 'Room 4' } });
  const byKey = createClient({ url: tg.url, key: old.key });
  await vote(byKey, '1:3', 'Replaced.');
  await vote(byKey, '4:6', 'Kept.');
  await vote((await signIn('teacher', 'teachers')).client(), '1:3', 'Later.');
  // Another session is the same voter.
  const teacher = (await signIn('teacher', 'teachers')).client();
  expect(await situations(teacher)).toEqual(['Later.']);
  expect((await teachers()).map((one) => one.teacher)).toEqual(['Room 4', 'The teacher']);

  const linked = await tg.place.json(`keys link ${old.id} --project maths --person Teacher@school.example`);
  expect(linked).toMatchObject({
    votes_moved: 1,
    votes_dropped: 1,
    person_name: 'The teacher (teacher@school.example)',
  });
  expect((await lead.listAudit({ name: 'maths' })).items[0]).toMatchObject({ action: 'key.link', subject: old.id });
  expect(await teachers()).toEqual([{ teacher: 'The teacher', handed_in: 2, drafts: 0 }]);
  expect([await situations(teacher), await situations(byKey)]).toEqual(Array(2).fill(['Kept.', 'Later.']));

  const link = (person_id) => lead.linkKey({ name: 'maths', key: old.id, body: { person_id } });
  expect(await link(linked.person_id)).toMatchObject({ votes_moved: 0, votes_dropped: 0 });
  await expect(link((await lead.whoAmI()).actor)).rejects.toThrow('linked to another person');
  await expect(link('nobody')).rejects.toThrow('They must sign in once');
});
