"""--pins, and the key of the configuration."""

from support import ProgramTest

OLD = ["xgrammar@0.1.29", "outlines@0.2.11"]


class PinsTest(ProgramTest):
    def targets(self, *arguments):
        (results,) = self.entries("results", "-e", "a", *arguments)
        return [result["target"] for result in results]

    def test_every_way_to_write_them(self):
        files = {
            "freeze": "numpy==2.0.0\noutlines_core==0.2.11\nxgrammar==0.1.29\n-e git+ssh://a#egg=b",
            "spelling": "XGrammar[a, b] (== 0.1.29+cpu) ; os_name == 'nt'\n"
            "Outlines.Core>0,===0.2.11",
            "hashes": "xgrammar==0.1.29 \\\n  --hash=sha256:00\n  # via vllm\n"
            "outlines-core\\\n==0.2.11  # xgrammar==0.2.3\n",
            "wheels": "xgrammar @ file:///w/xgrammar-0.1.29%2Bcpu-py3-none-any.whl#sha256=00\n"
            "./w/outlines_core-0.2.11-py3-none-any.whl\n",
            "windows": "xgrammar==0.1.29\r\noutlines-core==0.2.11\r\n".encode("utf-16"),
            "uv.lock": 'version = 1\n[[package]]\nname = "app"\nsource = { virtual = "." }\n'
            'dependencies = [\n  { name = "xgrammar", version = "0.2.3" },\n]\n\n'
            '[[package]]\nname = "outlines-core"\nversion = "0.2.11"\n\n'
            '[[package]]\nname = "xgrammar"\nversion = "0.1.29"\n',
            "poetry.lock": '[[package]]\nname = "xgrammar"\nversion = "0.1.29"\n'
            '[package.dependencies]\nvllm = "0.11.0"\n'
            "[[package]]\nversion='0.2.11'\nname='outlines_core'\n",
        }
        for name, content in files.items():
            with self.subTest(name):
                pins = self.write(name, content)
                self.assertEqual(self.targets("--pins", pins, "--to=xgrammar,outlines"), OLD)

    def test_includes_are_relative_to_their_file_and_may_loop(self):
        self.write("r/all.txt", "-r base/x.txt\n--constraint=o.txt\n")
        self.write("r/base/x.txt", "xgrammar==0.1.29\n-r ../all.txt\n")
        self.write("r/o.txt", "outlines-core==0.2.11\n")
        self.assertEqual(self.targets("--pins=r/all.txt", "--to=xgrammar,outlines"), OLD)

    def test_a_profile_can_name_the_pins_that_mean_it(self):
        cases = {
            "outlines==0.1.11": "outlines@0.1.11",
            "outlines_core==0.1.26+cpu": "outlines@0.1.11",
            "outlines==1.0.0\noutlines-core==0.1.26": "outlines@0.1.11",
            "outlines==0.1.11\noutlines-core==0.2.11": "outlines@0.2.11",
            "outlines==1.0.0\nxgrammar==0.2.3": "outlines@0.2.14",
        }
        for content, target in cases.items():
            with self.subTest(content):
                arguments = ("--pins", self.write("r.txt", content), "--to=outlines")
                self.assertEqual(self.targets(*arguments), [target])
                self.assertNotIn("nearest", self.rxcompat("check", "-e", "a", *arguments).stderr)

    def test_a_version_after_to_wins(self):
        self.write("r.txt", "xgrammar==0.1.29")
        self.assertEqual(self.targets("--pins=r.txt", "--to=xgrammar@0.2.3"), ["xgrammar@0.2.3"])

    def test_a_pinned_server_gives_the_default_targets(self):
        targets = self.targets("--pins", self.write("r.txt", "vllm==0.33.0+cpu\nxgrammar==0.2.3"))
        self.assertEqual(targets[:2], ["vllm@0.33/xgrammar@0.2.3", "vllm@0.33/guidance@1.7.6"])

    def test_the_configuration_names_a_file_beside_it(self):
        self.write("c/r.txt", "xgrammar==0.1.29")
        self.write("c/c.yaml", "pins: r.txt\ntargets: xgrammar")
        self.assertEqual(self.targets("--config=c/c.yaml"), ["xgrammar@0.1.29"])
        self.write("r.txt", "xgrammar==0.2.3")
        self.assertEqual(self.targets("--config=c/c.yaml", "--pins=r.txt"), ["xgrammar@0.2.3"])

    def test_what_is_said_of_a_file_that_falls_short(self):
        cases = [
            ("vllm==0.33.0\nxgrammar>=0.2", 0, "r.txt:2:1: xgrammar .* a range is not a pin"),
            ("xgrammar==0.1.*", 2, "a range is not a pin(?s:.*)r.txt: pins none of sglang, vllm, "),
            ("outlines==1.0.0\nguidance==0.3.0", 2, "r.txt: pins none of"),
            ("xgrammar==0.1.29; a\nxgrammar==0.2.3; b", 0, "r.txt:2:1: .* the first pin, 0.1.29"),
            ("\n-r gone.txt", 2, "r.txt:2:1: cannot include 'gone.txt': No such file"),
        ]
        for content, status, message in cases:
            with self.subTest(content):
                pins = self.write("r.txt", content)
                result = self.rxcompat("check", "-e", "a", "--pins", pins, status=status)
                self.assertRegex(result.stderr, message)
