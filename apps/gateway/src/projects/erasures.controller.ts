import { Controller } from '@nestjs/common';
import { IdKind } from '@tutorgauge/domain';
import { hashForBlock } from '@tutorgauge/sources/erasure';
import { BlockRepository, Sealer } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { JobService } from '../jobs/job.service';

@Controller()
export class ErasuresController {
  constructor(
    private readonly jobs: JobService,
    private readonly blocks: BlockRepository,
    private readonly sealer: Sealer,
  ) {}

  @Operation()
  dryErasure(@Input() { principal, body }: RouteInput<'dryErasure'>): RouteOutput<'dryErasure'> {
    return this.jobs.start(principal, 'erasure', { input: { ...body, dry_run: true } });
  }

  @Operation()
  createErasure(@Input() { principal, body }: RouteInput<'createErasure'>): RouteOutput<'createErasure'> {
    return this.jobs.start(principal, 'erasure', { input: { ...body, dry_run: false } });
  }

  @Operation()
  async countBlocks(@Input() { principal }: RouteInput<'countBlocks'>): RouteOutput<'countBlocks'> {
    return { blocked: await this.blocks.count(principal.project.id) };
  }

  @Operation()
  async liftBlocks(@Input() { principal: { project }, body }: RouteInput<'liftBlocks'>): RouteOutput<'liftBlocks'> {
    const [key, kinds] = [this.sealer.projectKey(project.id), body.kind ? [body.kind] : IdKind.options];
    const hashes = body.ids.flatMap((id) => hashForBlock(key, kinds, id));
    const lifted = await this.blocks.lift(project.id, hashes);
    return { project: project.name, lifted, blocked: await this.blocks.count(project.id) };
  }
}
