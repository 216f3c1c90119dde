// Uses each report as a reader would, and logs "NAME passed" or what went wrong.
"use strict";

function expect(holds, what) {
  if (!holds) throw new Error(`expected ${what}`);
}

function reader(page) {
  const all = selector => [...page.querySelectorAll(selector)];
  const find = (selector, text = "") => {
    const found = all(selector).find(node => node.textContent.includes(text));
    expect(found, `${selector} with "${text}"`);
    return found;
  };
  const press = (node, key) => node.dispatchEvent(new page.defaultView.KeyboardEvent("keydown", { key, bubbles: true }));
  return { page, all, find, press };
}

const scenes = {
  worst({ page, all, find }) {
    find(".figure", "n^2");
    expect(all(".chart .hot circle").length > 2 && all(".chart .accent circle").length > 2, "both series");
    const curve = () => find(".fitted").getAttribute("points");
    const logarithmic = curve();
    find("label", "log").click();
    expect(curve() && curve() !== logarithmic && !curve().includes("NaN"), "a curve on each scale");
    const heights = all(".input rect").map(mark => Number(mark.getAttribute("y")));
    expect(heights.length === 40 && heights.every((y, i) => !i || y > heights[i - 1]), "40 falling values");
    find(".line.shaded.target", "while (");
    all(".item")[1].click();
    find(".line.shaded.target", "a[j + 1] = a[j]");
    find("button", "Loops (1)").click();
    find(".item", "insertion_sort.c");
    find(".line.shaded.target", "while (");
    const background = () => getComputedStyle(page.body).backgroundColor;
    const before = background();
    find("button", "Light / dark").click();
    expect(background() !== before, "another scheme");
  },

  bugs({ page, find, press }) {
    find(".line.target", "total / parts");
    find(".reproducer", "field = ");
    find(".line", "<img src=x");
    find(".step .link", "record.c:11").click();
    find(".line.target", "share(60");
    press(find(".item", "division-by-zero"), "ArrowDown");
    expect(page.activeElement === find(".item", "out-of-bounds"), "the arrow to move the focus");
    find(".line.target", "weights[field[1]");
    press(find("[role=tab]", "Findings"), "ArrowRight");
    find(".line.good", "high++");
    find(".line.bad", "total / parts");
  },

  output({ all, find, press }) {
    find("[role=tab]", "Coverage").click();
    find(".item", "parts.php").click();
    expect(find("mark.bad").textContent === "'<aside></aside>'", "the missed literal to be marked");
    find(".remark", "cannot be printed");
    find(".item", "index.php").click();
    expect(find("mark.good", "onerror").textContent.startsWith("'</script>"), "columns to count bytes");

    find("[role=tab]", "Variants").click();
    find(".markup", "<img src=x");
    find(".markup", "Welcome back");
    find(".markup .unknown", "$_GET").click();
    find(".line.target", "Welcome back");
    find(".questions label", "name").click();
    expect(!find(".markup").textContent.includes("Welcome"), "the other branch");
    press(find(".markup [role=button]", "<form>"), "Enter");
    find(".line.target", "function form()");
    const entry = find("select");
    entry.value = "about.php";
    entry.dispatchEvent(new Event("change"));
    expect(all(".markup")[0].textContent === "<h1>About</h1><footer></footer>", "the other entry's page");
  },

  templates({ find }) {
    find(".figure", "Templates printed");
    find("[role=tab]", "Coverage").click();
    find(".item", "card.tpl").click();
    find("mark.warn", "<h2>");
    find(".remark", "may be printed");
  },
};

addEventListener("load", () => {
  for (const [name, scene] of Object.entries(scenes)) {
    const page = document.getElementById(name).contentDocument;
    let outcome = "passed";
    try {
      scene(reader(page));
      expect(!page.querySelector("img, [src], [href]") && page.title.startsWith("pathwise"), "only text");
    } catch (error) {
      outcome = `failed: ${error.message}`;
    }
    document.getElementById("log").append(`${name} ${outcome}\n`);
  }
});
