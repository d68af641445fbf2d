/// <reference lib="es2024.string" />
import { isDeepStrictEqual } from 'node:util';
import { ConflictException, Injectable } from '@nestjs/common';
import { checked, InputError, NotFoundError } from '@tutorgauge/domain';
import type {
  Form,
  LabellingProgress,
  OwnVote,
  Page,
  PageQuery,
  Sheet,
  LabellingTask,
  LabellingTaskSummary,
} from '@tutorgauge/domain';
import { KeyRepository, PersonRepository, Sealer, VoteRepository, type StoredVote } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { parsePosition } from '../http/operation';
import type { OpenCollection } from './collection.service';
import { hashVoter } from './voter';

const MAX_VOTES_ON_A_TASK = 200;
const MAX_TITLE = 120;
const MAX_TEACHERS_SHOWN = 100;

interface VoteRequest {
  principal: Principal;
  query: { teacher?: string };
}
type TaskVoteRequest = VoteRequest & { position: string };

function toOwnVote({ part, answer, handed_in, draft, revision }: StoredVote): OwnVote {
  return { part, answer, handed_in, draft, revision };
}

function refuseStale(before: OwnVote | undefined, replaces: number | undefined): void {
  if (before && replaces !== undefined && replaces !== before.revision)
    throw new ConflictException('You have changed this answer in another tab or on another device since.');
}

/** A handed-in answer stands until another is handed in, so a draft is kept beside it. */
function revise(before: OwnVote | undefined, { part, answer, handed_in, replaces }: OwnVote): OwnVote {
  if (!isDeepStrictEqual(answer, before?.draft ?? before?.answer)) refuseStale(before, replaces);
  const revision = (before?.revision ?? replaces ?? 0) + 1;
  if (handed_in || !before?.handed_in) return { part, answer, handed_in, revision };
  return { ...before, draft: isDeepStrictEqual(answer, before.answer) ? undefined : answer, revision };
}

/** Nobody's draft but the teacher's own is on a sheet. */
function buildSheet(row: unknown, annotator: string, stored: StoredVote[]): Sheet {
  const own = stored.filter((vote) => vote.annotator === annotator);
  return {
    row,
    annotator,
    own: own.map(toOwnVote),
    votes: stored.filter(({ handed_in }) => handed_in).map(({ draft, ...vote }) => vote),
  };
}

function buildSummary(position: number, form: Form, sheet: Sheet): LabellingTaskSummary {
  const { title, ...outline } = form.outline(sheet);
  const start = title.slice(0, MAX_TITLE).replace(/\s+/g, ' ');
  const clipped = title.length > MAX_TITLE ? `${start.replace(/ \S{0,20}$/, '').toWellFormed()}…` : start;
  return { position, title: clipped, ...outline };
}

/** What labelling a dataset and labelling a run have in common. */
@Injectable()
export class VoteService {
  constructor(
    private readonly votes: VoteRepository,
    private readonly keys: KeyRepository,
    private readonly people: PersonRepository,
    private readonly sealer: Sealer,
  ) {}

  async list(
    collection: OpenCollection,
    asking: VoteRequest & { query: PageQuery },
  ): Promise<Page<LabellingTaskSummary>> {
    const { cursor = 0, limit } = asking.query;
    const annotator = this.identifyAnnotator(asking);
    const [form, found] = await Promise.all([collection.form(), collection.rows(Number(cursor), limit + 1)]);
    const rows = found.slice(0, limit);
    const positions = rows.map(({ position }) => position);
    const stored = await this.votes.list(collection.owner, positions);
    const items = rows.map(({ position, row }) => {
      const onTask = stored.filter((vote) => vote.position === position);
      return buildSummary(position, form, buildSheet(row, annotator, onTask));
    });
    return { items, next_cursor: found.length > limit ? String(positions.at(-1)) : null };
  }

  async task(collection: OpenCollection, asking: TaskVoteRequest): Promise<LabellingTask> {
    const [form, { position, sheet, next }] = await Promise.all([collection.form(), this.open(collection, asking)]);
    const view: unknown = await form.view(sheet, this.sealer.projectKey(asking.principal.project.id));
    return { ...buildSummary(position, form, sheet), kind: collection.kind, view, votes: sheet.own, next };
  }

  async save(collection: OpenCollection, asking: TaskVoteRequest & { body: OwnVote }): Promise<OwnVote> {
    const [form, { position, sheet }] = await Promise.all([collection.form(), this.open(collection, asking)]);
    const vote = { ...asking.body, answer: checked(form.answer, asking.body.answer, 'The answer') };
    const { annotator, row } = sheet;
    const saved = await this.votes.save(collection.owner, position, (stored) => {
      const present = buildSheet(row, annotator, stored);
      form.check(present, vote);
      if (present.own.filter(({ part }) => part !== vote.part).length >= MAX_VOTES_ON_A_TASK)
        throw new InputError(`One teacher can give ${MAX_VOTES_ON_A_TASK} answers here. Remove one first.`);
      const before = present.own.find(({ part }) => part === vote.part);
      return { ...revise(before, vote), position, annotator, key: form.getKey(row) };
    });
    return toOwnVote(saved);
  }

  async withdraw(
    collection: OpenCollection,
    asking: TaskVoteRequest & { query: Pick<OwnVote, 'part' | 'replaces'> },
  ): Promise<void> {
    const [form, { position, sheet }] = await Promise.all([collection.form(), this.open(collection, asking)]);
    const [{ annotator, row }, { part, replaces }] = [sheet, asking.query];
    await this.votes.delete(collection.owner, { position, annotator, part }, (stored) => {
      const present = buildSheet(row, annotator, stored);
      form.check(present, { part, answer: null, handed_in: false });
      const before = present.own.find((vote) => vote.part === part);
      refuseStale(before, replaces);
    });
  }

  async progress(collection: OpenCollection, { project }: Principal): Promise<LabellingProgress> {
    const [form, stored] = await Promise.all([collection.form(), this.votes.list(collection.owner)]);
    const keys = (await this.keys.list()).filter(({ project_id }) => project_id === project.id);
    const names = new Map(keys.map(({ id, name }) => [this.hash(project.id, 'key', id), name ?? `Key ${id}`]));
    for (const { id, name } of await this.people.all()) names.set(this.hash(project.id, 'person', id), name);
    const teachers = new Map<string, LabellingProgress['teachers'][number]>();
    for (const { annotator, handed_in } of stored) {
      const teacher = names.get(annotator) ?? `Teacher ${teachers.size + 1}`;
      const tally = teachers.get(annotator) ?? { teacher, handed_in: 0, drafts: 0 };
      tally[handed_in ? 'handed_in' : 'drafts'] += 1;
      teachers.set(annotator, tally);
    }
    const votes = stored.filter(({ handed_in }) => handed_in);
    return {
      tasks_labelled: new Set(votes.map(({ position }) => position)).size,
      teachers: [...teachers.values()].sort((a, b) => b.handed_in - a.handed_in).slice(0, MAX_TEACHERS_SHOWN),
      ...form.progress(votes),
    };
  }

  private async open(
    collection: OpenCollection,
    asking: TaskVoteRequest,
  ): Promise<{ position: number; sheet: Sheet; next: number | null }> {
    const position = parsePosition(asking.position);
    const [task, next] = await collection.rows(position - 1, 2);
    if (task?.position !== position)
      throw new NotFoundError(`There is no ${collection.kind} ${position} here. It may have been erased on request.`);
    const stored = await this.votes.list(collection.owner, [position]);
    return {
      position,
      sheet: buildSheet(task.row, this.identifyAnnotator(asking), stored),
      next: next?.position ?? null,
    };
  }

  /** A typed name is hashed as an annotator's id in an uploaded file is, so one teacher has one vote in both. */
  private identifyAnnotator({ principal: { project, actor, personId }, query: { teacher } }: VoteRequest): string {
    if (personId) return this.hash(project.id, 'person', personId);
    if (actor !== 'local') return this.hash(project.id, 'key', actor);
    if (!teacher) throw new InputError('With no key, say who is labelling: add teacher=NAME to the query.');
    return this.hash(project.id, 'annotator', teacher.normalize('NFKC').toLowerCase().replace(/\s+/g, ' '));
  }

  private hash(projectId: string, kind: 'person' | 'key' | 'annotator', id: string): string {
    return hashVoter(this.sealer, projectId, kind, id);
  }
}
