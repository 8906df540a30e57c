"""`init` writes the targets that a project points to."""

import re

from support import ProgramTest

NAME = ".rxcompat.yaml"
DEFAULTS = ["xgrammar", "guidance", "outlines"]
HELM = """\
proxy:
  image:
    tag: 9.9.9
server:
  image:
    tag: "v0.24.0"
    repository: vllm/vllm-openai
web:
  image:
    tag: 1.2.3
"""
COMPOSE = """\
services:
  llm:
    image: docker.io/vllm/vllm-openai:v0.33.0
    command:
      - --structured-outputs-config.backend
      - guidance
      - "--tool-call-parser"
      - "mistral"
"""
PYPROJECT = """\
[project]
name = "outlines"
description = "Not for ollama"
keywords = [
  "sglang",
]
dependencies = [
  "litellm[proxy, ollama]",  # not xgrammar
  "vLLM[audio] == 0.32.0",
]
[project.optional-dependencies]
guidance = ["rich"]
"""
# fmt: off
CASES = [
    ({"requirements.txt": "vllm>=0.30\n"}, ["vllm"]),
    ({"requirements/gpu.txt": "sglang[all]==1.0.1\nxgrammar==0.2.9\n"}, ["sglang"]),
    ({"requirements.txt": "ollama==0.4.2\nllama_cpp_python==0.3.16"}, ["ollama", "llama.cpp"]),
    ({"requirements.txt": "vllm\noutlines", "a.py": "import outlines"}, ["vllm", "outlines"]),
    ({"pyproject.toml": PYPROJECT}, ["vllm@0.32.0"]),
    ({"pyproject.toml": '[tool.poetry.dependencies]\nvllm = "0.31.0"\nollama = "^0.4"'},
     ["vllm@0.31.0", "ollama"]),
    ({"Pipfile": '[packages]\nxgrammar = {version = "==0.2.8"}'}, ["xgrammar@0.2.8"]),
    ({"setup.py": 'setup(\n  name="vllm",\n  install_requires=["guidance"],\n)'}, ["guidance"]),
    ({"environment.yml": "name: ollama\ndependencies:\n- pip:\n  - vllm==0.30.0"}, ["vllm@0.30.0"]),
    ({"package.json": {"name": "node-llama-cpp", "dependencies": {"ollama": "1", "outlines": "1"}}},
     ["ollama"]),
    ({"Dockerfile": "FROM lmsysorg/sglang:v1.0.1-cu128\nCMD x --grammar-backend llguidance"},
     ["sglang@1.0.1/llguidance"]),
    ({"Dockerfile": "ARG V=v0.17.1\nFROM vllm/vllm-openai:${V}"}, ["vllm@0.17.1"]),
    ({"Dockerfile": "RUN pip install a \\\n  vllm==0.12.0 && echo ollama"}, ["vllm@0.12.0"]),
    ({"compose.yaml": COMPOSE}, ["vllm@0.33.0/guidance"]),
    ({"compose.yaml": "image: ollama/ollama:${TAG:-0.24.0}"}, ["ollama@0.24.0"]),
    ({"compose.yaml": "image: ollama/ollama:latest"}, ["ollama"]),
    ({"k8s/a.yaml": "image: ghcr.io/ggml-org/llama.cpp:server-cuda-b9222"}, ["llama.cpp@b9222"]),
    ({"chart/values.yaml": HELM}, ["vllm@0.24.0"]),
    ({"chart/values.yaml": HELM.replace('    tag: "v0.24.0"\n', "")}, ["vllm"]),
    ({"a.yaml": "image: vllm/vllm-openai:v0.11.0", "b.yaml": "image: vllm/vllm-openai:v0.36.0"},
     ["vllm@0.11.0", "vllm@0.36.0"]),
    ({"run.sh": """vllm serve m --structured-outputs-config '{"backend": "outlines"}'"""},
     ["vllm/outlines"]),
    ({"run.sh": "vllm serve m --guided-decoding-backend $B --tool-call-parser --x"}, ["vllm"]),
    ({"a.py": 'f(extra_body={"structured_outputs": {"regex": "a"}})'}, ["vllm"]),
    ({"a.py": 'OpenAI(base_url="http://localhost:11434/v1")\nimport openai'}, ["ollama"]),
    ({"a.py": "from llama_cpp.llama import L\nimport xgrammar as x"}, ["llama.cpp", "xgrammar"]),
    ({"a.ts": "import { Ollama } from 'ollama/browser';"}, ["ollama"]),
    ({"a.py": '# import ollama\nimport outlines_x\n"""\nfrom guidance we learn\n"""'}, DEFAULTS),
    ({"a.sh": "git clone https://github.com/ollama/ollama"}, DEFAULTS),
    ({"README.md": "vllm serve", "tests/a.py": "import vllm", "a.min.js": "guided_json"}, DEFAULTS),
    ({"requirements.txt": "openai==3.77.0\nanthropic==2.25.0\ngoogle-genai==3.12.0"},
     ["openai", "anthropic", "gemini"]),
    ({"package.json": {"dependencies": {"@ai-sdk/openai": "2", "@langchain/google-genai": "1"}}},
     ["openai", "gemini"]),
    ({"a.py": "from langchain_anthropic import ChatAnthropic"}, ["anthropic"]),
    ({"requirements.txt": "vllm==0.31.0\nopenai==3.77.0\nanthropic==2.25.0"}, ["vllm"]),
    ({"a.py": 'import openai\nopenai.OpenAI(\n  api_key=f(),\n  base_url="http://gpu/v1")'},
     DEFAULTS),
    ({"a.py": 'import openai\nURL = "http://gpu/v1"\nOpenAI(base_url=URL)'}, DEFAULTS),
    ({"a.ts": 'import O from "openai"\nconst baseURL = "http://gpu"\nnew OpenAI({ baseURL })'},
     DEFAULTS),
    ({"a.py": "import openai\nOpenAI()", "a.yaml": "OPENAI_BASE_URL: http://gpu/v1"}, DEFAULTS),
    ({"a.py": "import openai\nOpenAI(base_url=url)"}, ["openai"]),
    ({"a.py": "import openai\nOpenAI(base_url=url)", "a.sh": "vllm serve m"}, ["vllm"]),
    ({"a.py": "import openai\nOpenAI()\nOpenAI(base_url=url)", "a.sh": "vllm serve m"},
     ["vllm", "openai"]),
    ({"a.py": 'import openai\nOpenAI(base_url="https://api.openai.com/v1")'}, ["openai"]),
    ({"a.py": "class OpenAI(Base): pass"}, DEFAULTS),
]
# fmt: on


class InitTest(ProgramTest):
    def init(self, files, encode=str.encode):
        """Runs it in a new project. Returns the targets, the file and the output."""
        self.setUp()
        for name, content in files.items():
            self.write(name, encode(content) if isinstance(content, str) else content)
        output = self.rxcompat("init").stdout
        text = (self.directory / NAME).read_text(encoding="utf-8")
        self.rxcompat("check", "--fail-on=never", "-e", "a")
        inline = re.search(r"targets: \[(.*)\]", text)
        return inline[1].split(",") if inline else re.findall(r"(?m)^  - (.*)", text), text, output

    def resolved(self):
        return [result["target"].split("/")[0] for result in self.entries("results", "-e", "a")[0]]

    def test_each_kind_of_evidence(self):
        for files, expected in CASES:
            with self.subTest(files):
                self.assertEqual(self.init(files)[0], expected)

    def test_files_from_windows(self):
        for files, expected in CASES:
            with self.subTest(files):
                found = self.init(files, lambda text: text.replace("\n", "\r\n").encode("utf-16"))
                self.assertEqual(found[0], expected)

    def test_the_evidence_and_the_next_step_are_given(self):
        _, text, output = self.init({"deploy/compose.yaml": COMPOSE})
        self.assertIn("# deploy/compose.yaml:3: the image vllm/vllm-openai:v0.33.0\n", text)
        self.assertIn("# deploy/compose.yaml:5: --structured-outputs-config guidance\n", text)
        self.assertIn('tool-parser: "mistral"\n', text)
        self.assertIn(text, output)
        self.assertIn("Next: run 'rxcompat check'", output)

    def test_the_configuration_follows_a_pin(self):
        lock = '[[package]]\nname = "vllm"\nversion = "{}"\n[[package]]\nname = "xgrammar"\n'
        files = {"uv.lock": lock.format("0.32.0"), "pyproject.toml": PYPROJECT}
        self.assertEqual(self.init(files)[0], ["vllm"])
        self.assertEqual(self.resolved(), ["vllm@0.32"])
        self.write("uv.lock", lock.format("0.35.0"))
        self.assertEqual(self.resolved(), ["vllm@0.35"])

    def test_the_pins_of_a_client_do_not_change_the_server(self):
        files = {
            "requirements.txt": "xgrammar==0.1.25",
            "a.yaml": "image: vllm/vllm-openai:v0.33.0",
        }
        targets, text, _ = self.init(files)
        self.assertEqual(targets, ["vllm@0.33.0", "xgrammar@0.1.25"])
        self.assertNotIn("pins", text)

    def test_a_version_without_a_profile(self):
        targets, text, _ = self.init({"Dockerfile": "FROM vllm/vllm-openai:v0.9.1"})
        self.assertEqual(targets, ["vllm@0.9.1"])
        self.assertIn("The nearest profile stands in: vllm@0.11/", text)

    def test_what_the_profile_lacks_is_only_noted(self):
        line = "vllm serve --guided-decoding-backend=own --tool-call-parser=mine"
        targets, text, _ = self.init({"odd\nname: #.sh": line})
        self.assertEqual(targets, ["vllm"])
        self.assertEqual(len(re.findall(r"(?m)^# Not used: .*(own|mine)", text)), 2)
        self.assertNotIn("tool-parser:", text)

    def test_the_version_of_an_sdk_is_not_that_of_its_api(self):
        _, text, _ = self.init({"requirements.txt": "xgrammar==0.2.8\nopenai==1.40.0"})
        self.assertIn("pins:", text)
        self.assertRegex(self.resolved()[1], r"^openai@\d{4}-\d\d-\d\d$")
        self.assertNotIn("1.40", self.rxcompat("check", "--fail-on=never", "-e", "a").stderr)

    def test_a_client_of_another_server_is_noted(self):
        _, text, _ = self.init({"a.py": 'import openai\nOpenAI(base_url="http://u:secret@gpu")'})
        self.assertIn("# Not used: a.py:2: the client OpenAI; it has an address of its own", text)
        self.assertNotIn("secret", text)

    def test_without_a_target(self):
        targets, _, output = self.init({})
        self.assertEqual(targets, DEFAULTS)
        self.assertIn("Found no sign of a server", output)

    def test_a_configuration_is_never_replaced(self):
        for name in NAME, ".rxcompat.yml":
            self.setUp()
            self.write(name, "not: [valid")
            self.assertIn(f"{name} exists already", self.rxcompat("init", status=2).stderr)
            self.assertEqual([path.name for path in self.directory.iterdir()], [name])
            self.assertEqual((self.directory / name).read_text(), "not: [valid")

    def test_a_configuration_above_is_mentioned(self):
        self.write(NAME, "")
        self.write("inner/a.py", "")
        self.assertIn(
            "takes the place of", self.rxcompat("init", cwd=self.directory / "inner").stderr
        )
