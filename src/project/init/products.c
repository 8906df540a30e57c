#include "project/init/products.h"

const rx_product rx_products[] = {
    {"vllm", RX_PRODUCT_HOST, "vllm", .packages = RX_NAMES("llama-index-llms-vllm"),
     .modules = RX_NAMES("vllm"),
     .images = RX_NAMES("vllm/vllm-openai", "vllm/vllm-openai-cpu", "vllm/vllm-openai-rocm",
                        "vllm/vllm-tpu", "rocm/vllm"),
     .marks =
         RX_NAMES("vllm serve", "\"vllm\", \"serve\"", "vllm.entrypoints", "guided_json",
                  "guided_regex", "guided_choice", "guided_grammar", "\"structured_outputs\": {",
                  "'structured_outputs': {", "structured_outputs: {", "structured_outputs={",
                  "StructuredOutputsParams", "GuidedDecodingParams", "VLLMOpenAI"),
     .backend_flags = RX_NAMES("--structured-outputs-config", "--structured_outputs_config",
                               "--guided-decoding-backend", "--guided_decoding_backend")},
    {"sglang", RX_PRODUCT_HOST, "sglang", .modules = RX_NAMES("sglang"),
     .images = RX_NAMES("lmsysorg/sglang"),
     .marks = RX_NAMES("sglang.launch_server", "sglang serve"),
     .backend_flags = RX_NAMES("--grammar-backend")},
    {"ollama", RX_PRODUCT_SERVER,
     .packages =
         RX_NAMES("ollama", "langchain-ollama", "llama-index-llms-ollama", "@langchain/ollama",
                  "ollama-ai-provider", "ollama-ai-provider-v2", "ai-sdk-ollama"),
     .modules = RX_NAMES("ollama", "langchain_ollama"), .images = RX_NAMES("ollama/ollama"),
     .marks = RX_NAMES(":11434", "ollama serve", "ChatOllama")},
    {"llama.cpp", RX_PRODUCT_SERVER, .packages = RX_NAMES("llama-cpp-python", "node-llama-cpp"),
     .modules = RX_NAMES("llama_cpp"),
     .images = RX_NAMES("ghcr.io/ggml-org/llama.cpp", "ghcr.io/ggerganov/llama.cpp"),
     .marks = RX_NAMES("llama-server", "llama_cpp.server", "ChatLlamaCpp")},
    {"xgrammar", RX_PRODUCT_BACKEND, "xgrammar", .packages = RX_NAMES("@mlc-ai/web-xgrammar"),
     .modules = RX_NAMES("xgrammar")},
    {"guidance", RX_PRODUCT_BACKEND, "llguidance", .packages = RX_NAMES("guidance"),
     .modules = RX_NAMES("guidance", "llguidance")},
    {"outlines", RX_PRODUCT_BACKEND, "outlines-core", .packages = RX_NAMES("outlines"),
     .modules = RX_NAMES("outlines", "outlines_core")},
    {"lmfe", RX_PRODUCT_BACKEND, "lm-format-enforcer", .modules = RX_NAMES("lmformatenforcer")},
    {"openai", RX_PRODUCT_HOSTED,
     .packages = RX_NAMES("openai", "openai-agents", "langchain-openai", "@langchain/openai",
                          "@ai-sdk/openai", "@openai/agents", "llama-index-llms-openai"),
     .modules = RX_NAMES("openai", "langchain_openai"), .marks = RX_NAMES("api.openai.com"),
     .clients = RX_NAMES("OpenAI", "AsyncOpenAI", "ChatOpenAI", "createOpenAI", "AzureOpenAI",
                         "AsyncAzureOpenAI", "AzureChatOpenAI"),
     .address_variables =
         RX_NAMES("OPENAI_BASE_URL", "OPENAI_API_BASE", "openai.base_url", "openai.api_base"),
     .domains = RX_NAMES("api.openai.com", ".azure.com")},
    {"anthropic", RX_PRODUCT_HOSTED,
     .packages =
         RX_NAMES("anthropic", "langchain-anthropic", "@anthropic-ai/sdk", "@langchain/anthropic",
                  "@ai-sdk/anthropic", "llama-index-llms-anthropic"),
     .modules = RX_NAMES("anthropic", "langchain_anthropic"),
     .marks = RX_NAMES("api.anthropic.com"),
     .clients = RX_NAMES("Anthropic", "AsyncAnthropic", "ChatAnthropic", "createAnthropic"),
     .address_variables = RX_NAMES("ANTHROPIC_BASE_URL"), .domains = RX_NAMES("api.anthropic.com")},
    {"gemini", RX_PRODUCT_HOSTED,
     .packages = RX_NAMES("google-genai", "google-generativeai", "langchain-google-genai",
                          "@google/genai", "@google/generative-ai", "@ai-sdk/google",
                          "@langchain/google-genai", "llama-index-llms-google-genai"),
     .modules = RX_NAMES("google.genai", "google.generativeai", "langchain_google_genai"),
     .marks = RX_NAMES("from google import genai", "generativelanguage.googleapis.com")},
    {0},
};

const rx_product *rx_product_of_package(rx_text package) {
    for (const rx_product *product = rx_products; product->name; product++) {
        if ((product->versioned_package && rx_text_is(package, product->versioned_package)) ||
            (product->packages && rx_text_is_among(package, product->packages))) {
            return product;
        }
    }
    return NULL;
}
