import type { RouteObject } from 'react-router';

export const uploadRoutes: RouteObject[] = [];
