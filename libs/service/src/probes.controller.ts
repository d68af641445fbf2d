import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Res } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Database } from '@tutorgauge/store';
import type { Response } from 'express';
import { Public } from './public';
import { Telemetry } from './telemetry';
import { Worker } from './worker';

const DATABASE_WAIT_MS = 2000;

@Public()
@Controller()
export class ProbesController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly worker: Worker,
    private readonly telemetry: Telemetry,
  ) {}

  @Get('healthz')
  alive(): { status: string } {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready(@Res() response: Response): Promise<void> {
    const answers = this.database.query('SELECT 1').then(Boolean, () => false);
    const checks = {
      database: await Promise.race([answers, sleep(DATABASE_WAIT_MS, false, { ref: false })]),
      bus: this.bus.isConnected(),
      accepting: !this.worker.stopping.aborted,
    };
    const ready = Object.values(checks).every(Boolean);
    response.status(ready ? 200 : 503).json({ status: ready ? 'ok' : 'unavailable', ...checks });
  }

  @Get('metrics')
  async metrics(@Res() response: Response): Promise<void> {
    const { registry } = this.telemetry;
    response.type(registry.contentType).send(await registry.metrics());
  }
}
