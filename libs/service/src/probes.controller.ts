import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Res } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Database } from '@tutorgauge/store';
import type { Response } from 'express';
import { Public } from './public';
import { Telemetry } from './telemetry';
import { Worker } from './worker';

const ANSWER_WAIT_MS = 2000;

function answers(request: Promise<unknown>): Promise<boolean> {
  const outcome = request.then(
    () => true,
    () => false,
  );
  return Promise.race([outcome, sleep(ANSWER_WAIT_MS, false, { ref: false })]);
}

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

  /** Ready means that work can move: both servers answer, and what the process writes is stored. */
  @Get('readyz')
  async ready(@Res() response: Response): Promise<void> {
    const [database, bus] = await Promise.all([this.database.query('SELECT 1'), this.bus.backlog('plan')].map(answers));
    const checks = { database, bus, storing: this.database.canStore, accepting: !this.worker.stopping.aborted };
    const ready = Object.values(checks).every(Boolean);
    response.status(ready ? 200 : 503).json({ status: ready ? 'ok' : 'unavailable', ...checks });
  }

  @Get('metrics')
  async metrics(@Res() response: Response): Promise<void> {
    const { registry } = this.telemetry;
    response.type(registry.contentType).send(await registry.metrics());
  }
}
