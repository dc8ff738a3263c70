// Sorts and filters the list of trials. Only the rows in view are in the table, so a long list stays quick.
(() => {
  const table = document.getElementById("trial-table");
  const filter = document.getElementById("trial-filter");
  const more = document.getElementById("trial-more");
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  const asWord = (text) => text.toLowerCase().replaceAll(" ", "_");
  const names = headings.map((heading) => asWord(heading.textContent));
  const trials = [...body.rows].map((row) => ({ row, texts: [...row.cells].map((cell) => cell.textContent) }));
  const collator = new Intl.Collator("en", { numeric: true });
  const step = trials.filter((trial) => !trial.row.hidden).length;
  let room = step;

  // NAME=VALUE asks for a whole value in one column; any other word may stand anywhere in the row.
  function matches(texts, word) {
    const [name, value] = word.split("=");
    const column = value ? names.indexOf(name) : -1;
    return column < 0 ? texts.join(" ").toLowerCase().includes(word) : asWord(texts[column]) === value;
  }

  function show() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matching = trials.filter(({ texts }) => words.every((word) => matches(texts, word)));
    const shown = matching.slice(0, room).map((trial) => trial.row);
    shown.forEach((row) => (row.hidden = false));
    body.replaceChildren(...shown);
    more.hidden = shown.length === matching.length;
    document.getElementById("trial-count").textContent =
      `${shown.length.toLocaleString("en")} of ${matching.length.toLocaleString("en")} shown`;
  }

  // Numbers come before words, such as the full batch.
  function compare(a, b) {
    const [x, y] = [a, b].map((text) => Number(text.replaceAll(",", "")));
    return isNaN(x) - isNaN(y) || (isNaN(x) ? collator.compare(a, b) : x - y);
  }

  function sortBy(column) {
    const direction = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    trials.sort((first, second) => {
      const [a, b] = [first.texts[column], second.texts[column]];
      return (a === "") - (b === "") || direction * compare(a, b);
    });
    show();
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
  filter.addEventListener("input", () => {
    room = step;
    show();
  });
  more.addEventListener("click", () => {
    room *= 4;
    show();
  });
  show();
})();
