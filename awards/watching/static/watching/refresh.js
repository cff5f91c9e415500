// Show a fetch's result when it comes, unless the editor has begun to choose names.
const refresh = setTimeout(() => location.replace(location.pathname), 2000);
document.addEventListener("focusin", (event) => event.target.matches("select") && clearTimeout(refresh));
