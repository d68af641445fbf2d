import { Body, Controller, Post } from '@nestjs/common';
import { checked } from '@tutorgauge/domain';
import { Database } from '@tutorgauge/store';
import { KeyCommand, manageKeys } from './manage-keys';

/**
 * Only one process can open an embedded database, so the `keys` command asks the server that has it open. This route
 * is not in the route table, so `RolesGuard` lets only the operator call it.
 */
@Controller()
export class LocalKeysController {
  constructor(private readonly database: Database) {}

  @Post('local/keys')
  manage(@Body() body: unknown): Promise<object> {
    return manageKeys(this.database, checked(KeyCommand, body, 'keys'));
  }
}
