export type * from './benchmark';
export * from './call';
export * from './dataset';
export * from './input';
export * from './metric';
export * from './model';
export * from './settings';
export * from './template';
export * from './transcript';
