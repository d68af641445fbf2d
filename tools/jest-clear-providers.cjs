// No test may reach a real provider or server, whatever the shell has set.
const foreign =
  /^(OPENAI|ANTHROPIC|GEMINI|GOOGLE|TOGETHER|DEEPSEEK|OPENROUTER|OLLAMA|HF|HUGGING_?FACE|TUTORGAUGE)_|^(DATABASE|NATS)_URL$/;
for (const name of Object.keys(process.env)) if (foreign.test(name)) delete process.env[name];
