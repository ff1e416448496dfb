// Draws each figure of the page with Plotly, in the page's colours.

function themed(layout) {
  const style = getComputedStyle(document.body);
  const colour = (name) => style.getPropertyValue(name).trim();
  const axis = { gridcolor: colour("--line"), linecolor: colour("--line") };
  const template = {
    layout: {
      paper_bgcolor: colour("--panel"),
      plot_bgcolor: colour("--panel"),
      font: { family: style.fontFamily, size: 13, color: style.color },
      hoverlabel: { namelength: -1 },
      xaxis: axis,
      yaxis: axis,
    },
  };
  return { ...layout, template };
}

function drawCharts() {
  for (const chart of document.querySelectorAll(".chart")) {
    const { data, layout } = JSON.parse(chart.querySelector("script").textContent);
    // Charts may hold licensed text, so the button that sends one to Plotly's cloud must stay off.
    const config = { showSendToCloud: false, displaylogo: false, responsive: true };
    Plotly.react(chart.querySelector(".plot"), data, themed(layout), config);
  }
}

drawCharts();
document.addEventListener("themechange", drawCharts);
