// Marks each form of questions when it is submitted. Running it twice does no harm.
{
  /** @param {string} key */
  const decode = (key) =>
    new TextDecoder().decode(Uint8Array.from(atob(key), (byte) => byte.charCodeAt(0)));

  /**
   * Spaces at the ends of lines can't be seen, so they don't count.
   * @param {string} text
   */
  const plainText = (text) => text.trim().replace(/[^\S\n]+$/gm, "");

  /**
   * Takes 1,024 and 1024.0 for 1024, in full-width digits too. A long keeps every digit.
   * @param {string} text
   */
  const plainNumber = (text) => {
    const digits = text.normalize("NFKC").replace(/[\s_]|,(?=\d{3}(?!\d))/g, "");
    if (/^[+-]?\d+$/.test(digits)) return String(BigInt(digits));
    return digits === "" ? "" : String(Number(digits));
  };

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLFieldSetElement} question
   */
  const mark = (form, question) => {
    const name = question.querySelector("[name]")?.getAttribute("name") ?? "";
    const given = new FormData(form).get(name);
    const plain = question.dataset.kind === "number" ? plainNumber : plainText;
    const right = given !== null && plain(`${given}`) === plain(decode(question.dataset.key ?? ""));
    for (const shown of question.querySelectorAll(".jmem-mark")) {
      shown.textContent = right ? `✓ ${form.dataset.right}` : `✗ ${form.dataset.wrong}`;
      shown.className = `jmem-mark ${right ? "right" : "wrong"}`;
    }
    return right;
  };

  for (const form of document.querySelectorAll("form")) {
    if (!form.classList.contains("jmem-questions")) continue;
    form.onsubmit = (event) => {
      event.preventDefault();
      const questions = [...form.querySelectorAll("fieldset")].filter((it) => it.dataset.kind);
      const right = questions.filter((question) => mark(form, question));
      for (const score of form.querySelectorAll("output")) {
        score.value = `${right.length} / ${questions.length}`;
      }
    };
    // A book turns its pages on the arrow keys, which an answer needs for itself.
    form.onkeydown = (event) => event.stopPropagation();
  }
}
