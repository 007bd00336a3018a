// The tabs of the editor for each kind of exercise. A part is a file, or fields of the kind's table.

export const about = (topics) => [
  { key: "title", label: "Title", size: "half" },
  { key: "summary", label: "Summary", size: "half", placeholder: "One line, for lists" },
  { key: "difficulty", label: "Difficulty", type: "choice", options: [["medium", "Medium"], ["easy", "Easy"], ["hard", "Hard"]] },
  { key: "topic", label: "Lesson that teaches it", type: "choice", options: [["", "None"], ...topics] },
  { key: "order", label: "Place in lists", type: "number", placeholder: "1000" },
];

const statement = (label) => ({ file: "statement.md", label, help: "Markdown, with `$maths$` and `$$displayed maths$$`." });
const values = {
  file: "values.py",
  label: "Computed values",
  optional: true,
  help: "Optional. Define `values(rng)`, returning a dict. Write `{{ name }}` in the text to show a number, table or plot.",
};
const hasTolerance = ({ check }) => !["partition", "shape"].includes(check);
const isForm = (...forms) => ({ form }) => forms.includes(form);

function freeId(stem, others) {
  let number = others.length + 1;
  while (others.some(({ id }) => id === `${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

const cases = {
  key: "cases", type: "list", noun: "Case", label: "Cases",
  help: "Your solution gives each expected value. Write the arguments as in a call, with commas between them. They can use `np`, a seeded generator such as `rng(0).normal(size=(50, 2))`, a bundled data set such as `reference.datasets.wine().X`, a file uploaded under Files such as `data(\"points.csv\")`, and the functions of `cases.py`.",
  blank: () => ({ arguments: "", hidden: true }),
  fields: [
    { key: "arguments", label: "Arguments", type: "code", size: "whole" },
    { key: "name", label: "Name", size: "half" },
    { key: "weight", label: "Weight", type: "number", placeholder: "1" },
    { key: "raises", label: "Must raise", placeholder: "Nothing" },
    { key: "hidden", label: "Hidden from learners", type: "flag" },
    { key: "sample", label: "Check the distribution of many calls", type: "flag", size: "half" },
  ],
};

const returns = {
  key: "returns", type: "list", noun: "Value", label: "How the result is checked", usual: [{}],
  help: "If the function returns a tuple, add a value for each of its parts.",
  fields: [
    { key: "name", label: "Name", placeholder: "result" },
    { key: "shape", label: "Shape, as told to learners", placeholder: "(n, k)" },
    { key: "check", label: "Check", type: "choice", size: "half", options: [
      ["close", "Equal, within the tolerance"],
      ["partition", "The same labels, up to renaming"],
      ["up_to_sign", "Equal up to each column's sign"],
      ["at_most", "No more than the solution's, plus the tolerance"],
      ["shape", "Shape only: check() in checks.py does the rest"],
    ] },
    { key: "rtol", label: "Relative tolerance", type: "number", placeholder: "1e-6", when: hasTolerance },
    { key: "atol", label: "Absolute tolerance", type: "number", placeholder: "1e-9", when: hasTolerance },
    { key: "relative_to", label: "Relative to", type: "choice", options: [["entry", "Each entry"], ["largest", "The largest entry"]], when: hasTolerance },
    { key: "never_rises", label: "Must never rise", type: "flag", when: hasTolerance },
    { key: "fixed_label", label: "Label that keeps its meaning", type: "number", placeholder: "None", when: ({ check }) => check === "partition" },
  ],
};

const limits = [
  { key: "cpu_seconds", label: "CPU seconds for each case", type: "number", placeholder: "2" },
  { key: "memory_mb", label: "Memory, in MB", type: "number", placeholder: "256" },
  { key: "packages", label: "Allowed besides NumPy", type: "flags", size: "half", options: [["scipy", "SciPy"], ["sklearn", "scikit-learn"], ["pandas", "pandas"]] },
  { key: "counterexamples", label: "Show a small failing input", type: "flag", usual: true, size: "half" },
  { key: "own_input", label: "Let learners try their own inputs", type: "flag", usual: true, size: "half" },
  { key: "inputs_may_change", label: "The function may modify its inputs", type: "flag", size: "half" },
  { key: "random", label: "Right solutions may draw differently", type: "flag", size: "half" },
];

const points = {
  key: "points", type: "list", noun: "Point", label: "Points",
  help: "Each is one claim that a good answer makes. Other phrasings make the marking surer.",
  blank: (others) => ({ id: freeId("point", others), text: "" }),
  fields: [
    { key: "text", label: "Claim", size: "whole" },
    { key: "right", label: "Other ways to say it, one a line", type: "lines", size: "half" },
    { key: "wrong", label: "Claims that contradict it, one a line", type: "lines", size: "half" },
    { key: "id", label: "ID" },
    { key: "group", label: "Group", placeholder: "None" },
    { key: "bonus", label: "A bonus: the question does not ask for it", type: "flag", size: "half" },
  ],
};

const answers = [
  { key: "form", label: "Form", type: "choice", options: [["single", "Single choice"], ["multiple", "Multiple choice"], ["number", "A number"], ["order", "An ordering"]] },
  { key: "shuffle", label: "Shuffle the options", type: "flag", usual: true, when: isForm("single", "multiple") },
  { key: "options", type: "list", noun: "Option", label: "Options", when: isForm("single", "multiple"), fields: [
    { key: "text", label: "Text", size: "half" },
    { key: "feedback", label: "Feedback if chosen", size: "half" },
    { key: "right", label: "Right", type: "flag" },
  ] },
  { key: "steps", type: "list", noun: "Step", label: "Steps, in the right order", when: isForm("order") },
  { key: "answer", label: "Answer", type: "number", help: "A number, or a computed value's name.", when: isForm("number") },
  { key: "unit", label: "Unit", placeholder: "None", when: isForm("number") },
  { key: "tolerance", label: "Tolerance", type: "number", placeholder: "0", when: isForm("number") },
  { key: "relative_tolerance", label: "Relative tolerance", type: "number", placeholder: "0", when: isForm("number") },
  { key: "mistakes", type: "list", noun: "Mistake", label: "Known mistakes", when: isForm("number"),
    blank: (others) => ({ id: freeId("mistake", others) }), fields: [
      { key: "answer", label: "Wrong answer", type: "number" },
      { key: "feedback", label: "Feedback", size: "half" },
      { key: "id", label: "ID" },
    ] },
];

export const tabs = {
  code: {
    Statement: [{ about: true }, statement("Statement")],
    Solution: [
      { file: "solution.py", label: "Reference solution", help: "`np` is already imported." },
      { fields: [{ key: "function", label: "Function to grade", size: "half", placeholder: "The last one in the solution" }] },
      { file: "starter.py", label: "Starter code", optional: true, help: "Leave it empty to derive it from the solution's signature." },
    ],
    Cases: [{ fields: [cases] }],
    "Checks and limits": [{ fields: [returns] }, { label: "Limits and feedback", fields: limits }],
    Hints: [{ fields: [{ key: "hints", type: "list", noun: "Hint", label: "Hints", help: "Learners open them one at a time." }] }],
  },
  written: {
    Question: [{ about: true }, statement("Question")],
    Rubric: [{ fields: [
      { key: "model_answer", label: "Model answer", type: "long", size: "whole" },
      { key: "follow_up", label: "Follow-up question", size: "half" },
      { key: "any", label: "Points needed from each group", type: "counts", size: "half", placeholder: "remedy = 1" },
      points,
    ] }],
  },
  quiz: {
    Question: [{ about: true }, statement("Question"), { file: "explanation.md", label: "Explanation", help: "Shown once the question is answered." }],
    Answer: [{ fields: answers }],
    Variants: [values, { fields: [{ key: "variants", label: "How many to draw", type: "number", placeholder: "20" }] }],
  },
  lesson: {
    Lesson: [{ about: true }, statement("Lesson")],
    "Numbers and plots": [values],
  },
};

/** What the Files tab offers to add: a name to complete, and the text to start from. */
export const extras = {
  code: {
    "Known mistake": ["mistakes/name.py", (solution) => `"""Tell the learner what goes wrong, without giving the solution."""\n\n${solution}`],
    "Another right solution": ["right/name.py", (solution) => solution],
    "Case builders": ["cases.py", () => "import numpy as np\n\n\ndef probes(rng):\n    \"\"\"Yields small tuples of arguments, from which failing inputs are chosen.\"\"\"\n    for n in range(1, 10):\n        yield (rng.normal(size=n).round(1),)\n"],
    "Your own checks": ["checks.py", () => "import numpy as np\n"],
  },
};
