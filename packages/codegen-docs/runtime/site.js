// The language switch, the tabs and the search. A plain script, since modules do not load from a folder.
(() => {
  const html = document.documentElement;
  const assets = new URL(".", document.currentScript.src);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const MOST_RESULTS = 50;

  /** Reads the reader's choice, or stores it. A browser may forbid both. */
  function remembered(key, value) {
    try {
      if (value !== undefined) localStorage.setItem(`corbel-docs-${key}`, value);
      return localStorage.getItem(`corbel-docs-${key}`);
    } catch {
      return null;
    }
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  /** Shows one language's examples, and its names too if the package has an SDK for it. */
  function choose(label) {
    const buttons = all(".languages button");
    const chosen =
      buttons.find((button) => button.textContent === label) ??
      buttons.find((button) => button.value === html.dataset.language);
    if (chosen) html.dataset.language = chosen.value;
    for (const button of buttons) button.ariaPressed = button === chosen;

    for (const group of all(".tabs")) {
      const [list, ...panels] = group.children;
      const tabs = [...list.children];
      const shown =
        tabs.find((tab) => tab.textContent === label) ??
        tabs.find((tab) => tab.ariaSelected === "true") ??
        tabs[0];
      tabs.forEach((tab, at) => {
        tab.ariaSelected = tab === shown;
        panels[at].hidden = tab !== shown;
      });
    }
  }

  function setUpLanguages() {
    choose(remembered("language"));
    choose(remembered("tab") ?? document.querySelector(".languages button")?.textContent);
    document.addEventListener("click", ({ target }) => {
      if (!target.matches(".languages button, [role=tab]")) return;
      // Examples above this one change their height too, and the page should seem to stay still.
      const { top } = target.getBoundingClientRect();
      choose(target.textContent);
      scrollBy(0, target.getBoundingClientRect().top - top);
      remembered("tab", target.textContent);
      remembered("language", document.querySelector("[aria-pressed=true]")?.textContent);
    });
  }

  const keyOf = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

  /** One item for each page, each of its properties and each of its types. Pages rank first. */
  function itemsOf([path, title, kind, module, aliases, summary, properties, types]) {
    const place = module ? `${module}.${title}` : title;
    const context = keyOf(place);
    const item = (name, more) => ({ name, key: keyOf(name), context, ...more });
    return [
      item(title, {
        kind,
        rank: 0,
        href: path,
        note: [kind === "Module" ? "" : module, summary].filter(Boolean).join(" · "),
        context: `${context} ${aliases}`,
        words: summary.toLowerCase(),
      }),
      ...properties.map((name) =>
        item(name, {
          kind: "Property",
          rank: 4,
          href: `${path}#property.${keyOf(name)}`,
          note: place,
        }),
      ),
      ...types.map((type) => {
        const [name, anchor = name.toLowerCase()] = [type].flat();
        return item(name, { kind: "Type", rank: 4.5, href: `${path}#${anchor}`, note: place });
      }),
    ];
  }

  /** Lower is better. Each term must be in the item's name, or in the name of what holds it. */
  function score({ key, context, words, rank }, terms, whole) {
    const isPage = rank === 0;
    if (key === whole || (isPage && context.split(" ").includes(whole))) return rank;
    const inName = terms.filter((term) => key.includes(term)).length;
    if (inName === terms.length) return rank + (key.startsWith(terms[0]) ? 1 : 2);
    const isNear = (term) => key.includes(term) || context.includes(term);
    if ((isPage || inName > 0) && terms.every(isNear)) return rank + 3;
    return isPage && terms.every((term) => isNear(term) || words.includes(term)) ? 9 : undefined;
  }

  function find(items, query) {
    const terms = query.split(/\s+/).map(keyOf).filter(Boolean);
    const whole = terms.join("");
    const found = [];
    for (const item of whole ? items : []) {
      const points = score(item, terms, whole);
      if (points !== undefined) found.push({ item, points });
    }
    found.sort((a, b) => a.points - b.points || a.item.key.length - b.item.key.length);
    return found.map(({ item }) => item);
  }

  function resultLink({ name, kind, note, href }) {
    const parts = [element("b", "", name), element("mark", "", kind), element("small", "", note)];
    return Object.assign(element("a", "", ...parts), { href: new URL(`../${href}`, assets) });
  }

  function setUpSearch() {
    const box = document.querySelector(".search");
    const [input, results] = box.children;
    let loading;
    // The index can be megabytes, so it waits until someone searches.
    const load = () => {
      loading ??= new Promise((resolve, reject) => {
        const script = element("script", "");
        script.src = new URL("search-index.js", assets);
        script.onload = () => resolve(window.searchIndex.flatMap(itemsOf));
        script.onerror = reject;
        document.head.append(script);
      }).catch(() => undefined);
      return loading;
    };
    const show = async () => {
      const items = await load();
      const found = find(items ?? [], input.value);
      const count =
        found.length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ${found.length}` : "";
      const note = !items
        ? "The search index is missing."
        : found.length
          ? count
          : "Nothing found.";
      results.replaceChildren(
        ...found.slice(0, MOST_RESULTS).map(resultLink),
        element("p", "", note),
      );
      results.hidden = input.value.trim() === "";
    };

    input.addEventListener("focus", show);
    input.addEventListener("input", show);
    box.addEventListener("keydown", async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        event.preventDefault();
        const stops = [input, ...all("a", results)];
        stops[stops.indexOf(document.activeElement) + step]?.focus();
      } else if (event.key === "Escape") {
        input.value = "";
        input.focus();
        results.hidden = true;
      } else if (event.key === "Enter" && event.target === input) {
        await show();
        results.querySelector("a")?.click();
      }
    });
    document.addEventListener("click", ({ target }) => {
      if (target !== input) results.hidden = true;
    });
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === input) return;
      event.preventDefault();
      input.focus();
    });
  }

  /** The outline is a column of its own on a wide screen, and folds away on a narrow one. */
  function setUpOutline() {
    const outline = document.querySelector("nav details");
    const wide = matchMedia("(min-width: 60rem)");
    wide.onchange = () => outline?.toggleAttribute("open", wide.matches);
    wide.onchange();
  }

  html.classList.add("scripted");
  document.addEventListener("DOMContentLoaded", () => {
    setUpOutline();
    setUpLanguages();
    setUpSearch();
  });
})();
