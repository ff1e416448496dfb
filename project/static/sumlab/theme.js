// Light or dark: the reader's own choice, or else the system's. Loaded before the page is painted.
(() => {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  function apply() {
    root.dataset.bsTheme = localStorage.getItem("theme") ?? (prefersDark.matches ? "dark" : "light");
    document.dispatchEvent(new Event("themechange"));
  }

  apply();
  prefersDark.addEventListener("change", apply);
  document.addEventListener("click", (event) => {
    if (event.target.id !== "theme-switch") return;
    localStorage.setItem("theme", root.dataset.bsTheme === "dark" ? "light" : "dark");
    apply();
  });
})();
