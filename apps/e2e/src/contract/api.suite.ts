import { awaitJob } from '@tutorgauge/client';
import { momentsFile, Visitor } from '@tutorgauge/testing';

export function api(world) {
  const send = (method, path, { key, body, headers } = {}) =>
    fetch(world.tg.url + path, {
      method,
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
  const operations = async () => {
    const { paths } = await (await send('GET', '/openapi.json')).json();
    const all = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
    );
    expect(all.length).toBeGreaterThan(30);
    return all;
  };

  /** The headers of a person's session. */
  const signIn = async (...groups) => {
    const [user, visitor] = [groups.join('-'), new Visitor(world.tg.url)];
    world.identities.accounts.set(user, { groups });
    expect((await visitor.signIn(user)).search).toBe('');
    return visitor.headers;
  };

  test('answers 401 on every route without a valid key or session', async () => {
    const revoked = await world.tg.makeKey('default', 'admin');
    const ofRevoked = new Visitor(world.tg.url);
    expect((await ofRevoked.signInWithKey(revoked.key)).status).toBe(204);
    const signedOut = await signIn('readers');
    await send('POST', '/auth/logout', { headers: signedOut });
    await world.tg.place.json(`keys revoke ${revoked.id}`);
    for (const { method, path } of await operations()) {
      for (const caller of [{}, { key: revoked.key }, { headers: ofRevoked.headers }, { headers: signedOut }]) {
        const response = await send(method, path.replace(/\{\w+\}/g, '1'), {
          ...caller,
          body: method === 'GET' ? undefined : '{',
        });
        expect([method, path, response.status, response.headers.get('content-type')]).toEqual([
          method,
          path,
          401,
          expect.stringContaining('application/problem+json'),
        ]);
      }
    }
  });

  test('answers 403 on every route to a session that another site borrows, or whose role is too small', async () => {
    const own = await signIn('readers', 'outsiders');
    const borrowed = [{ cookie: own.cookie }, { ...own, 'sec-fetch-site': 'same-site' }];
    for (const { method, path, description } of await operations()) {
      // Being an admin elsewhere gives nothing here.
      const tooSmall = description.includes('viewer') ? [] : [{ ...own, 'tutorgauge-project': 'default' }];
      for (const headers of [...borrowed, ...tooSmall]) {
        const response = await send(method, path.replace(/\{\w+\}/g, '1'), { headers });
        expect([method, path, response.status]).toEqual([method, path, 403]);
      }
    }
    expect((await send('GET', '/v1/runs', { headers: own })).status).toBe(200);
  });

  test('answers 404 on every route to a person who asks for a project that is not theirs', async () => {
    const headers = { ...(await signIn('outsiders')), 'tutorgauge-project': 'default' };
    for (const { method, path } of await operations()) {
      const { detail } = await (await send(method, path.replace(/\{\w+\}/g, '1'), { headers })).json();
      expect([method, path, detail]).toEqual([method, path, 'There is no project "default" among yours.']);
    }
  });

  test("answers 404 on every route that names another project's resource", async () => {
    const { client } = world.tg;
    const run = await world.run({ sample: 2 });
    const labels = () => world.tg.upload({ labels: { 'labels.csv': 'context,replay,rigor\nhi,Why?,yes' } });
    const job = await awaitJob(
      client,
      await client.createCalibration({ body: { upload_id: await labels(), judge: 'builtin/rules' } }),
    );
    const [upload_id, dataset] = [await labels(), 'moments'];
    const named = {
      createDataset: { name: 'taken', upload_id },
      createRun: world.request(),
      dryRun: world.request(),
      scoreConversations: { dataset, rubrics: ['essentials'] },
      dryScore: { dataset, rubrics: ['essentials'] },
      cutMisses: { name: 'taken', metric: 'keeps_answer' },
      importRuns: { upload_id, dataset },
      gate: { run: run.id },
      dismissMiss: { reason: 'It is fine.' },
      createKey: { role: 'admin' },
      linkKey: { person_id: 'any' },
      createCalibration: { upload_id, judge: 'builtin/rules' },
      probeLatency: { dataset, tutor: 'adaptive' },
      saveDatasetVote: { answer: {} },
      saveRunVote: { answer: {} },
      saveSampleVote: { answer: {} },
      drawSample: { size: 1 },
      compare: `?a=${run.id}&b=${run.id}`,
      getReport: `?runs=${run.id}`,
      listMisses: '?metric=keeps_answer',
      listSlices: '?by=grade',
    };
    const callers = [await world.tg.makeKey('elsewhere', 'admin'), { headers: await signIn('outsiders') }];
    const all = await operations();
    expect(all.map(({ operationId }) => operationId)).toEqual(expect.arrayContaining(Object.keys(named)));
    const attempts = callers.flatMap((caller) => all.map((operation) => ({ caller, ...operation })));
    for (const { caller, method, path, operationId, requestBody } of attempts) {
      const filled = path
        .replace(/(?<=projects\/)\{name\}/, 'default')
        .replace(/(?<=runs\/)\{id\}/, run.id)
        .replace('{name}', dataset)
        .replace('{id}', job.id)
        .replace('{upload}', upload_id)
        .replace(/\{\w+\}/g, '1');
      const [query, body] =
        typeof named[operationId] === 'string' ? [named[operationId]] : ['', named[operationId] ?? (requestBody && {})];
      const response = await send(method, filled + query, { ...caller, body });
      const text = await response.text();
      if (filled !== path || operationId in named) expect([operationId, response.status]).toEqual([operationId, 404]);
      else
        expect([operationId, text]).toEqual([
          operationId,
          expect.not.stringMatching(new RegExp(`${run.id}|${job.id}|"default"|"version"`)),
        ]);
    }
    expect(await client.getRun({ id: run.id })).toMatchObject({ status: 'complete' });
  });

  test('finds, erases and blocks nothing in another project', async () => {
    const chat = { id: 'chat-of-ours', messages: [{ role: 'assistant', content: 'What is 6 x 7?' }] };
    const files = { conversations: { 'chats.jsonl': JSON.stringify(chat) } };
    await world.tg.build('our-chats', files);
    const { client } = await world.tg.makeKey('strangers', 'admin');
    const body = { ids: [chat.id] };
    for (const operation of ['dryErasure', 'createErasure']) {
      const { result } = await awaitJob(client, await client[operation]({ body }));
      expect(result).toMatchObject({ ids: [{ outcome: 'not_found' }], datasets: [], unsearchable: [] });
    }
    expect(await world.tg.client.liftBlocks({ body })).toMatchObject({ lifted: 0, blocked: 0 });
    expect(await client.countBlocks()).toEqual({ blocked: 1 });
    expect((await world.tg.build('our-chats', files)).result).toMatchObject({ version: 1, items: 1 });
  });

  test('lets each role do its part and no more', async () => {
    const attempts = [
      ['GET', '/v1/me'],
      ['GET', '/v1/runs'],
      ['POST', '/v1/dry-runs', world.request()],
      ['DELETE', '/v1/runs/none'],
      ['PATCH', '/v1/projects/default', {}],
    ];
    const statuses = async (role) => {
      const { key } = await world.tg.makeKey('default', role);
      return Promise.all(
        attempts.map(async ([method, path, body]) => (await send(method, path, { key, body })).status),
      );
    };
    expect(await Promise.all(['annotator', 'viewer', 'member', 'admin'].map(statuses))).toEqual([
      [200, 403, 403, 403, 403],
      [200, 200, 403, 403, 403],
      [200, 200, 200, 403, 403],
      [200, 200, 200, 404, 200],
    ]);
  });

  test("offers only the operator's models, and reads no file and no address of the caller's", async () => {
    for (const tutor of ['private', 'openai/gpt-5.5', world.provider.tutorUrl])
      await expect(world.run({ tutors: [tutor] })).rejects.toThrow(/offers your project no model/);
    const path = await world.tg.place.write('on-the-server.jsonl', momentsFile(2));
    for (const dataset of [path, 'hf:some/dataset'])
      await expect(world.run({ dataset })).rejects.toThrow(/There is no dataset/);
    await expect(world.run({ modes: [`mine=${path}`] })).rejects.toThrow(/There is no mode/);
    await expect(world.run({ tutors: [{ url: world.provider.tutorUrl }] })).rejects.toMatchObject({
      problem: { status: 400 },
    });
    expect(world.provider.requests).toEqual([]);
  });

  test('creates once for one Idempotency-Key', async () => {
    const create = (more) =>
      world.tg.client.createRun({
        idempotencyKey: 'once',
        body: world.request({ tutors: ['human'], judge: 'builtin/rules', ...more }),
      });
    expect((await create()).id).toBe((await create()).id);
    await expect(create({ sample: 2 })).rejects.toMatchObject({ problem: { status: 422 } });
  });

  test('pages by cursor, without gaps or repeats', async () => {
    const { client } = await world.tg.makeKey('paged', 'admin');
    const made = [];
    for (let count = 0; count < 5; count++)
      made.unshift((await world.tg.run({ dataset: 'sample', tutors: ['human'], sample: 2, fresh: true }, client)).id);
    const first = await client.listRuns({ query: { limit: 3 } });
    const second = await client.listRuns({ query: { limit: 3, cursor: first.next_cursor } });
    expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(made);
    expect(second.next_cursor).toBeNull();
  });

  test.each([
    ['broken JSON', 'POST', '/v1/runs', '{"dataset"', 400],
    ['an unknown field', 'POST', '/v1/runs', { dataset: 'sample', tutors: ['human'], tutor: 'x' }, 400],
    ['deep nesting', 'POST', '/v1/runs', `{"dataset":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, 400],
    ['too large a body', 'POST', '/v1/runs', { dataset: 'x'.repeat(3_000_000) }, 413],
    ['JSON for files', 'POST', '/v1/uploads', {}, 415],
    ['a NUL in a name', 'GET', '/v1/datasets/a%00b', undefined, 400],
    ['a NUL that would cross the bus', 'GET', '/v1/comparison?a=%00&b=x', undefined, 400],
    ['a broken escape', 'GET', '/v1/runs/%E0%A4%A', undefined, 400],
    ['a cursor of its own making', 'GET', '/v1/runs?cursor=1;drop', undefined, 400],
    ['an unknown route', 'GET', '/v1/nothing', undefined, 404],
  ])('answers %s with a problem document', async (_, method, path, body, status) => {
    const response = await send(method, path, { key: world.tg.key, body });
    expect(await response.json()).toEqual({
      type: 'about:blank',
      title: expect.any(String),
      status,
      detail: expect.any(String),
      request_id: response.headers.get('x-request-id'),
    });
  });

  test('notes who created, exported and deleted what', async () => {
    const { id: actor, client } = await world.tg.makeKey('audited', 'admin');
    const { id } = await world.tg.run({ dataset: 'sample', tutors: ['human'], sample: 2 }, client);
    await (await client.exportRun({ id })).arrayBuffer();
    await client.deleteRun({ id });
    const { items } = await client.listAudit({ name: 'audited' });
    expect(items.map((entry) => [entry.actor, entry.action, entry.subject])).toEqual([
      ...['run.delete', 'run.export', 'run.create'].map((action) => [actor, action, id]),
      ['local', 'key.create', actor],
    ]);
  });

  test("has probes and metrics on every service, with no project's data", async () => {
    world.script(({ model }) => (model === 'judge' ? { status: 400 } : undefined));
    expect(await world.run({ sample: 2 })).toMatchObject({ failed: 2 });
    const texts = [];
    for (const { url } of world.tg.processes) {
      for (const path of ['/healthz', '/readyz']) expect((await fetch(url + path)).status).toBe(200);
      texts.push(await (await fetch(`${url}/metrics`)).text());
    }
    for (const name of [
      'backlog',
      'calls_total',
      'call_seconds_count',
      'tokens_total',
      'cost_usd_total',
      'trials_failed_total',
    ]) {
      expect(texts.join('\n')).toMatch(new RegExp(`^tutorgauge_${name}\\{.*\\} \\d`, 'm'));
    }
    expect(texts.join()).not.toMatch(/default|capped|adaptive|(?<!:id\/)moments|wide|="[^"]*[0-9a-f]{14}/);
    expect(await (await send('GET', '/docs')).text()).toContain('swagger-ui-bundle.js');
  });
}
