export { type AiSdkLanguageModel, type AiSdkOptions, aiSdk } from "./ai-sdk.js";
export { anthropic } from "./anthropic.js";
export { anthropicBatch, type BatchFormat, type BatchOptions, type BatchResult, openAIBatch } from "./batch.js";
export { gemini } from "./gemini.js";
export { type OpenAICompatibleOptions, openAICompatible } from "./openai.js";
export type { Adapter, HttpOptions, ModelOptions } from "./options.js";
export { type Provider, providers } from "./providers.js";
