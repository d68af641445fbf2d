export {
  allOf,
  ApiError,
  awaitJob,
  ConnectionError,
  createClient,
  eachOf,
  type Client,
  type ClientOptions,
  type RequestOf,
  type ResultOf,
  type UploadFile,
} from './client';
