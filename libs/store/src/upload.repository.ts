import { createHash } from 'node:crypto';
import { NotFoundError, type FileRole, type InputFile, type SourceInput } from '@tutorgauge/domain';
import type { Database } from './database';
import { UploadChunkRow, UploadRow } from './entities';
import { newId } from './ids';
import type { Sealer } from './sealer';
import { olderThan } from './time';

const CHUNK_BYTES = 1 << 20;

export interface IncomingFile {
  role: FileRole;
  name: string;
  content: AsyncIterable<Uint8Array>;
}

interface Listing {
  digest: string;
  files: { role: FileRole; name: string; offset: number; size: number }[];
}

export interface Upload {
  id: string;
  actor: string;
  /** The same for the same files under the same names. It is not keyed, so it must never be stored in the clear. */
  digest: string;
  files: SourceInput['files'];
}

/** An upload's files lie end to end in encrypted chunks. Their names are encrypted too. */
export class UploadRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  async save(
    projectId: string,
    actor: string,
    incoming: AsyncIterable<IncomingFile>,
  ): Promise<{ id: string; files: number; bytes: number }> {
    const id = newId();
    await this.database.table(UploadRow).insert({ id, project_id: projectId, actor });
    try {
      const listing = await this.saveChunks(id, incoming);
      await this.database.table(UploadRow).update({ id }, { listing: this.sealer.sealJson(listing) });
      return { id, files: listing.files.length, bytes: listing.files.reduce((sum, { size }) => sum + size, 0) };
    } catch (error) {
      await this.delete(id);
      throw error;
    }
  }

  async open(projectId: string, id: string | null): Promise<Upload> {
    const row = id === null ? null : await this.database.table(UploadRow).findOneBy({ id, project_id: projectId });
    if (!row?.listing)
      throw new NotFoundError('There is no such upload. One is deleted once it is used, or after an hour.');
    const { digest, files } = this.sealer.openJson<Listing>(row.listing);
    const read = this.reader(row.id);
    const byRole: Partial<Record<FileRole, InputFile[]>> = {};
    for (const { role, name, offset, size } of files)
      (byRole[role] ??= []).push({ name, size, open: () => read(offset, offset + size) });
    return { id: row.id, actor: row.actor, digest, files: byRole };
  }

  async delete(id: string): Promise<void> {
    await this.database.table(UploadRow).delete({ id });
    await this.reclaim();
  }

  async reclaim(): Promise<void> {
    if (this.database.embedded) await this.database.query('VACUUM upload_chunk, preview_transcript');
  }

  /**
   * Deletes uploads older than an hour, unless a job needs them. Where nothing goes on with a job by itself, `served`
   * is false, and a job that nobody has held for an hour needs nothing: its command uploads the files again.
   */
  async expire(served: boolean): Promise<void> {
    await this.database
      .table(UploadRow)
      .createQueryBuilder()
      .delete()
      .where({ created_at: olderThan('1 hour') })
      .andWhere(
        `NOT EXISTS (SELECT FROM job WHERE upload_id = upload.id AND status = 'running'
           AND (:served OR coalesce(renewed_at, job.created_at) > now() - interval '1 hour'))`,
        { served },
      )
      .execute();
  }

  private async saveChunks(id: string, incoming: AsyncIterable<IncomingFile>): Promise<Listing> {
    const files: Listing['files'] = [];
    const digest = createHash('sha256');
    const chunk = Buffer.alloc(CHUNK_BYTES);
    let offset = 0;
    const flush = async (size: number): Promise<void> => {
      const [position, data] = [Math.floor((offset - 1) / CHUNK_BYTES), this.sealer.seal(chunk.subarray(0, size))];
      await this.database.table(UploadChunkRow).insert({ upload_id: id, position, data });
      await this.database.wrote(size);
    };
    for await (const { role, name, content } of incoming) {
      const start = offset;
      for await (let bytes of content) {
        digest.update(bytes);
        while (bytes.length > 0) {
          const part = bytes.subarray(0, CHUNK_BYTES - (offset % CHUNK_BYTES));
          chunk.set(part, offset % CHUNK_BYTES);
          offset += part.length;
          bytes = bytes.subarray(part.length);
          if (offset % CHUNK_BYTES === 0) await flush(CHUNK_BYTES);
        }
      }
      files.push({ role, name, offset: start, size: offset - start });
    }
    if (offset % CHUNK_BYTES > 0) await flush(offset % CHUNK_BYTES);
    return { digest: digest.update(JSON.stringify(files)).digest('hex'), files };
  }

  /** Keeps the last chunk, which many small files share. */
  private reader(id: string): (start: number, end: number) => AsyncIterable<Uint8Array> {
    let last: { position: number; bytes: Buffer } | undefined;
    const load = async (position: number): Promise<Buffer> => {
      if (last?.position === position) return last.bytes;
      const row = await this.database.table(UploadChunkRow).findOneBy({ upload_id: id, position });
      if (!row) throw new NotFoundError('The upload was deleted while it was being read.');
      last = { position, bytes: this.sealer.open(row.data) };
      return last.bytes;
    };
    return async function* (start, end) {
      for (let at = start; at < end;) {
        const from = at % CHUNK_BYTES;
        const bytes = (await load(Math.floor(at / CHUNK_BYTES))).subarray(from, from + Math.min(end - at, 1 << 16));
        at += bytes.length;
        // A copy, so that a reader which changes its input cannot spoil a second pass.
        yield Buffer.from(bytes);
      }
    };
  }
}
