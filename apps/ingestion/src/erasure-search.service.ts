import { Injectable } from '@nestjs/common';
import { benchmarkNamed, findBundled } from '@tutorgauge/benchmarks';
import { IdKind, nameReplay, type Erasure, type JobInputs } from '@tutorgauge/domain';
import {
  createBlockTest,
  describeIds,
  describeUnsearchable,
  findQuotedRows,
  hashForBlock,
  Search,
} from '@tutorgauge/sources/erasure';
import type { Found, SearchedDataset } from '@tutorgauge/sources/erasure';
import { BlockRepository, ErasureRepository, ItemRepository, Sealer } from '@tutorgauge/store';
import type { DatasetRow, ErasedPart, ErasedReplay, ErasureOrder } from '@tutorgauge/store';

export interface Hit {
  dataset: SearchedDataset;
  found: Found;
  part: ErasedPart;
  replays: ErasedReplay[];
}

const GROUP_NOTE = "A group lesson goes whole, with the other students' words.";
const UPLOADS_NOTE = 'Waiting uploads cannot be searched, so all of them go, with their previews.';

const isFrozen = ({ built }: DatasetRow): number => Number('labelled_from' in built.provenance);

/** Finds what a project has of some students or transcripts. It changes nothing. */
@Injectable()
export class ErasureSearchService {
  constructor(
    private readonly erasures: ErasureRepository,
    private readonly blocks: BlockRepository,
    private readonly items: ItemRepository,
    private readonly sealer: Sealer,
  ) {}

  async search(
    projectId: string,
    request: JobInputs['erasure'],
    signal: AbortSignal,
  ): Promise<{ order: ErasureOrder; hits: Hit[] }> {
    const key = this.sealer.projectKey(projectId);
    const search = new Search(key, request);
    const all = await this.erasures.listDatasets(projectId);
    const hits: Hit[] = [];
    const [datasets, unsearchable]: [Erasure['datasets'], Erasure['unsearchable']] = [[], []];
    // Nobody in a bundled dataset is real. Frozen versions come last, since teachers read a transcript in its source.
    const own = all.filter(({ name }) => !findBundled(name)).sort((a, b) => isFrozen(a) - isFrozen(b));
    for (const row of own) {
      signal.throwIfAborted();
      const [{ name, version }, dataset] = [row, this.open(row)];
      const found = await search.read(dataset);
      const { items, transcripts, groupLessons: group_lessons, withoutStudent: without_student } = found;
      if (without_student > 0)
        unsearchable.push({ name, version, without_student, text: describeUnsearchable(without_student) });
      if (items.length + transcripts.length === 0) continue;
      const part = { dataset_id: row.id, items, transcripts };
      const { runs, replays, votes } = await this.erasures.findDependents(part);
      hits.push({ dataset, found, part, replays });
      const counts = { items: items.length, transcripts: transcripts.length, group_lessons, trials: replays.length };
      datasets.push({ name, version, ...counts, runs, votes });
    }

    for (const list of [datasets, unsearchable])
      list.sort((a, b) => a.name.localeCompare(b.name, 'en') || a.version - b.version);
    const ids = describeIds(search.traces, request, createBlockTest(key, await this.blocks.hashes(projectId)));
    const blocks = ids.flatMap(({ outcome, found_as }, at) => {
      const kinds = found_as.length > 0 ? found_as : request.kind ? [request.kind] : IdKind.options;
      return outcome === 'name' ? [] : [hashForBlock(key, kinds, request.ids[at]!)];
    });
    const calibrationRows = await this.findCalibrationRows(projectId, search, hits);
    const uploads = blocks.length > 0 ? await this.erasures.countUploads(projectId) : 0;
    const report: Erasure = {
      ...{ dry_run: request.dry_run, ids, datasets, unsearchable, uploads },
      calibration_rows: [...calibrationRows.values()].flat().length,
      notes: [
        ...(datasets.some(({ group_lessons }) => group_lessons > 0) ? [GROUP_NOTE] : []),
        ...(uploads > 0 ? [UPLOADS_NOTE] : []),
      ],
    };
    const [searched, parts] = [all.map(({ id }) => id), hits.map(({ part }) => part)];
    return { order: { searched, parts, calibrationRows, blocks, report }, hits };
  }

  private open({ id, name, version, benchmark }: DatasetRow): SearchedDataset {
    return {
      reference: `${name}@${version}`,
      items: () => this.items.each(id),
      attachment: (attachment) => this.items.attachment(id, attachment),
      rows: (attachment) => this.items.rows(id, attachment),
      identify: (entry) => benchmarkNamed(benchmark).identify(entry),
    };
  }

  /** A row is known by its id, which may be that of a replay, an item or a transcript, or else by its words. */
  private async findCalibrationRows(projectId: string, search: Search, hits: Hit[]): Promise<Map<string, string[]>> {
    const calibrations = await this.erasures.listCalibrations(projectId);
    const keys = new Set(
      hits.flatMap(({ part, replays }) => [
        ...replays.map(({ run_id, task }) => nameReplay(run_id, task)),
        ...part.items.map(({ key }) => key),
        ...part.transcripts,
      ]),
    );
    const quoted = await findQuotedRows(
      calibrations.flatMap(({ disagreements }) => disagreements),
      hits.flatMap(({ found }) => [...found.texts]),
      hits.map(({ dataset, part }) => ({ dataset, erased: new Set(part.items.map(({ position }) => position)) })),
    );
    const found = calibrations.map(({ id, disagreements }): [string, string[]] => {
      const rows = disagreements.filter((row) => keys.has(row.key) || search.has(row.key) || quoted.has(row));
      return [id, [...new Set(rows.map(({ key }) => key))]];
    });
    return new Map(found.filter(([, rows]) => rows.length > 0));
  }
}
