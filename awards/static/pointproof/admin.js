// Conveniences for the admin's forms. Every form also works without them.

// An input with data-suggest offers the places that match what is typed.
for (const event of ["focusin", "input"]) {
  document.addEventListener(event, async ({ target: input }) => {
    if (!input.dataset?.suggest) return;
    if (!input.list) {
      const list = Object.assign(document.createElement("datalist"), { id: `${input.id}-places` });
      input.after(list);
      input.setAttribute("list", list.id);
    }
    const typed = input.value;
    const reply = await fetch(`${input.dataset.suggest}?${new URLSearchParams({ q: typed })}`).catch(() => null);
    if (!reply?.ok || reply.redirected) return;
    const { places } = await reply.json();
    if (input.value === typed) input.list.replaceChildren(...places.map(({ value, label }) => new Option(label, value)));
  });
}

// A season's periods are rows. An empty row is ignored.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-period]");
  if (!button) return;
  const rows = button.closest(".pp-periods").querySelectorAll(".pp-row");
  const adding = button.dataset.period === "add";
  const row = adding ? rows[0].cloneNode(true) : button.closest(".pp-row");
  for (const input of row.querySelectorAll("input")) input.value = "";
  if (adding) {
    button.before(row);
    row.querySelector("input").focus();
  } else if (rows.length > 1) {
    row.remove();
  }
});

// Admin forms skip the browser's checks, and a half-typed date would be sent as no date at all.
document.addEventListener("submit", (event) => {
  const unfinished = [...event.target.querySelectorAll("input[type=date]")].find((input) => input.validity.badInput);
  if (!unfinished) return;
  event.preventDefault();
  unfinished.reportValidity();
});
