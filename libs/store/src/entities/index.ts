// An entity for each table, and nothing else. The migrations make the schema, and a test holds the two together.
export { BlockRow } from './block';
export { BatchRequestRow, CallRow } from './call';
export { DataKeyRow } from './data-key';
export { AttachmentRow, DatasetNameRow, DatasetRow, ItemRow } from './dataset';
export { DismissalRow } from './dismissal';
export { EventRow } from './event';
export { PatternAssignmentRow } from './explanation';
export { JobRow } from './job';
export { PersonRow, SessionRow } from './person';
export { AuditRow, IdempotencyRow, KeyRow, ProjectRow } from './project';
export { RunRow, TrialRow } from './run';
export { SampledTrialRow } from './sample';
export { ReservationRow, SpendingRow } from './spending';
export { PreviewRow, PreviewTranscriptRow, UploadChunkRow, UploadRow } from './upload';
export { VoteRow } from './vote';
export { DeliveryRow, WebhookRow } from './webhook';
