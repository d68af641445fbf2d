export { cutMisses, type MissedConversation } from './cut';
