// A model takes seconds, and a second click would spend another question.
const main = document.querySelector("main");
const button = document.querySelector(".ask button");

function showWaiting(waiting) {
  main.setAttribute("aria-busy", waiting);
  if (button) button.textContent = waiting ? "Working…" : "Ask";
}

main.addEventListener("submit", (event) => {
  if (main.getAttribute("aria-busy") === "true") event.preventDefault();
  showWaiting(true);
});
addEventListener("pageshow", () => showWaiting(false));
