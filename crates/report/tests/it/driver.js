// Runs a test's checks once the page has loaded, and tells the surrounding frame how they went.
addEventListener("load", () => {
  const $ = (id) => document.getElementById(id);
  const column = (at) => [...$("rules").tBodies[0].rows].map((row) => row.cells[at].textContent);
  const sortBy = (at) => $("rules").tHead.querySelectorAll("button")[at].click();
  const search = (words) => {
    $("search").value = words;
    $("search").dispatchEvent(new Event("input"));
  };
  const same = (found, wanted) => {
    const [a, b] = [found, wanted].map((value) => JSON.stringify(value));
    if (a !== b) throw new Error(`found ${a}, wanted ${b}`);
  };
  try {
    /* checks */
    parent.postMessage("passed", "*");
  } catch (error) {
    parent.postMessage(String(error), "*");
  }
});
