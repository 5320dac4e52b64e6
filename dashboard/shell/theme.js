// Runs before the first paint, so a dark page never flashes white.
const systemDark = matchMedia("(prefers-color-scheme: dark)")

function applyTheme(theme) {
  document.documentElement.dataset.theme = theme
  for (const view of window.Bokeh?.index.all_views() ?? []) view.request_repaint?.()
}

function followPreference() {
  applyTheme(localStorage.getItem("cranium-theme") ?? (systemDark.matches ? "dark" : "light"))
}

function switchTheme() {
  const dark = document.documentElement.dataset.theme === "dark"
  localStorage.setItem("cranium-theme", dark ? "light" : "dark")
  followPreference()
}

systemDark.addEventListener("change", followPreference)
followPreference()
