export { conversationsTask, type LoggedConversation } from './task';
