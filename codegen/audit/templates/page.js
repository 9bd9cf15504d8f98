// Each form filters its table: a row must hold every word typed, and every value chosen.
for (const form of document.forms) {
  const rows = [...document.getElementById(form.dataset.table).tBodies[0].rows];
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const filter = () => {
    const words = form.querySelector("input").value.toLowerCase().split(/\s+/);
    const chosen = [...form.querySelectorAll("select")].filter((select) => select.value);
    rows.forEach((row, k) => {
      const has = (select) => row.dataset[select.dataset.key].split(" ").includes(select.value);
      row.hidden = !(words.every((word) => texts[k].includes(word)) && chosen.every(has));
    });
    const shown = rows.filter((row) => !row.hidden).length;
    form.querySelector("output").textContent = `${shown} of ${rows.length}`;
  };
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  filter();
}
