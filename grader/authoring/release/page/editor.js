// Edits the student's files, each in a tab of its own, and marks lines in them.

const $ = (selector) => document.querySelector(selector);

// Makes an element. Its children may be texts, which stay text.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Lets a list of tabs be chosen by click and by arrow key. Returns a function that selects one.
function tabs(list, onChoice) {
  const all = [...list.children];
  const select = (number) => {
    all.forEach((tab, own) => {
      tab.setAttribute("aria-selected", own === number);
      tab.tabIndex = own === number ? 0 : -1;
    });
    onChoice(number);
  };
  all.forEach((tab, number) => {
    tab.onclick = () => select(number);
    tab.onkeydown = ({ key }) => {
      const next = (number + all.length + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % all.length;
      if (next === number) return;
      select(next);
      all[next].focus();
    };
  });
  select(0);
  return select;
}

const { Decoration, EditorState, EditorView } = CodeMirror;
const setMarks = CodeMirror.StateEffect.define();
const marks = CodeMirror.StateField.define({
  create: () => Decoration.none,
  update: (shown, change) => change.effects.find((one) => one.is(setMarks))?.value ?? shown.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

class Beside extends CodeMirror.WidgetType {
  constructor(shown) {
    super();
    this.toDOM = () => shown;
  }
}

class Editor {
  #files = [...STARTERS.keys()];
  #states = new Map();
  #view;
  #select;
  #onChange;

  // `onChange` gets the name and the new text of a file.
  constructor(onChange) {
    this.#onChange = onChange;
    for (const file of this.#files) {
      this.#states.set(file, EditorState.create({ doc: keptText(file), extensions: extensions() }));
      const tab = element("button", {}, file);
      tab.setAttribute("role", "tab");
      $("#file-tabs").append(tab);
    }
    this.#view = new EditorView({
      parent: $("#editor"),
      dispatchTransactions: (changes) => this.#apply(this.file, changes),
    });
    this.#select = tabs($("#file-tabs"), (number) => {
      this.file = this.#files[number];
      this.#view.setState(this.#states.get(this.file));
    });
  }

  #apply(file, changes) {
    const { state } = changes.at(-1);
    this.#states.set(file, state);
    if (file === this.file) this.#view.update(changes);
    if (changes.some((one) => one.docChanged)) this.#onChange(file, state.doc.toString());
  }

  #change(file, change) {
    this.#apply(file, [this.#states.get(file).update(change)]);
  }

  get texts() {
    return Object.fromEntries([...this.#states].map(([file, state]) => [file, state.doc.toString()]));
  }

  // Replaces a file's text in one step, which can be undone.
  replace(file, insert) {
    const changes = { from: 0, to: this.#states.get(file).doc.length, insert };
    const effects = setMarks.of(Decoration.none);
    this.#change(file, { changes, effects, annotations: CodeMirror.isolateHistory.of("full") });
  }

  // Shows just these marks. Each has a file and a line, and may have a style, a label and variables.
  mark(places) {
    for (const [file, { doc }] of this.#states) {
      const own = places.filter((place) => place.file === file && place.line > 0 && place.line <= doc.lines);
      const ranges = own.flatMap((place) => decorations(place, doc.line(place.line)));
      this.#change(file, { effects: setMarks.of(Decoration.set(ranges, true)) });
    }
  }

  // Scrolls to a line. With `takesFocus`, the cursor goes there too.
  reveal({ file, line }, takesFocus) {
    if (!this.#states.has(file)) return;
    if (file !== this.file) this.#select(this.#files.indexOf(file));
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.max(1, Math.min(line, doc.lines))).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 90 });
    this.#view.dispatch({ effects, ...(takesFocus && { selection: { anchor } }) });
    if (takesFocus) this.#view.focus();
  }
}

function decorations({ style, label, variables }, { from, to }) {
  const beside = (text) => element("span", { className: "beside" }, text);
  const after = (shown, block) => Decoration.widget({ widget: new Beside(shown), side: 1, block }).range(to);
  const found = [];
  if (style) found.push(Decoration.line({ class: style }).range(from));
  if (label) found.push(after(beside(label), false));
  if (variables?.length) found.push(after(element("div", { className: "variables" }, ...variables.map(beside)), true));
  return found;
}

function extensions() {
  const keys = [
    { key: "Tab", run: CodeMirror.indentMore, shift: CodeMirror.indentLess },
    ...CodeMirror.defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...CodeMirror.historyKeymap,
    ...CodeMirror.searchKeymap,
  ];
  return [
    marks,
    CodeMirror.pythonLanguage,
    CodeMirror.syntaxHighlighting(CodeMirror.classHighlighter),
    CodeMirror.indentUnit.of("    "),
    CodeMirror.indentOnInput(),
    CodeMirror.bracketMatching(),
    CodeMirror.lineNumbers(),
    CodeMirror.highlightActiveLineGutter(),
    CodeMirror.history(),
    CodeMirror.keymap.of(keys),
    EditorView.contentAttributes.of({ "aria-label": "Your program" }),
  ];
}
