/** What a settings form needs to know of a provider. */
export interface Provider {
  name: string;
  label: string;
  /** The export of `thoughtgraph/models` that speaks its API. */
  adapter: "openAICompatible" | "anthropic" | "gemini";
  baseURL: string;
  needsKey: boolean;
  /** What it takes to call it from a web page. */
  cors: string;
}

const OPEN = "It accepts requests from web pages.";

export const providers: readonly Provider[] = [
  {
    name: "openai",
    label: "OpenAI",
    adapter: "openAICompatible",
    baseURL: "https://api.openai.com/v1",
    needsKey: true,
    cors: OPEN,
  },
  {
    name: "anthropic",
    label: "Anthropic",
    adapter: "anthropic",
    baseURL: "https://api.anthropic.com/v1",
    needsKey: true,
    cors: "It accepts requests from web pages, unless your organization forbids them, which shows as a 401.",
  },
  {
    name: "gemini",
    label: "Google Gemini",
    adapter: "gemini",
    baseURL: "https://generativelanguage.googleapis.com/v1beta",
    needsKey: true,
    cors: OPEN,
  },
  {
    name: "openrouter",
    label: "OpenRouter",
    adapter: "openAICompatible",
    baseURL: "https://openrouter.ai/api/v1",
    needsKey: true,
    cors: OPEN,
  },
  {
    name: "groq",
    label: "Groq",
    adapter: "openAICompatible",
    baseURL: "https://api.groq.com/openai/v1",
    needsKey: true,
    cors: OPEN,
  },
  {
    name: "deepseek",
    label: "DeepSeek",
    adapter: "openAICompatible",
    baseURL: "https://api.deepseek.com",
    needsKey: true,
    cors: OPEN,
  },
  {
    name: "ollama",
    label: "Ollama",
    adapter: "openAICompatible",
    baseURL: "http://localhost:11434/v1",
    needsKey: false,
    cors: "Unless the page is on localhost, add its origin to OLLAMA_ORIGINS and restart Ollama.",
  },
  {
    name: "llama-server",
    label: "llama-server",
    adapter: "openAICompatible",
    baseURL: "http://localhost:8080/v1",
    needsKey: false,
    cors: "It accepts any page, unless its server tools are on: then pass the page's origin to --cors-origins.",
  },
  {
    name: "vllm",
    label: "vLLM",
    adapter: "openAICompatible",
    baseURL: "http://localhost:8000/v1",
    needsKey: false,
    cors: OPEN,
  },
  {
    name: "lm-studio",
    label: "LM Studio",
    adapter: "openAICompatible",
    baseURL: "http://localhost:1234/v1",
    needsKey: false,
    cors: "Start it with: lms server start --cors",
  },
];
