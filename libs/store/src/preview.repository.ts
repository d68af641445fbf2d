import type { FullPreview } from '@tutorgauge/domain';
import type { Database } from './database';
import { PreviewRow, UploadRow } from './entities';
import type { Sealer } from './sealer';

/** An upload's latest preview, sealed. It goes when its upload does. */
export class PreviewRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Does nothing if the upload has gone meanwhile. */
  save(upload_id: string, preview: FullPreview): Promise<void> {
    return this.database.transaction(async ({ table }) => {
      const upload = await table(UploadRow).findOne({ where: { id: upload_id }, lock: { mode: 'for_key_share' } });
      if (upload) await table(PreviewRow).upsert({ upload_id, data: this.sealer.sealJson(preview) }, ['upload_id']);
    });
  }

  async find(upload_id: string): Promise<FullPreview | null> {
    const row = await this.database.table(PreviewRow).findOneBy({ upload_id });
    return row ? this.sealer.openJson(row.data) : null;
  }
}
