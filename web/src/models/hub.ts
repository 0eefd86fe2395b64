export interface HubModel {
  name: string;
  size: string;
  about: string;
  url: string;
}

/** Instruction-tuned, under Apache 2.0, published as GGUF by their makers, and within wllama's 2 GB for a file. */
export const HUB_MODELS: [HubModel, ...HubModel[]] = [
  {
    name: "Qwen2.5 1.5B Instruct",
    size: "1.1 GB",
    about: "The largest of these, and the slowest.",
    url: "https://huggingface.co/Qwen/Qwen2.5-1.5B-Instruct-GGUF/resolve/main/qwen2.5-1.5b-instruct-q4_k_m.gguf",
  },
  {
    name: "Qwen2.5 0.5B Instruct",
    size: "680 MB",
    about: "For a machine with little memory.",
    url: "https://huggingface.co/Qwen/Qwen2.5-0.5B-Instruct-GGUF/resolve/main/qwen2.5-0.5b-instruct-q8_0.gguf",
  },
  {
    name: "SmolLM2 360M Instruct",
    size: "390 MB",
    about: "The quickest to try. It gets most answers wrong.",
    url: "https://huggingface.co/HuggingFaceTB/SmolLM2-360M-Instruct-GGUF/resolve/main/smollm2-360m-instruct-q8_0.gguf",
  },
];
