import { Body, Controller, Post, Res } from '@nestjs/common';
import { checked, NotFoundError } from '@tutorgauge/domain';
import { Database } from '@tutorgauge/store';
import type { Response } from 'express';
import { localsOf } from '../http/locals';
import { KeyCommand, manageKeys } from './manage-keys';

/** An embedded database has one holder, so a `keys` command beside a running server asks that server. It is no API. */
@Controller()
export class KeysController {
  constructor(private readonly database: Database) {}

  @Post('local/keys')
  manage(@Body() body: unknown, @Res({ passthrough: true }) response: Response): Promise<object> {
    if (!localsOf(response).principal?.operator) throw new NotFoundError('There is no such route.');
    return manageKeys(this.database, checked(KeyCommand, body, 'keys'));
  }
}
