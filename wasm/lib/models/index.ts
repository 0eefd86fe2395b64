export { type OpenAICompatibleOptions, openAICompatible } from "./openai.js";
