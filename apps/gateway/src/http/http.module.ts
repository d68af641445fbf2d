import { Module } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR } from '@nestjs/core';
import { repositories } from '@tutorgauge/service';
import { IdempotencyRepository, ProjectRepository } from '@tutorgauge/store';
import { AuditInterceptor } from './audit.interceptor';
import { BodyInterceptor } from './body.interceptor';
import { IdempotencyInterceptor } from './idempotency.interceptor';
import { LogIdsInterceptor } from './log-ids.interceptor';
import { ProblemFilter } from './problem.filter';
import { ResponseInterceptor } from './response.interceptor';
import { UnknownRouteController } from './unknown-route.controller';

/**
 * Each interceptor wraps those below it, so a repeated request is not audited twice. Import this module after every
 * module that has routes, because its controller matches any path of the API.
 */
@Module({
  imports: repositories(IdempotencyRepository, ProjectRepository),
  controllers: [UnknownRouteController],
  providers: [
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_INTERCEPTOR, useClass: BodyInterceptor },
    { provide: APP_INTERCEPTOR, useClass: IdempotencyInterceptor },
    { provide: APP_INTERCEPTOR, useClass: AuditInterceptor },
    { provide: APP_INTERCEPTOR, useClass: LogIdsInterceptor },
    { provide: APP_INTERCEPTOR, useClass: ResponseInterceptor },
  ],
})
export class HttpModule {}
