/* Every limit of the program. rxcompat-limits(7) states them for users. */
#ifndef RX_BASE_LIMITS_H
#define RX_BASE_LIMITS_H

enum {
    /* The stack of a main thread, for which the limits on depth were chosen. */
    RX_STACK_BYTES = 8 * 1024 * 1024,
    /* Bytes in one input file. */
    RX_MAX_FILE_BYTES = 256 * 1024 * 1024,
    /* Lists and maps inside one another in a JSON or YAML document. */
    RX_MAX_DOCUMENT_DEPTH = 512,
    /* In the JSON pointers to all the patterns and constraints of one file. */
    RX_MAX_POINTER_BYTES = 256 * 1024 * 1024,
    /* Values that a YAML alias or a constant brings into one more request or tool. */
    RX_MAX_REREAD_VALUES = 4 * 1000 * 1000,
    /* Of one request, the misspelt or unknown fields that are reported. */
    RX_MAX_UNKNOWN_FIELDS = 20,
    /* Around schemas that no key announces. Deeper ones describe settings, as a rule. */
    RX_MAX_SCHEMA_WRAPPERS = 2,
    /* Bytes in one line of YAML, all of whose tokens libfyaml may hold at once. JSON has no limit.
     */
    RX_MAX_YAML_LINE_BYTES = 1024 * 1024,
    /* Punctuation marks and line ends that libfyaml reads before it yields a value. After an
     * opening bracket it may hold all their tokens at once. */
    RX_MAX_YAML_MARKS = 500000,
    /* Members that the merge keys of one YAML file bring into other maps. */
    RX_MAX_MERGED_MEMBERS = 1000000,
    /* Tokens in one file of Python source. */
    RX_MAX_PYTHON_TOKENS = 5000000,
    /* Bytes of JSON that one schema takes in a lock file. */
    RX_MAX_LOCKED_BYTES = 16 * 1024 * 1024,
    /* Values in a configuration, each time that a YAML alias brings them. */
    RX_MAX_CONFIG_VALUES = 100000,
    /* Files of requirements that include one another. */
    RX_MAX_INCLUDE_DEPTH = 100,
    /* Versions, and backends, that `init` combines for one server. */
    RX_MAX_PROPOSED_CHOICES = 50,
    /* Strings in one file of samples. */
    RX_MAX_FILE_SAMPLES = 100000,
    /* Bytes that the probe prints for one request. */
    RX_MAX_PROBE_ANSWER_BYTES = 16 * 1024 * 1024,
    /* Bytes in one constraint that is sent to a server. */
    RX_MAX_SENT_BYTES = 16 * 1024 * 1024,
    /* Bytes in one answer of a server, and those that are kept of its message. */
    RX_MAX_SERVER_ANSWER_BYTES = 64 * 1024 * 1024,
    RX_MAX_SERVER_MESSAGE_BYTES = 600,
    /* Profiles, or readers, that build on one another. */
    RX_MAX_PROFILE_DEPTH = 16,
    /* Constants of JavaScript that are followed to find one value. */
    RX_MAX_CONSTANT_HOPS = 32,
    /* Bytes of constants that are read again, in one such file, where they are named. */
    RX_MAX_CONSTANT_BYTES = 16 * 1024 * 1024,
    /* Values of large Python constants that are read again, in one file, where they are named. */
    RX_MAX_CONSTANT_VALUES = 200000,
    /* Statements `from … import *` that are enforced in one file. */
    RX_MAX_STAR_IMPORTS = 100,
    /* Values in the schema of one model in source code, and in those of one file. */
    RX_MAX_MODEL_VALUES = 200000,
    RX_MAX_FILE_MODEL_VALUES = 2000000,
    /* Types and constants that are worked out for the models of one Python file, besides one for
     * each of its tokens. */
    RX_MAX_MODEL_STEPS = 100000,
    /* Types inside one another in a model, counting aliases and base classes. */
    RX_MAX_MODEL_DEPTH = 100,
    /* Expressions and members that are worked out for the Zod models of one file. */
    RX_MAX_EVALUATION_STEPS = 1000000,
    /* Files and directories that are searched for the uses of a model. */
    RX_MAX_PROJECT_FILES = 200000,
    /* Values looked at to tell whether a map is a schema. Aliases make a small file a huge tree. */
    RX_MAX_EVIDENCE_VALUES = 2000,

    /* Bytes in one pattern. */
    RX_MAX_PATTERN_BYTES = 100000,
    /* Groups, classes and quantifiers inside one another in a pattern. */
    RX_MAX_PATTERN_DEPTH = 300,
    /* The count of a repeat, times those of the repeats around it. */
    RX_MAX_REPEAT_COUNT = 1000000,
    /* Bytes in the shortest text of any part of a pattern, its counts multiplied out. llguidance
     * gives up soon after. */
    RX_MAX_REQUIRED_BYTES = 150000,
    /* Copies made of a counted repeat inside an atomic group. */
    RX_MAX_ATOMIC_COPIES = 64,
    /* Places in the alternatives that an engine may run into one another, and rounds of that. */
    RX_MAX_MERGE_PLACES = 20000,
    RX_MAX_MERGE_ROUNDS = 256,
    /* Recursion while one character is matched; it bounds the stack. */
    RX_MAX_MATCH_DEPTH = 4000,

    /* Steps spent looking for the shortest witness, before any witness will do. */
    RX_SHORTEST_WITNESS_STEPS = 150000,
    /* The same for the witness of a second cause of one difference. */
    RX_SHORTEST_BLAME_STEPS = 10000,
    /* Steps in one search for a witness. Past them the answer is "unknown". */
    RX_MAX_PROOF_STEPS = 12000000,
    /* Characters in a witness that repeats a part of itself. */
    RX_MAX_WITNESS_LENGTH = 2000000,
    /* Steps in one search that only explains a difference which is already proved. */
    RX_MAX_BLAME_STEPS = 600000,
    /* Steps spent counting the states that a backend would build. */
    RX_MAX_SIZING_STEPS = 2000000,
    /* Bytes in a pattern for which a fix is sought. */
    RX_MAX_FIXED_BYTES = 20000,
    /* Characters that spelling out one class may add. Past them only a part is kept. */
    RX_MAX_CLASS_GROWTH = 200,
    /* Characters that removing look-arounds, or folding lengths in, may add to a pattern. */
    RX_MAX_FIX_GROWTH = 1000,
    /* Ways of sharing a length among the parts of a pattern. */
    RX_MAX_LENGTH_CASES = 400,
    /* States of the automaton from which a pattern is rebuilt. */
    RX_MAX_FIX_STATES = 150,
    /* Steps spent rebuilding one pattern, and in one search that proves a fix. */
    RX_MAX_FIX_STEPS = 3000000,

    /* Values in the input of `adapt`. */
    RX_MAX_ADAPTED_VALUES = 1000000,
    /* Its rules make at most this many values for each of those, and the allowance. */
    RX_MAX_ADAPT_GROWTH = 40,
    RX_ADAPT_ALLOWANCE = 50000,
    /* Times that a schema is judged and rewritten. */
    RX_MAX_ADAPT_ROUNDS = 60,
    /* Schemas inside one another that one rule merges. */
    RX_MAX_MERGING_DEPTH = 12,
    /* Branches that a rule makes of a schema, and of what is left when one is taken from another.
     */
    RX_MAX_ALTERNATIVES = 64,
    RX_MAX_PIECES = 16,
    /* Values that a rule writes as an enum. */
    RX_MAX_LISTED_VALUES = 256,
    /* Checks that are left to the application and get a witness. */
    RX_MAX_ADAPT_WITNESSES = 200,
    /* Values in an input in which each of those is searched for afresh. */
    RX_MAX_AFRESH_VALUES = 20000,
    /* Bytes that are judged while the schemas of one document are finished one after another. */
    RX_MAX_BYTES_IN_TURNS = 4 * 1024 * 1024,
    /* Times that `fix` rewrites the schemas of one file, and tries to find the rewrites for each.
     */
    RX_MAX_REWRITE_TRIES = 32,
    /* Bytes in a string that holds a schema, times the patterns in it that one run mends. */
    RX_MAX_RESPELLED_BYTES = 16 * 1024 * 1024,
    /* Bytes in a sample that is spelled from a pattern. */
    RX_MAX_GENERATED_BYTES = 1000,

    /* Schemas inside one another, counting those that references lead to. */
    RX_MAX_SCHEMA_DEPTH = 1000,
    /* Of a reference or an id, together with the URI that it is relative to. */
    RX_MAX_URI_BYTES = 4000,
    /* Steps and copied values in the rewriting of one schema by an SDK, its depth, and the
     * bytes of the result that are written out. */
    RX_MAX_SDK_STEPS = 2000000,
    RX_MAX_SDK_DEPTH = 120,
    RX_MAX_SDK_BYTES = 10000000,
    /* Significant digits in a number of a schema. */
    RX_MAX_NUMBER_DIGITS = 400,
    /* Looked at to tell that a schema constrains nothing. */
    RX_MAX_EMPTY_SCHEMA_PARTS = 100,
    /* Keywords that the schemas of one file reach in one another, over all targets. */
    RX_MAX_BORROWED_KEYWORDS = 150000,
    /* Ways to meet a schema that are listed to prove that the branches of oneOf are apart. */
    RX_MAX_SCHEMA_FORMS = 2000,
    /* Estimated steps of a backend that merges the members of one allOf. llguidance gives up at
     * 50,000 for the whole schema. */
    RX_MAX_MERGING_STEPS = 40000,
    /* Steps, and schemas inside one another, in the search for a witness of one keyword. */
    RX_MAX_INSTANCE_STEPS = 20000,
    RX_MAX_INSTANCE_DEPTH = 40,
    /* Bytes in the whole document around one witness, and steps in the search for it. */
    RX_MAX_DOCUMENT_BYTES = 8000,
    RX_MAX_DOCUMENT_STEPS = 100000,
    /* Members of one object in a document that is made up. */
    RX_MAX_DOCUMENT_MEMBERS = 2000,
    /* Steps in each direction of the comparison of two schemas, and bytes in its witness. */
    RX_MAX_COMPARISON_STEPS = 3000000,
    RX_MAX_DIFFERENCE_BYTES = 200000,
    /* Bytes in a schema, and in one example of it, that `verify` gives to a backend. */
    RX_MAX_VERIFIED_SCHEMA_BYTES = 1000000,
    RX_MAX_CASE_BYTES = 20000,
    /* Negatives that are derived for one schema in each of the four ways. */
    RX_MAX_NEGATIVES_OF_A_KIND = 25,

    /* Bytes in one grammar. */
    RX_MAX_GRAMMAR_BYTES = 16 * 1024 * 1024,
    /* Groups and operators inside one another in a rule, or formats in a structural tag. */
    RX_MAX_GRAMMAR_HEIGHT = 1100,
    /* Steps in one search of a grammar, and those added for each part and byte of its rules. */
    RX_MAX_GRAMMAR_STEPS = 6000000,
    RX_GRAMMAR_STEPS_PER_PART = 200,
    /* Bytes in a witness for a grammar. */
    RX_MAX_GRAMMAR_WITNESS_BYTES = 4000,
    /* Findings of one rule on one grammar. */
    RX_MAX_GRAMMAR_FINDINGS = 20,

    /* Backtracking steps of PCRE2 or Oniguruma in one attempt to match. */
    RX_MAX_ENGINE_STEPS = 1000000,
    /* Places to backtrack to that either of them keeps at once. */
    RX_MAX_ENGINE_STACK = 250000,
    /* Bytes that PCRE2 takes for those places, each of which holds every group. */
    RX_MAX_ENGINE_BYTES = 128 * 1024 * 1024,
};

#endif
